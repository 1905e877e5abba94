//! Tiles at the edge of a bounded grid.
//!
//! The ring of cells just outside the grid holds copies of the cells that are seen there, so the kernel needs
//! to know nothing of joins. It only has to leave that ring alone.

use fearless_simd::mask64x8;
use fearless_simd::prelude::*;

use super::layout::TileId;
use super::step::Change;
use crate::engine::kernel::{Band, Bands};
use crate::life::{Block, Point, Rect, Topology};

pub struct Rim {
    /// The cells of the tile that are on the grid.
    pub inside: Bands,
    pub joins: Vec<Join>,
}

/// A stretch of a row or column, and the stretch outside the grid at which it is seen.
#[derive(Clone, Copy)]
pub struct Join {
    from: Rect,
    /// The corner of the tile that holds the copy, to which `to` is relative.
    pub target: Point,
    to: Rect,
    reversed: bool,
}

impl Rim {
    /// `None` for a tile clear of the edges.
    pub fn new(topology: Topology, corner: Point) -> Option<Self> {
        let area = topology.area().offset(-corner.x, -corner.y);
        if !topology.is_bounded() || area.encloses(Block::AREA.grown(1)) {
            return None;
        }
        let rows = [area.top, area.bottom].map(|y| Rect { top: y, bottom: y, ..area });
        let columns = [area.left, area.right].map(|x| Rect { left: x, right: x, ..area });
        let mut joins = Vec::new();
        for edge in rows.into_iter().chain(columns).filter_map(|edge| edge.intersection(Block::AREA)) {
            let first = joins.len();
            for cell in edge.points() {
                for image in topology.images(cell.offset(corner.x, corner.y)) {
                    let target = Point::new(image.x & !63, image.y & !63);
                    let to = Rect::cell(image.offset(-target.x, -target.y));
                    let link = Join { from: Rect::cell(cell), target, to, reversed: false };
                    if !joins[first..].iter_mut().any(|join: &mut Join| join.extend(link)) {
                        joins.push(link);
                    }
                }
            }
        }
        Some(Self { inside: Bands(Block::mask(area)), joins })
    }
}

impl Join {
    /// Takes in a join of one cell, if it continues both stretches.
    fn extend(&mut self, link: Self) -> bool {
        let (from, to, length) = (self.from.union(link.from), self.to.union(link.to), self.from.area());
        let reversed = to.corner() != self.to.corner();
        let continues = link.target == self.target
            && (from.area(), to.area()) == (length + 1, length + 1)
            && (length == 1 || reversed == self.reversed);
        if continues {
            *self = Self { from, to, reversed, ..*self };
        }
        continues
    }

    /// The cells to copy, in the order of the stretch that takes them.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, plane: &Bands) -> u64 {
        let cells = read_stretch(simd, plane, self.from);
        if self.reversed { cells.reverse_bits() >> (64 - self.from.area()) } else { cells }
    }

    #[inline(always)]
    pub fn write<S: Simd>(&self, simd: S, cells: u64, tile: TileId, plane: &mut Bands) -> Option<Change> {
        let Rect { left, top, bottom, .. } = self.to;
        let flips = cells ^ read_stretch(simd, plane, self.to);
        if flips == 0 {
            return None;
        }
        if top == bottom {
            plane.0[top as usize] ^= flips << left;
            return Some(Change::new(tile, 1 << top, flips << left));
        }
        for band in 0..8 {
            let (rows, flipped) =
                (plane.get(simd, band), mask64x8::from_bitmask(simd, flips << top >> (band * 8) & 0xff));
            plane.set(band, flipped.select(rows ^ Band::splat(simd, 1 << left), rows));
        }
        Some(Change::new(tile, flips << top, 1 << left))
    }
}

#[inline(always)]
fn read_stretch<S: Simd>(simd: S, plane: &Bands, stretch: Rect) -> u64 {
    let Rect { left, top, right, bottom } = stretch;
    if top == bottom {
        return plane.0[top as usize] << (63 - right) >> (63 - right + left);
    }
    let mut column = 0;
    for band in 0..8 {
        column |= (plane.get(simd, band) & (1u64 << left)).simd_ne(0).to_bitmask() << (band * 8);
    }
    column << (63 - bottom) >> (63 - bottom + top)
}
