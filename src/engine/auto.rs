//! Runs a world on whichever engine suits it, within one memory budget.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::hashlife::HashLife;
use super::kernel::Kernels;
use super::referee::{Contender, Referee};
use super::tiles::Tiles;
use super::{Algorithm, Interrupt, Machine, Options};
use crate::life::{Limit, Memory, Node, World};

/// The longest that a trial holds up a caller who has a deadline.
const POLITE_TRIAL: Duration = Duration::from_millis(100);
/// The fewest generations for which HashLife's memory is likely to beat tiles.
const LONG_REPLAY: u128 = 512;
/// A pattern of a few blocks that is run this long has mostly settled, or is a machine: HashLife goes first.
const SMALL_PATTERN: u64 = 16;
const LONG_RUN: u128 = 10_000;

pub struct Engine {
    options: Options,
    pub(super) machine: Machine,
    kernels: Arc<Kernels>,
    /// The world last loaded or handed back.
    known: World,
    /// `None` until there is something to do.
    leader: Option<Runner>,
    /// `None` when there is no choice of engine.
    referee: Option<Referee>,
    /// A HashLife that is not running, kept for what it has learnt.
    spare: Option<Box<HashLife>>,
    /// Whether HashLife has led on a world loaded earlier, under this rule.
    hashlife_has_led: bool,
    /// The bytes of the grid that HashLife started from. Tiles count theirs themselves.
    held: u64,
}

enum Runner {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

impl Engine {
    pub fn new(world: &World, options: Options) -> Self {
        Self {
            options,
            machine: Machine::new(options.threads),
            kernels: Arc::new(Kernels::new(world.rule())),
            known: world.clone(),
            leader: None,
            referee: None,
            spare: None,
            hashlife_has_led: false,
            held: 0,
        }
    }

    /// Carries on from `world`. Free if that is the world last handed back.
    pub fn load(&mut self, world: &World) {
        if world.rule() != self.known.rule() {
            *self = Self { machine: self.machine.clone(), ..Self::new(world, self.options) };
        } else if !world.is_clone_of(&self.known) || world.generation() != self.generation() {
            self.hashlife_has_led |= self.leading() == Contender::HashLife;
            let leader = self.leader.take();
            self.retire(leader);
            self.known = world.clone();
        }
    }

    pub fn generation(&self) -> u128 {
        self.leader.as_ref().map_or(self.known.generation(), Runner::generation)
    }

    pub fn world(&mut self) -> Result<World, Limit> {
        if let Some(leader) =
            self.leader.as_mut().filter(|leader| leader.generation() != self.known.generation())
        {
            self.known = leader.world()?;
        }
        Ok(self.known.clone())
    }

    pub fn population(&mut self) -> Result<u128, Limit> {
        match &self.leader {
            Some(Runner::Tiles(tiles)) => Ok(tiles.population()),
            _ => Ok(self.world()?.population()),
        }
    }

    /// `world`, so many generations on.
    pub fn advance(&mut self, world: &World, generations: u128) -> Result<World, Limit> {
        self.load(world);
        self.run(
            world.generation().checked_add(generations).ok_or(Limit::Generation)?,
            Interrupt::default(),
        )?;
        self.world()
    }

