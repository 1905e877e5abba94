//! Every square that HashLife knows, each stored once and named by a 32-bit id.
//!
//! Nodes and leaves share one mapping as large as the budget, filled from opposite ends. Its pages are
//! taken only as they are touched, nothing moves as it grows, and no mix of the two can exceed it.

use std::hash::Hasher;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;
use rustc_hash::FxHasher;

use super::index::{self, Index};
use crate::engine::simd::prefetch;
use crate::life::{Block, Limit, Memory};

/// A node's position, or a leaf's with [`LEAF`] set.
pub type Id = u32;
/// North-west, north-east, south-west, south-east.
pub type Quad = [Id; 4];

/// The empty square of any size.
pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;
pub const UNKNOWN: Id = Id::MAX;

/// Room past the budget for what is added between two checks of [`Store::is_full`].
const SLACK: usize = 1 << 20;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    pub quad: Quad,
    pub full: Id,
    /// Valid only while `tag` is the current one for the node's level.
    pub partial: Id,
    pub tag: u32,
    /// Nonzero if a result has been looked up since it was made or last collected.
    pub reused: u32,
}

pub struct Store {
    memory: MmapMut,
    budget: Memory,
    /// The size of a leaf.
    words: usize,
    /// Both counts include the empty one at position 0, which the fresh mapping already holds.
    pub(super) node_count: u32,
    pub(super) leaf_count: u32,
    pub(super) peak_bytes: u64,
    nodes: Index,
    leaves: Index,
}

impl Store {
    pub fn new(words: usize, budget: Memory) -> Result<Self, Limit> {
        let most = u64::from(index::MAX_ENTRIES) * size_of::<Node>() as u64 - SLACK as u64;
        // The system may refuse to promise the whole budget, though it would grant a part.
        let mut sizes =
            (0..8).map(|halvings| (budget.0.min(most) >> halvings) as usize / 4096 * 4096 + SLACK);
        let memory = sizes.find_map(index::map_zeroed).ok_or(Limit::Memory)?;
        let mut store = Self {
            memory,
            budget,
            words,
            node_count: 1,
            leaf_count: 1,
            peak_bytes: 0,
            nodes: Index::new(0),
            leaves: Index::new(0),
        };
        store.set_budget(budget);
        Ok(store)
    }

    pub fn is_unused(&self) -> bool {
        self.node_count == 1 && self.leaf_count == 1 && self.peak_bytes == 0
    }

    pub fn set_budget(&mut self, budget: Memory) {
        self.budget = budget.min(Memory((self.memory.len() - SLACK) as u64));
    }

    pub fn budget(&self) -> Memory {
        self.budget
    }

    /// The memory that this many nodes and leaves take, indexes aside.
    pub(super) fn bytes_for(&self, nodes: u32, leaves: u32) -> u64 {
        u64::from(nodes) * size_of::<Node>() as u64
            + u64::from(leaves) * (self.words * size_of::<u64>()) as u64
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_for(self.node_count, self.leaf_count) + self.nodes.bytes() + self.leaves.bytes()
    }

    /// The most that it has ever held. Collecting garbage makes room, but gives no pages back.
    pub fn resident_bytes(&self) -> u64 {
        self.bytes().max(self.peak_bytes)
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.budget.0
    }

    #[inline(always)]
    pub fn node(&self, id: Id) -> &Node {
        &bytemuck::cast_slice(&self.memory)[id as usize]
    }

