//! HashLife: remembers the future of every square that it meets, so what repeats is worked out only once.
//!
//! Equal squares are one node ([`store`]). The *result* of a square of side `2^k` is its central half, up to
//! `2^(k-2)` generations on, which is as far as the square alone decides it. It is made in two stages of half
//! that time each, from the results of nine overlapping squares of half the side, then of four. At 64×64 the
//! kernel takes over ([`leaf`]).
//!
//! A *leap* may be any number of generations. At each level of the tree it needs only two kinds of result:
//! full ones, and partial ones for the remainder of its length, so a node has a slot for each.
//!
//! When time or memory runs out, the recursion unwinds and pins the squares that it was working on. Their
//! results survive garbage collection, so the leap resumes where it stopped.

mod collect;
mod convert;
mod index;
mod leaf;
mod store;
mod stride;

use std::sync::Arc;
use std::time::Instant;

use self::convert::Exports;
use self::leaf::Leaves;
use self::store::{EMPTY, Id, Quad, Store};
use self::stride::Stride;
use super::kernel::Kernels;
use super::{Interrupt, Machine};
use crate::life::{Block, Grid, Limit, Memory, World};

/// The level whose squares go to the kernel.
const BASE: u32 = Block::LEVEL;
/// How many results are worked out between looks at the clock.
const WORK_BETWEEN_POLLS: u32 = 128;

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
    pinned: Vec<Id>,
    /// For each level, the length of its partial results and the tag that marks them as current.
    partials: [(u128, u32); 132],
    last_tag: u32,
}

/// Why a leap has unwound.
enum Pause {
    Interrupted,
    Full,
}

/// How far a result looks ahead.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Full,
    Partial,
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
            pinned: Vec::new(),
            partials: [(0, 0); 132],
            last_tag: 0,
        })
    }

    /// Starts from `world`, which has the rule of the first, keeping all that has been learnt.
    pub fn load(&mut self, world: &World, budget: Memory) -> Result<(), Limit> {
        (self.root, self.level) = (EMPTY, world.grid().level());
        (self.start, self.generation) = (world.clone(), world.generation());
        self.stride = Stride::new(0);
        self.pinned.clear();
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
        self.store.collect(&mut self.root, &mut self.pinned)
    }

    /// The root and its level, `generations` on.
    fn leap(&mut self, generations: u128, interrupt: Interrupt) -> Result<(Id, u32), Pause> {
        // The result is the central half, and the pattern may grow by a cell a generation.
        let level = (self.level + 2).max(generations.ilog2() + 4);
        for (level, partial) in (0..).zip(&mut self.partials).take(level as usize + 1).skip(BASE as usize) {
            let remainder = 1u128.checked_shl(level - 2).map_or(generations, |full| generations % full);
            if partial.0 != remainder {
                self.last_tag += 1;
                *partial = (remainder, self.last_tag);
            }
        }
        self.pinned.clear();
        let padded = (self.level..level).fold(self.root, |root, _| self.store.padded(root));
        let mut recursion = Recursion { life: self, interrupt, until_poll: WORK_BETWEEN_POLLS };
        let result = recursion.result(padded, level, Reach::Partial)?;
        Ok(self.store.trimmed(result, level - 1))
    }
}

struct Recursion<'a> {
    life: &'a mut HashLife,
    interrupt: Interrupt<'a>,
    until_poll: u32,
}

impl Recursion<'_> {
    #[inline(always)]
    fn result(&mut self, id: Id, level: u32, reach: Reach) -> Result<Id, Pause> {
        let tag = self.life.partials[level as usize].1;
        let node = self.life.store.node_mut(id);
        // Writing only when needed keeps a node that is often read from being written back to memory.
        if node.reused == 0 {
            node.reused = 1;
        }
        match reach {
            Reach::Full if node.full != store::UNKNOWN => Ok(node.full),
            Reach::Partial if node.tag == tag || id == EMPTY => Ok(node.partial),
            _ => self.work_out(id, level, reach),
        }
    }

    fn work_out(&mut self, id: Id, level: u32, reach: Reach) -> Result<Id, Pause> {
        let (remainder, tag) = self.life.partials[level as usize];
        let quad = self.life.store.node(id).quad;
        let result = if level == BASE {
            let generations = if reach == Reach::Full { 1 << (BASE - 2) } else { remainder };
            self.life.leaves.advance(&mut self.life.store, quad, generations as u32)
        } else {
            self.check_in()?;
            // A partial result takes a full first stage only if it is at least half a full one.
            let timed =
                reach == Reach::Full || remainder.checked_shr(level - 3).is_some_and(|half| half != 0);
            self.two_stages(quad, level - 1, timed, reach)?
        };
        let node = self.life.store.node_mut(id);
        node.reused = 0;
        match reach {
            Reach::Full => node.full = result,
            Reach::Partial => (node.partial, node.tag) = (result, tag),
        }
        Ok(result)
    }

    /// Every result is followed by a few more, so pausing here still lets a resumed leap get further.
    fn check_in(&mut self) -> Result<(), Pause> {
        if self.life.store.is_full() {
            return Err(Pause::Full);
        }
        self.until_poll = self.until_poll.checked_sub(1).unwrap_or(WORK_BETWEEN_POLLS);
        if self.until_poll == 0 && self.interrupt.is_due() { Err(Pause::Interrupted) } else { Ok(()) }
    }

    /// The result of the square made of `quad`, whose quadrants are at `level`.
    #[inline(always)]
    fn two_stages(&mut self, quad: Quad, level: u32, timed: bool, reach: Reach) -> Result<Id, Pause> {
        let [a, b, c, d] = quad.map(|id| self.life.store.node(id).quad);
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let mut nine = [EMPTY; 9];
        let first = if timed {
            let [north, west, middle, east, south] = self.life.store.join_all(between);
            nine = [quad[0], north, quad[1], west, middle, east, quad[2], south, quad[3]];
            self.results(nine, level, Reach::Full)?
        } else {
            let [north, west, middle, east, south] = between;
            [a, north, b, west, middle, east, c, south, d].map(|quad| self.centre(quad, level))
        };
        let quads = [0, 1, 3, 4].map(|at| [first[at], first[at + 1], first[at + 3], first[at + 4]]);
        let second = if reach == Reach::Partial && self.life.partials[level as usize].0 == 0 {
            quads.map(|quad| self.centre(quad, level))
        } else {
            let four = self.life.store.join_all(quads);
            self.results(four, level, reach).inspect_err(|_| self.life.pinned.extend(nine))?
        };
        Ok(self.life.store.join(second))
    }

    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        reach: Reach,
    ) -> Result<[Id; N], Pause> {
        let mut results = squares;
        for result in &mut results {
            *result = self.result(*result, level, reach).inspect_err(|_| self.life.pinned.extend(squares))?;
        }
        Ok(results)
    }

    /// The central half of a square, with no time passed.
    fn centre(&mut self, quad: Quad, level: u32) -> Id {
        if level == BASE {
            self.life.leaves.advance(&mut self.life.store, quad, 0)
        } else {
            self.life.store.centre(quad)
        }
    }
}
