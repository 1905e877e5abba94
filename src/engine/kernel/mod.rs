//! Kernels: a rule as logic on whole words, so that one operation updates 512 cells.
//!
//! The unit of work is a *band*, eight rows of 64 cells in one vector. [`sweep`] walks down the bands of a
//! block. It summarises each row once (for Life, as the sum of each cell and the two beside it), slides the
//! summaries a row up and a row down, and has the [`Kernel`] combine the three. Both engines step their cells
//! this way and no other; they differ only in their [`Cells`].
//!
//! Everything here is inlined into [`Kernels::run`], which is compiled for each kernel and instruction set.

#[cfg(feature = "unstable-bench")]
pub mod bare;
mod circuit;
mod decay;
mod life;
mod totalistic;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{Level, u64x8};

use self::circuit::Circuit;
use self::life::Life;
use self::totalistic::Totalistic;
use super::dispatch;
use crate::life::{Plane, Rule};

/// Eight rows of one plane.
pub type Band<S> = u64x8<S>;

/// What a kernel needs to know about a row.
pub type Summary<S> = [Band<S>; 3];

/// A plane laid out so that each band is one cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Bands(pub Plane);

impl Bands {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, band: usize) -> Band<S> {
        Band::from_slice(simd, &self.0[band % 8 * 8..][..8])
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, band: usize, rows: Band<S>) {
        rows.store_slice(&mut self.0[band % 8 * 8..][..8]);
    }
}

/// A block being stepped: where its present comes from, and where its future goes.
pub trait Cells<S: Simd> {
    /// For each cell of a band, whether its west neighbour, it, and its east neighbour are alive.
    /// Bands -1 and 8 belong to the blocks above and below.
    fn surroundings(&self, band: isize) -> [Band<S>; 3];
    fn present(&self, plane: usize, band: usize) -> Band<S>;
    fn set_next(&mut self, plane: usize, band: usize, rows: Band<S>);
}

/// Working space, which a thread keeps for all the blocks that it steps.
pub type Scratch = Vec<Bands>;

pub trait Kernel {
    /// How many planes a block has.
    fn depth(&self) -> usize;
    fn summarise<S: Simd>(surroundings: [Band<S>; 3]) -> Summary<S>;
    /// Works on one band, given the summaries of the rows above, of its own, and of those below.
    fn step<S: Simd>(
        &self,
        rows: [Summary<S>; 3],
        band: usize,
        cells: &mut impl Cells<S>,
        scratch: &mut Scratch,
    );
    /// Does whatever `step` has left to be done for all the bands at once.
    #[inline(always)]
    fn finish<S: Simd>(&self, _: S, _: Range<usize>, _: &mut impl Cells<S>, _: &mut Scratch) {}
}

/// An engine's inner loop, which is generic so that the kernel is inlined into it.
pub trait Routine {
    type Output;

    fn run<S: Simd, K: Kernel>(self, simd: S, kernel: &K) -> Self::Output;
}

/// The quickest kernel for a rule. Pairs are for even and odd generations, which differ under some B0 rules.
pub enum Kernels {
    Life,
    Totalistic(Box<[Totalistic; 2]>),
    Circuit([Circuit; 2]),
}

impl Kernels {
    pub fn new(rule: &Rule) -> Self {
        if rule.depth() == 1 && !rule.alternates() && rule.table(0) == Rule::life().table(0) {
            return Self::Life;
        }
        if let [Some(even), Some(odd)] = [0, 1].map(|generation| Totalistic::new(rule, generation)) {
            return Self::Totalistic(Box::new([even, odd]));
        }
        let even = Circuit::new(rule, 0);
        let odd = if rule.alternates() { Circuit::new(rule, 1) } else { even.clone() };
        Self::Circuit([even, odd])
    }

    /// Roughly how many times longer a band takes than under Life.
    pub fn cost(&self) -> usize {
        match self {
            Self::Life => 1,
            Self::Totalistic(kernels) => 1 + kernels[0].depth(),
            Self::Circuit(kernels) => 2 + kernels[0].depth() + kernels[0].len() / 8,
        }
    }

    #[inline(always)]
    pub fn run<R: Routine>(&self, level: Level, parity: usize, routine: R) -> R::Output {
        match self {
            Self::Life => dispatch!(level, simd => routine.run(simd, &Life)),
            Self::Totalistic(kernels) => dispatch!(level, simd => routine.run(simd, &kernels[parity])),
            Self::Circuit(kernels) => dispatch!(level, simd => routine.run(simd, &kernels[parity])),
        }
    }
}

/// Advances `bands` by one generation. Each band is read before the one above it is written, so the cells
/// may be stepped in place.
#[inline(always)]
pub fn sweep<S: Simd, K: Kernel>(
    kernel: &K,
    bands: Range<usize>,
    cells: &mut impl Cells<S>,
    scratch: &mut Scratch,
) {
    let mut previous = K::summarise(cells.surroundings(bands.start as isize - 1));
    let mut own = K::summarise(cells.surroundings(bands.start as isize));
    for band in bands.clone() {
        let next = K::summarise(cells.surroundings(band as isize + 1));
        let above =
            [previous[0].slide::<7>(own[0]), previous[1].slide::<7>(own[1]), previous[2].slide::<7>(own[2])];
        let below = [own[0].slide::<1>(next[0]), own[1].slide::<1>(next[1]), own[2].slide::<1>(next[2])];
        kernel.step([above, own, below], band, cells, scratch);
        (previous, own) = (own, next);
    }
    kernel.finish(own[0].simd, bands, cells, scratch);
}

/// [`Cells::surroundings`] of a band that lies between two others.
#[inline(always)]
pub fn surroundings<S: Simd>(west: Band<S>, own: Band<S>, east: Band<S>) -> [Band<S>; 3] {
    [(own << 1) | (west >> 63), own, (own >> 1) | (east << 63)]
}

/// The ones and the twos of each cell's sum with those beside it, then the cell itself.
#[inline(always)]
fn sum_row<S: Simd>([west, alive, east]: [Band<S>; 3]) -> Summary<S> {
    let [ones, twos] = add(west, alive, east);
    [ones, twos, alive]
}

/// The binary digits of the sum of three rows' sums, lowest first.
#[inline(always)]
fn total<S: Simd>([above, own, below]: [Summary<S>; 3]) -> [Band<S>; 4] {
    let [odd, carry] = add(above[0], own[0], below[0]);
    let [twos, fours] = add(above[1], own[1], below[1]);
    [odd, carry ^ twos, (carry & twos) ^ fours, carry & twos & fours]
}

#[inline(always)]
fn select<S: Simd>(selector: Band<S>, where_set: Band<S>, where_clear: Band<S>) -> Band<S> {
    (selector & where_set) | (!selector & where_clear)
}

/// Adds three bits in each position, giving the ones and the twos.
#[inline(always)]
fn add<S: Simd>(a: Band<S>, b: Band<S>, c: Band<S>) -> [Band<S>; 2] {
    // The compiler does not find that each output is a single three-input instruction.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
        fearless_simd::kernel!(
            #[inline(always)]
            fn add(_token: Avx512, a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
                [_mm512_ternarylogic_epi64::<0x96>(a, b, c), _mm512_ternarylogic_epi64::<0xe8>(a, b, c)]
            }
        );
        let [ones, twos] = add(avx512, bytemuck::cast(*a), bytemuck::cast(*b), bytemuck::cast(*c));
        return [
            Band::load_array(a.simd, bytemuck::cast(ones)),
            Band::load_array(a.simd, bytemuck::cast(twos)),
        ];
    }
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}
