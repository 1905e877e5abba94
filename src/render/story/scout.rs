//! Runs a pattern ahead to find its story.

use super::parts::{BEAT, MOST_CELLS, Parts};
use super::{Plot, Shot, Story, Velocity};
use crate::engine::{Cancel, Engine, Interrupt, Options};
use crate::life::{Family, Grid, Limit, Memory, Point, Rect, World};

/// How much work to spend, counted in cells looked at.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// A few milliseconds, for the first frame.
    Glance = 30_000,
    /// Some tenths of a second.
    Full = 3_000_000,
}

/// The longest period for which a pattern is seen to repeat, and the oldest that it is looked at.
const LONGEST_PERIOD: u64 = 200;
const OLDEST: u64 = 100_000;
/// What repeats within more than this many times its first area would open as a speck.
const ROAMING: u128 = 16;
/// Each look is later than the last by this part of its age.
const LOOKS_APART: u64 = 8;
/// Stepping this many blocks costs about as much as looking at one cell.
const BLOCKS_A_CELL: u64 = 8;
/// The age by which a puffer has shown its speed, the least that is, and the largest denominator that it can have.
const PUFFER_AGE: u64 = 6000;
/// If the work runs out before this age, there is no telling.
const YOUNGEST_PUFFER: u64 = 1000;
const SLOWEST_PUFFER: f64 = 1.0 / 16.0;
const SLOWEST_FRACTION: u64 = 12;
/// What widens faster than this is a breeder, whose whole wedge is the sight.
const FASTEST_WIDENING: f64 = 1.0 / 20.0;
/// The least and the most of a puffer's trail to show, across and down. A screen is wider than it is tall.
const TRAIL: [(u64, u64); 2] = [(70, 150), (36, 76)];
/// How far an endless story goes: until it is this many cells wide or has come this far, and for at least so long.
const FAR: u64 = 150;
const SHORTEST_ENDLESS: u64 = 200;
/// A look is news if the size or the population differs by this part from all before it.
const NEWS: u128 = 8;
/// In lace, at least one cell in this many changes.
const LACE_SHARE: u128 = 16;
/// A bounded grid this small is shown whole.
const SMALL_SURFACE: u64 = 400;

struct Look {
    age: u64,
    grid: Grid,
    parts: Parts,
    /// Whether it is best seen cell by cell, as when its middle is crowded and keeps changing.
    is_lace: bool,
}

struct Scout<'a> {
    start: &'a World,
    engine: Engine,
    cancel: &'a Cancel,
    work_left: u64,
}

impl Story {
    /// The story from `world` on. Its first shot holds `opening`, if that is given.
    pub fn of(
        world: &World,
        opening: Option<Rect>,
        effort: Effort,
        options: Options,
        cancel: &Cancel,
    ) -> Self {
        let surface = world.rule().topology().area();
        let Some(bounds) = world.grid().bounds() else {
            let cells = opening.unwrap_or(Rect::centred(Point::ORIGIN, 16, 16));
            return Self::new(world, cells, Plot::Settles, 0);
        };
        let first = opening.unwrap_or(bounds.grown(1));
        let mut scout =
            Scout { start: world, engine: Engine::new(world, options), cancel, work_left: effort as u64 };
        let story = scout.cycle(first).unwrap_or_else(|| scout.explore(first));
        let is_small = |side: u64, pattern: u64| side <= SMALL_SURFACE.max(pattern.saturating_mul(2));
        if is_small(surface.width(), bounds.width()) && is_small(surface.height(), bounds.height()) {
            return story.confined_to(opening.unwrap_or(surface.grown(1)));
        }
        story
    }

    fn new(world: &World, cells: Rect, plot: Plot, length: u64) -> Self {
        let shots = vec![Shot { until: 0, cells }];
        Self { start: world.generation(), shots, velocity: Velocity::STILL, plot, length }
    }

    /// From `age` on, the shots hold `cells` too.
    fn widen(&mut self, age: u64, cells: Rect) {
        let cells = self.shot(u128::MAX).union(cells);
        self.shots.push(Shot { until: age, cells });
    }
}

