//! Any other rule, compiled at run time to a short list of two-way selectors.
//!
//! The inputs are the nine cells and the four binary digits of their total. An isotropic rule needs a few
//! selectors on the digits and some more for its letters; an arbitrary table is a decision diagram on the
//! cells. One procedure finds them all, by trying a few orders of the inputs.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::decay::Decay;
use super::{Band, Bands, Cells, Kernel, Scratch, Summary, select, sum_row, total};
use crate::life::Rule;

/// Wires 0 to 8 are the cells in reading order, 9 to 12 the total, lowest digit first; then the constants,
/// then the output of each gate.
const CENTRE: usize = 4;
const TOTAL: usize = 9;
const FALSE: usize = 13;
const TRUE: usize = 14;
const INPUTS: usize = 15;

/// A byte names a wire, so none needs its bounds checked.
const WIRES: usize = 256;

/// Orders in which to branch. One on cells alone never needs more than 141 gates, so the best always fits.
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
    decay: Decay,
}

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
        Self { gates, output, decay: Decay::new(rule) }
    }

    pub fn len(&self) -> usize {
        self.gates.len()
    }

    /// Runs every gate on `N` bands, among them all from `first` on that there is room for.
    #[inline(always)]
    fn run_gates<S: Simd, const N: usize>(&self, simd: S, first: usize, wires: &mut [Bands]) {
        let (wires, first) = (&mut wires[..WIRES], first.min(8 - N));
        for (gate, output) in self.gates.iter().zip(INPUTS..WIRES) {
            let [selector, set, clear] = gate.map(usize::from);
            for band in 0..N {
                let band = first + band;
                let rows = select(
                    wires[selector].get(simd, band),
                    wires[set].get(simd, band),
                    wires[clear].get(simd, band),
                );
                wires[output].set(band, rows);
            }
        }
    }
}

impl Kernel for Circuit {
    #[inline(always)]
    fn depth(&self) -> usize {
        self.decay.depth
    }

    #[inline(always)]
    fn summarise<S: Simd>(surroundings: [Band<S>; 3]) -> Summary<S> {
        surroundings
    }

    /// Only sets the inputs. Each gate then runs over all the bands, whose work can overlap.
    #[inline(always)]
    fn step<S: Simd>(&self, rows: [Summary<S>; 3], band: usize, _: &mut impl Cells<S>, wires: &mut Scratch) {
        if wires.len() < WIRES {
            wires.resize(WIRES, Bands::zeroed());
            wires[TRUE].0.fill(u64::MAX);
        }
        let [[nw, n, ne], [w, own, e], [sw, s, se]] = rows;
        let [ones, twos, fours, eights] = total([sum_row(rows[0]), sum_row(rows[1]), sum_row(rows[2])]);
        let inputs = [nw, n, ne, w, own, e, sw, s, se, ones, twos, fours, eights];
        for (wire, input) in wires[..FALSE].iter_mut().zip(&inputs) {
            wire.set(band, *input);
        }
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, bands: Range<usize>, cells: &mut impl Cells<S>, wires: &mut Scratch) {
        // A few spare bands cost less than a loop of unknown length in every gate.
        match bands.len() {
            ..=3 => self.run_gates::<S, 3>(simd, bands.start, wires),
            _ => self.run_gates::<S, 8>(simd, bands.start, wires),
        }
        for band in bands {
            self.decay.apply(wires[CENTRE].get(simd, band), wires[self.output].get(simd, band), band, cells);
        }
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
