//! Takes what is left of a pattern apart into objects, each of which repeats by itself.
//!
//! Cells that stay more than two apart for a whole period cannot affect each other. Each such cluster is run
//! alone until it comes back, and is then split further wherever its parts do just the same without each other.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cycle::{Cycle, Lab};
use super::gcd;
use crate::life::{Grid, Point, Rect, World};

/// The largest population that is taken apart.
const MOST_CELLS: u128 = 2_000_000;
/// A cluster with more parts than this counts as one object.
const MOST_PARTS: usize = 64;

type Cells = Vec<(Point, u8)>;

pub struct Ash {
    generation: u128,
    /// Each cluster, with where its shape's origin lies.
    clusters: Vec<(Rc<Shape>, Point)>,
}

/// A cluster, worked out once for all its copies.
struct Shape {
    cycle: Rc<Cycle>,
    objects: Vec<Rc<Cycle>>,
    phases: Vec<Cells>,
    /// Moving at the cluster's speed, this always covers it and its neighbours.
    reach: Rect,
}

impl Ash {
    /// `None` unless every cluster repeats within `longest` generations. `period` is a first guess at theirs.
    pub fn of(world: &World, mut period: usize, longest: usize, lab: &mut Lab) -> Option<Self> {
        (world.population() <= MOST_CELLS).then_some(())?;
        let mut shapes: FxHashMap<Cells, Rc<Shape>> = FxHashMap::default();
        // Four covers the commonest objects, whose populations never change.
        period = lcm(period, 4)?;
        loop {
            let mut clusters = Vec::new();
            for mut cells in group(world.grid(), &envelope(lab.evolution(world).take(period + 1)), 2) {
                cells.sort_unstable();
                let origin = cells[0].0;
                for (point, _) in &mut cells {
                    *point = point.offset(-origin.x, -origin.y);
                }
                if !shapes.contains_key(&cells) {
                    let alone = world.with_grid(&Grid::default().with_cells(cells.iter().copied()));
                    shapes.insert(cells.clone(), Rc::new(Shape::of(&alone, longest, lab)?));
                }
                clusters.push((Rc::clone(&shapes[&cells]), origin));
            }
            let common =
                clusters.iter().try_fold(period, |common, (shape, _)| lcm(common, shape.cycle.period))?;
            if common == period {
                return Some(Self { generation: world.generation(), clusters });
            }
            period = Some(common).filter(|&common| common <= longest * 4)?;
        }
    }

    pub fn cycles(&self) -> impl Iterator<Item = &Rc<Cycle>> {
        self.clusters.iter().flat_map(|(shape, _)| &shape.objects)
    }

    /// Whether every spaceship is clear of everything else for good.
    pub fn never_collides(&self) -> bool {
        let mut ships = self.clusters.iter().filter(|(shape, _)| shape.cycle.shift != Point::ORIGIN);
        ships.all(|ship| !self.clusters.iter().any(|other| may_meet(ship, other)))
    }

    /// Whether an earlier `world` is nothing but these objects, wound back.
    pub fn explains(&self, world: &World) -> bool {
        let time = -((self.generation - world.generation()) as i64);
        let cells = || self.clusters.iter().flat_map(|(shape, origin)| shape.cells_at(time, *origin));
        cells().count() as u128 == world.population() && Grid::default().with_cells(cells()) == *world.grid()
    }
}

impl Shape {
    fn of(world: &World, longest: usize, lab: &mut Lab) -> Option<Self> {
        let cycle = cycle_of(world, longest, lab)?;
        let path = cycle.phases.iter().filter_map(|phase| phase.grid().bounds()).reduce(Rect::union)?;
        Some(Self {
            objects: split(Rc::clone(&cycle), lab),
            phases: cycle.phases.iter().map(|phase| phase.grid().cells()).collect(),
            reach: path.union(path.offset(-cycle.shift.x, -cycle.shift.y)).grown(1),
            cycle,
        })
    }

    fn cells_at(&self, time: i64, origin: Point) -> impl Iterator<Item = (Point, u8)> {
        let (period, shift) = (self.cycle.period as i64, self.cycle.shift);
        let origin = origin.offset(shift.x * time.div_euclid(period), shift.y * time.div_euclid(period));
        let phase = &self.phases[time.rem_euclid(period) as usize];
        phase.iter().map(move |&(point, state)| (origin.offset(point.x, point.y), state))
    }
}

