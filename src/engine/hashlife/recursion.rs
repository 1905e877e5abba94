//! Works out results, for a batch of squares at a time.
//!
//! Nearly every look at the store misses the cache. Squares of one level do not depend on each other, so a
//! batch goes through each stage together and its misses overlap.

use super::Partial;
use super::leaves::Leaves;
use super::store::{EMPTY, Id, Quad, Store, UNKNOWN};
use crate::engine::Interrupt;
use crate::engine::simd::prefetch;

/// The most squares in a batch.
const BATCH: usize = 32;
/// How many results are worked out between looks at the clock.
const WORK_BETWEEN_POLLS: usize = 256;
const WORDS_PER_CACHE_LINE: usize = 8;

/// Why a leap has unwound.
pub enum Pause {
    Interrupted,
    Full,
}

/// How far a result looks ahead.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Full,
    Partial,
}

/// The lists that the recursion works in.
#[derive(Default)]
pub struct Lists {
    /// Every square that a call in progress has in hand. A pause leaves them here.
    pub stack: Vec<Id>,
    /// Squares to be named, and their names or results. No call keeps anything in these across another.
    quads: Vec<Quad>,
    ids: Vec<Id>,
    /// Results worked out since the last look at the clock.
    work: usize,
}

pub struct Recursion<'a> {
    pub store: &'a mut Store,
    pub leaves: &'a mut dyn Leaves,
    /// As [`Leaves::base`].
    pub base: u32,
    pub lists: &'a mut Lists,
    /// By level.
    pub partials: &'a [Partial],
    pub interrupt: Interrupt<'a>,
}

