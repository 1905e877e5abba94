//! B3/S23, wired by hand.

use fearless_simd::Simd;

use super::{Band, Cells, Kernel, Scratch, Summary, add, sum_row};

pub struct Life;

impl Kernel for Life {
    #[inline(always)]
    fn depth(&self) -> usize {
        1
    }

    #[inline(always)]
    fn summarise<S: Simd>(surroundings: [Band<S>; 3]) -> Summary<S> {
        sum_row(surroundings)
    }

    /// Counting the cell itself, it lives with a total of 3, or of 4 if it is alive.
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        [above, own, below]: [Summary<S>; 3],
        band: usize,
        cells: &mut impl Cells<S>,
        _: &mut Scratch,
    ) {
        let [odd, carry] = add(above[0], own[0], below[0]);
        let [twos, fours] = add(above[1], own[1], below[1]);
        // The total is `odd + 2 * (carry + twos) + 4 * fours`.
        let three_or_four = !(odd ^ carry ^ twos) & (fours ^ (odd | carry));
        cells.set_next(0, band, three_or_four & (odd | own[2]));
    }
}
