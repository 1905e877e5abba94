//! What opens over the board and takes the keys.
//!
//! A dialog keeps its state, its events and its drawing together. It never sees the app: what it wants done it
//! returns as an [`Outcome`].

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::jobs::Jobs;
use super::key::Key;
use super::keymap::Keymap;
use super::widgets::Hint;
use crate::render::Styles;

/// `D` is a deed for whoever opened the dialog to do.
pub enum Outcome<D> {
    Stay,
    StayAnd(D),
    Close,
    /// Close, and let the input have its usual effect.
    PassOn,
    CloseAnd(D),
    /// Step aside, for the cancel key to come back to.
    ParkAnd(D),
    /// The same, and let the input have its usual effect.
    ParkAndPassOn,
}

/// What a dialog may know of the screen.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// All that it may cover.
    pub area: Area,
    pub styles: &'a Styles,
    pub keymap: &'a Keymap,
}

pub trait Dialog<D> {
    fn draw(&self, setting: Setting, buffer: &mut Buffer);

    fn hints(&self) -> Vec<Hint>;

    /// Whether it has nothing to do with the pattern behind it, whose status would then mislead.
    fn hides_pattern(&self) -> bool {
        false
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome<D>;

    /// Esc, which no dialog sees as a key.
    fn escape(&mut self) -> Outcome<D> {
        Outcome::Close
    }

    /// A key that quits and cannot be meant as text, such as Ctrl-C.
    fn interrupt(&mut self) -> Outcome<D> {
        Outcome::PassOn
    }

    /// Pasted text is never keys.
    fn paste(&mut self, _: &str) -> Outcome<D> {
        Outcome::PassOn
    }

    fn mouse(&mut self, _: MouseEvent, _: Setting) -> Outcome<D> {
        Outcome::Stay
    }

    /// Starts its jobs, takes their replies and keeps its time. Returns whether there is anything new to draw.
    fn work(&mut self, _: &mut Jobs, _: Instant) -> bool {
        false
    }

    /// Whether a job is still doing what the last key asked, so that keys typed ahead should wait a moment.
    fn is_catching_up(&self) -> bool {
        false
    }

    fn next_tick(&self) -> Option<Instant> {
        None
    }
}
