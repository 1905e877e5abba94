//! A small engine for Life's soups: a fixed square, cleared and used again, that makes no allocations.
//!
//! The square is stored as upright *strips*, 24 cells wide, with a word for each row. A *window* is 24 rows of
//! a strip with four cells of its surroundings on every side: two vectors, which stay in registers for four
//! generations while the errors that creep in from the edge use up that border. A *pass* runs a window wherever
//! something changed in the last one, so whatever repeats within four generations costs nothing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::analysis::cells::Cell;
use crate::life::{Point, Rect, set_bits};

/// The generations in a pass, and so the width of a window's border.
pub const PASS: usize = 4;
/// The columns of a strip, and the rows that a window advances.
const INNER: usize = 32 - 2 * PASS;
/// The bits of a word that hold a strip's cells. The others stay clear, to take its neighbours'.
const COLUMNS: u32 = ((1 << INNER) - 1) << PASS;
/// The columns that the strips to the west and to the east can see.
const WEST: u32 = ((1 << PASS) - 1) << PASS;
const EAST: u32 = ((1 << PASS) - 1) << INNER;

/// Strips wake in bands of rows, with a bit of a word for each.
const BAND: usize = 12;
const BANDS: usize = 64;
/// The first and the last strip stay empty, so that every other has two neighbours.
const STRIPS: usize = 34;
/// The words of a strip: the top border, the bands, and room for a window that starts in the last.
const ROWS: usize = (PASS + BANDS * BAND + 32).next_multiple_of(16);

/// A band of rows, for each bit, in each strip.
type Bands = [u64; STRIPS];

/// The cells that a window changes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Change([[u32; 16]; 2]);

pub struct Arena {
    level: Level,
    words: Vec<u32>,
    /// Where the next pass runs.
    awake: Bands,
    /// A bit for each strip that has bands awake.
    awake_strips: u64,
    /// Where there may be cells.
    used: Bands,
    /// What the last pass changed, each with the first word of its window.
    changes: Vec<(usize, Change)>,
}

impl Arena {
    const WIDTH: usize = (STRIPS - 2) * INNER;
    const HEIGHT: usize = BANDS * BAND;
    pub const AREA: Rect = Rect {
        left: -(Self::WIDTH as i64) / 2,
        top: -(Self::HEIGHT as i64) / 2,
        right: Self::WIDTH as i64 / 2 - 1,
        bottom: Self::HEIGHT as i64 / 2 - 1,
    };

    pub fn new(level: Level) -> Self {
        Self {
            level,
            words: vec![0; STRIPS * ROWS],
            awake: [0; STRIPS],
            awake_strips: 0,
            used: [0; STRIPS],
            changes: Vec::new(),
        }
    }

    /// Starts again from these cells, which are well inside the area.
    pub fn load(&mut self, cells: &[Point]) {
        for (strip, used) in std::mem::replace(&mut self.used, [0; STRIPS]).into_iter().enumerate() {
            set_bits(used).for_each(|band| self.words[strip * ROWS + PASS + band * BAND..][..BAND].fill(0));
        }
        self.awake = [0; STRIPS];
        self.awake_strips = 0;
        for &cell in cells {
            let (strip, row, bit) = Self::place(cell);
            self.words[strip * ROWS + PASS + row] |= bit;
            self.used[strip] |= 1 << (row / BAND);
        }
        for strip in 1..STRIPS - 1 {
            let near = self.used[strip - 1] | self.used[strip] | self.used[strip + 1];
            self.wake(strip, near << 1 | near | near >> 1);
        }
    }

    /// Takes away cells that have no effect on the others.
    pub fn erase(&mut self, cells: &[Cell]) {
        for &(cell, _) in cells {
            let (strip, row, bit) = Self::place(cell);
            self.words[strip * ROWS + PASS + row] &= !bit;
        }
    }

    /// A cell's strip, row and bit.
    fn place(cell: Point) -> (usize, usize, u32) {
        let column = (cell.x - Self::AREA.left) as usize;
        (1 + column / INNER, (cell.y - Self::AREA.top) as usize, 1 << (PASS + column % INNER))
    }

    #[inline(always)]
    fn wake(&mut self, strip: usize, bands: u64) {
        self.awake[strip] |= bands;
        self.awake_strips |= u64::from(bands != 0) << strip;
    }

    /// The live cells, sorted.
    pub fn cells(&mut self) -> Vec<Cell> {
        let mut places: Vec<u32> = Vec::with_capacity(256);
        for (strip, used) in self.used.iter_mut().enumerate() {
            for band in set_bits(*used) {
                let words = &self.words[strip * ROWS + PASS + band * BAND..][..BAND];
                let rows = words.iter().rev().fold(0, |rows, &word| rows << 1 | u64::from(word != 0));
                *used ^= u64::from(rows == 0) << band;
                for row in set_bits(rows) {
                    let columns = set_bits(words[row].into()).map(|bit| (strip - 1) * INNER + bit - PASS);
                    places.extend(columns.map(|column| (column << 16 | (band * BAND + row)) as u32));
                }
            }
        }
        places.sort_unstable();
        let corner = Self::AREA.corner();
        places
            .into_iter()
            .map(|place| (corner.offset((place >> 16).into(), (place & 0xffff).into()), 1))
            .collect()
    }

