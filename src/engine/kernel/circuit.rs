//! Any other rule, compiled at run time to a short list of two-way selectors.
//!
//! The inputs are the nine cells and the four binary digits of their total. A rule that goes by counts needs
//! only a few selectors on the digits; an isotropic one adds some for its letters; an arbitrary table is a
//! decision diagram on the cells. One procedure finds them all, by trying a few orders of the inputs.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::{Band, Cells, Kernel, Summary, add};
use crate::life::Rule;

/// Wires 0 to 8 are the cells in reading order, 9 to 12 the total, lowest digit first; then the constants,
/// then the output of each gate.
const TOTAL: usize = 9;
const FALSE: usize = 13;
const TRUE: usize = 14;
const INPUTS: usize = 15;

/// Orders in which to branch. The last, on cells alone, never needs more than 141 gates, so the best of them
/// always fits in 256 wires.
const ORDERS: [&[usize]; 7] = [
    &[4, 12, 11, 10, 9, 1, 3, 5, 7, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 1, 3, 5, 7, 0, 2, 6, 8],
    &[9, 10, 11, 12, 4, 1, 7, 3, 5, 0, 8, 2, 6],
    &[4, 9, 10, 11, 12, 0, 8, 2, 6, 1, 3, 5, 7],
    &[4, 1, 3, 5, 7, 0, 2, 6, 8],
    &[4, 0, 1, 2, 5, 8, 7, 6, 3],
    &[0, 2, 6, 8, 1, 3, 5, 7, 4],
];

#[derive(Clone)]
pub struct Circuit {
    /// Each gate passes on its second wire where its first is set, and its third elsewhere.
    gates: Vec<[u8; 3]>,
    output: usize,
    depth: usize,
    /// The age at which a dying cell is about to be dead.
    last_age: u8,
}

#[derive(Zeroable)]
#[repr(align(64))]
pub struct Wires([[u64; 8]; 256]);

impl Circuit {
    pub fn new(rule: &Rule, generation: u128) -> Self {
        let table = rule.table(generation);
        let inputs = (0..INPUTS).map(|wire| match wire {
            ..TOTAL => Truth::of(|index| index >> (8 - wire) & 1 == 1),
            TOTAL..FALSE => Truth::of(|index| index.count_ones() >> (wire - TOTAL) & 1 == 1),
            _ => Truth::of(|_| wire == TRUE),
        });
        let blank =
            Draft { goal: Truth::of(|index| table[index]), wires: inputs.collect(), gates: Vec::new() };
        let drafts = ORDERS.iter().map(|order| {
            let mut draft = blank.clone();
            let output = draft.wire_for(blank.wires[TRUE], order);
            (draft.gates, output)
        });
        let (gates, output) = drafts.min_by_key(|(gates, _)| gates.len()).unwrap_or_default();
        let gates = gates.into_iter().map(|gate| gate.map(|wire| wire as u8)).collect();
        Self { gates, output, depth: rule.depth(), last_age: rule.last_state() - 1 }
    }

    /// Counts up the ages of dying cells, and keeps them from being born.
    #[inline(always)]
    fn decay<S: Simd>(
        &self,
        alive: Band<S>,
        lives: Band<S>,
        band: usize,
        cells: &mut impl Cells<S>,
    ) -> Band<S> {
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
        lives & !dying
    }
}

impl Kernel for Circuit {
    type Scratch = Wires;

    #[inline(always)]
    fn depth(&self) -> usize {
        self.depth
    }

    #[inline(always)]
    fn summarise<S: Simd>(surroundings: [Band<S>; 3]) -> Summary<S> {
        surroundings
    }

    #[inline(always)]
    fn step<S: Simd>(
        &self,
        rows: [Summary<S>; 3],
        band: usize,
        cells: &mut impl Cells<S>,
        Wires(wires): &mut Wires,
    ) {
        let [[nw, n, ne], [w, alive, e], [sw, s, se]] = rows;
        let simd = alive.simd;
        let (above, own, below) = (add(nw, n, ne), add(w, alive, e), add(sw, s, se));
        let [odd, carry] = add(above[0], own[0], below[0]);
        let [twos, fours] = add(above[1], own[1], below[1]);
        let total = [odd, carry ^ twos, (carry & twos) ^ fours, carry & twos & fours];
        wires[..TOTAL].copy_from_slice(&[*nw, *n, *ne, *w, *alive, *e, *sw, *s, *se]);
        wires[TOTAL..FALSE].copy_from_slice(&[*total[0], *total[1], *total[2], *total[3]]);
        wires[TRUE] = [u64::MAX; 8];
        for (&[select, set, clear], output) in self.gates.iter().zip(INPUTS..256) {
            let select = Band::load_array(simd, wires[usize::from(select)]);
            let set = Band::load_array(simd, wires[usize::from(set)]);
            let clear = Band::load_array(simd, wires[usize::from(clear)]);
            wires[output] = *(clear ^ (select & (set ^ clear)));
        }
        let lives = Band::load_array(simd, wires[self.output]);
        let lives = if self.depth > 1 { self.decay(alive, lives, band, cells) } else { lives };
        cells.set_next(0, band, lives);
    }
}

/// A set of neighbourhoods: those in which a wire is set.
#[derive(Clone, Copy, PartialEq)]
struct Truth([u64; 8]);

impl Truth {
    const NEVER: Self = Self([0; 8]);

    fn of(holds: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(holds(word * 64 + bit)) << bit).sum()))
    }

    fn select(self, set: Self, clear: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & set.0[word] | !self.0[word] & clear.0[word]))
    }
}

#[derive(Clone)]
struct Draft {
    goal: Truth,
    wires: Vec<Truth>,
    gates: Vec<[usize; 3]>,
}

impl Draft {
    /// A wire that agrees with the rule in the neighbourhoods of `cases`, whatever it does in others.
    fn wire_for(&mut self, cases: Truth, order: &[usize]) -> usize {
        let wanted = cases.select(self.goal, Truth::NEVER);
        if let Some(wire) = self.wires.iter().position(|&wire| cases.select(wire, Truth::NEVER) == wanted) {
            return wire;
        }
        // Every order has all nine cells, and by then one case is left, which a constant matches.
        let (input, rest) = (self.wires[order[0]], &order[1..]);
        let (when_set, when_clear) = (input.select(cases, Truth::NEVER), input.select(Truth::NEVER, cases));
        if when_set == Truth::NEVER || when_clear == Truth::NEVER {
            return self.wire_for(cases, rest);
        }
        let (set, clear) = (self.wire_for(when_set, rest), self.wire_for(when_clear, rest));
        if let Some(&wire) =
            [set, clear].iter().find(|&&wire| cases.select(self.wires[wire], Truth::NEVER) == wanted)
        {
            return wire;
        }
        self.gates.push([order[0], set, clear]);
        self.wires.push(input.select(self.wires[set], self.wires[clear]));
        self.wires.len() - 1
    }
}
