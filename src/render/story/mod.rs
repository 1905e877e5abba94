//! What is worth showing of a pattern at each generation, and how fast to play it.
//!
//! The pattern is run ahead ([`scout`]), and each look at it is sorted into what is busy, what has settled and
//! what is flying away ([`parts`]). The result is a list of *shots*, each holding all before it, so a camera
//! that follows them only ever pulls back. They are in a frame of reference that may travel with the pattern.

mod pace;
mod parts;
mod plots;
mod scout;
#[cfg(test)]
mod tests;

pub use pace::Pace;
pub use scout::Effort;

use super::window::Place;
use crate::life::{Point, Rect, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    start: u128,
    /// By age, and never empty. The last holds for ever.
    shots: Vec<Shot>,
    velocity: Velocity,
    plot: Plot,
    /// The generations until nothing new happens.
    length: u64,
}

/// The cells to show until an age.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shot {
    until: u64,
    cells: Rect,
}

/// So far in so many generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Velocity {
    shift: Point,
    period: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Plot {
    /// An oscillator or a spaceship.
    Repeats,
    Settles,
    /// Busy for ever in one place, or in one place that travels: a gun or a puffer.
    GoesOn,
    /// Takes ever more room.
    Spreads,
    /// Fills the plane with detail, which would be lost from afar.
    Weaves,
}

/// The share of a shot that must show. Losing the fringe of a mess is better than halving the size of the rest.
const LOOSE_FIT: f64 = 0.85;

impl Velocity {
    const STILL: Self = Self { shift: Point::ORIGIN, period: 1 };

    /// `cells` at this age, as seen by one who has travelled since the start.
    fn undo(self, cells: Rect, age: u64) -> Rect {
        let back = |shift: i64| -shift * age as i64 / self.period as i64;
        cells.offset(back(self.shift.x), back(self.shift.y))
    }
}

impl Story {
    fn new(world: &World, cells: Rect, plot: Plot, length: u64) -> Self {
        let shots = vec![Shot { until: 0, cells }];
        Self { start: world.generation(), shots, velocity: Velocity::STILL, plot, length }
    }

    /// From `age` on, the shots hold `cells` too.
    fn widen(&mut self, age: u64, cells: Rect) {
        let cells = self.shot(u128::MAX).union(cells);
        self.shots.push(Shot { until: age, cells });
    }

    /// Shows `cells` whatever happens, at the pace of this story.
    pub fn confined_to(self, cells: Rect) -> Self {
        let plot = if self.plot == Plot::Settles { Plot::Settles } else { Plot::Repeats };
        Self { shots: vec![Shot { until: 0, cells }], velocity: Velocity::STILL, plot, ..self }
    }

    /// The cells to show at a generation, as they lay at the start.
    pub fn shot(&self, generation: u128) -> Rect {
        let age = generation.saturating_sub(self.start);
        let index = self.shots.partition_point(|shot| u128::from(shot.until) < age);
        self.shots[index.min(self.shots.len() - 1)].cells
    }

    /// Where to look at a generation. It is the middle of the last shot that `fits`, so that the camera
    /// stands still until it has to pull back.
    pub fn centre(&self, generation: u128, fits: impl Fn(Rect) -> bool) -> Place {
        let index = self.shots.partition_point(|shot| fits(shot.cells)).saturating_sub(1);
        let age = generation.wrapping_sub(self.start).cast_signed();
        Place::centre_of(self.shots[index].cells).moved(self.velocity.shift, age, self.velocity.period.into())
    }

    /// The period, if the pattern was seen to repeat.
    pub fn period(&self) -> Option<u64> {
        (self.plot == Plot::Repeats).then_some(self.velocity.period)
    }

    pub fn travels(&self) -> bool {
        self.velocity.shift != Point::ORIGIN
    }

    /// The share of a shot's width and height that must be in view, where cells are small.
    pub fn fit(&self) -> f64 {
        if matches!(self.plot, Plot::Repeats | Plot::GoesOn) { 1.0 } else { LOOSE_FIT }
    }

    pub fn spreads(&self) -> bool {
        matches!(self.plot, Plot::Spreads | Plot::Weaves)
    }

    /// Whether it is better to see part of it cell by cell than all of it from afar.
    pub fn needs_detail(&self) -> bool {
        self.plot == Plot::Weaves
    }

    /// For a gun or a puffer, the shot in which it works, and how far that moves in how many generations.
    pub(super) fn workings(&self) -> Option<(Rect, Point, u64)> {
        (self.plot == Plot::GoesOn).then(|| (self.shot(u128::MAX), self.velocity.shift, self.velocity.period))
    }

    pub fn pace(&self) -> Pace {
        Pace::new(self.start, self.length, self.plot == Plot::Settles)
    }
}
