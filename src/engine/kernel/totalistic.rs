//! Any rule that goes by the count of all eight neighbours: the count's digits pick from a table of masks.

use fearless_simd::prelude::*;

use super::decay::Decay;
use super::{Band, Cells, Kernel, Scratch, Summary, select, sum_row, total};
use crate::life::Rule;

pub struct Totalistic {
    /// For each total of the nine cells: all ones if a dead cell is born, and all ones if a live one survives.
    masks: [[u64; 2]; 10],
    decay: Decay,
}

impl Totalistic {
    /// `None` if the rule cares where the neighbours are.
    pub fn new(rule: &Rule, generation: u128) -> Option<Self> {
        let table = rule.table(generation);
        let class = |index: usize| (index.count_ones() as usize, usize::from(index & Rule::CENTRE != 0));
        let mut masks = [[0; 2]; 10];
        for (total, alive) in (0..512).filter(|&index| table[index]).map(class) {
            masks[total][alive] = u64::MAX;
        }
        let agrees = |index| table[index] == (masks[class(index).0][class(index).1] != 0);
        (0..512).all(agrees).then(|| Self { masks, decay: Decay::new(rule) })
    }

    /// Which cells live, if their total is `even` or, where `odd` is set, one more.
    #[inline(always)]
    fn pair<S: Simd>(&self, even: usize, odd: Band<S>, alive: Band<S>) -> Band<S> {
        let (simd, [born, survives], [born_odd, survives_odd]) =
            (alive.simd, self.masks[even], self.masks[even + 1]);
        let if_even = select(alive, Band::splat(simd, survives), Band::splat(simd, born));
        select(odd, select(alive, Band::splat(simd, survives_odd), Band::splat(simd, born_odd)), if_even)
    }
}

impl Kernel for Totalistic {
    #[inline(always)]
    fn depth(&self) -> usize {
        self.decay.depth
    }

    #[inline(always)]
    fn summarise<S: Simd>(surroundings: [Band<S>; 3]) -> Summary<S> {
        sum_row(surroundings)
    }

    #[inline(always)]
    fn step<S: Simd>(&self, rows: [Summary<S>; 3], band: usize, cells: &mut impl Cells<S>, _: &mut Scratch) {
        let ([odd, twos, fours, eights], alive) = (total(rows), rows[1][2]);
        let under_four = select(twos, self.pair(2, odd, alive), self.pair(0, odd, alive));
        let under_eight = select(twos, self.pair(6, odd, alive), self.pair(4, odd, alive));
        let lives = select(eights, self.pair(8, odd, alive), select(fours, under_eight, under_four));
        self.decay.apply(alive, lives, band, cells);
    }
}