impl Scout<'_> {
    /// The living cells at an age; `None` once the work, the memory or the caller's patience has run out.
    fn run_to(&mut self, age: u64, blocks: u64) -> Option<Grid> {
        let target = self.start.generation().checked_add(age.into())?;
        let generations = target.checked_sub(self.engine.generation())? as u64;
        let blocks = blocks.saturating_mul(self.start.rule().range().unsigned_abs());
        self.work_left =
            self.work_left.checked_sub(blocks.saturating_mul(generations / BLOCKS_A_CELL + BLOCKS_A_CELL))?;
        self.engine.run(target, Interrupt { cancel: Some(self.cancel), deadline: None }).ok()?;
        self.engine.world().ok().filter(|_| !self.cancel.is_set()).map(|world| world.living())
    }

    /// The story of a pattern that soon repeats: one shot that holds every phase, unless it roams.
    fn cycle(&mut self, first: Rect) -> Option<Story> {
        let start = self.start.living();
        let from = start.bounds()?;
        let allowed =
            (self.work_left / 2 / start.block_count().saturating_mul(BLOCKS_A_CELL * 2)).min(LONGEST_PERIOD);
        let mut phases = Vec::new();
        for period in 1..=allowed {
            let phase = self.run_to(period, start.block_count())?;
            let to = phase.bounds()?;
            phases.push(to.grown(1));
            let shift = Point::new(to.left - from.left, to.top - from.top);
            let moved = || start.translated(shift.x, shift.y, Memory::DEFAULT);
            if phase.population() == start.population() && moved() == Ok::<_, Limit>(phase) {
                let velocity = Velocity { shift, period };
                let mut story = Story { velocity, ..Story::new(self.start, first, Plot::Repeats, period) };
                for (cells, age) in phases.into_iter().zip(1..) {
                    story.widen(age, velocity.undo(cells, age));
                }
                let whole = story.shot(u128::MAX);
                if whole.area() <= first.area() * ROAMING {
                    story.shots = vec![Shot { until: 0, cells: whole }];
                }
                return Some(story);
            }
        }
        None
    }

    fn explore(&mut self, first: Rect) -> Story {
        self.engine.load(self.start);
        let mut looks = self.first_looks();
        self.look_until(PUFFER_AGE, &mut looks);
        if let Some(velocity) = puffer_velocity(&looks) {
            return self.puffer(first, &looks, velocity);
        }
        self.look_until(OLDEST, &mut looks);
        self.stationary(first, &looks)
    }

    /// Adds looks up to an age, unless the pattern settles or floods the plane before.
    fn look_until(&mut self, age: u64, looks: &mut Vec<Look>) {
        let flood = MOST_CELLS.max(self.start.population().saturating_mul(8));
        while let Some(last) = looks.last().filter(|last| last.age < age && last.grid.population() <= flood)
            && !has_settled(looks)
            && let Some(look) = self.look(last.age + (last.age / LOOKS_APART).max(BEAT as u64), &last.grid)
        {
            looks.push(look);
        }
    }

    /// Every other generation of the first few, in which a small pattern changes most.
    fn first_looks(&mut self) -> Vec<Look> {
        let blocks = self.start.grid().block_count();
        let grids: Vec<Grid> = (1..=BEAT as u64).map_while(|step| self.run_to(2 * step, blocks)).collect();
        let pairs = grids.iter().zip(grids.iter().skip(BEAT as usize / 2)).zip(1..);
        pairs.map_while(|((grid, later), step)| self.sort(2 * step, grid.clone(), later)).collect()
    }

    fn look(&mut self, age: u64, last: &Grid) -> Option<Look> {
        let grid = self.run_to(age, last.block_count())?;
        let later = self.run_to(age + BEAT as u64, grid.block_count())?;
        self.sort(age, grid, &later)
    }

    fn sort(&mut self, age: u64, grid: Grid, later: &Grid) -> Option<Look> {
        self.work_left = self.work_left.checked_sub(grid.population().min(MOST_CELLS) as u64)?;
        let middle = Rect::centred(grid.bounds().map_or(Point::ORIGIN, Rect::centre), 64, 64);
        let changes = grid.cropped(middle).toggled(&later.cropped(middle), Memory::DEFAULT).ok()?;
        let is_lace = changes.population() > middle.area() / LACE_SHARE;
        // From afar, the colours of a rule file's states would run together.
        let has_colours = matches!(self.start.rule().family(), Family::File(_));
        Some(Look { age, parts: Parts::of(&grid, later), is_lace: is_lace || has_colours, grid })
    }

    /// Keeps the head in view, with as much of the trail as shows what it leaves.
    fn puffer(&self, first: Rect, looks: &[Look], velocity: Velocity) -> Story {
        let busy = || looks.iter().filter_map(|look| Some(velocity.undo(look.parts.busy?, look.age)));
        let front = busy().fold(first, Rect::union).grown(2);
        let girth = busy().map(|cells| cells.width().min(cells.height())).max().unwrap_or(0);
        let span =
            |shift: i64, (low, high): (i64, i64), (first_low, first_high): (i64, i64), (least, most)| {
                let own = first_high - first_low;
                let trail = (girth * 3).clamp(least, most).cast_signed().max(own * 3 / 2);
                let side = (trail - own).max(0) / 2;
                match shift.signum() {
                    1 => (high - trail, high),
                    -1 => (low, low + trail),
                    _ => (first_low - side, first_high + side),
                }
            };
        let (left, right) =
            span(velocity.shift.x, (front.left, front.right), (first.left, first.right), TRAIL[0]);
        let (top, bottom) =
            span(velocity.shift.y, (front.top, front.bottom), (first.top, first.bottom), TRAIL[1]);
        let speed = velocity.shift.x.unsigned_abs().max(velocity.shift.y.unsigned_abs());
        let length = (FAR * velocity.period / speed).max(SHORTEST_ENDLESS);
        let mut story = Story { velocity, ..Story::new(self.start, first, Plot::GoesOn, length) };
        for look in looks {
            let cells = look.grid.bounds().map(|bounds| velocity.undo(bounds, look.age));
            story.widen(
                look.age,
                cells
                    .and_then(|cells| cells.intersection(Rect { left, top, right, bottom }))
                    .unwrap_or(first),
            );
        }
        story
    }

    /// Keeps to what stays, with a little room to see the ships leave.
    fn stationary(&self, first: Rect, looks: &[Look]) -> Story {
        let mut story = Story::new(self.start, first, Plot::GoesOn, 0);
        let mut populations = self.start.population()..=self.start.population();
        for look in looks {
            let Parts { core, core_population, .. } = look.parts;
            let before = story.shot(u128::MAX);
            let leaving = core.and_then(|core| look.grid.cropped(core.grown(room_to_leave(core))).bounds());
            story.widen(look.age, leaving.map_or(first, |cells| cells.grown(1)));
            let usual = populations.start() - populations.start() / NEWS
                ..=populations.end() + populations.end() / NEWS;
            let leeway = (before.width().max(before.height()) / NEWS as u64).cast_signed();
            let is_news =
                !before.grown(leeway).encloses(story.shot(u128::MAX)) || !usual.contains(&core_population);
            populations = core_population.min(*populations.start())..=core_population.max(*populations.end());
            if is_news {
                story.length = look.age;
            }
        }
        story.shots.remove(0);
        story.shots.extend(looks.is_empty().then_some(Shot { until: 0, cells: first }));
        let busy = looks.iter().rposition(|look| look.parts.busy.is_some());
        if let Some(quiet) = looks.get(busy.map_or(0, |busy| busy + 1)) {
            return Story { plot: Plot::Settles, length: quiet.age, ..story };
        }
        story.length = story.length.max(SHORTEST_ENDLESS);
        match looks.last() {
            Some(last) => spreading(story, last),
            None => story,
        }
    }
}