impl Recursion<'_> {
    /// Sees that every square on the stack from `from` on has its result.
    #[inline(always)]
    pub fn resolve(&mut self, from: usize, level: u32, reach: Reach) -> Result<(), Pause> {
        let end = self.lists.stack.len();
        let tag = self.partials[level as usize].tag;
        for at in from..end {
            let id = self.lists.stack[at];
            let node = self.store.node_mut(id);
            node.reused = 1;
            let is_known = match reach {
                Reach::Full => node.full != UNKNOWN,
                Reach::Partial => node.tag == tag || id == EMPTY,
            };
            if !is_known && !self.lists.stack[end..].contains(&id) {
                self.lists.stack.push(id);
                if self.lists.stack.len() == end + BATCH {
                    self.work_out(end, level, reach)?;
                }
            }
        }
        if self.lists.stack.len() > end { self.work_out(end, level, reach) } else { Ok(()) }
    }

    /// Leaves in `ids` the results of the squares on the stack from `from` on.
    #[inline(always)]
    fn results(&mut self, from: usize, level: u32, reach: Reach) -> Result<(), Pause> {
        self.resolve(from, level, reach)?;
        let Lists { stack, ids, .. } = self.lists;
        ids.resize(stack.len() - from, EMPTY);
        for (result, &id) in ids.iter_mut().zip(&stack[from..]) {
            let node = self.store.node(id);
            *result = if reach == Reach::Full { node.full } else { node.partial };
        }
        Ok(())
    }

    /// Gives results to the batch on the stack from `from` on, and takes it off.
    fn work_out(&mut self, from: usize, level: u32, reach: Reach) -> Result<(), Pause> {
        self.check_in()?;
        let end = self.lists.stack.len();
        let partial = self.partials[level as usize];
        if level == self.base {
            let Lists { stack, quads, .. } = self.lists;
            let generations =
                if reach == Reach::Full { 1 << (level - 2) } else { partial.generations as u32 };
            quads.clear();
            quads.extend(stack[from..].iter().map(|&id| self.store.node(id).quad));
            self.advance_leaves(generations);
        } else {
            // A partial result takes a full first stage only if it is at least half a full one.
            if reach == Reach::Full
                || partial.generations.checked_shr(level - 3).is_some_and(|half| half != 0)
            {
                self.first_stage(from, level - 1)?;
            } else {
                self.skip_first_stage(from, level - 1);
            }
            self.second_stage(level - 1, reach)?;
        }
        for (&id, &result) in self.lists.stack[from..end].iter().zip(&self.lists.ids) {
            let node = self.store.node_mut(id);
            node.reused = 0;
            match reach {
                Reach::Full => node.full = result,
                Reach::Partial => {
                    node.partial = result;
                    node.tag = partial.tag;
                }
            }
        }
        self.lists.stack.truncate(from);
        self.lists.work += end - from;
        Ok(())
    }

    /// Only finished work counts towards a poll, so a resumed leap always gets further.
    fn check_in(&mut self) -> Result<(), Pause> {
        if self.store.is_full() {
            return Err(Pause::Full);
        }
        if self.lists.work >= WORK_BETWEEN_POLLS {
            self.lists.work = 0;
            if self.interrupt.is_due() {
                return Err(Pause::Interrupted);
            }
        }
        Ok(())
    }

    /// Leaves in `ids` the results of the nine squares, at `level`, within each of the batch.
    #[inline(always)]
    fn first_stage(&mut self, from: usize, level: u32) -> Result<(), Pause> {
        let Lists { stack, quads, ids, .. } = self.lists;
        let end = stack.len();
        quads.clear();
        for &id in &stack[from..] {
            // The corners have names already.
            let [_, north, _, west, middle, east, _, south, _] = nine_within(self.store, id);
            quads.extend_from_slice(&[north, west, middle, east, south]);
        }
        self.store.join_all(quads, ids);
        for (at, &[north, west, middle, east, south]) in (from..end).zip(ids.as_chunks().0) {
            let [a, b, c, d] = self.store.node(stack[at]).quad;
            stack.extend_from_slice(&[a, north, b, west, middle, east, c, south, d]);
        }
        self.results(end, level, Reach::Full)
    }

    /// As [`Self::first_stage`], with no time passed.
    fn skip_first_stage(&mut self, from: usize, level: u32) {
        let Lists { stack, quads, .. } = self.lists;
        quads.clear();
        for &id in &stack[from..] {
            quads.extend_from_slice(&nine_within(self.store, id));
        }
        self.centres(level);
    }

    /// Turns each nine in `ids` into the joined results of the four squares, at `level`, that they make.
    #[inline(always)]
    fn second_stage(&mut self, level: u32, reach: Reach) -> Result<(), Pause> {
        let Lists { stack, quads, ids, .. } = self.lists;
        quads.clear();
        for nine in ids.as_chunks::<9>().0 {
            let square = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            quads.extend_from_slice(&[square(0), square(1), square(3), square(4)]);
        }
        if reach == Reach::Partial && self.partials[level as usize].generations == 0 {
            self.centres(level);
        } else {
            let from = stack.len();
            self.store.join_all(quads, ids);
            stack.extend_from_slice(ids);
            self.results(from, level, reach)?;
        }
        let Lists { quads, ids, .. } = self.lists;
        quads.clear();
        quads.extend_from_slice(ids.as_chunks().0);
        self.store.join_all(quads, ids);
        Ok(())
    }

    /// Leaves in `ids` the middle of each of `quads`, which are of leaves, so many generations on.
    fn advance_leaves(&mut self, generations: u32) {
        let Lists { quads, ids, .. } = self.lists;
        for &leaf in quads.as_flattened() {
            self.store.leaf(leaf).iter().step_by(WORDS_PER_CACHE_LINE).for_each(prefetch);
        }
        ids.clear();
        self.leaves.advance_all(self.store, quads, generations, ids);
    }

    /// Leaves in `ids` the central half of each of `quads`, with no time passed.
    fn centres(&mut self, level: u32) {
        let Lists { quads, ids, .. } = self.lists;
        if level == self.base {
            self.advance_leaves(0);
        } else {
            for quad in quads.iter_mut() {
                *quad = self.store.centre(*quad);
            }
            self.store.join_all(quads, ids);
        }
    }
}

/// The overlapping squares of half the side, in reading order.
#[inline(always)]
fn nine_within(store: &Store, id: Id) -> [Quad; 9] {
    // Not `map`, which is not always inlined.
    let quad = |corner: usize| store.node(store.node(id).quad[corner]).quad;
    let [a, b, c, d] = [quad(0), quad(1), quad(2), quad(3)];
    let north = [a[1], b[0], a[3], b[2]];
    let south = [c[1], d[0], c[3], d[2]];
    let west = [a[2], a[3], c[0], c[1]];
    let east = [b[2], b[3], d[0], d[1]];
    [a, north, b, west, [a[3], b[2], c[1], d[0]], east, c, south, d]
}
