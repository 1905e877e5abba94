//! Works out the next generation of one rectangle, a row at a time.
//!
//! The cells in range are gathered into a *window*, as the weights of their states, and the [`Taps`] turn that
//! into counts. Counts are kept in the narrowest [`Lane`] that tells them all apart, and are left to wrap. The
//! loops are plain ones over chunks of a fixed length, which the compiler turns into vector instructions.

use std::num::Wrapping;
use std::ops::{AddAssign, Mul, Sub};

use bytemuck::Pod;
use fearless_simd::Level;

use super::patch::{CHUNK, Patch, Patches};
use super::taps::Taps;
use crate::engine::{Interrupt, dispatch};
use crate::life::{Larger, Point, Rect, Rule, aged};

trait Lane: Pod + Ord + AddAssign + Sub<Output = Self> + Mul<Output = Self> {
    fn wrap(value: i64) -> Self;
}

macro_rules! lanes {
    ($($integer:ty),*) => {$(
        impl Lane for Wrapping<$integer> {
            #[inline(always)]
            fn wrap(value: i64) -> Self {
                Self(value as $integer)
            }
        }
    )*};
}
lanes!(u8, u16, u32);

/// Room for a window, which a thread keeps from one rectangle to the next.
pub type Scratch = Vec<u32>;

pub struct Cancelled;

/// A rule, made ready for stored cells: counts here leave out whatever the background adds.
pub struct Kernel {
    rule: Rule,
    simd: Level,
    lane_bytes: usize,
    /// `None` if only state 1 counts, for one.
    state_weights: Option<Box<[i64; 256]>>,
    /// For upright cells, and on a triangular grid for those that are upside down.
    taps: Vec<Taps>,
    /// For even generations and odd ones.
    fates: [Fates; 2],
}

/// The counts with which states 0 and 1 are followed by state 1, each as its first and how many more there are.
struct Fates {
    counts: [Vec<(i64, i64)>; 2],
    /// Whether it is all the other counts instead.
    opposite: bool,
}

impl Kernel {
    pub fn new(rule: &Rule, larger: &Larger, simd: Level) -> Self {
        let state_weights: [i64; 256] = std::array::from_fn(|state| larger.state_weight(state as u8));
        let possible = larger.counts_over_background();
        let lane_bytes = [1, 2]
            .into_iter()
            .find(|bytes| (possible.end() - possible.start()) >> (8 * bytes) == 0)
            .unwrap_or(4);
        let fates = [0, 1].map(|generation| {
            let inverted = rule.is_inverted(generation);
            let stored = |count: i64| {
                if inverted { larger.count_among(1) - count } else { count - larger.count_among(0) }
            };
            let counts = [inverted, !inverted].map(|alive| {
                let ranges = larger.counts(alive).iter().map(|counts| {
                    let ends = [stored(*counts.start()), stored(*counts.end())];
                    let first = ends[0].min(ends[1]).max(*possible.start());
                    (first, ends[0].max(ends[1]).min(*possible.end()) - first)
                });
                ranges.filter(|&(_, more)| more >= 0).collect()
            });
            Fates { counts, opposite: rule.is_inverted(generation + 1) }
        });
        let is_plain = (0..256).all(|state| state_weights[state] == i64::from(state == 1));
        let facings = if larger.is_triangular() { &[false, true][..] } else { &[false] };
        Self {
            rule: rule.clone(),
            simd,
            lane_bytes,
            state_weights: (!is_plain).then(|| Box::new(state_weights)),
            taps: facings.iter().map(|&upside_down| Taps::new(larger, upside_down, lane_bytes)).collect(),
            fates,
        }
    }

    /// The most working space that `area` can take.
    pub fn scratch_bytes(&self, area: Rect) -> u64 {
        self.window_for(area).area() as u64 * self.lane_bytes as u64
    }

    /// All that the taps may read for the padded rows of `area`.
    fn window_for(&self, area: Rect) -> Rect {
        let seen =
            Rect::sized(area.corner(), Patch::stride(area) as u64, area.height()).grown(self.rule.range());
        Rect { left: seen.left - 1, ..seen }
    }