/// How far from the `core` a ship is still shown.
fn room_to_leave(core: Rect) -> i64 {
    const ROOM: i64 = 8;
    // A larger mess has room enough within it.
    if core.width().max(core.height()) < 100 { ROOM } else { 0 }
}

/// Whether all has been quiet for so long that no ship is likely to hit anything.
fn has_settled(looks: &[Look]) -> bool {
    let busy = looks.iter().rfind(|look| look.parts.busy.is_some()).map_or(0, |look| look.age);
    let side = looks[0].grid.bounds().map_or(0, |cells| cells.width().max(cells.height()));
    looks[looks.len() - 1].age > (busy * 2).max(side.saturating_mul(8)).max(SHORTEST_ENDLESS)
}

/// The speed of a front that has gone one way from the start.
fn puffer_velocity(looks: &[Look]) -> Option<Velocity> {
    let late = looks.last().filter(|late| late.age >= YOUNGEST_PUFFER && !has_settled(looks))?;
    let early = looks.iter().find(|look| look.age >= late.age / 4)?;
    let start = looks[0].grid.bounds()?;
    let [from, to] = [early.parts.core?, late.parts.core?];
    let along = |[start, from, to]: [(i64, i64); 3]| {
        let speed = |from: i64, to: i64| (to - from) as f64 / (late.age - early.age) as f64;
        let is_steady = |speed: f64, start: i64, to: i64| {
            ((to - start) as f64 / late.age as f64 / speed - 1.0).abs() < 0.3
        };
        match [speed(from.0, to.0), speed(from.1, to.1)] {
            [low, high] if high > SLOWEST_PUFFER && -low < high / 4.0 && is_steady(high, start.1, to.1) => {
                Some(high)
            }
            [low, high] if -low > SLOWEST_PUFFER && high < -low / 4.0 && is_steady(low, start.0, to.0) => {
                Some(low)
            }
            [low, high] => (high - low < FASTEST_WIDENING).then_some(0.0),
        }
    };
    let rects = [start, from, to];
    let speeds = [
        along(rects.map(|cells| (cells.left, cells.right)))?,
        along(rects.map(|cells| (cells.top, cells.bottom)))?,
    ];
    let slower = speeds[0].abs().min(speeds[1].abs());
    let faster = speeds[0].abs().max(speeds[1].abs());
    // No puffer goes so slightly askew: it is a wedge with one straight side.
    (slower == 0.0 || slower > faster / 3.0).then_some(())?;
    let error = |period: u64| {
        speeds.map(|speed| speed * period as f64).map(|far| (far - far.round()).abs() / period as f64)
    };
    let total = |period: &u64| error(*period).iter().sum::<f64>();
    let period = (1..=SLOWEST_FRACTION).min_by(|a, b| total(a).total_cmp(&total(b)))?;
    let [x, y] = speeds.map(|speed| (speed * period as f64).round() as i64);
    Some(Velocity { shift: Point::new(x, y), period }).filter(|velocity| velocity.shift != Point::ORIGIN)
}

