//! Between a grid's nodes and the store's, once for each distinct node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::leaves::Leaves;
use super::store::{EMPTY, Id, Store};
use crate::life::{Block, Content, Grid, Limit, Memory, Node, Tree};

/// What an entry of [`Exports`] costs, beside its node.
const ENTRY_BYTES: u64 = 32;

pub fn import(store: &mut Store, leaves: &mut dyn Leaves, grid: &Grid) -> Result<Id, Limit> {
    import_tree(store, leaves, &grid.tree(grid.level()), &mut FxHashMap::default())
}

fn import_tree(
    store: &mut Store,
    leaves: &mut dyn Leaves,
    tree: &Tree,
    known: &mut FxHashMap<usize, Id>,
) -> Result<Id, Limit> {
    let Some(node) = tree else { return Ok(EMPTY) };
    if let Some(&id) = known.get(&Node::address(tree)) {
        return Ok(id);
    }
    let id = match &node.content {
        Content::Leaf { block, .. } => leaves.import(store, block),
        Content::Branch(quadrants) => {
            let mut quad = [EMPTY; 4];
            for (id, quadrant) in quad.iter_mut().zip(quadrants) {
                *id = import_tree(store, leaves, quadrant, known)?;
            }
            store.join(quad)
        }
    };
    if store.is_full() {
        return Err(Limit::Memory);
    }
    if Arc::strong_count(node) > 1 {
        known.insert(Node::address(tree), id);
    }
    Ok(id)
}

/// The nodes exported lately, so that the next export makes only those that are new.
#[derive(Default)]
pub struct Exports {
    trees: FxHashMap<Id, Tree>,
    bytes: u64,
}

impl Exports {
    pub fn tree(
        &mut self,
        store: &Store,
        leaves: &mut dyn Leaves,
        root: Id,
        level: u32,
    ) -> Result<Tree, Limit> {
        if self.bytes > store.budget().0 / 32 {
            *self = Self::default();
        }
        // The export may take what the store has never used, and a fifth of the budget more.
        self.export(store, leaves, root, level, store.budget().share(6, 5).less(store.resident_bytes()))
    }

    fn export(
        &mut self,
        store: &Store,
        leaves: &mut dyn Leaves,
        id: Id,
        level: u32,
        budget: Memory,
    ) -> Result<Tree, Limit> {
        if id == EMPTY {
            return Ok(None);
        }
        if let Some(tree) = self.trees.get(&id) {
            return Ok(tree.clone());
        }
        let quad = store.node(id).quad;
        let tree = if level == Block::LEVEL {
            Node::leaf(leaves.export(store, id))
        } else {
            let mut quadrant = |index: usize| self.export(store, leaves, quad[index], level - 1, budget);
            Node::branch([quadrant(0)?, quadrant(1)?, quadrant(2)?, quadrant(3)?])
        };
        self.bytes += tree.as_ref().map_or(0, |node| node.bytes()) + ENTRY_BYTES;
        budget.holds(self.bytes)?;
        self.trees.insert(id, tree.clone());
        Ok(tree)
    }
}