    /// Whether something changes within 28 cells of the edge. If not, four more passes are safe.
    pub fn is_near_edge(&self) -> bool {
        const OUTER_STRIPS: u64 = 0b11 | 0b11 << (STRIPS - 2);
        const OUTER_BANDS: u64 = 0b11 | 0b11 << (BANDS - 2);
        self.awake_strips & OUTER_STRIPS != 0
            || self.awake.iter().fold(0, |all, bands| all | bands) & OUTER_BANDS != 0
    }

    /// Runs some passes, and counts the cells that the last one changed.
    pub fn advance(&mut self, passes: usize) -> u32 {
        dispatch!(self.level, simd => {
            for _ in 0..passes {
                self.pass(simd);
            }
            let mut changed = u32x16::splat(simd, 0);
            for (_, Change([upper, lower])) in &self.changes {
                changed += u32x16::load_array_ref(simd, upper).count_ones() + u32x16::load_array_ref(simd, lower).count_ones();
            }
            changed.reduce_sum()
        })
    }

    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S) {
        /// The bands of a window that starts at bit 0.
        const WINDOW: u64 = (1 << (INNER / BAND)) - 1;
        const STEPPED_STRIPS: u64 = (1 << (STRIPS - 1)) - 2;
        self.changes.clear();
        for strip in set_bits(std::mem::take(&mut self.awake_strips) & STEPPED_STRIPS) {
            let mut bands = std::mem::take(&mut self.awake[strip]);
            while bands != 0 {
                let band = bands.trailing_zeros() as usize;
                bands &= !(WINDOW << band);
                self.used[strip] |= WINDOW << band;
                let first = strip * ROWS + band * BAND;
                self.changes.push((first, self.run_window(simd, first)));
            }
        }
        // Only now, for each window must see its neighbours as they were.
        let changes = std::mem::take(&mut self.changes);
        for (first, change) in &changes {
            self.apply(simd, *first, change);
        }
        self.changes = changes;
    }

    #[inline(always)]
    fn run_window<S: Simd>(&self, simd: S, first: usize) -> Change {
        let around = &self.words[first - ROWS..][..2 * ROWS + 32];
        let before = [gather(simd, around, 0), gather(simd, around, 16)];
        let [mut upper, mut lower] = before;
        for _ in 0..PASS {
            (upper, lower) = (
                step(lower.slide::<15>(upper), upper, upper.slide::<1>(lower)),
                step(upper.slide::<15>(lower), lower, lower.slide::<1>(upper)),
            );
        }
        let columns = u32x16::splat(simd, COLUMNS);
        let upper = (upper ^ before[0]) & columns.shift_elements_right::<PASS>(0);
        let lower = (lower ^ before[1]) & columns.shift_elements_left::<PASS>(0);
        Change([upper.to_array(), lower.to_array()])
    }

    /// Makes a window's changes, and wakes whatever can see them.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, first: usize, Change([upper, lower]): &Change) {
        let change = [u32x16::load_array_ref(simd, upper), u32x16::load_array_ref(simd, lower)];
        for (words, change) in self.words[first..][..32].chunks_exact_mut(16).zip(change) {
            (u32x16::from_slice(simd, words) ^ change).store_slice(words);
        }
        let strip = first / ROWS;
        let band = first % ROWS / BAND;
        self.wake(strip - 1, bands_near(change, WEST) << band >> 1);
        self.wake(strip, bands_near(change, COLUMNS) << band >> 1);
        self.wake(strip + 1, bands_near(change, EAST) << band >> 1);
    }
}

/// Sixteen rows of the middle one of three strips, with the columns beside it.
#[inline(always)]
fn gather<S: Simd>(simd: S, around: &[u32], row: usize) -> u32x16<S> {
    let west = u32x16::from_slice(simd, &around[row..][..16]);
    let own = u32x16::from_slice(simd, &around[row + ROWS..][..16]);
    let east = u32x16::from_slice(simd, &around[row + 2 * ROWS..][..16]);
    (west >> INNER as u32) | own | (east << INNER as u32)
}

/// A bit for each band that can see a window's changes in some columns, starting with the one above it.
#[inline(always)]
fn bands_near<S: Simd>([upper, lower]: [u32x16<S>; 2], columns: u32) -> u64 {
    // Shifted so that the band above starts at bit `PASS`, and what it sees at bit 0.
    let rows =
        ((upper & columns).simd_ne(0).to_bitmask() | (lower & columns).simd_ne(0).to_bitmask() << 16) << BAND;
    let mut bands = 0;
    for band in 0..INNER / BAND + 2 {
        bands |= u64::from(rows & ((1 << (BAND + 2 * PASS)) - 1) << (band * BAND) != 0) << band;
    }
    bands
}

/// The next generation of sixteen rows, given the rows above them and below.
#[inline(always)]
fn step<S: Simd>(above: u32x16<S>, own: u32x16<S>, below: u32x16<S>) -> u32x16<S> {
    let [ones, twos] = add(above, own, below);
    let [odd, carry] = add(ones << 1, ones, ones >> 1);
    let [twos, fours] = add(twos << 1, twos, twos >> 1);
    // Counting the cell itself, the total is `odd + 2 * (carry + twos) + 4 * fours`.
    let three_or_four = !(odd ^ carry ^ twos) & (fours ^ (odd | carry));
    three_or_four & (odd | own)
}

/// Adds three bits in each position, giving the ones and the twos.
#[inline(always)]
fn add<S: Simd>(a: u32x16<S>, b: u32x16<S>, c: u32x16<S>) -> [u32x16<S>; 2] {
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}