/// If the shots were still growing at the `last` look, they go on growing at that rate.
fn spreading(mut story: Story, last: &Look) -> Story {
    let side = |cells: Rect| cells.width().max(cells.height());
    let first = story.shot(0);
    let half_way = story.shot(story.start + u128::from(last.age / 2));
    let end = story.shot(u128::MAX);
    if side(end) < side(half_way).saturating_add(side(half_way) / 4) {
        return story;
    }
    let mut age = last.age;
    while let Some(later) = age.checked_add(age / LOOKS_APART + 1) {
        age = later;
        let halves = (age - last.age) as f64 / (last.age / 2) as f64;
        let edge = |from: i64, to: i64| to.saturating_add(((to - from) as f64 * halves) as i64);
        let near = Point::new(edge(half_way.left, end.left), edge(half_way.top, end.top));
        let far = Point::new(edge(half_way.right, end.right), edge(half_way.bottom, end.bottom));
        story.widen(age, Rect::spanning(Rect::PLANE.clamp(near), Rect::PLANE.clamp(far)));
    }
    let is_far = |cells: Rect| side(cells) >= FAR.max(side(first).saturating_mul(4));
    let is_wide = |cells: Rect| cells.width().min(cells.height()) / 4 >= first.width().min(first.height());
    let widens = is_wide(story.shot(u128::MAX));
    let far = story.shots.iter().find(|shot| is_far(shot.cells) && (is_wide(shot.cells) || !widens));
    let length = far.map_or(last.age, |shot| shot.until).clamp(SHORTEST_ENDLESS, OLDEST);
    Story { plot: if last.is_lace { Plot::Weaves } else { Plot::Spreads }, length, ..story }
}
