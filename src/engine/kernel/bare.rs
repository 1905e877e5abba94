//! The Life kernel with no engine around it: the ceiling against which the benchmarks hold the tiles.

use fearless_simd::{Level, Simd};

use super::{Band, Bands, Cells, Life, surroundings, sweep};
use crate::engine::dispatch;

/// Works out the next generation of a row of blocks, over and over.
pub fn step_row(blocks: usize, times: u32) {
    let noise = Bands(std::array::from_fn(|row| (row as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let (mut present, mut next) = (vec![noise; blocks + 2], vec![noise; blocks]);
    dispatch!(Level::new(), simd => for _ in 0..times {
        for (around, next) in present.windows(3).zip(&mut next) {
            sweep(&Life, 0..8, &mut Link { simd, around, next }, &mut Vec::new());
        }
        std::hint::black_box((&mut present, &mut next));
    });
}

struct Link<'a, S> {
    simd: S,
    around: &'a [Bands],
    next: &'a mut Bands,
}

impl<S: Simd> Cells<S> for Link<'_, S> {
    #[inline(always)]
    fn surroundings(&self, band: isize) -> [Band<S>; 3] {
        let (simd, band) = (self.simd, band as usize);
        surroundings(
            self.around[0].get(simd, band),
            self.around[1].get(simd, band),
            self.around[2].get(simd, band),
        )
    }

    #[inline(always)]
    fn present(&self, _: usize, band: usize) -> Band<S> {
        self.around[1].get(self.simd, band)
    }

    #[inline(always)]
    fn set_next(&mut self, _: usize, band: usize, rows: Band<S>) {
        self.next.set(band, rows);
    }
}
