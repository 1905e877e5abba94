//! Leaves for a rule that is looked up: a byte for each cell.
//!
//! A cell costs about a hundred times what it does in a kernel, so these leaves are small, and more is remembered.

use super::leaves::Leaves;
use super::store::{EMPTY, Id, Quad, Store};
use crate::engine::method::{Lookup, add_eight_states, eight_states};
use crate::life::{Block, Plane, Rule};

/// A leaf has a word for each row.
const SIDE: usize = 8;
/// Two leaves side by side, then room to read a word from any cell.
const STRIDE: usize = 3 * SIDE;

type Leaf = [[u8; SIDE]; SIDE];

pub struct ByteLeaves {
    lookup: Lookup,
    depth: usize,
}

impl ByteLeaves {
    pub fn new(rule: &Rule) -> Self {
        Self { lookup: Lookup::new(rule), depth: rule.depth() }
    }

    fn advance(&mut self, store: &mut Store, quad: Quad, generations: usize) -> Id {
        let mut cells = [[0; STRIDE]; 2 * SIDE];
        for (index, id) in quad.into_iter().enumerate() {
            for (row, word) in cells[index / 2 * SIDE..].iter_mut().zip(store.leaf(id)) {
                row[index % 2 * SIDE..][..SIDE].copy_from_slice(&word.to_ne_bytes());
            }
        }
        // Each generation needs a ring of cells fewer. It is written a cell up and to the left, over cells
        // that have been read for the last time.
        let start = SIDE / 2 - generations;
        for side in (0..generations).rev().map(|to_go| SIDE + 2 * to_go) {
            for y in start..start + side {
                let mut next = cells[y];
                for (x, next) in next.iter_mut().enumerate().skip(start).take(side) {
                    let window =
                        |y: usize| u64::from_le_bytes(bytemuck::pod_read_unaligned(&cells[y][x..x + 8]));
                    *next = self.lookup.next([window(y), window(y + 1), window(y + 2)]);
                }
                cells[y] = next;
            }
        }
        intern(
            store,
            std::array::from_fn(|y| bytemuck::pod_read_unaligned(&cells[start + y][start..][..SIDE])),
        )
    }
}

impl Leaves for ByteLeaves {
    fn base(&self) -> u32 {
        SIDE.ilog2() + 1
    }

    fn words(&self) -> usize {
        SIDE
    }

    fn advance_all(&mut self, store: &mut Store, quads: &[Quad], generations: u32, ids: &mut Vec<Id>) {
        ids.extend(quads.iter().map(|&quad| self.advance(store, quad, generations as usize)));
    }

    fn import(&mut self, store: &mut Store, block: &Block) -> Id {
        import_square(store, block, 0, 0, Block::SIDE as usize)
    }

    fn export(&mut self, store: &Store, id: Id) -> Block {
        let mut planes = vec![[0; 64]; self.depth];
        export_square(store, id, 0, 0, Block::SIDE as usize, &mut planes);
        Block::new(planes)
    }
}

fn intern(store: &mut Store, leaf: Leaf) -> Id {
    store.intern_leaf(&leaf.map(u64::from_ne_bytes))
}

fn import_square(store: &mut Store, block: &Block, left: usize, top: usize, side: usize) -> Id {
    if side == SIDE {
        return intern(store, std::array::from_fn(|y| eight_states(block.planes(), left, top + y)));
    }
    let half = side / 2;
    let quad = std::array::from_fn(|index| {
        import_square(store, block, left + index % 2 * half, top + index / 2 * half, half)
    });
    store.join(quad)
}

fn export_square(store: &Store, id: Id, left: usize, top: usize, side: usize, planes: &mut [Plane]) {
    if id == EMPTY {
        return;
    }
    if side == SIDE {
        for (y, word) in store.leaf(id).iter().enumerate() {
            add_eight_states(planes, left, top + y, word.to_ne_bytes());
        }
        return;
    }
    let half = side / 2;
    for (index, id) in store.node(id).quad.into_iter().enumerate() {
        export_square(store, id, left + index % 2 * half, top + index / 2 * half, half, planes);
    }
}