fn cycle_of(world: &World, longest: usize, lab: &mut Lab) -> Option<Rc<Cycle>> {
    let (period, shift) = lab.period(world, longest)?;
    lab.describe(world, period, shift).map(Rc::new)
}

/// The objects of a cluster: parts that do not touch, and whose sum is the cluster in every phase.
fn split(whole: Rc<Cycle>, lab: &mut Lab) -> Vec<Rc<Cycle>> {
    let world = &whole.phases[0];
    let parts = group(world.grid(), &envelope(whole.phases.iter().cloned()), 1);
    let peel = |part: &Cells| {
        let rest = world.grid().with_cells(part.iter().map(|&(point, _)| (point, 0)));
        let halves =
            [Grid::default().with_cells(part.iter().copied()), rest].map(|grid| world.with_grid(&grid));
        let cycles = [cycle_of(&halves[0], whole.period, lab)?, cycle_of(&halves[1], whole.period, lab)?];
        let [one, other] = halves.map(|half| lab.evolution(&half).take(whole.period).collect::<Vec<_>>());
        let sums = one.iter().zip(&other).map(|(one, other)| one.grid().overlaid(other.grid()));
        let in_step = cycles.iter().all(|cycle| whole.period.is_multiple_of(cycle.period));
        (in_step && sums.zip(&whole.phases).all(|(sum, phase)| sum == *phase.grid())).then_some(cycles)
    };
    match parts.iter().filter(|_| (2..=MOST_PARTS).contains(&parts.len())).find_map(peel) {
        Some(halves) => halves.into_iter().flat_map(|half| split(half, lab)).collect(),
        None => vec![whole],
    }
}

/// Every cell that is occupied in any of `worlds`.
fn envelope(worlds: impl Iterator<Item = World>) -> Grid {
    worlds.fold(Grid::default(), |envelope, world| envelope.overlaid(world.grid()))
}

/// The cells of `grid`, grouped by which cells of `envelope` are chained together in steps of at most `reach`.
fn group(grid: &Grid, envelope: &Grid, reach: i64) -> Vec<Cells> {
    let points = envelope.cells();
    let mut unvisited: FxHashMap<Point, u8> = points.iter().map(|&(point, _)| (point, 0)).collect();
    unvisited.extend(grid.cells());
    let mut groups = Vec::new();
    for (seed, _) in points {
        let mut found: Cells = unvisited.remove_entry(&seed).into_iter().collect();
        let mut explored = 0;
        while let Some(&(point, _)) = found.get(explored) {
            found.extend(
                Rect::cell(point).grown(reach).points().filter_map(|near| unvisited.remove_entry(&near)),
            );
            explored += 1;
        }
        found.retain(|&(_, state)| state != 0);
        groups.extend(Some(found).filter(|cells| !cells.is_empty()));
    }
    groups
}

/// Whether the reaches of two clusters with different speeds overlap now or later.
fn may_meet((a, a_at): &(Rc<Shape>, Point), (b, b_at): &(Rc<Shape>, Point)) -> bool {
    let (own, other) = (a.reach.offset(a_at.x, a_at.y), b.reach.offset(b_at.x, b_at.y));
    let speed = |shape: &Shape| {
        [shape.cycle.shift.x, shape.cycle.shift.y].map(|shift| shift as f64 / shape.cycle.period as f64)
    };
    let closing = [0, 1].map(|axis| speed(a)[axis] - speed(b)[axis]);
    // How far `own` must move along each axis to first overlap, and to last overlap.
    let gaps = [
        [(other.left, own.right), (other.right, own.left)],
        [(other.top, own.bottom), (other.bottom, own.top)],
    ];
    let (mut from, mut until) = (0.0f64, f64::INFINITY);
    for (speed, gap) in closing.into_iter().zip(gaps) {
        let [near, far] = gap.map(|(to, from)| to.saturating_sub(from) as f64);
        if speed != 0.0 {
            (from, until) =
                (from.max((near / speed).min(far / speed)), until.min((near / speed).max(far / speed)));
        } else if near > 0.0 || far < 0.0 {
            return false;
        }
    }
    until.is_finite() && from <= until
}

fn lcm(a: usize, b: usize) -> Option<usize> {
    a.checked_mul(b / gcd(a as u64, b as u64) as usize)
}
