//! Garbage collection: mark what is worth keeping, slide it together, and index it again.

use super::store::{EMPTY, Id, LEAF, Node, Store, UNKNOWN};
use crate::life::Limit;

/// What survives besides the pattern and the work in hand, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// Every square whose result has been of use since the last collection.
    Useful,
    /// The results of whatever survives.
    Results,
    Nothing,
}

impl Store {
    /// Frees about half of the budget or more, and renumbers `root` and `pinned`. Fails, changing nothing,
    /// if they alone need more than that.
    pub fn collect(&mut self, root: &mut Id, pinned: &mut [Id]) -> Result<(), Limit> {
        let fits =
            |marks: &Marks| self.bytes_for(marks.nodes.count(), marks.leaves.count()) <= self.budget().0 / 2;
        let attempts = [Keep::Useful, Keep::Results, Keep::Nothing].into_iter();
        let mut marks =
            attempts.map(|keep| self.mark(*root, pinned, keep)).find(fits).ok_or(Limit::Memory)?;
        self.peak_bytes = self.resident_bytes();
        marks.nodes.number();
        marks.leaves.number();
        for id in (1..self.leaf_count).filter(|&id| marks.leaves.contains(id)) {
            self.move_leaf(id, marks.leaves.rank(id));
        }
        for id in (1..self.node_count).filter(|&id| marks.nodes.contains(id)) {
            let Node { quad, full, partial, tag, .. } = *self.node(id);
            let quad = quad.map(|id| marks.renumbered(id).unwrap_or(EMPTY));
            let full = marks.renumbered(full).unwrap_or(UNKNOWN);
            let (partial, tag) = marks.renumbered(partial).map_or((EMPTY, 0), |partial| (partial, tag));
            *self.node_mut(marks.nodes.rank(id)) = Node { quad, full, partial, tag, reused: 0 };
        }
        for id in pinned.iter_mut().chain([root]) {
            *id = marks.renumbered(*id).unwrap_or(EMPTY);
        }
        self.node_count = marks.nodes.count();
        self.leaf_count = marks.leaves.count();
        self.index_nodes();
        self.index_leaves();
        Ok(())
    }

    fn mark(&self, root: Id, pinned: &[Id], keep: Keep) -> Marks {
        let mut marks = Marks { nodes: IdSet::new(self.node_count), leaves: IdSet::new(self.leaf_count) };
        let in_hand = pinned.iter().flat_map(|&id| [id, self.node(id).full, self.node(id).partial]);
        let useful = (1..self.node_count).filter(|&id| keep == Keep::Useful && self.node(id).reused != 0);
        for id in in_hand.chain([root]).chain(useful) {
            self.mark_from(id, keep, &mut marks);
        }
        marks
    }

    fn mark_from(&self, id: Id, keep: Keep, marks: &mut Marks) {
        if id & LEAF != 0 {
            if id != UNKNOWN {
                marks.leaves.insert(id & !LEAF);
            }
        } else if marks.nodes.insert(id) {
            let node = self.node(id);
            for child in node.quad.into_iter().chain((keep != Keep::Nothing).then_some(node.full)) {
                self.mark_from(child, keep, marks);
            }
        }
    }
}

struct Marks {
    nodes: IdSet,
    leaves: IdSet,
}

impl Marks {
    fn renumbered(&self, id: Id) -> Option<Id> {
        let set = if id & LEAF == 0 { &self.nodes } else { &self.leaves };
        let position = id & !LEAF;
        set.contains(position).then(|| id & LEAF | set.rank(position))
    }
}

/// A bit set that can say how many members come before any one.
struct IdSet {
    words: Vec<u64>,
    before: Vec<u32>,
}

impl IdSet {
    /// Holds the empty square from the start.
    fn new(capacity: u32) -> Self {
        let mut set = Self { words: vec![0; capacity as usize / 64 + 1], before: Vec::new() };
        set.insert(EMPTY);
        set
    }

    fn contains(&self, id: u32) -> bool {
        self.words.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    fn insert(&mut self, id: u32) -> bool {
        let new = !self.contains(id);
        self.words[id as usize / 64] |= 1 << (id % 64);
        new
    }

    fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Prepares [`Self::rank`], once all members are in.
    fn number(&mut self) {
        let counts = self.words.iter().map(|word| word.count_ones());
        self.before = counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect();
    }

    fn rank(&self, id: u32) -> u32 {
        self.before[id as usize / 64] + (self.words[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }
}
