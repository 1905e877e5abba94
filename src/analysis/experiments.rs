//! An engine on which to try out patterns and their parts.

use super::cells::{self, MOST_CELLS};
use super::cycle::Cycle;
use crate::engine::{Algorithm, Cancel, Engine, Interrupt, Options};
use crate::life::{Grid, Point, World};

/// Each experiment gives `None` if it is cancelled or meets a limit.
pub struct Experiments {
    engine: Engine,
    cancel: Cancel,
}

impl Experiments {
    pub fn new(world: &World, options: Options, cancel: &Cancel) -> Self {
        // Single steps are what tiles are best at.
        let options = Options { algorithm: Algorithm::Tiles, ..options };
        Self { engine: Engine::new(world, options), cancel: cancel.clone() }
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Begins a run, which [`Self::step`] carries on.
    pub fn load(&mut self, world: &World) {
        self.engine.load(world);
    }

    /// Advances the run, and gives its population. That is much quicker than asking for its cells.
    pub fn step(&mut self, generations: u128) -> Option<u128> {
        self.run(generations)?;
        self.engine.population().ok()
    }

    pub fn generation(&self) -> u128 {
        self.engine.generation()
    }

    pub fn world(&mut self) -> Option<World> {
        self.engine.world().ok()
    }

    fn run(&mut self, generations: u128) -> Option<()> {
        let interrupt = Interrupt { cancel: Some(&self.cancel), deadline: None };
        self.engine.run(self.engine.generation().checked_add(generations)?, interrupt).ok()?;
        (!self.cancel.is_set()).then_some(())
    }

    pub fn advance(&mut self, world: &World, generations: u128) -> Option<World> {
        self.load(world);
        self.run(generations)?;
        self.world()
    }

    /// `world` and each generation after it.
    pub fn evolution(&mut self, world: &World) -> impl Iterator<Item = World> {
        std::iter::successors(Some(world.clone()), |world| self.advance(world, 1))
    }

    /// Every cell that is occupied now or in the next `generations`.
    pub fn envelope(&mut self, world: &World, generations: usize) -> Option<Grid> {
        self.load(world);
        (0..generations).try_fold(world.grid().clone(), |envelope, _| {
            self.run(1)?;
            Some(envelope.overlaid(self.world()?.grid()))
        })
    }

    /// The period and shift with which `world` first comes back, if that is within `longest` generations.
    pub fn period(&mut self, world: &World, longest: usize) -> Option<(usize, Point)> {
        self.load(world);
        for period in 1..=longest {
            let population = self.step(1).filter(|&population| population > 0)?;
            if population == world.population()
                && let Some(shift) = recurrence(world, &self.world()?)
            {
                return Some((period, shift));
            }
        }
        None
    }

    /// The cycle of a world that is known to have one. It lacks its phases if they have too many cells.
    pub fn cycle(&mut self, world: &World, period: usize, shift: Point) -> Option<Cycle> {
        let is_small = world.population().saturating_mul(period as u128) <= MOST_CELLS;
        let wanted = if is_small { period } else { 0 };
        let phases: Vec<_> =
            self.evolution(world).take(wanted).map(|phase| cells::list(phase.grid())).collect();
        (phases.len() == wanted).then(|| Cycle::new(world, period, shift, phases))
    }
}

/// How far `later` is `earlier` moved, if it is that and will go on as `earlier` did.
pub fn recurrence(earlier: &World, later: &World) -> Option<Point> {
    let from = earlier.grid().bounds()?;
    let to = later.grid().bounds()?;
    let rule = earlier.rule();
    let shift = Point::new(to.left - from.left, to.top - from.top);
    let possible = earlier.population() == later.population()
        && (from.width(), from.height()) == (to.width(), to.height())
        && rule.is_inverted(earlier.generation()) == rule.is_inverted(later.generation())
        && rule.allows_shift(shift)
        && (shift == Point::ORIGIN || rule.topology().is_uniform());
    (possible && earlier.grid().moved_to(to.corner()).ok()? == *later.grid()).then_some(shift)
}