    #[inline(always)]
    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[id as usize]
    }

    /// Where a leaf is, counted in words.
    #[inline(always)]
    fn leaf_range(&self, id: Id) -> std::ops::Range<usize> {
        let end = self.memory.len() / size_of::<u64>() - (id & !LEAF) as usize * self.words;
        end - self.words..end
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &[u64] {
        &bytemuck::cast_slice(&self.memory)[self.leaf_range(id)]
    }

    pub(super) fn move_leaf(&mut self, from: Id, to: Id) {
        let from = self.leaf_range(from);
        let to = self.leaf_range(to);
        bytemuck::cast_slice_mut::<_, u64>(&mut self.memory).copy_within(from, to.start);
    }

    /// Callers check [`Self::is_full`] often enough that [`SLACK`] keeps the two ends of the mapping apart.
    /// If they ever met, one would overwrite the other and the answers would be wrong.
    #[inline(always)]
    fn assert_ends_apart(&self) {
        let bytes = self.bytes_for(self.node_count, self.leaf_count);
        assert!(bytes <= self.memory.len() as u64, "HashLife's nodes and leaves have met");
    }

    #[inline(always)]
    pub fn join(&mut self, quad: Quad) -> Id {
        if quad == [EMPTY; 4] {
            return EMPTY;
        }
        let hash = hash_quad(quad);
        self.nodes.find(hash, |id| self.node(id).quad == quad).unwrap_or_else(|vacancy| {
            let id = self.node_count;
            self.node_count += 1;
            self.assert_ends_apart();
            *self.node_mut(id) = Node { quad, full: UNKNOWN, partial: EMPTY, tag: 0, reused: 0 };
            if self.nodes.fill(vacancy, hash, id) {
                self.index_nodes();
            }
            id
        })
    }

    /// Sets `ids` to those of `quads`. It goes in passes, so that the cache misses of each pass overlap.
    #[inline(never)]
    pub fn join_all(&mut self, quads: &[Quad], ids: &mut Vec<Id>) {
        for &quad in quads {
            self.nodes.prefetch(hash_quad(quad));
        }
        ids.resize(quads.len(), EMPTY);
        for (id, &quad) in ids.iter_mut().zip(quads) {
            *id = self.nodes.guess(hash_quad(quad));
            prefetch(self.node(*id));
        }
        for (id, &quad) in ids.iter_mut().zip(quads) {
            if self.node(*id).quad != quad {
                *id = self.join(quad);
            }
        }
    }

    #[inline(always)]
    pub fn intern_leaf(&mut self, words: &[u64]) -> Id {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return EMPTY;
        }
        let hash = hash_leaf(words);
        let position =
            self.leaves.find(hash, |id| are_equal(self.leaf(id), words)).unwrap_or_else(|vacancy| {
                let id = self.leaf_count;
                self.leaf_count += 1;
                self.assert_ends_apart();
                let range = self.leaf_range(id);
                bytemuck::cast_slice_mut(&mut self.memory)[range].copy_from_slice(words);
                if self.leaves.fill(vacancy, hash, id) {
                    self.index_leaves();
                }
                id
            });
        LEAF | position
    }

    #[cold]
    pub(super) fn index_nodes(&mut self) {
        // The old index goes first, to keep the peak low.
        self.nodes = Index::new(0);
        self.nodes = Index::of(self.node_count, |id| hash_quad(self.node(id).quad));
    }

    #[cold]
    pub(super) fn index_leaves(&mut self) {
        self.leaves = Index::new(0);
        self.leaves = Index::of(self.leaf_count, |id| hash_leaf(self.leaf(id)));
    }

    /// The central half of a square above the base level.
    #[inline(always)]
    pub fn centre(&self, [a, b, c, d]: Quad) -> Quad {
        [self.node(a).quad[3], self.node(b).quad[2], self.node(c).quad[1], self.node(d).quad[0]]
    }

    /// A square of twice the side with this one in its middle.
    pub fn padded(&mut self, id: Id) -> Id {
        let quad = self.node(id).quad;
        let outer = std::array::from_fn(|index| {
            self.join(std::array::from_fn(|place| if place == 3 - index { quad[index] } else { EMPTY }))
        });
        self.join(outer)
    }

    /// The smallest central square that holds every cell, and its level.
    pub fn trimmed(&mut self, mut id: Id, mut level: u32) -> (Id, u32) {
        while level > Block::LEVEL + 1 {
            let centre = self.join(self.centre(self.node(id).quad));
            if self.padded(centre) != id {
                break;
            }
            id = centre;
            level -= 1;
        }
        (id, level)
    }
}

/// Leaves are too short to repay a call of `memcmp`.
#[inline(always)]
fn are_equal(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
}

#[inline(always)]
fn hash_quad(quad: Quad) -> u64 {
    let [north, south]: [u64; 2] = bytemuck::cast(quad);
    let product = u128::from(north ^ 0x9e37_79b9_7f4a_7c15) * u128::from(south ^ 0xd6e8_feb8_6659_fd93);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[inline(always)]
fn hash_leaf(words: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(bytemuck::cast_slice(words));
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "nodes and leaves have met"]
    fn nodes_and_leaves_cannot_grow_into_each_other() {
        let mut store = Store::new(16, Memory(4096)).unwrap();
        for count in 1..SLACK as u64 {
            let leaf = store.intern_leaf(&[count; 16]);
            store.join([leaf; 4]);
        }
    }
}
