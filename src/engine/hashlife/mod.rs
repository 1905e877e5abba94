//! HashLife: remembers the future of every square that it meets, so what repeats is worked out only once.
//!
//! Equal squares are one node ([`store`]). The *result* of a square of side `2^k` is its central half, up to
//! `2^(k-2)` generations on, which is as far as the square alone decides it. It is made in two stages of half
//! that time each, from the results of nine overlapping squares of half the side, then of four
//! ([`recursion`]). At 64×64 the kernel takes over ([`leaf`]).
//!
//! A *leap* may be any number of generations. At each level of the tree it needs only two kinds of result:
//! full ones, and partial ones for the remainder of its length, so a node has a slot for each.
//!
//! When time or memory runs out, the recursion unwinds and leaves its stack of squares behind. They and their
//! results survive garbage collection, so the leap resumes where it stopped.

mod collect;
mod convert;
mod index;
mod leaf;
mod recursion;
mod store;
mod stride;

use std::sync::Arc;
use std::time::Instant;

use self::convert::Exports;
use self::leaf::Leaves;
use self::recursion::{Desk, Pause, Reach, Recursion};
use self::store::{EMPTY, Id, Store};
use self::stride::Stride;
use super::kernel::Kernels;
use super::{Interrupt, Machine};
use crate::life::{Block, Grid, Limit, Memory, World};

/// The level whose squares go to the kernel.
const BASE: u32 = Block::LEVEL;

pub struct HashLife {
    store: Store,
    leaves: Leaves,
    exports: Exports,
    start: World,
    generation: u128,
    /// Centred on the origin.
    root: Id,
    level: u32,
    stride: Stride,
    desk: Desk,
    /// By level.
    partials: [Partial; 132],
    last_tag: u32,
}

/// How far a level's partial results look ahead, and the tag that marks them as current.
#[derive(Clone, Copy, Default)]
struct Partial {
    generations: u128,
    tag: u32,
}

impl HashLife {
    /// `budget` is the most that any later call will allow.
    pub fn new(
        world: &World,
        kernels: Arc<Kernels>,
        machine: &Machine,
        budget: Memory,
    ) -> Result<Self, Limit> {
        let depth = world.rule().depth();
        Ok(Self {
            store: Store::new(depth, budget)?,
            leaves: Leaves::new(kernels, machine.simd, depth),
            exports: Exports::default(),
            start: world.clone(),
            generation: world.generation(),
            root: EMPTY,
            level: BASE + 1,
            stride: Stride::new(0),
            desk: Desk::default(),
            partials: [Partial::default(); 132],
            last_tag: 0,
        })
    }

    /// Starts from `world`, which has the rule of the first, keeping all that has been learnt.
    pub fn load(&mut self, world: &World, budget: Memory) -> Result<(), Limit> {
        (self.root, self.level) = (EMPTY, world.grid().level());
        (self.start, self.generation) = (world.clone(), world.generation());
        self.stride = Stride::new(0);
        self.desk.stack.clear();
        self.store.set_budget(budget);
        self.root = convert::import(&mut self.store, world.grid()).or_else(|_| {
            self.collect()?;
            convert::import(&mut self.store, world.grid())
        })?;
        Ok(())
    }

    /// Skips the shortest leaps, which say little about the speed of long ones.
    pub fn start_with(&mut self, generations: u128) {
        self.stride = Stride::new(generations);
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    pub fn bytes(&self) -> u64 {
        self.store.resident_bytes()
    }

    /// The generations a second to expect on the way to `target`.
    pub fn outlook(&self, target: u128) -> f64 {
        self.stride.outlook(target - self.generation)
    }

    pub fn world(&mut self) -> Result<World, Limit> {
        let root = self.exports.tree(&self.store, self.root, self.level)?;
        Ok(self.start.evolved(Grid::from_tree(root, self.level), self.generation))
    }

    /// Advances towards `target` until interrupted. After an error, the cells are still those of
    /// [`Self::generation`].
    pub fn run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<(), Limit> {
        self.store.set_budget(budget);
        while self.generation < target {
            let (generations, began) = (self.stride.next(target - self.generation), Instant::now());
            let outcome = self.leap(generations, interrupt);
            self.stride.record(generations, began.elapsed(), outcome.is_ok());
            match outcome {
                Ok((_, level)) if level > Grid::MAX_LEVEL => return Err(Limit::Plane),
                Ok((root, level)) => {
                    (self.root, self.level, self.generation) = (root, level, self.generation + generations);
                }
                Err(Pause::Full) => self.collect()?,
                Err(Pause::Interrupted) => {}
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<(), Limit> {
        self.exports = Exports::default();
        self.store.collect(&mut self.root, &mut self.desk.stack)
    }

    /// The root and its level, `generations` on.
    fn leap(&mut self, generations: u128, interrupt: Interrupt) -> Result<(Id, u32), Pause> {
        // The result is the central half, and the pattern may grow by a cell a generation.
        let level = (self.level + 2).max(generations.ilog2() + 4);
        for (level, partial) in (0..).zip(&mut self.partials).take(level as usize + 1).skip(BASE as usize) {
            let remainder = 1u128.checked_shl(level - 2).map_or(generations, |full| generations % full);
            if partial.generations != remainder {
                self.last_tag += 1;
                *partial = Partial { generations: remainder, tag: self.last_tag };
            }
        }
        let padded = (self.level..level).fold(self.root, |root, _| self.store.padded(root));
        let Self { store, leaves, desk, partials, .. } = self;
        desk.stack.clear();
        desk.stack.push(padded);
        Recursion { store, leaves, desk, partials, interrupt }.resolve(0, level, Reach::Partial)?;
        desk.stack.clear();
        Ok(store.trimmed(store.node(padded).partial, level - 1))
    }
}
