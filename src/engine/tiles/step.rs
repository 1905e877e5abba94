//! The first pass of a generation: runs the kernel on the awake bands, and notes what changed.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::layout::TileId;
use super::rim::Rim;
use crate::engine::kernel::{Band, Bands, Cells, Kernel, Routine, Scratch, surroundings, sweep};
use crate::life::{Plane, set_bits};

/// Where a tile differs from two generations before.
#[derive(Clone, Copy)]
pub struct Change {
    /// A bit for each row that differs.
    pub rows: u64,
    pub tile: TileId,
    /// Whether the first column differs, and the last.
    pub west: bool,
    pub east: bool,
}

impl Change {
    pub fn of(tile: TileId, difference: &Plane) -> Self {
        let rows = difference.iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row != 0));
        Self::new(tile, rows, difference.iter().fold(0, |columns, row| columns | row))
    }

    #[inline(always)]
    pub fn new(tile: TileId, rows: u64, columns: u64) -> Self {
        Self { rows, tile, west: columns & 1 != 0, east: columns >> 63 != 0 }
    }

    /// A bit for each band that holds or touches a changed row.
    #[inline(always)]
    pub fn bands_near(self) -> u8 {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let near = self.rows | self.rows << 1 | self.rows >> 1;
        let top_bits = (((near & LOW_BITS) + LOW_BITS) | near) & !LOW_BITS;
        (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    }
}

/// What a piece of the work keeps from one generation to the next.
#[derive(Default)]
pub struct Workspace {
    /// What the last pass changed.
    pub changes: Vec<Change>,
    pub scratch: Scratch,
}

/// Steps the tiles from `first` on, to which `awake` and `next` belong, and puts them to sleep.
pub struct Pass<'a> {
    pub present: &'a [Bands],
    pub links: &'a [[TileId; 9]],
    pub rims: &'a [Option<Box<Rim>>],
    /// Going back and forth starts each pass on the tiles that are still in the cache.
    pub backwards: bool,
    /// Step all of each awake tile, leave it awake, and note no changes.
    pub blind: bool,
    pub first: usize,
    pub awake: &'a mut [u8],
    pub next: &'a mut [Bands],
    pub workspace: &'a mut Workspace,
}

impl Routine for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, K: Kernel>(self, simd: S, kernel: &K) {
        let Self { first, awake, next, workspace: Workspace { changes, scratch }, .. } = self;
        let depth = kernel.depth();
        changes.clear();
        let groups = awake.len() / 64;
        for count in 0..groups {
            let group = if self.backwards { groups - 1 - count } else { count };
            let awake = &mut awake[group * 64..][..64];
            for index in set_bits(u8x64::from_slice(simd, awake).simd_ne(0).to_bitmask()) {
                let (own, tile) = (group * 64 + index, first + group * 64 + index);
                let rim = self.rims[tile].as_deref();
                let bands = awake[index] & rim.map_or(u8::MAX, |rim| rim.bands);
                awake[index] = if self.blind { u8::MAX } else { 0 };
                if bands == 0 {
                    continue;
                }
                let mut around = [&self.present[0]; 9];
                for (plane, link) in around.iter_mut().zip(self.links[tile]) {
                    *plane = &self.present[link as usize * depth];
                }
                let mut cells = Tile {
                    simd,
                    around,
                    present: &self.present[tile * depth..][..depth],
                    next: &mut next[own * depth..][..depth],
                    inside: rim.filter(|rim| !rim.is_whole).map(|rim| &rim.inside),
                    rows: 0,
                    columns: Band::splat(simd, 0),
                };
                let bands = bands.trailing_zeros() as usize..8 - bands.leading_zeros() as usize;
                sweep(kernel, bands, &mut cells, scratch);
                if cells.rows != 0 && !self.blind {
                    let (west, east) = ((cells.columns & 1).simd_ne(0), (cells.columns >> 63).simd_ne(0));
                    changes.push(Change {
                        rows: cells.rows,
                        tile: tile as TileId,
                        west: west.any_true(),
                        east: east.any_true(),
                    });
                }
            }
        }
    }
}

struct Tile<'a, S: Simd> {
    simd: S,
    /// The live planes of the 3×3 neighbourhood.
    around: [&'a Bands; 9],
    present: &'a [Bands],
    next: &'a mut [Bands],
    inside: Option<&'a Bands>,
    /// The rows and the columns changed so far.
    rows: u64,
    columns: Band<S>,
}

impl<S: Simd> Cells<S> for Tile<'_, S> {
    #[inline(always)]
    fn surroundings(&self, band: isize) -> [Band<S>; 3] {
        let [north_west, north, north_east, west, own, east, south_west, south, south_east] = self.around;
        let (west, own, east) = match band {
            ..0 => (north_west, north, north_east),
            0..8 => (west, own, east),
            8.. => (south_west, south, south_east),
        };
        let (simd, band) = (self.simd, band as usize);
        surroundings(west.get(simd, band), own.get(simd, band), east.get(simd, band))
    }

    #[inline(always)]
    fn present(&self, plane: usize, band: usize) -> Band<S> {
        self.present[plane].get(self.simd, band)
    }

    #[inline(always)]
    fn set_next(&mut self, plane: usize, band: usize, mut rows: Band<S>) {
        let old = self.next[plane].get(self.simd, band);
        if let Some(inside) = self.inside {
            rows = old ^ ((old ^ rows) & inside.get(self.simd, band));
        }
        self.next[plane].set(band, rows);
        self.rows |= old.simd_ne(rows).to_bitmask() << (band * 8);
        self.columns |= old ^ rows;
    }
}

#[inline(always)]
pub fn population<'a, S: Simd>(
    simd: S,
    tiles: impl Iterator<Item = &'a [Bands]>,
    rims: &[Option<Box<Rim>>],
) -> u128 {
    let mut counts = Band::splat(simd, 0);
    for (planes, rim) in tiles.zip(rims) {
        for band in 0..8 {
            let mut occupied = planes[0].get(simd, band);
            for plane in &planes[1..] {
                occupied |= plane.get(simd, band);
            }
            if let Some(rim) = rim {
                occupied &= rim.inside.get(simd, band);
            }
            counts += occupied.count_ones();
        }
    }
    counts.reduce_sum().into()
}
