//! Runs a pattern ahead to find its story.

use super::parts::{BEAT, MOST_CELLS, Parts};
use super::plots::{LOOKS_APART, Look, OLDEST, has_settled, puffer, puffer_velocity, stationary};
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

/// The longest period for which a pattern is seen to repeat.
const LONGEST_PERIOD: u64 = 200;
/// What repeats within more than this many times its first area would open as a speck.
const ROAMING: u128 = 16;
/// Stepping this many blocks costs about as much as looking at one cell.
const BLOCKS_A_CELL: u64 = 8;
/// The age by which a puffer has shown its speed.
const PUFFER_AGE: u64 = 6000;
/// In lace, at least one cell in this many changes.
const LACE_SHARE: u128 = 16;
/// A bounded grid this small is shown whole.
const SMALL_SURFACE: u64 = 400;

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
            return puffer(self.start, first, &looks, velocity);
        }
        self.look_until(OLDEST, &mut looks);
        stationary(self.start, first, &looks)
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
}
