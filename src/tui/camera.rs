//! Where the view looks, and how it keeps a pattern in sight.

use std::ops::RangeInclusive;

use ratatui::layout::{Position, Rect as Area};

use super::viewport::{Viewport, Zoom};
use crate::engine::{Algorithm, Engine, Options};
use crate::life::{Grid, Point, Rect, World};

#[derive(Clone, Debug)]
pub struct Camera {
    area: Area,
    centre: Point,
    zoom: Zoom,
    /// The ranks of the zooms allowed.
    limits: RangeInclusive<usize>,
    aim: Aim,
    /// What the zoom was chosen to show, for choosing it again on a resize. `None` once the user has zoomed.
    room: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Stays put, unless the whole pattern is leaving. Holds the pattern's bounds at the last move.
    Follow(Option<Rect>),
    /// Keeps all of the pattern in view.
    Track,
    /// Shows one box, and nothing outside it.
    Frame(Rect),
    Free,
}

impl Camera {
    pub fn new(area: Area) -> Self {
        let limits = 0..=Zoom::all().count() - 1;
        Self { area, centre: Point::ORIGIN, zoom: Zoom::Squares(1), limits, aim: Aim::Free, room: None }
    }

    pub fn viewport(&self) -> Viewport {
        let allowed = Zoom::all().nth(self.zoom.rank().clamp(*self.limits.start(), *self.limits.end()));
        Viewport::new(self.area, allowed.unwrap_or(self.zoom), self.centre)
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// Takes on a new place on the screen, and new limits to its zoom.
    pub fn adapt(&mut self, area: Area, closest: Zoom, farthest: Zoom) {
        let limits = closest.rank()..=farthest.rank();
        if (area, &limits) != (self.area, &self.limits) {
            (self.area, self.limits) = (area, limits);
            if let Some(room) = self.room {
                self.show(room);
            }
        }
    }

    /// Looks at a new pattern, leaving it room to move.
    pub fn introduce(&mut self, world: &World) {
        self.aim = Aim::Follow(world.grid().bounds());
        self.show(room_for(world));
    }

    pub fn frame(&mut self, cells: Rect) {
        self.aim = Aim::Frame(cells);
        self.show(cells);
    }

    pub fn fit(&mut self, world: &World) {
        self.aim = Aim::Follow(world.grid().bounds());
        self.show(world.grid().bounds().map_or_else(|| room_for(world), |bounds| bounds.grown(1)));
    }

    /// Returns whether it is now tracking.
    pub fn toggle_tracking(&mut self, grid: &Grid) -> bool {
        self.aim = if self.aim == Aim::Track { Aim::Free } else { Aim::Track };
        self.watch(grid);
        self.aim == Aim::Track
    }

    /// The closest view that has all of `cells`, centred on them.
    pub fn show(&mut self, cells: Rect) {
        (self.centre, self.room) = (Rect::PLANE.clamp(cells.centre()), Some(cells));
        let fits = |&zoom: &Zoom| {
            let viewport = Viewport::new(self.area, zoom, self.centre);
            !viewport.area.is_empty() && viewport.shows(cells)
        };
        self.zoom = Zoom::all().find(fits).unwrap_or(Zoom::Dots(62));
    }

    /// Reacts to a new generation.
    pub fn watch(&mut self, grid: &Grid) {
        let (Some(bounds), viewport) = (grid.bounds(), self.viewport()) else { return };
        let view = viewport.cells();
        match self.aim {
            Aim::Track => {
                let lost_in_space = bounds.width() < view.width() / 6 && bounds.height() < view.height() / 6;
                if !viewport.shows(bounds) || lost_in_space {
                    self.show(with_margin(bounds));
                }
            }
            Aim::Follow(anchor) if !viewport.shows(bounds) => {
                let fits = bounds.width() < view.width() && bounds.height() < view.height();
                let moving = anchor.is_none_or(|anchor| has_moved(anchor, bounds));
                let gone = || grid.cropped(view).is_empty();
                if fits && (moving || gone()) {
                    self.look_at(bounds.centre());
                } else if gone() {
                    self.show(with_margin(bounds));
                } else {
                    return;
                }
                self.aim = Aim::Follow(Some(bounds));
            }
            _ => {}
        }
    }

    fn look_at(&mut self, centre: Point) {
        self.centre = Rect::PLANE.clamp(centre);
        self.room = self.room.map(|room| Rect::centred(self.centre, room.width(), room.height()));
    }

    pub fn pan(&mut self, dx: i64, dy: i64) {
        (self.aim, self.room) = (Aim::Free, None);
        self.look_at(self.centre.offset(dx, dy));
    }

    /// Pans no more than it must to show `cell`.
    pub fn reveal(&mut self, cell: Point) {
        let nearest = self.viewport().cells().clamp(cell);
        if nearest != cell {
            self.pan(cell.x.saturating_sub(nearest.x), cell.y.saturating_sub(nearest.y));
        }
    }

    /// Zooms out by `steps`, or in if they are negative, keeping the cell under `pointer` where it is.
    pub fn zoom_by(&mut self, steps: isize, pointer: Option<Position>) {
        let before = self.viewport();
        let rank =
            before.zoom.rank().saturating_add_signed(steps).clamp(*self.limits.start(), *self.limits.end());
        if steps > 0 && before.shows(Rect::PLANE) {
            return;
        }
        (self.zoom, self.room) = (Zoom::all().nth(rank).unwrap_or(self.zoom), None);
        if let Aim::Track | Aim::Frame(_) = self.aim {
            self.aim = Aim::Follow(None);
        }
        if let Some(pointer) = pointer {
            let (wanted, found) = (before.cell_at(pointer), self.viewport().cell_at(pointer));
            self.look_at(
                self.centre.offset(wanted.x.saturating_sub(found.x), wanted.y.saturating_sub(found.y)),
            );
        }
    }

    /// Zooms in, if single cells are too small to point at.
    pub fn approach(&mut self, grid: &Grid) {
        if matches!(self.viewport().zoom, Zoom::Squares(_)) {
            return;
        }
        (self.zoom, self.room) = (Zoom::Squares(1), None);
        if self.aim != Aim::Free {
            self.aim = Aim::Follow(grid.bounds());
        }
        self.find_cells(grid);
    }

    /// Moves to some live cells, if none is in view.
    pub fn find_cells(&mut self, grid: &Grid) {
        if grid.cropped(self.viewport().cells()).is_empty() {
            self.look_at(grid.cell_near(self.centre).unwrap_or(self.centre));
        }
    }
}

/// Whether the trailing edge has kept up with the leading one, as a spaceship's does and a gun's does not.
fn has_moved(from: Rect, to: Rect) -> bool {
    let along = |start: i64, end: i64| {
        let (trailing, leading) =
            (start.unsigned_abs().min(end.unsigned_abs()), start.unsigned_abs().max(end.unsigned_abs()));
        start.signum() == end.signum() && trailing > 0 && trailing >= leading / 2
    };
    along(to.left.saturating_sub(from.left), to.right.saturating_sub(from.right))
        || along(to.top.saturating_sub(from.top), to.bottom.saturating_sub(from.bottom))
}

fn with_margin(cells: Rect) -> Rect {
    let roomy = |size: u64| size.saturating_add(size / 3 + 2);
    Rect::centred(cells.centre(), roomy(cells.width()), roomy(cells.height()))
}

/// The cells to show at first. A small pattern is run ahead a little, to see how much it will want.
fn room_for(world: &World) -> Rect {
    const LOOK_AHEAD: u128 = 160;
    let (surface, bounds) = (world.rule().topology().area(), world.grid().bounds());
    let Some(bounds) = bounds else { return Rect::centred(Point::ORIGIN, 16, 16) };
    let larger = |a: u64, b: u64| a.max(b).saturating_add(2);
    if surface.width() <= larger(bounds.width().saturating_mul(2), 400)
        && surface.height() <= larger(bounds.height().saturating_mul(2), 400)
    {
        return surface.grown(1);
    }
    if world.grid().block_count() > 16 {
        return bounds.grown(2);
    }
    let mut engine = Engine::new(world, Options { algorithm: Algorithm::Tiles, ..Options::default() });
    let mut run_to = |age: u128| {
        engine.advance(world, age).ok().and_then(|later| Some((later.grid().bounds()?, later.population())))
    };
    let soon = (1..8).filter_map(&mut run_to).fold(bounds, |soon, (bounds, _)| soon.union(bounds));
    let wanted = match run_to(LOOK_AHEAD) {
        Some((later, population)) if population > world.population() * 3 + 20 => later.union(soon),
        Some((later, _)) if !soon.grown(4).encloses(later) => soon.grown(2),
        _ => soon,
    };
    // The pattern itself stays in the middle.
    let centre = bounds.centre();
    let reach = |from: i64, to: i64, centre: i64| {
        from.abs_diff(centre).max(to.abs_diff(centre)).saturating_mul(2).saturating_add(3)
    };
    Rect::centred(
        centre,
        reach(wanted.left, wanted.right, centre.x),
        reach(wanted.top, wanted.bottom, centre.y),
    )
}
