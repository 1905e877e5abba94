//! The view without a terminal, for the benchmarks.

use std::time::Instant;

use crossterm::event::{Event as Input, KeyCode};
use ratatui::layout::Size;

pub use super::playback::{Seek, Seeker, Timeline};
use super::terminal::{Encoder, Graphics};
use super::update::{self, Event};
use super::{Config, Setup, default_keymap, view};
use crate::catalog::Catalog;
use crate::pattern::Loaded;

const CHARACTER: Size = Size::new(10, 20);

/// Returns a function that draws one whole frame, as far as its bytes, after `keys` have been pressed.
pub fn frame_drawer(first: Loaded, size: Size, graphics: Graphics, keys: &str) -> impl FnMut() + use<> {
    let setup =
        Setup { paused: true, ..Setup::new(first, Catalog::built_in(), Config::new(default_keymap())) };
    let mut app = update::start(setup, size, Instant::now());
    let keys = keys.chars().map(|key| if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) });
    let inputs = keys.map(|key| Event::Input(Input::Key(key.into())));
    for event in
        [Event::Graphics((graphics != Graphics::Text).then_some(CHARACTER))].into_iter().chain(inputs)
    {
        update::update(&mut app, event, Instant::now());
        app.jobs.take().into_iter().for_each(|work| work.run(&|| {}));
        update::update(&mut app, Event::Wake, Instant::now());
    }
    let mut encoder = Encoder::new(graphics);
    move || {
        // With the last frame forgotten, all of this one has to be sent.
        encoder.forget();
        let (buffer, backdrop) = view::draw(&app);
        std::hint::black_box(encoder.frame(buffer, backdrop.as_ref()).ok());
    }
}
