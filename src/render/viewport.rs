//! Zoom levels, and the mapping between cells and characters.

use ratatui::layout::{Position, Rect as Area, Size};

use super::styles::Styles;
use super::theme::Lettering;
use super::window::{Place, Window};
use crate::life::{Point, Rect};

/// The smallest square that can be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    HalfBlock,
    Braille,
    /// On a terminal whose characters are this large.
    Pixel(Size),
}

impl Unit {
    /// How many a character has, across and down.
    pub fn per_character(self) -> [usize; 2] {
        match self {
            Self::HalfBlock => [1, 2],
            Self::Braille => [2, 4],
            Self::Pixel(character) => [character.width.into(), character.height.into()],
        }
    }
}

/// Each `2^scale` cells take `size` units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub unit: Unit,
    pub size: usize,
    pub scale: u32,
}

impl Zoom {
    /// The width of a cell, in columns.
    pub fn magnification(self) -> f64 {
        self.size as f64 / self.unit.per_character()[0] as f64 / f64::from(self.scale).exp2()
    }

    /// Whether each cell has characters of its own, which can hold text.
    pub fn has_whole_characters(self) -> bool {
        self.unit == Unit::HalfBlock && self.size.is_multiple_of(2)
    }

    /// Whether `area` has room for this share of the width and the height of `cells`.
    pub fn holds(self, cells: Rect, share: f64, area: Area) -> bool {
        let dots = cells.scaled_down(self.scale);
        let [across, down] = self.unit.per_character();
        let fits = |dots: u64, units: usize| dots as f64 * self.size as f64 * share <= units as f64;
        fits(dots.width(), usize::from(area.width) * across)
            && fits(dots.height(), usize::from(area.height) * down)
    }
}

/// What a terminal and a theme can draw with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medium {
    /// In half blocks, from the largest.
    sizes: &'static [usize],
    /// What draws cells that are smaller than a half block.
    finest: Unit,
}

const PIXEL_SIZES: [usize; 8] = [12, 8, 6, 5, 4, 3, 2, 1];
const LARGEST_SCALE: u32 = 62;

impl Medium {
    /// `character` is a character's size in pixels, on a terminal that shows pictures.
    pub fn new(styles: &Styles, character: Option<Size>) -> Self {
        let lettering = styles.theme.lettering;
        // A cell of an odd size shares characters with its neighbours, so only colour can tell them apart.
        let sizes: &[usize] = match lettering {
            Lettering::Hearts => &[2, 1],
            Lettering::Blocks if styles.has_shades() => &[16, 12, 8, 6, 4, 3, 2, 1],
            _ => &[16, 12, 8, 6, 4, 2, 1],
        };
        let pixels = character.filter(|_| lettering == Lettering::Blocks);
        Self { sizes, finest: pixels.map_or(Unit::Braille, Unit::Pixel) }
    }

    /// From the closest to the farthest.
    pub fn zooms(self) -> Vec<Zoom> {
        let unit = self.finest;
        let blocks = self.sizes.iter().map(|&size| Zoom { unit: Unit::HalfBlock, size, scale: 0 });
        let sizes = PIXEL_SIZES.into_iter().filter(|&size| size < unit.per_character()[0]);
        let fine = sizes.map(|size| Zoom { unit, size, scale: 0 });
        let scaled = (1..=LARGEST_SCALE).map(|scale| Zoom { unit, size: 1, scale });
        blocks.chain(fine).chain(scaled).collect()
    }
}

/// A part of the screen as a window on the plane.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub area: Area,
    pub zoom: Zoom,
    pub window: Window,
}

impl Viewport {
    pub fn new(area: Area, zoom: Zoom, centre: Place) -> Self {
        let [across, down] = zoom.unit.per_character();
        let units = [usize::from(area.width) * across, usize::from(area.height) * down];
        let row_units = if zoom.has_whole_characters() { down } else { 1 };
        Self { area, zoom, window: Window::new(centre, zoom.size, zoom.scale, units, row_units) }
    }

    pub fn cells(self) -> Rect {
        self.window.cells()
    }

    /// The first cell under a character, which may be outside the viewport.
    pub fn cell_at(self, position: Position) -> Point {
        let [across, down] = self.zoom.unit.per_character();
        let column = i64::from(position.x) - i64::from(self.area.x);
        let row = i64::from(position.y) - i64::from(self.area.y);
        self.window.cell_at(Point::new(column * across as i64, row * down as i64))
    }

    /// The columns and rows of the screen that `cells` would take, if the screen had no edges.
    pub fn characters(self, cells: Rect) -> Rect {
        let [across, down] = self.zoom.unit.per_character();
        let Rect { left, top, right, bottom } = self.window.units(cells);
        let character = |x: i64, y: i64| Point::new(x.div_euclid(across as i64), y.div_euclid(down as i64));
        Rect::spanning(character(left, top), character(right, bottom))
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
