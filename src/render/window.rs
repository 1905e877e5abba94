//! Lays the plane over a rectangle of square units, such as pixels.

use crate::life::{Point, Rect};

/// A position between cells, so that a camera can glide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    x: i128,
    y: i128,
}

/// A place counts in `2^-FINE` of a cell.
const FINE: u32 = 8;

impl Place {
    pub fn centre_of(cells: Rect) -> Self {
        let middle = |first: i64, last: i64| (i128::from(first) + i128::from(last) + 1) << (FINE - 1);
        Self { x: middle(cells.left, cells.right), y: middle(cells.top, cells.bottom) }.on_the_plane()
    }

    /// Moved by `times / parts` of `step`.
    pub fn moved(self, step: Point, times: i128, parts: i128) -> Self {
        let along = |from: i128, step: i64| {
            from.saturating_add(times.saturating_mul(i128::from(step) << FINE) / parts)
        };
        Self { x: along(self.x, step.x), y: along(self.y, step.y) }.on_the_plane()
    }

    pub fn cell(self) -> Point {
        Point::new((self.x >> FINE) as i64, (self.y >> FINE) as i64)
    }

    fn on_the_plane(self) -> Self {
        let clamp = |along: i128| {
            along.clamp(i128::from(Rect::PLANE.left) << FINE, i128::from(Rect::PLANE.right) << FINE)
        };
        Self { x: clamp(self.x), y: clamp(self.y) }
    }
}

/// A *dot* is `2^scale` cells a side, and is drawn `size` units a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub width: usize,
    pub height: usize,
    pub size: usize,
    pub scale: u32,
    /// The dots that show, if only in part.
    pub dots: Rect,
    /// How many units of the first dot are cut off, across and down.
    pub cut: [usize; 2],
}

impl Window {
    /// The top edge moves up until the cut is a multiple of `row_units`.
    pub fn new(
        centre: Place,
        size: usize,
        scale: u32,
        [width, height]: [usize; 2],
        row_units: usize,
    ) -> Self {
        let edge =
            |centre: i128, length: usize| ((centre * size as i128) >> (FINE + scale)) - length as i128 / 2;
        let top = edge(centre.y, height);
        let edges = [edge(centre.x, width), top - top.rem_euclid(row_units as i128)];
        let [left, top] = edges.map(|edge| edge.div_euclid(size as i128) as i64);
        let cut = edges.map(|edge| edge.rem_euclid(size as i128) as usize);
        let count = |cut: usize, length: usize| (cut + length).div_ceil(size) as u64;
        let dots = Rect::sized(Point::new(left, top), count(cut[0], width), count(cut[1], height));
        Self { width, height, size, scale, dots, cut }
    }

    /// The cells that show whole, or the first that shows at all. They may pass the plane's edge by one.
    pub fn cells(self) -> Rect {
        let first = self.dots.corner().offset((self.cut[0] > 0).into(), (self.cut[1] > 0).into());
        let whole = |cut: usize, length: usize| ((cut + length) / self.size) as i64;
        let end = self.dots.corner().offset(whole(self.cut[0], self.width), whole(self.cut[1], self.height));
        Rect::spanning(self.first_cell(first), self.first_cell(end).offset(-1, -1))
    }

    /// The cells that show, if only in part.
    pub fn reach(self) -> Rect {
        let end = Point::new(self.dots.right, self.dots.bottom).offset(1, 1);
        Rect::spanning(self.first_cell(self.dots.corner()), self.first_cell(end).offset(-1, -1))
    }

    /// The first cell of the dot at a unit, which may be outside the window.
    pub fn cell_at(self, unit: Point) -> Point {
        let dots = |unit: i64, cut: usize| (unit + cut as i64).div_euclid(self.size as i64);
        let dot = self.dots.corner().offset(dots(unit.x, self.cut[0]), dots(unit.y, self.cut[1]));
        Rect::PLANE.clamp(self.first_cell(dot))
    }

    /// The units that `cells` would take, if the window had no edges.
    pub fn units(self, cells: Rect) -> Rect {
        let dots = cells.scaled_down(self.scale);
        let size = self.size as i64;
        let unit = |dot: i64, first: i64, cut: usize| {
            dot.saturating_sub(first).saturating_mul(size).saturating_sub(cut as i64)
        };
        let corner =
            |x, y| Point::new(unit(x, self.dots.left, self.cut[0]), unit(y, self.dots.top, self.cut[1]));
        Rect::spanning(
            corner(dots.left, dots.top),
            corner(dots.right, dots.bottom).offset(size - 1, size - 1),
        )
    }

    fn first_cell(self, dot: Point) -> Point {
        let along = |dot: i64| (i128::from(dot) << self.scale).clamp(-(1 << 62), 1 << 62) as i64;
        Point::new(along(dot.x), along(dot.y))
    }
}
