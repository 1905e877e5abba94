//! HashLife: remembers the future of every square that it meets, so what repeats is worked out only once.
//!
//! Equal squares are one node ([`store`]). The *result* of a square of side `2^k` is its central half, up to
//! `2^(k-2)` generations on, which is as far as the square alone decides it. It is made in two stages of half
//! that time each, from the results of nine overlapping squares of half the side, then of four
//! ([`recursion`]). The smallest squares are stepped directly ([`leaves`]).
//!
//! A *leap* may be any number of generations. At each level of the tree it needs only two kinds of result:
//! full ones, and partial ones for the remainder of its length, so a node has a slot for each.
//!
//! When time or memory runs out, the recursion unwinds and leaves its stack of squares behind. They and their
//! results survive garbage collection, so the leap resumes where it stopped.

mod bytes;
mod collect;
mod convert;
mod index;
mod leaves;
mod planes;
mod recursion;
mod store;
mod stride;

use std::sync::Arc;
use std::time::Instant;

use self::bytes::ByteLeaves;
use self::convert::Exports;
use self::leaves::Leaves;
use self::planes::PlaneLeaves;
use self::recursion::{Lists, Pause, Reach, Recursion};
use self::store::{EMPTY, Id, Store};
use self::stride::Stride;
use super::method::Method;
use super::{Interrupt, Machine, Stepper};
use crate::life::{Grid, Limit, Memory, World};

/// A leap of up to `2^128` generations is made in a square of up to `2^131` cells.
const LEVELS: usize = 132;

pub struct HashLife {
    store: Store,
    /// The budget for which the store was made.
    capacity: Memory,
    leaves: Box<dyn Leaves>,
    exports: Exports,
    /// The rule, without any cells.
    blank: World,
    /// The bytes of the grid that was loaded, which the caller still holds.
    held: u64,
    generation: u128,
    /// Centred on the origin.
    root: Id,
    level: u32,
    stride: Stride,
    lists: Lists,
    /// By level.
    partials: [Partial; LEVELS],
    last_tag: u32,
}

/// How far a level's partial results look ahead, and the tag that marks them as current.
#[derive(Clone, Copy, Default)]
struct Partial {
    generations: u128,
    tag: u32,
}

impl HashLife {
    /// `capacity` is the most memory that any later call will allow.
    pub fn new(method: Arc<Method>, machine: Machine, capacity: Memory) -> Result<Self, Limit> {
        let blank = World::new(&Grid::default(), method.rule.clone(), 0);
        let leaves: Box<dyn Leaves> = match method.kernels {
            Some(_) => Box::new(PlaneLeaves::new(method, machine.simd)),
            None => Box::new(ByteLeaves::new(&method.rule)),
        };
        Ok(Self {
            store: Store::new(leaves.words(), capacity)?,
            capacity,
            leaves,
            exports: Exports::default(),
            held: 0,
            generation: 0,
            root: EMPTY,
            level: blank.grid().level(),
            blank,
            stride: Stride::new(0),
            lists: Lists::default(),
            partials: [Partial::default(); LEVELS],
            last_tag: 0,
        })
    }

    fn import(&mut self, grid: &Grid) -> Result<Id, Limit> {
        convert::import(&mut self.store, &mut *self.leaves, grid)
    }

    fn collect(&mut self) -> Result<(), Limit> {
        self.exports = Exports::default();
        self.store.collect(&mut self.root, &mut self.lists.stack)
    }

    /// The root and its level, `generations` on.
    fn leap(&mut self, generations: u128, interrupt: Interrupt) -> Result<(Id, u32), Pause> {
        // The result is the central half, and the pattern may grow by a cell a generation.
        let level = (self.level + 2).max(generations.ilog2() + 4);
        let base = self.leaves.base();
        for (level, partial) in (0..).zip(&mut self.partials).take(level as usize + 1).skip(base as usize) {
            let remainder = 1u128.checked_shl(level - 2).map_or(generations, |full| generations % full);
            if partial.generations != remainder {
                self.last_tag += 1;
                *partial = Partial { generations: remainder, tag: self.last_tag };
            }
        }
        let padded = (self.level..level).fold(self.root, |root, _| self.store.padded(root));
        let Self { store, leaves, lists, partials, .. } = self;
        lists.stack.clear();
        lists.stack.push(padded);
        Recursion { store, leaves: &mut **leaves, base, lists, partials, interrupt }.resolve(
            0,
            level,
            Reach::Partial,
        )?;
        lists.stack.clear();
        Ok(store.trimmed(store.node(padded).partial, level - 1))
    }
}

impl Stepper for HashLife {
    fn load(&mut self, world: &World, generations: u128, budget: Memory) -> Result<(), Limit> {
        self.root = EMPTY;
        self.lists.stack.clear();
        self.level = world.grid().level();
        self.generation = world.generation();
        self.held = world.grid().footprint();
        self.store.set_budget(budget);
        let known = self.store.node_count;
        self.root = self.import(world.grid()).or_else(|_| {
            self.collect()?;
            self.import(world.grid())
        })?;
        // A replay over ground that it knows is best done in one leap.
        let is_replay = self.store.node_count == known;
        self.stride = Stride::new(if is_replay { generations.saturating_mul(2) } else { 0 });
        Ok(())
    }

    fn generation(&self) -> u128 {
        self.generation
    }

    fn run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<(), Limit> {
        self.store.set_budget(budget.less(self.held));
        while self.generation < target {
            let generations = self.stride.next(target - self.generation);
            let began = Instant::now();
            let outcome = self.leap(generations, interrupt);
            self.stride.record(generations, began.elapsed(), outcome.is_ok());
            match outcome {
                Ok((_, level)) if level > Grid::MAX_LEVEL => return Err(Limit::Plane),
                Ok((root, level)) => {
                    self.root = root;
                    self.level = level;
                    self.generation += generations;
                }
                Err(Pause::Full) if self.stride.survives_collection(target - self.generation) => {
                    self.collect()?;
                }
                Err(Pause::Full) => return Err(Limit::Memory),
                Err(Pause::Interrupted) => {}
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn world(&mut self) -> Result<World, Limit> {
        let root = self.exports.tree(&self.store, &mut *self.leaves, self.root, self.level)?;
        Ok(self.blank.evolved(Grid::from_tree(root, self.level), self.generation))
    }

    fn bytes(&self) -> u64 {
        if self.store.is_unused() { 0 } else { self.store.resident_bytes() + self.held }
    }

    fn rest(&mut self, allowance: Memory) {
        self.held = 0;
        if self.bytes() > allowance.0
            && let Ok(store) = Store::new(self.leaves.words(), self.capacity)
        {
            self.store = store;
            self.exports = Exports::default();
        }
    }

    fn pace(&self) -> Option<f64> {
        Some(self.stride.pace())
    }
}
