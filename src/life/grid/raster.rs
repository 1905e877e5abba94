//! Samples a window of a grid, at a cost set by the window and not by the population.

use super::node::Thumbnail;
use super::{Content, Grid};
use crate::life::{Block, Point, Rect, set_bits};

/// A picture in which each dot stands for a square of `2^scale` cells a side.
///
/// At scale 0 a dot is a cell's state. Above it, a dot is 0 if its square is empty, and otherwise says how
/// crowded it is thereabouts, from 1 to 255.
pub struct Raster {
    area: Rect,
    width: usize,
    dots: Vec<u8>,
}

impl Grid {
    /// The picture of `area`, which is measured in dots.
    pub fn raster(&self, area: Rect, scale: u32) -> Raster {
        let mut raster = Raster { area, width: area.width() as usize, dots: vec![0; area.area() as usize] };
        self.walk(&mut |node, corner, level| {
            let dots = node.bounds_at(corner).scaled_down(scale);
            if dots.intersection(area).is_none() {
                return false;
            }
            if scale > 0 && dots.area() == 1 {
                let density = node.population >> (2 * level.max(scale) - 8);
                raster.light(dots.corner(), density.min(255) as u8);
                return false;
            }
            if let Content::Leaf { block, thumbnail } = &node.content {
                raster.draw_block(corner.scaled_down(scale), block, thumbnail, scale);
            }
            true
        });
        raster
    }
}

impl Raster {
    /// The dot at a column and row of the picture; 0 outside it.
    #[inline]
    pub fn get(&self, column: usize, row: usize) -> u8 {
        if column < self.width { self.dots.get(row * self.width + column).copied().unwrap_or(0) } else { 0 }
    }

    fn light(&mut self, at: Point, value: u8) {
        if self.area.contains(at) {
            let index = at.y.abs_diff(self.area.top) * self.area.width() + at.x.abs_diff(self.area.left);
            let dot = &mut self.dots[index as usize];
            *dot = value.max(*dot).max(1);
        }
    }

    fn draw_block(&mut self, corner: Point, block: &Block, thumbnail: &Thumbnail, scale: u32) {
        // From scale 3 up the thumbnail has all the detail that shows, at one bit for 2^3 cells.
        let detail = if scale < 3 { 0 } else { 3 };
        let bits_per_dot = 1 << (scale - detail);
        let row =
            |y: usize| if detail == 0 { block.occupied_row(y) } else { thumbnail.occupied >> (8 * y) & 0xff };
        let first_of_each_dot = u64::MAX / ((1 << bits_per_dot) - 1);
        let Some(visible) =
            Block::AREA.scaled_down(scale).intersection(self.area.offset(-corner.x, -corner.y))
        else {
            return;
        };
        let (width, first) =
            (self.width as i64, Point::new(corner.x - self.area.left, corner.y - self.area.top));
        let columns = u64::MAX >> (64 - ((visible.width() as usize) << (scale - detail)))
            << (visible.left << (scale - detail));
        for y in visible.top as usize..=visible.bottom as usize {
            let bits = (y * bits_per_dot..(y + 1) * bits_per_dot).fold(0, |bits, y| bits | row(y));
            let lit =
                (0..bits_per_dot).fold(0, |lit, shift| lit | bits >> shift) & first_of_each_dot & columns;
            let (start, density) =
                ((first.y + y as i64) * width + first.x, thumbnail.density[(y << scale) / 16]);
            for x in set_bits(lit).map(|bit| bit >> (scale - detail)) {
                let value = if scale == 0 { block.state(x, y) } else { density[(x << scale) / 16].max(1) };
                self.dots[(start + x as i64) as usize] = value;
            }
        }
    }
}
