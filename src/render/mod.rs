//! A world as a picture, for the view and for export alike.
//!
//! A [`Story`] says which cells are worth showing at each generation, and a [`window`] lays cells over the
//! *units* of a screen: half blocks, braille dots or pixels. A [`Scene`] seen through a window is a
//! [`picture`], with an [`Ink`] for each dot. That becomes characters in [`glyphs`], or an [`Image`].

mod colour;
mod film;
pub mod glyphs;
mod image;
mod ink;
mod picture;
mod story;
mod styles;
#[cfg(test)]
mod tests;
mod theme;
mod viewport;
mod window;

pub use colour::{ColourDepth, Rgb};
pub use film::{Film, FilmFile, Take};
pub use image::Image;
pub use ink::{Colouring, Ink};
pub use picture::Scene;
pub use story::{Effort, Pace, Story};
pub use styles::Styles;
pub use theme::{Lettering, Theme};
pub use viewport::{Medium, Unit, Viewport, Zoom, clip};
pub use window::Place;
