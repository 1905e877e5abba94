//! Leaves for a rule that is looked up: a byte for each cell.
//!
//! A cell costs some fifty times what it does in a kernel, so these leaves are small, and more is remembered.

use super::leaves::Leaves;
use super::store::{EMPTY, Id, Quad, Store};
use crate::engine::method::{Lookup, eight_states, set_eight_states};
use crate::life::{Block, Plane, Rule};

/// A leaf has a word for each row.
const SIDE: usize = 8;

type Leaf = [[u8; SIDE]; SIDE];

pub struct ByteLeaves {
    lookup: Lookup,
    depth: usize,
}

impl ByteLeaves {
    pub fn new(rule: &Rule) -> Self {
        Self { lookup: Lookup::new(rule), depth: rule.depth() }
    }

    fn advance(&mut self, store: &Store, quad: Quad, generations: usize) -> Leaf {
        let mut cells = [[0; 2 * SIDE]; 2 * SIDE];
        for (index, id) in quad.into_iter().enumerate() {
            for (row, word) in cells[index / 2 * SIDE..].iter_mut().zip(&store.leaf(id)[..SIDE]) {
                row[index % 2 * SIDE..][..SIDE].copy_from_slice(&word.to_ne_bytes());
            }
        }
        // Each generation needs a ring of cells fewer. It is written a cell up and to the left, over cells
        // that have been read for the last time.
        let start = SIDE / 2 - generations;
        for to_go in (0..generations).rev() {
            let pairs = || (0..SIDE / 2 + to_go).map(|pair| start + 2 * pair);
            for y in pairs() {
                let rows = &mut cells[y..y + 4];
                for x in pairs() {
                    let square =
                        std::array::from_fn(|row| bytemuck::pod_read_unaligned(&rows[row][x..x + 4]));
                    let [upper, lower] = self.lookup.next(square);
                    rows[0][x..x + 2].copy_from_slice(&upper);
                    rows[1][x..x + 2].copy_from_slice(&lower);
                }
            }
        }
        std::array::from_fn(|y| bytemuck::pod_read_unaligned(&cells[start + y][start..][..SIDE]))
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
        for &quad in quads {
            let leaf = self.advance(store, quad, generations as usize);
            ids.push(intern(store, leaf));
        }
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
    store.intern_leaf(&bytemuck::cast::<_, [u64; SIDE]>(leaf))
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
            set_eight_states(planes, left, top + y, word.to_ne_bytes());
        }
        return;
    }
    let half = side / 2;
    for (index, id) in store.node(id).quad.into_iter().enumerate() {
        export_square(store, id, left + index % 2 * half, top + index / 2 * half, half, planes);
    }
}