    /// The cells of `area` in the generation after that of `patches`; `None` if it will be empty.
    pub fn advance(
        &self,
        patches: &Patches,
        area: Rect,
        generation: u128,
        scratch: &mut Scratch,
        cancel: Interrupt,
    ) -> Result<Option<Patch>, Cancelled> {
        let job = Job { kernel: self, patches, area, fates: &self.fates[(generation % 2) as usize], cancel };
        match self.lane_bytes {
            1 => dispatch!(self.simd, _simd => job.run::<Wrapping<u8>>(scratch)),
            2 => dispatch!(self.simd, _simd => job.run::<Wrapping<u16>>(scratch)),
            _ => dispatch!(self.simd, _simd => job.run::<Wrapping<u32>>(scratch)),
        }
    }
}

struct Job<'a> {
    kernel: &'a Kernel,
    patches: &'a Patches,
    area: Rect,
    fates: &'a Fates,
    cancel: Interrupt<'a>,
}

impl Job<'_> {
    #[inline(always)]
    fn run<L: Lane>(&self, scratch: &mut Scratch) -> Result<Option<Patch>, Cancelled> {
        let Self { kernel, area, .. } = *self;
        let (window, weights) = self.gather::<L>(scratch);
        let mut counters: Vec<Counter<L>> =
            kernel.taps.iter().map(|taps| Counter::new(taps, window, area)).collect();
        let mut cells = self.present_cells();
        let stride = Patch::stride(area);
        // A sliding count starts from nothing, above every row that sees a cell.
        for y in area.top.min(window.top - kernel.rule.range())..=area.bottom {
            if self.cancel.is_due() {
                return Err(Cancelled);
            }
            for counter in &mut counters {
                counter.count_row(weights, y);
            }
            if y >= area.top {
                let row = &mut cells[(y - area.top) as usize * stride..][..stride];
                match &counters[..] {
                    [upright, upside_down] => {
                        self.decide(row, &self.interleave(upright.row(y), upside_down.row(y), y));
                    }
                    _ => self.decide(row, counters[0].row(y)),
                }
                row[area.width() as usize..].fill(0);
            }
        }
        Ok(Patch::new(area, cells))
    }

    /// The window, cut down to the rows that have cells, and what the taps are to read there.
    #[inline(always)]
    fn gather<'s, L: Lane>(&self, scratch: &'s mut Scratch) -> (Rect, &'s [L]) {
        let rule = &self.kernel.rule;
        let mut sources = Vec::new();
        for (seen, shift) in rule.topology().unwrapped(self.area.grown(rule.range())) {
            sources.extend(
                self.patches.within(seen).map(|(patch, part)| (patch, part, part.offset(shift.x, shift.y))),
            );
        }
        let Rect { top, bottom, .. } =
            sources.iter().map(|&(.., place)| place).reduce(Rect::union).unwrap_or(self.area);
        let window = Rect { top, bottom, ..self.kernel.window_for(self.area) };
        let width = window.width() as usize;
        scratch.clear();
        scratch.resize((window.area() as usize * size_of::<L>()).div_ceil(size_of::<u32>()), 0);
        let weights: &mut [L] = &mut bytemuck::cast_slice_mut(scratch)[..window.area() as usize];
        for (patch, part, place) in sources {
            let rows = weights[(place.top - top) as usize * width..].chunks_exact_mut(width);
            for (row, states) in rows.zip(patch.rows(part)) {
                let pairs = row[(place.left - window.left) as usize..].iter_mut().zip(states);
                match &self.kernel.state_weights {
                    None => pairs.for_each(|(weight, &state)| *weight = L::wrap((state == 1).into())),
                    Some(of) => pairs.for_each(|(weight, &state)| *weight = L::wrap(of[usize::from(state)])),
                }
            }
        }
        // A shape and its reflection are best counted in the same way.
        if self.kernel.taps[0].summed {
            for row in weights.chunks_exact_mut(width) {
                let mut sum = L::zeroed();
                for weight in row {
                    sum += *weight;
                    *weight = sum;
                }
            }
        }
        (window, weights)
    }

    /// The padded rows of the area as they are now.
    fn present_cells(&self) -> Vec<u8> {
        let stride = Patch::stride(self.area);
        let mut cells = vec![0; stride * self.area.height() as usize];
        for (patch, part) in self.patches.within(self.area) {
            let rows = cells[(part.top - self.area.top) as usize * stride..].chunks_exact_mut(stride);
            for (row, states) in rows.zip(patch.rows(part)) {
                row[(part.left - self.area.left) as usize..][..states.len()].copy_from_slice(states);
            }
        }
        cells
    }

    /// The counts of a row of triangles.
    fn interleave<L: Lane>(&self, upright: &[L], upside_down: &[L], y: i64) -> Vec<L> {
        let first = usize::from(self.kernel.rule.is_upside_down(Point::new(self.area.left, y)));
        (0..upright.len()).map(|x| if x % 2 == first { upright[x] } else { upside_down[x] }).collect()
    }

    /// Moves a row of cells on, given their counts.
    #[inline(always)]
    fn decide<L: Lane>(&self, row: &mut [u8], counts: &[L]) {
        let last_state = self.kernel.rule.last_state();
        for (states, counts) in row.as_chunks_mut::<CHUNK>().0.iter_mut().zip(counts.as_chunks::<CHUNK>().0) {
            let mut lives = [false; CHUNK];
            for (state, ranges) in (0..).zip(&self.fates.counts) {
                for &(first, more) in ranges {
                    for x in 0..CHUNK {
                        lives[x] |= (states[x] == state) & (counts[x] - L::wrap(first) <= L::wrap(more));
                    }
                }
            }
            for x in 0..CHUNK {
                states[x] = aged(states[x], lives[x] != self.fates.opposite, last_state);
            }
        }
    }
}

