//! A small spaceship, whose place and phase at any time are a matter of arithmetic.

use std::sync::Arc;

use crate::life::{Point, Rect, Table, set_bits};

/// Slower and rarer ships stay in the tiles.
const LONGEST_PERIOD: usize = 8;

/// Some cells that fit in a square of [`Self::SIDE`].
#[derive(Clone, Copy)]
pub struct Shape {
    /// The corner of the cells' bounds.
    pub corner: Point,
    /// A byte for each row.
    pub cells: u64,
}

impl Shape {
    pub const SIDE: u64 = 8;

    /// `None` if there are no cells, or they are too far apart.
    fn of(cells: &[Point]) -> Option<Self> {
        let bounds = cells.iter().copied().map(Rect::cell).reduce(Rect::union)?;
        let bit = |cell: &Point| 1 << ((cell.y - bounds.top) * 8 + cell.x - bounds.left);
        let fits = bounds.width().max(bounds.height()) <= Self::SIDE;
        fits.then(|| Self { corner: bounds.corner(), cells: cells.iter().map(bit).sum() })
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        set_bits(self.cells).map(move |bit| self.corner.offset(bit as i64 % 8, bit as i64 / 8))
    }

    fn contains(self, point: Point) -> bool {
        let x = (point.x - self.corner.x) as u64;
        let y = (point.y - self.corner.y) as u64;
        x < Self::SIDE && y < Self::SIDE && self.cells >> (y * 8 + x) & 1 == 1
    }

    fn next(self, table: &Table) -> Option<Self> {
        let lives = |cell: &Point| {
            table[cell
                .neighbourhood()
                .iter()
                .fold(0, |index, &near| index << 1 | usize::from(self.contains(near)))]
        };
        let around = self.points().map(Rect::cell).reduce(Rect::union)?.grown(1);
        Self::of(&around.points().filter(lives).collect::<Vec<_>>())
    }
}

/// One period of a kind of ship, which starts with its corner at the origin.
pub struct Flight {
    phases: Vec<Shape>,
    shift: Point,
    /// Holds all the phases.
    hull: Rect,
}

impl Flight {
    /// `None` unless the `cells` of a [`Shape`] come back, somewhere else.
    pub fn of(cells: u64, table: &Table) -> Option<Self> {
        let mut phases = vec![Shape { corner: Point::ORIGIN, cells }];
        while phases.len() <= LONGEST_PERIOD {
            let next = phases.last()?.next(table)?;
            if next.cells == cells {
                let hull =
                    phases.iter().flat_map(|phase| phase.points()).map(Rect::cell).reduce(Rect::union)?;
                return (next.corner != Point::ORIGIN).then_some(Self { phases, shift: next.corner, hull });
            }
            phases.push(next);
        }
        None
    }
}

#[derive(Clone)]
pub struct Ship {
    flight: Arc<Flight>,
    /// Where its present period began.
    origin: Point,
    phase: u32,
}

impl Ship {
    pub fn new(flight: Arc<Flight>, corner: Point) -> Self {
        Self { flight, origin: corner, phase: 0 }
    }

    /// Its origin and phase, so many generations on.
    fn after(&self, generations: u32) -> (Point, u32) {
        let period = self.flight.phases.len() as u32;
        let periods = i64::from((self.phase + generations) / period);
        let shift = self.flight.shift;
        (self.origin.offset(shift.x * periods, shift.y * periods), (self.phase + generations) % period)
    }

    pub fn advance(&mut self, generations: u32) {
        (self.origin, self.phase) = self.after(generations);
    }

    pub fn shape_after(&self, generations: u32) -> Shape {
        let (origin, phase) = self.after(generations);
        let shape = self.flight.phases[phase as usize];
        Shape { corner: origin.offset(shape.corner.x, shape.corner.y), ..shape }
    }

    /// Holds every cell that it has within so many generations.
    pub fn path(&self, generations: u32) -> Rect {
        let (end, _) = self.after(generations);
        self.hull().union(self.flight.hull.offset(end.x, end.y))
    }

    fn hull(&self) -> Rect {
        self.flight.hull.offset(self.origin.x, self.origin.y)
    }

    /// Whether the two are sure never to affect each other: along one axis they are apart, and not closing.
    pub fn avoids(&self, other: &Self) -> bool {
        self.stays_before(other) || other.stays_before(self)
    }

    fn stays_before(&self, other: &Self) -> bool {
        let own_period = self.flight.phases.len() as i64;
        let other_period = other.flight.phases.len() as i64;
        // A hull moves in jumps of a whole period, so either may be one jump off its steady course.
        let is_safe = |end: i64, start: i64, own_shift: i64, other_shift: i64| {
            start.saturating_sub(end) > 2 + own_shift.abs() + other_shift.abs()
                && own_shift * other_period <= other_shift * own_period
        };
        is_safe(self.hull().right, other.hull().left, self.flight.shift.x, other.flight.shift.x)
            || is_safe(self.hull().bottom, other.hull().top, self.flight.shift.y, other.flight.shift.y)
    }
}
