//! Leaves for a rule that has a kernel: 32×32 cells in bit planes. Four make a block, the kernel steps it, and
//! its middle is a new leaf.
//!
//! Each word of a plane holds a row and, in its high half, the row 16 below. Shifts and masks on whole vectors
//! then turn leaves into blocks and back.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd};

use super::leaves::Leaves;
use super::store::{EMPTY, Id, Quad, Store};
use crate::engine::dispatch;
use crate::engine::kernel::{Bands, Inset, Kernel, Routine, Scratch};
use crate::engine::method::Method;
use crate::life::Block;

type LeafPlane = [u64; 16];

const LOW: u64 = u32::MAX as u64;

pub struct PlaneLeaves {
    method: Arc<Method>,
    simd: Level,
    scratch: Scratch,
    present: Vec<Bands>,
    next: Vec<Bands>,
    leaf: Vec<LeafPlane>,
}

impl PlaneLeaves {
    pub fn new(method: Arc<Method>, simd: Level) -> Self {
        Self {
            simd,
            scratch: Scratch::new(),
            present: vec![Bands::zeroed(); method.depth],
            next: vec![Bands::zeroed(); method.depth],
            leaf: vec![[0; 16]; method.depth],
            method,
        }
    }

    /// Makes four leaves the present block.
    #[inline(always)]
    fn assemble(&mut self, store: &Store, quad: Quad) {
        for (plane, block) in self.present.iter_mut().enumerate() {
            for (half, rows) in block.0.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                let west: LeafPlane = store.leaf(quad[2 * half]).as_chunks().0[plane];
                let east: LeafPlane = store.leaf(quad[2 * half + 1]).as_chunks().0[plane];
                for y in 0..16 {
                    rows[y] = west[y] & LOW | east[y] << 32;
                    rows[y + 16] = west[y] >> 32 | east[y] & !LOW;
                }
            }
        }
    }

    /// The leaf at `left` and `top` in the present block.
    #[inline(always)]
    fn cut(&mut self, store: &mut Store, left: usize, top: usize) -> Id {
        for (block, leaf) in self.present.iter().zip(&mut self.leaf) {
            let mut words = [0; 16];
            for (y, word) in words.iter_mut().enumerate() {
                *word = block.0[top + y] >> left & LOW | block.0[top + y + 16] >> left << 32;
            }
            *leaf = words;
        }
        store.intern_leaf(self.leaf.as_flattened())
    }

    /// Adds the other planes to a next generation that has the cells that live.
    #[inline(never)]
    fn finish_next(&mut self, margin: usize) {
        if let Some((plane, spread)) = self.method.walls() {
            dispatch!(self.simd, simd => {
                let mut strip = Inset { simd, margin, present: &self.present[plane], next: &mut self.next[plane] };
                spread.sweep(simd, &mut strip, &mut self.scratch);
            });
        }
        let skipped = margin / 8 * 8;
        self.method.layers.apply(self.simd, skipped..64 - skipped, &self.present, &mut self.next);
    }
}

impl Leaves for PlaneLeaves {
    fn base(&self) -> u32 {
        Block::LEVEL
    }

    fn words(&self) -> usize {
        self.leaf.as_flattened().len()
    }

    fn advance_all(&mut self, store: &mut Store, quads: &[Quad], generations: u32, ids: &mut Vec<Id>) {
        let method = Arc::clone(&self.method);
        let kernels = method.kernels.as_ref().expect("these leaves are for rules that have kernels");
        kernels.run(self.simd, 0, Task { leaves: self, store, quads, generations, ids });
    }

    fn import(&mut self, store: &mut Store, block: &Block) -> Id {
        self.method.encode(block, &mut self.present);
        let quad = std::array::from_fn(|index| self.cut(store, index % 2 * 32, index / 2 * 32));
        store.join(quad)
    }

    fn export(&mut self, store: &Store, id: Id) -> Block {
        self.assemble(store, store.node(id).quad);
        self.method.decode(&self.present)
    }
}

struct Task<'a> {
    leaves: &'a mut PlaneLeaves,
    store: &'a mut Store,
    quads: &'a [Quad],
    generations: u32,
    ids: &'a mut Vec<Id>,
}

impl Routine for Task<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, kernel: &impl Kernel) {
        let Self { leaves, store, quads, generations, ids } = self;
        for &quad in quads {
            if quad == [EMPTY; 4] {
                ids.push(EMPTY);
                continue;
            }
            leaves.assemble(store, quad);
            // Each generation needs a row fewer at top and bottom, down to the 32 of the result.
            for margin in 17 - generations as usize..17 {
                let mut strip =
                    Inset { simd, margin, present: &leaves.present[0], next: &mut leaves.next[0] };
                kernel.sweep(simd, &mut strip, &mut leaves.scratch);
                if leaves.present.len() > 1 {
                    leaves.finish_next(margin);
                }
                std::mem::swap(&mut leaves.present, &mut leaves.next);
            }
            ids.push(leaves.cut(store, 16, 16));
        }
    }
}