/// Counts the rows of an area in turn, from the top.
struct Counter<L> {
    slides: bool,
    window: Rect,
    /// For each weight, where its taps lie in the window for the first cell of the window's top row.
    taps: Vec<(L, Vec<isize>)>,
    /// As many rows as the count slides by, used in turn.
    rows: Vec<Vec<L>>,
}

impl<L: Lane> Counter<L> {
    fn new(taps: &Taps, window: Rect, area: Rect) -> Self {
        let index = |at: &Point| (at.y * window.width() as i64 + area.left - window.left + at.x) as isize;
        let by_weight = taps.by_weight.iter();
        Self {
            slides: taps.slide > 0,
            window,
            taps: by_weight
                .map(|(weight, places)| (L::wrap(*weight), places.iter().map(index).collect()))
                .collect(),
            rows: vec![vec![L::zeroed(); Patch::stride(area)]; taps.slide.max(1)],
        }
    }

    fn row(&self, y: i64) -> &[L] {
        &self.rows[y as usize & (self.rows.len() - 1)]
    }

    #[inline(always)]
    fn count_row(&mut self, weights: &[L], y: i64) {
        let turn = y as usize & (self.rows.len() - 1);
        let row = &mut self.rows[turn];
        if !self.slides {
            row.fill(L::zeroed());
        }
        let start = ((y - self.window.top) * self.window.width() as i64) as isize;
        for (weight, taps) in &self.taps {
            // Above the window and below it there are no cells.
            let taps = &taps[taps.partition_point(|tap| start + tap < 0)..];
            let taps = &taps[..taps.partition_point(|tap| start + tap < weights.len() as isize)];
            for (counts, x) in row.as_chunks_mut::<CHUNK>().0.iter_mut().zip((start..).step_by(CHUNK)) {
                let mut sums = [L::zeroed(); CHUNK];
                for tap in taps {
                    let read = &weights[(x + tap) as usize..][..CHUNK];
                    for lane in 0..CHUNK {
                        sums[lane] += read[lane];
                    }
                }
                for lane in 0..CHUNK {
                    counts[lane] += sums[lane] * *weight;
                }
            }
        }
    }
}