    /// Advances to generation `target`, or as far as it gets before it is interrupted.
    pub fn run(&mut self, target: u128, interrupt: Interrupt) -> Result<(), Limit> {
        while self.generation() < target {
            match self.take_turn(target, interrupt) {
                Err(Limit::Memory) => self.make_room()?,
                outcome => outcome?,
            }
            if interrupt.is_due() || self.generation() == target {
                break;
            }
            if let Some(length) =
                self.referee.as_ref().and_then(|referee| referee.trial(target - self.generation()))
            {
                self.hold_trial(target, interrupt, length);
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, target: u128, interrupt: Interrupt) -> Result<(), Limit> {
        if self.leader.is_none() {
            self.leader = Some(self.first_leader(target - self.generation())?);
        }
        let held = if self.leading() == Contender::HashLife { self.held } else { 0 };
        let budget = self.options.memory.less(held + self.spare.as_ref().map_or(0, |spare| spare.bytes()));
        match (&mut self.leader, &mut self.referee) {
            (Some(leader), Some(referee)) => {
                let began = Instant::now();
                let rate = leader.timed_run(target, interrupt.by(began + referee.turn()), budget)?;
                referee.record_turn(began.elapsed(), rate);
                Ok(())
            }
            (Some(leader), None) => leader.run(target, interrupt, budget),
            (None, _) => Ok(()),
        }
    }

    fn first_leader(&mut self, generations: u128) -> Result<Runner, Limit> {
        let (world, budget) = (self.known.clone(), self.options.memory);
        let tiles_only = world.rule().alternates() || world.rule().topology().is_bounded();
        // A replay over ground that HashLife knows is best done in one leap.
        let is_replay = self.hashlife_has_led && self.spare.is_some() && generations >= LONG_REPLAY;
        let contender = match self.options.algorithm {
            _ if tiles_only => Contender::Tiles,
            Algorithm::Tiles => Contender::Tiles,
            Algorithm::HashLife => Contender::HashLife,
            Algorithm::Auto => {
                let (blocks, bytes) = (world.grid().block_count(), world.grid().footprint());
                let repetitive = bytes < blocks.saturating_mul(Node::leaf_bytes(1)) / 4;
                let is_long_run = blocks <= SMALL_PATTERN && generations >= LONG_RUN;
                let contender = if repetitive || is_replay || is_long_run {
                    Contender::HashLife
                } else {
                    Contender::Tiles
                };
                self.referee = Some(Referee::new(contender, bytes / Node::leaf_bytes(1)));
                contender
            }
        };
        let mut runner = self.start(contender, &world, budget)?;
        if let (Runner::HashLife(life), true) = (&mut runner, is_replay) {
            life.start_with(generations.checked_next_power_of_two().unwrap_or(generations));
        }
        Ok(runner)
    }

    fn start(&mut self, contender: Contender, world: &World, budget: Memory) -> Result<Runner, Limit> {
        let kernels = Arc::clone(&self.kernels);
        if contender == Contender::Tiles {
            return Ok(Runner::Tiles(Box::new(Tiles::new(world, kernels, self.machine.clone(), budget)?)));
        }
        let mut life = match self.spare.take() {
            Some(spare) => spare,
            None => Box::new(HashLife::new(world, kernels, &self.machine, self.options.memory)?),
        };
        life.load(world, budget)?;
        self.held = world.grid().footprint();
        Ok(Runner::HashLife(life))
    }

    fn retire(&mut self, runner: Option<Runner>) {
        if let Some(Runner::HashLife(life)) = runner {
            self.spare = Some(life).filter(|life| life.bytes() <= self.options.memory.0 / 4);
        }
    }

    /// Runs the other engine on the side, until it proves faster and takes over, or has wasted its time.
    fn hold_trial(&mut self, target: u128, interrupt: Interrupt, allowed: Duration) {
        let Some(mut referee) = self.referee.take() else { return };
        let length = if interrupt.deadline.is_some() { allowed.min(POLITE_TRIAL) } else { allowed };
        let interrupt = Interrupt { deadline: None, ..interrupt };
        let (began, from, contender) = (Instant::now(), self.generation(), self.leading().other());
        let budget = self.options.memory.less(self.leader.as_ref().map_or(0, Runner::bytes));
        let hopeful = |world: &World| {
            contender == Contender::HashLife
                || referee.tiles_stand_a_chance(world.grid().block_count(), allowed)
        };
        let mut challenger =
            self.world().ok().filter(hopeful).and_then(|world| self.start(contender, &world, budget).ok());
        if let Some(Runner::HashLife(life)) = &mut challenger {
            life.start_with(referee.generations_in(length / 32));
        }
        let (setup, mut rate, mut gained) = (began.elapsed(), 0.0, Duration::ZERO);
        let mut has_failed = challenger.is_none();
        while let Some(runner) = &mut challenger {
            let outcome = runner.timed_run(target, interrupt.by(Instant::now() + length / 4), budget);
            (rate, gained) = (outcome.unwrap_or(0.0), referee.time_for(runner.generation() - from));
            has_failed = outcome.is_err();
            // Tiles show their speed at once.
            let is_over = contender == Contender::Tiles
                || has_failed
                || runner.generation() == target
                || interrupt.is_due();
            if is_over
                || referee.is_beaten_by(rate)
                || began.elapsed() > setup + length + gained.min(length * 3)
            {
                break;
            }
        }
        if referee.is_beaten_by(rate) {
            std::mem::swap(&mut self.leader, &mut challenger);
            referee.record_win(setup, rate);
        } else {
            // A leading HashLife keeps to the leap that it is in.
            let kept = contender == Contender::HashLife
                && gained > setup * 3
                && challenger.as_mut().is_some_and(|runner| self.catch_up(runner).is_ok());
            let wasted = began.elapsed().saturating_sub(if kept { gained } else { Duration::ZERO });
            // A HashLife with no room fails quickly, but would fail again just as soon.
            let had_no_room = contender == Contender::HashLife && has_failed;
            let used = if had_no_room { 1.0 } else { wasted.div_duration_f64(allowed) };
            referee.record_loss(used, setup, rate);
        }
        self.retire(challenger);
        self.referee = Some(referee);
    }

    /// Moves tiles on to where a losing HashLife got.
    fn catch_up(&mut self, challenger: &mut Runner) -> Result<(), Limit> {
        let world = challenger.world()?;
        self.leader =
            Some(self.start(Contender::Tiles, &world, self.options.memory.less(challenger.bytes()))?);
        Ok(())
    }

    fn leading(&self) -> Contender {
        if let Some(Runner::HashLife(_)) = self.leader { Contender::HashLife } else { Contender::Tiles }
    }

    /// Frees the spare, or else moves to HashLife if that holds the pattern in far less than tiles do.
    fn make_room(&mut self) -> Result<(), Limit> {
        if self.spare.take().is_some() {
            return Ok(());
        }
        if self.referee.is_none() || self.leading() == Contender::HashLife {
            return Err(Limit::Memory);
        }
        let (world, budget) = (self.world()?, self.options.memory);
        self.leader = None;
        self.leader = Some(self.start(Contender::HashLife, &world, budget.share(1, 32))?);
        // The allocator keeps much of what the tiles' snapshots took.
        self.held = world.grid().footprint() * 2;
        self.referee = Some(Referee::new(Contender::HashLife, world.grid().block_count()));
        Ok(())
    }
}

impl Runner {
    fn generation(&self) -> u128 {
        match self {
            Self::Tiles(tiles) => tiles.generation(),
            Self::HashLife(life) => life.generation(),
        }
    }

    fn bytes(&self) -> u64 {
        match self {
            Self::Tiles(tiles) => tiles.bytes(),
            Self::HashLife(life) => life.bytes(),
        }
    }

    fn world(&mut self) -> Result<World, Limit> {
        match self {
            Self::Tiles(tiles) => Ok(tiles.world()),
            Self::HashLife(life) => life.world(),
        }
    }

    fn run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<(), Limit> {
        match self {
            Self::Tiles(tiles) => tiles.run(target, interrupt, budget),
            Self::HashLife(life) => life.run(target, interrupt, budget),
        }
    }

    /// Runs, and returns the generations a second to expect from here on.
    fn timed_run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<f64, Limit> {
        let (from, began) = (self.generation(), Instant::now());
        self.run(target, interrupt, budget)?;
        Ok(match self {
            Self::Tiles(tiles) => {
                (tiles.generation() - from) as f64 / began.elapsed().as_secs_f64().max(1e-7)
            }
            Self::HashLife(life) => life.outlook(target),
        })
    }
}
