//! Zoom levels, and the mapping between cells and characters.

use ratatui::layout::{Position, Rect as Area, Size};

use crate::life::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// A cell is this many rows tall, and twice as many columns wide.
    Squares(u16),
    /// Two cells a character, as half blocks.
    Halves,
    /// Eight dots a character, as braille. Each is `2^scale` cells a side.
    Dots(u32),
}

impl Zoom {
    /// From the closest to the farthest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        [8, 6, 4, 3, 2, 1]
            .map(Self::Squares)
            .into_iter()
            .chain([Self::Halves])
            .chain((0..=62).map(Self::Dots))
    }

    /// Grows with distance.
    pub fn rank(self) -> usize {
        Self::all().position(|zoom| zoom == self).unwrap_or(0)
    }

    pub fn scale(self) -> u32 {
        if let Self::Dots(scale) = self { scale } else { 0 }
    }

    /// Along each axis, so many characters show so many dots.
    fn ratios(self) -> [(i64, i64); 2] {
        match self {
            Self::Squares(rows) => [(i64::from(rows) * 2, 1), (rows.into(), 1)],
            Self::Halves => [(1, 1), (1, 2)],
            Self::Dots(_) => [(1, 2), (1, 4)],
        }
    }
}

/// A part of the screen as a window on the plane.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The characters that show whole dots.
    pub area: Area,
    pub zoom: Zoom,
    /// The dots shown. At scale 0 these are cells.
    pub dots: Rect,
}

impl Viewport {
    pub fn new(within: Area, zoom: Zoom, centre: Point) -> Self {
        let [(columns, across), (rows, down)] = zoom.ratios();
        let (wide, tall) = (i64::from(within.width) / columns, i64::from(within.height) / rows);
        let size = Size::new((wide * columns) as u16, (tall * rows) as u16);
        let corner = Position::new(
            within.x + (within.width - size.width) / 2,
            within.y + (within.height - size.height) / 2,
        );
        let dots =
            Rect::centred(centre.scaled_down(zoom.scale()), (wide * across) as u64, (tall * down) as u64);
        Self { area: (corner, size).into(), zoom, dots }
    }

    pub fn shows(self, cells: Rect) -> bool {
        self.dots.encloses(cells.scaled_down(self.zoom.scale()))
    }

    /// The cells shown, as far as the plane goes.
    pub fn cells(self) -> Rect {
        let Rect { left, top, right, bottom } = self.dots;
        let far = self.cell_of(Point::new(right + 1, bottom + 1)).offset(-1, -1);
        Rect::spanning(self.cell_of(Point::new(left, top)), far)
    }

    /// The first cell of a dot, or one just off the plane.
    fn cell_of(self, dot: Point) -> Point {
        let along = |dot: i64| (i128::from(dot) << self.zoom.scale()).clamp(-(1 << 62), 1 << 62) as i64;
        Point::new(along(dot.x), along(dot.y))
    }

    /// The first cell under a character, which may be outside the viewport.
    pub fn cell_at(self, position: Position) -> Point {
        let [(columns, across), (rows, down)] = self.zoom.ratios();
        let x = (i64::from(position.x) - i64::from(self.area.x)).div_euclid(columns) * across;
        let y = (i64::from(position.y) - i64::from(self.area.y)).div_euclid(rows) * down;
        Rect::PLANE.clamp(self.cell_of(self.dots.corner().offset(x, y)))
    }

    /// How many cells one character spans along each axis, or 1 if it shows less than a cell.
    pub fn cells_per_character(self) -> Point {
        let [(_, across), (_, down)] = self.zoom.ratios();
        self.cell_of(Point::new(across, down))
    }

    /// The columns and rows of the screen that `cells` would take, if the screen had no edges.
    pub fn characters(self, cells: Rect) -> Rect {
        let [(columns, across), (rows, down)] = self.zoom.ratios();
        let dots = cells.scaled_down(self.zoom.scale());
        let first = |dot: i64, start: i64, characters: i64, dots: i64| {
            dot.saturating_sub(start).div_euclid(dots).saturating_mul(characters)
        };
        let corner =
            |x, y| Point::new(first(x, self.dots.left, columns, across), first(y, self.dots.top, rows, down));
        Rect::spanning(
            corner(dots.left, dots.top),
            corner(dots.right, dots.bottom).offset(columns - 1, rows - 1),
        )
        .offset(self.area.x.into(), self.area.y.into())
    }

    /// The part of the viewport that shows `cells`.
    pub fn area_of(self, cells: Rect) -> Area {
        clip(self.characters(cells), self.area)
    }
}

/// The part of `characters` that is within `area`.
pub fn clip(characters: Rect, area: Area) -> Area {
    let whole = Rect::sized(Point::new(area.x.into(), area.y.into()), area.width.into(), area.height.into());
    let part = characters.intersection(whole).filter(|_| !area.is_empty());
    part.map_or(Area::ZERO, |part| {
        Area::new(part.left as u16, part.top as u16, part.width() as u16, part.height() as u16)
    })
}
