//! A scene seen through a window: an ink for each dot.

use super::ink::{Colouring, Ink};
use super::window::Window;
use crate::life::{Grid, Point, Raster, Rect, World};

/// All that there is to draw.
#[derive(Clone)]
pub struct Scene {
    pub grid: Grid,
    /// The generation before, which tells the newborn from the surviving.
    pub previous: Option<Grid>,
    pub colouring: Colouring,
    /// The cells beyond which nothing is drawn.
    pub limits: Rect,
    /// Cells held over the grid, and where their origin is.
    pub stamp: Option<(Grid, Point)>,
    pub selection: Option<Rect>,
    /// How many dots apart the plane has marks, by which to see it slide past.
    pub marks: Option<u64>,
}

impl Scene {
    pub fn new(world: &World, previous: Option<&World>) -> Self {
        Self {
            grid: world.grid().clone(),
            previous: previous.map(|world| world.grid().clone()),
            colouring: Colouring::of(world.rule()),
            limits: world.rule().topology().area(),
            stamp: None,
            selection: None,
            marks: None,
        }
    }

    pub fn through(&self, window: Window) -> Picture {
        let present = match self.colouring {
            Colouring::Age { .. } => self.grid.raster(window.dots, window.scale),
            Colouring::States(_) => self.grid.state_raster(window.dots, window.scale),
        };
        let inks = self.inks(&present, window);
        let mut picture = Picture { window, colouring: self.colouring.clone(), present, inks };
        picture.mark(self.marks);
        picture.confine(self.limits);
        if let Some(selection) = self.selection {
            picture.tint(selection);
        }
        if let Some((stamp, origin)) = &self.stamp {
            picture.stamp(stamp, *origin);
        }
        picture
    }

    fn inks(&self, present: &Raster, window: Window) -> Vec<Ink> {
        let has_ages = matches!(self.colouring, Colouring::Age { .. });
        let is_crowd = has_ages && window.scale > 0;
        let plain = |dot: u8| if is_crowd { Colouring::crowd(dot) } else { self.colouring.ink(dot) };
        let Some(previous) = self.previous.as_ref().filter(|_| has_ages) else {
            let inks: [Ink; 256] = std::array::from_fn(|dot| plain(dot as u8));
            return present.dots().iter().map(|&dot| inks[usize::from(dot)]).collect();
        };
        let changed = |dot: u8, was_empty: bool| match (dot, was_empty) {
            (0, false) if !is_crowd && self.colouring == (Colouring::Age { last_state: 1 }) => Ink::AFTERGLOW,
            (1.., true) if is_crowd || dot == 1 => Ink::NEWBORN,
            _ => plain(dot),
        };
        let inks: [[Ink; 256]; 2] =
            [false, true].map(|was_empty| std::array::from_fn(|dot| changed(dot as u8, was_empty)));
        let before = previous.raster(window.dots, window.scale);
        let pairs = present.dots().iter().zip(before.dots());
        pairs.map(|(&dot, &before)| inks[usize::from(before == 0)][usize::from(dot)]).collect()
    }
}

pub struct Picture {
    pub window: Window,
    pub colouring: Colouring,
    pub(super) present: Raster,
    /// For each of the window's dots, in reading order.
    inks: Vec<Ink>,
}

impl Picture {
    pub(super) fn row(&self, row: usize) -> &[Ink] {
        let width = self.window.dots.width() as usize;
        &self.inks[row * width..][..width]
    }

    /// Each row of dots, with the position of its first.
    fn rows(&mut self) -> impl Iterator<Item = (Point, &mut [Ink])> {
        let dots = self.window.dots;
        (dots.top..).map(move |y| Point::new(dots.left, y)).zip(self.inks.chunks_mut(dots.width() as usize))
    }

    fn mark(&mut self, spacing: Option<u64>) {
        let Some(spacing) = spacing.map(u64::cast_signed) else { return };
        for (first, row) in self.rows().filter(|(first, _)| first.y % spacing == 0) {
            let lattice =
                row.iter_mut().skip((-first.x).rem_euclid(spacing) as usize).step_by(spacing as usize);
            lattice.filter(|ink| **ink == Ink::DEAD).for_each(|ink| *ink = Ink::MARK);
        }
    }

    fn confine(&mut self, cells: Rect) {
        let limits = cells.scaled_down(self.window.scale);
        for (first, row) in self.rows() {
            let inside = columns(limits, first, row.len());
            row[..inside.start].fill(Ink::OUTSIDE);
            row[inside.end..].fill(Ink::OUTSIDE);
        }
    }

    fn tint(&mut self, cells: Rect) {
        let selected = cells.scaled_down(self.window.scale);
        for (first, row) in self.rows() {
            let inside = columns(selected, first, row.len());
            row[inside].iter_mut().filter(|ink| !ink.is_cell()).for_each(|ink| *ink = Ink::SELECTED);
        }
    }

    fn stamp(&mut self, stamp: &Grid, origin: Point) {
        let by = origin.scaled_down(self.window.scale);
        let dots = self.window.dots;
        let area = Rect::sized(dots.corner().offset(-by.x, -by.y), dots.width(), dots.height());
        for (ink, &dot) in self.inks.iter_mut().zip(stamp.raster(area, self.window.scale).dots()) {
            if dot != 0 {
                *ink = Ink::STAMP;
            }
        }
    }
}

/// The part of a row of `length` dots from `first` that is within `area`.
fn columns(area: Rect, first: Point, length: usize) -> std::ops::Range<usize> {
    let part = area.intersection(Rect::sized(first, length as u64, 1));
    part.map_or(0..0, |part| (part.left - first.x) as usize..(part.right - first.x) as usize + 1)
}
