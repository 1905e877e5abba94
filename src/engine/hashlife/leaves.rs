//! HashLife's base case, which is all that a family of rules has to give it.

use super::store::{Id, Quad, Store};
use crate::life::Block;

/// How the smallest squares are stored and stepped.
pub trait Leaves: Send {
    /// The level of a square of four leaves: at most that of a block.
    fn base(&self) -> u32;

    /// The size of a leaf.
    fn words(&self) -> usize;

    /// Adds to `ids` the middle of each four leaves, at most `2^(base - 2)` generations on.
    fn advance_all(&mut self, store: &mut Store, quads: &[Quad], generations: u32, ids: &mut Vec<Id>);

    /// The node that has the cells of `block`.
    fn import(&mut self, store: &mut Store, block: &Block) -> Id;

    fn export(&mut self, store: &Store, id: Id) -> Block;
}
