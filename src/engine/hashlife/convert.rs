//! Between a grid's nodes and the store's, once for each distinct node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::store::{EMPTY, Id, Store};
use super::{BASE, leaf};
use crate::life::{Block, Content, Grid, Limit, Memory, Node, Tree};

pub fn import(store: &mut Store, grid: &Grid) -> Result<Id, Limit> {
    import_tree(store, &grid.tree(grid.level()), &mut FxHashMap::default())
}

fn import_tree(store: &mut Store, tree: &Tree, known: &mut FxHashMap<usize, Id>) -> Result<Id, Limit> {
    let Some(node) = tree else { return Ok(EMPTY) };
    if let Some(&id) = known.get(&Node::address(tree)) {
        return Ok(id);
    }
    let mut quad = [EMPTY; 4];
    match &node.content {
        Content::Leaf { block, .. } => {
            let planes: Vec<_> =
                (0..store.leaf(EMPTY).len()).map(|plane| leaf::split(block.plane(plane))).collect();
            for (index, id) in quad.iter_mut().enumerate() {
                *id = store.intern_leaf(&planes.iter().map(|leaves| leaves[index]).collect::<Vec<_>>());
            }
        }
        Content::Branch(quadrants) => {
            for (id, quadrant) in quad.iter_mut().zip(quadrants) {
                *id = import_tree(store, quadrant, known)?;
            }
        }
    }
    if store.is_full() {
        return Err(Limit::Memory);
    }
    let id = store.join(quad);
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
    pub fn tree(&mut self, store: &Store, root: Id, level: u32) -> Result<Tree, Limit> {
        if self.bytes > store.budget().0 / 32 {
            *self = Self::default();
        }
        // The export may take what the store has never used, and a fifth of the budget more.
        self.export(store, root, level, store.budget().share(6, 5).less(store.resident_bytes()))
    }

    fn export(&mut self, store: &Store, id: Id, level: u32, budget: Memory) -> Result<Tree, Limit> {
        if id == EMPTY {
            return Ok(None);
        }
        if let Some(tree) = self.trees.get(&id) {
            return Ok(tree.clone());
        }
        let quad = store.node(id).quad;
        let tree = if level == BASE {
            let planes =
                (0..store.leaf(EMPTY).len()).map(|plane| leaf::merge(quad.map(|id| &store.leaf(id)[plane])));
            Node::leaf(Block::new(planes.collect()))
        } else {
            let mut quadrant = |index: usize| self.export(store, quad[index], level - 1, budget);
            Node::branch([quadrant(0)?, quadrant(1)?, quadrant(2)?, quadrant(3)?])
        };
        self.bytes += tree.as_ref().map_or(0, |node| node.bytes()) + 32;
        budget.holds(self.bytes)?;
        self.trees.insert(id, tree.clone());
        Ok(tree)
    }
}
