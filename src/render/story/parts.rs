//! Sorts a generation into what is busy, what has settled, and what is flying away.

use rustc_hash::FxHashMap;

use crate::life::{Grid, Point, Rect};

/// The generations after which a part is looked for again. The common periods all divide it.
pub const BEAT: u128 = 12;
/// More cells than this are not taken apart.
pub const MOST_CELLS: u128 = 30_000;
/// The dots along the longer side of a pattern that is only weighed, and the share of its weight that may be
/// left out on each side.
const COARSE_DOTS: u64 = 256;
const FRINGE: f64 = 0.004;

#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    /// The bounds of whatever is neither still, nor oscillating, nor a ship.
    pub busy: Option<Rect>,
    /// The bounds of all but the ships.
    pub core: Option<Rect>,
    pub core_population: u128,
}

impl Parts {
    /// `later` is `grid` after a [`BEAT`].
    pub fn of(grid: &Grid, later: &Grid) -> Self {
        if grid.population().max(later.population()) > MOST_CELLS {
            let core = bulk(grid);
            return Self { busy: core.filter(|_| grid != later), core, core_population: grid.population() };
        }
        let later: FxHashMap<Point, u8> = later.cells().into_iter().collect();
        let mut parts = Self::default();
        for cluster in clusters(grid) {
            let bounds = cluster.iter().map(|&(cell, _)| Rect::cell(cell)).reduce(Rect::union);
            let include = |part: Option<Rect>| part.into_iter().chain(bounds).reduce(Rect::union);
            match bounds.and_then(|bounds| shift(&cluster, bounds, &later)) {
                Some(Point::ORIGIN) => {}
                Some(_) => continue,
                None => parts.busy = include(parts.busy),
            }
            parts.core = include(parts.core);
            parts.core_population += cluster.len() as u128;
        }
        parts
    }
}

/// The cells, grouped so that no two groups share a neighbour.
fn clusters(grid: &Grid) -> Vec<Vec<(Point, u8)>> {
    let cells = grid.cells();
    let mut unvisited: FxHashMap<Point, u8> = cells.iter().copied().collect();
    let mut clusters = Vec::new();
    for (seed, _) in cells {
        let mut cluster: Vec<_> = unvisited.remove_entry(&seed).into_iter().collect();
        let mut explored = 0;
        while let Some(&(cell, _)) = cluster.get(explored) {
            cluster
                .extend(Rect::cell(cell).grown(2).points().filter_map(|near| unvisited.remove_entry(&near)));
            explored += 1;
        }
        clusters.extend(Some(cluster).filter(|cluster| !cluster.is_empty()));
    }
    clusters
}

/// How far the cluster has moved, if it is among the `later` cells: in place, or alone somewhere near.
fn shift(cluster: &[(Point, u8)], bounds: Rect, later: &FxHashMap<Point, u8>) -> Option<Point> {
    let is_at =
        |by: &Point| cluster.iter().all(|(cell, state)| later.get(&cell.offset(by.x, by.y)) == Some(state));
    let is_alone = |by: &Point| {
        bounds.offset(by.x, by.y).grown(1).points().filter(|cell| later.contains_key(cell)).count()
            == cluster.len()
    };
    // Ships with such a period go straight or diagonally.
    let headings = Point::ORIGIN.neighbourhood().into_iter().filter(|&heading| heading != Point::ORIGIN);
    let mut moves =
        headings.flat_map(|to| (1..=BEAT as i64).map(move |far| Point::new(to.x * far, to.y * far)));
    Some(Point::ORIGIN).filter(is_at).or_else(|| moves.find(|by| is_at(by) && is_alone(by)))
}

/// The bounds of all but a thin fringe.
fn bulk(grid: &Grid) -> Option<Rect> {
    let bounds = grid.bounds()?;
    let scale = (bounds.width().max(bounds.height()) / COARSE_DOTS).checked_ilog2().unwrap_or(0);
    let dots = bounds.scaled_down(scale);
    let raster = grid.raster(dots, scale);
    let mut columns = vec![0.0; dots.width() as usize];
    let mut rows = vec![0.0; dots.height() as usize];
    for (index, &dot) in raster.dots().iter().enumerate() {
        columns[index % dots.width() as usize] += f64::from(dot);
        rows[index / dots.width() as usize] += f64::from(dot);
    }
    let allowed = FRINGE * rows.iter().sum::<f64>();
    let fringe = |weights: &mut dyn Iterator<Item = &f64>| {
        let mut total = 0.0;
        let is_fringe = |weight: &&f64| {
            total += *weight;
            total < allowed
        };
        (weights.take_while(is_fringe).count() as i64) << scale
    };
    Some(Rect::spanning(
        bounds.corner().offset(fringe(&mut columns.iter()), fringe(&mut rows.iter())),
        Point::new(bounds.right, bounds.bottom)
            .offset(-fringe(&mut columns.iter().rev()), -fringe(&mut rows.iter().rev())),
    ))
}
