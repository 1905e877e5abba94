//! The view without a terminal, for the benchmarks.

use std::io;
use std::time::Instant;

use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Rect as Area, Size};
use ratatui::{Terminal, TerminalOptions, Viewport};

use super::app::{App, Event};
use super::{Setup, view};
use crate::pattern::Loaded;

/// Returns a function that draws one whole frame, as far as its bytes, after `keys` have been pressed.
pub fn frame_drawer(first: Loaded, size: Size, keys: &str) -> io::Result<impl FnMut() + use<>> {
    let mut app = App::new(Setup::plain(first), size, Instant::now());
    for key in keys.chars() {
        app.update(
            Event::Input(crossterm::event::Event::Key(crossterm::event::KeyCode::Char(key).into())),
            Instant::now(),
        );
    }
    let options = TerminalOptions { viewport: Viewport::Fixed(Area::from(size)) };
    let mut terminal =
        Terminal::with_options(CrosstermBackend::new(io::BufWriter::new(io::sink())), options)?;
    Ok(move || {
        // With the last frame forgotten, every character has to be sent.
        terminal.swap_buffers();
        terminal.draw(|frame| view::draw(&app, frame)).ok();
    })
}
