//! Cells to pixels.

use std::num::NonZero;

use anyhow::{Result, ensure};

use crate::life::{Rect, World};
use crate::tui::Ink;

/// The longest side of any picture, in pixels.
const LONGEST_SIDE: u64 = 8192;
/// With no cell size given, cells are as large as keeps the picture near `COMFORTABLE_SIDE`; once they are a
/// pixel each, the pattern is scaled down to stay within `SCALED_SIDE`.
const COMFORTABLE_SIDE: u64 = 640;
const SCALED_SIDE: u64 = 1024;
const LARGEST_DEFAULT_CELL: u64 = 24;

pub struct Canvas {
    dots: Rect,
    /// A dot is `2^scale` cells a side.
    scale: u32,
    /// A dot's side in pixels.
    size: u64,
    pub width: u16,
    pub height: u16,
}

impl Canvas {
    pub fn new(cells: Rect, cell_size: Option<NonZero<u64>>) -> Result<Self> {
        let side = |dots: Rect| dots.width().max(dots.height());
        let (scale, size) = if let Some(size) = cell_size {
            (0, size.get())
        } else {
            let scale = (0..62).find(|&scale| side(cells.scaled_down(scale)) <= SCALED_SIDE).unwrap_or(62);
            (scale, (COMFORTABLE_SIDE / side(cells)).clamp(1, LARGEST_DEFAULT_CELL))
        };
        let dots = cells.scaled_down(scale);
        let [width, height] = [dots.width(), dots.height()].map(|dots| dots.saturating_mul(size));
        ensure!(
            width.max(height) <= LONGEST_SIDE,
            "a picture of {width} by {height} pixels is too large: the limit is {LONGEST_SIDE} a side; lower --cell-size, or leave it out"
        );
        Ok(Self { dots, scale, size, width: width as u16, height: height as u16 })
    }

    /// The [`Ink::index`] of each pixel, with the picture moved `pan` cells across and down.
    pub fn paint(&self, world: &World, previous: Option<&World>, pan: [f64; 2]) -> Vec<u8> {
        let size = self.size as i64;
        let [dx, dy] = pan.map(|cells| (cells * size as f64 / f64::from(self.scale).exp2()).round() as i64);
        // One more dot each way, for what a pan by part of a dot brings into view.
        let dots = Rect::sized(
            self.dots.corner().offset(dx.div_euclid(size), dy.div_euclid(size)),
            self.dots.width() + 1,
            self.dots.height() + 1,
        );
        let (present, before) = (
            world.grid().raster(dots, self.scale),
            previous.map(|world| world.grid().raster(dots, self.scale)),
        );
        // Cells large enough to spare it are parted by a line of background.
        let gap = if size >= 4 { (size + 12) / 16 } else { 0 };
        let dot_of = |pixel: u16, pan: i64| {
            let along = i64::from(pixel) + pan.rem_euclid(size);
            (along % size < size - gap).then_some((along / size) as usize)
        };
        let columns: Vec<Option<usize>> = (0..self.width).map(|x| dot_of(x, dx)).collect();
        let ink = |column, row| {
            Ink::of(
                present.get(column, row),
                before.as_ref().map(|raster| raster.get(column, row)),
                self.scale,
                world.rule().last_state(),
            )
        };
        let rows = (0..self.height).map(|y| dot_of(y, dy));
        rows.flat_map(|row| {
            columns.iter().map(move |column| {
                column.zip(row).map_or(Ink::Dead, |(column, row)| ink(column, row)).index()
            })
        })
        .collect()
    }
}
