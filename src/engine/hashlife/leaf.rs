//! HashLife's base case: four 32×32 leaves make a block, the kernel steps it, and its middle is a new leaf.

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::index::prefetch;
use super::store::{EMPTY, Id, Quad, Store};
use crate::engine::kernel::{Band, Bands, Cells, Kernel, Kernels, Routine, Scratch, sweep};
use crate::life::Plane;

/// One plane of a leaf: two vectors of eight words, each word holding a row and, in its high half, the row
/// eight below. Shifts and masks alone then turn leaves into bands and back.
pub type LeafPlane = [u64; 16];

const LOW: u64 = u32::MAX as u64;

/// The word of a leaf that holds row `y`, and the row's offset in it.
fn place(y: usize) -> (usize, usize) {
    (y % 32 / 16 * 8 + y % 8, y / 8 % 2 * 32)
}

pub fn split(plane: &Plane) -> [LeafPlane; 4] {
    let mut leaves = [[0; 16]; 4];
    for (y, row) in plane.iter().enumerate() {
        let (word, offset) = place(y);
        leaves[y / 32 * 2][word] |= (row & LOW) << offset;
        leaves[y / 32 * 2 + 1][word] |= row >> 32 << offset;
    }
    leaves
}

pub fn merge(leaves: [&LeafPlane; 4]) -> Plane {
    std::array::from_fn(|y| {
        let (word, offset) = place(y);
        leaves[y / 32 * 2][word] >> offset & LOW | leaves[y / 32 * 2 + 1][word] >> offset << 32
    })
}

pub struct Leaves {
    kernels: Arc<Kernels>,
    simd: Level,
    scratch: Scratch,
    block: Vec<Bands>,
    result: Vec<LeafPlane>,
}

impl Leaves {
    pub fn new(kernels: Arc<Kernels>, simd: Level, depth: usize) -> Self {
        Self {
            kernels,
            simd,
            scratch: Scratch::new(),
            block: vec![Bands::zeroed(); depth],
            result: vec![[0; 16]; depth],
        }
    }

    /// Sets `ids` to the middle of each four leaves, at most 16 generations on.
    pub fn advance_all(&mut self, store: &mut Store, quads: &[Quad], generations: u32, ids: &mut Vec<Id>) {
        for &leaf in quads.as_flattened() {
            store.leaf(leaf)[0].iter().step_by(8).for_each(prefetch);
        }
        ids.clear();
        ids.extend(quads.iter().map(|&quad| self.advance(store, quad, generations)));
    }

    fn advance(&mut self, store: &mut Store, quad: Quad, generations: u32) -> Id {
        if quad == [EMPTY; 4] {
            return EMPTY;
        }
        let Self { block, result, scratch, .. } = self;
        self.kernels.run(self.simd, 0, Task { store, quad, generations, block, result, scratch })
    }
}

struct Task<'a> {
    store: &'a mut Store,
    quad: Quad,
    generations: u32,
    block: &'a mut [Bands],
    result: &'a mut [LeafPlane],
    scratch: &'a mut Scratch,
}

impl Routine for Task<'_> {
    type Output = Id;

    #[inline(always)]
    fn run<S: Simd, K: Kernel>(self, simd: S, kernel: &K) -> Id {
        let Self { store, quad, generations, block, result, scratch } = self;
        // With its one plane in a local variable, Life runs entirely in registers.
        let mut local = ([Bands::zeroed()], [[0; 16]]);
        let (block, result) =
            if kernel.depth() == 1 { (&mut local.0[..], &mut local.1[..]) } else { (block, result) };
        for (plane, bands) in block.iter_mut().enumerate() {
            for pair in 0..4 {
                let words = pair % 2 * 8..pair % 2 * 8 + 8;
                let west = Band::from_slice(simd, &store.leaf(quad[pair / 2 * 2])[plane][words.clone()]);
                let east = Band::from_slice(simd, &store.leaf(quad[pair / 2 * 2 + 1])[plane][words]);
                bands.set(pair * 2, (west & LOW) | (east << 32));
                bands.set(pair * 2 + 1, (west >> 32) | (east & !LOW));
            }
        }
        // Wrong cells creep in from the edges by one a generation, so the outer bands soon stop mattering.
        let mut cells = Isolated { simd, block };
        for to_go in (0..generations).rev() {
            sweep(kernel, if to_go < 9 { 1..7 } else { 0..8 }, &mut cells, scratch);
        }
        for (bands, leaf) in block.iter().zip(result.iter_mut()) {
            for half in 0..2 {
                let (upper, lower) = (bands.get(simd, 2 + half * 2), bands.get(simd, 3 + half * 2));
                (((upper >> 16) & LOW) | ((lower << 16) & !LOW)).store_slice(&mut leaf[half * 8..][..8]);
            }
        }
        store.intern_leaf(result)
    }
}

/// A block stepped in place, with no regard for what is beyond its edges.
struct Isolated<'a, S> {
    simd: S,
    block: &'a mut [Bands],
}

impl<S: Simd> Cells<S> for Isolated<'_, S> {
    #[inline(always)]
    fn surroundings(&self, band: isize) -> [Band<S>; 3] {
        let own = self.block[0].get(self.simd, band.clamp(0, 7) as usize);
        [own << 1, own, own >> 1]
    }

    #[inline(always)]
    fn present(&self, plane: usize, band: usize) -> Band<S> {
        self.block[plane].get(self.simd, band)
    }

    #[inline(always)]
    fn set_next(&mut self, plane: usize, band: usize, rows: Band<S>) {
        self.block[plane].set(band, rows);
    }
}
