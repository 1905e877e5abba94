//! The full-screen view, and the only module that knows the terminal.
//!
//! [`App`](app::App) holds all state, and changes only in [`update`]. The [`view`] draws from `&App`. Slow work
//! goes to [`jobs`], whose replies wake the [`session`]'s loop.

// Each module uses only those listed below it; a test sees to that.
mod session;

mod update;

mod input;

mod commands;
mod view;

mod dialogs;

mod actions;

mod app;

mod setup;

mod config;
mod dialog;
mod graph;
mod history;
mod layout;
mod why;

mod widgets;

mod camera;
mod director;
mod document;
mod editor;
mod library;
mod programme;
mod stored;

mod keymap;
mod playback;

mod jobs;
mod key;
mod terminal;

#[cfg(feature = "unstable-bench")]
pub mod bench;
#[cfg(test)]
mod tests;

pub use actions::loading::random_seed;
pub use commands::default_keymap;
pub use config::Config;
pub use playback::{Speed, Ticker, parse_rate};
pub use programme::{Lesson, Programme, Zen, tour};
pub use session::{Parting, run};
pub use setup::{Opening, Setup};
pub use terminal::Graphics;
