//! What plays when the user does nothing.

mod lesson;
mod tour;
mod zen;

pub use lesson::{Lesson, Mode};
pub use tour::tour;
pub use zen::Zen;

pub enum Programme {
    Endless,
    /// The first pattern, for so many generations.
    For(u128),
    /// Each pattern of the catalog, for so many generations.
    All(u128),
    /// These entries, round and round, each for as long as its story takes.
    Tour(Vec<usize>),
    Zen(Zen),
    Lesson(Lesson),
}
