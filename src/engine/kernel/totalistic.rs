//! Any rule that goes by the count of all eight neighbours.
//!
//! The rule is a polynomial in the count's binary digits, with AND to multiply and XOR to add. Each of its
//! coefficients is 0, 1, the cell itself or its opposite, so they are looked up and never worked out.

use fearless_simd::prelude::*;

use super::{Kernel, Rows, Scratch, Strip};
use crate::life::{Rule, Table};

/// The bits of a coefficient, which say for which cells it is 1.
const IF_DEAD: u8 = 1;
const IF_ALIVE: u8 = 2;

pub struct Totalistic {
    /// Coefficient `n` belongs to the product of the digits that are set in `n`.
    coefficients: [u8; 9],
}

impl Totalistic {
    /// `None` if the rule cares where the neighbours are.
    pub fn new(table: &Table) -> Option<Self> {
        let count = |index: usize| (index & !Rule::CENTRE).count_ones() as usize;
        let case = |index: usize| if index & Rule::CENTRE == 0 { IF_DEAD } else { IF_ALIVE };
        let mut lives = [0; 9];
        for index in (0..512).filter(|&index| table[index]) {
            lives[count(index)] |= case(index);
        }
        let coefficients = std::array::from_fn(|digits| {
            (0..=digits).filter(|part| part & digits == *part).fold(0, |sum, part| sum ^ lives[part])
        });
        let agrees = |index: usize| table[index] == (lives[count(index)] & case(index) != 0);
        (0..512).all(agrees).then_some(Self { coefficients })
    }
}

impl Kernel for Totalistic {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, strip: &mut impl Strip<S>, _: &mut Scratch) {
        let none = Rows::<S>::splat(simd, 0);
        let mut values = [none, none, none, !none];
        let coefficients = self.coefficients.map(|coefficient| usize::from(coefficient % 4));
        for vector in 0..strip.vectors() {
            let seen = strip.surroundings(vector);
            values[usize::from(IF_DEAD)] = !seen.alive();
            values[usize::from(IF_ALIVE)] = seen.alive();
            let term = |digits: usize| &values[coefficients[digits]];
            let [ones, twos, fours, eights] = seen.count();
            let low = *term(0) ^ (ones & *term(1)) ^ (twos & (*term(2) ^ (ones & *term(3))));
            let high = *term(4) ^ (ones & *term(5)) ^ (twos & (*term(6) ^ (ones & *term(7))));
            strip.set_next(vector, low ^ (fours & high) ^ (eights & *term(8)));
        }
    }
}
