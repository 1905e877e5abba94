//! Dying states, for Generations rules: a counter for each cell, in the planes after the live one.

use fearless_simd::prelude::*;

use super::{Band, Cells};
use crate::life::Rule;

#[derive(Clone, Copy)]
pub struct Decay {
    pub depth: usize,
    /// The age at which a dying cell is about to be dead.
    last_age: u8,
}

impl Decay {
    pub fn new(rule: &Rule) -> Self {
        Self { depth: rule.depth(), last_age: rule.last_state() - 1 }
    }

    /// Sets every plane of a band, given which cells the two-state rule leaves alive. Those that fail to
    /// survive start dying, and those that are dying grow older and cannot be born.
    #[inline(always)]
    pub fn apply<S: Simd>(self, alive: Band<S>, lives: Band<S>, band: usize, cells: &mut impl Cells<S>) {
        let mut dying = Band::splat(alive.simd, 0);
        let mut lingering = dying;
        for plane in 1..self.depth {
            let digit = cells.present(plane, band);
            dying |= digit;
            lingering |= if self.last_age >> (plane - 1) & 1 == 1 { !digit } else { digit };
        }
        let mut carry = dying | (alive & !lives);
        for plane in 1..self.depth {
            let digit = cells.present(plane, band);
            cells.set_next(plane, band, (digit ^ carry) & lingering);
            carry &= digit;
        }
        cells.set_next(0, band, lives & !dying);
    }
}
