//! The app, driven by keys and seen through ratatui's test backend. Time and the worker are the test's own.

mod editing;
mod monkey;
mod screens;
mod watching;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::app::{App, Effect, Ending, Event, Setup};
use super::view;
use super::worker::{self, Work};
use crate::catalog::Catalog;
use crate::engine::Cancel;
use crate::life::World;
use crate::pattern::Reader;
use crate::tui::playback::Seeker;

struct Rig {
    app: App,
    seeker: Seeker,
    now: Instant,
    copied: Option<String>,
    ending: Option<Ending>,
}

impl Rig {
    /// Paused on a catalog entry, at 80×24.
    fn new(name: &str) -> Self {
        Self::with(name, |_| {})
    }

    fn with(name: &str, adjust: impl FnOnce(&mut Setup)) -> Self {
        let catalog = Catalog::built_in();
        let entry = catalog.find(name);
        let mut setup = Setup {
            entry,
            ..Setup::plain(catalog.entries()[entry.unwrap()].load(&Reader::default()).unwrap())
        };
        adjust(&mut setup);
        let now = Instant::now();
        Self {
            seeker: setup.seeker(),
            app: App::new(setup, Size::new(80, 24), now),
            now,
            copied: None,
            ending: None,
        }
    }

    fn world(&self) -> &World {
        self.app.world()
    }

    /// Handles an event, and all the work that it leads to.
    fn send(&mut self, event: Event) {
        self.app.update(event, self.now);
        for effect in self.app.take_effects() {
            match effect {
                Effect::Work(work) => self.work(work),
                Effect::Copy(text) => self.copied = Some(text),
                Effect::End(ending) => self.ending = Some(ending),
                Effect::Suspend => {}
            }
        }
    }

    fn work(&mut self, work: Work) {
        let replies = RefCell::new(Vec::new());
        let reply = |reply| replies.borrow_mut().push(reply);
        let cancel = match work {
            Work::Seek(cancel, seek) => {
                worker::seek(&mut self.seeker, &seek, &cancel, &reply);
                cancel
            }
            Work::Task(cancel, task) => {
                task(&cancel, &reply);
                cancel
            }
            Work::Save(task) => {
                task(&Cancel::default(), &reply);
                Cancel::default()
            }
        };
        for reply in replies.take() {
            self.send(Event::Reply(cancel.clone(), Box::new(reply)));
        }
    }

    fn input(&mut self, input: event::Event) -> &mut Self {
        self.send(Event::Input(input));
        self
    }

    /// Types characters, with `\n`, `\t` and `\x1b` for Enter, Tab and Esc.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            self.input(key(character));
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.input(event::Event::Paste(text.into()))
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.input(event::Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.input(event::Event::Resize(width, height))
    }

    /// Lets time pass, waking whenever the app asks to be woken.
    fn wait(&mut self, seconds: f64) -> &mut Self {
        let end = self.now + Duration::from_secs_f64(seconds);
        while let Some(tick) = self.app.next_tick().filter(|&tick| tick <= end && self.ending.is_none()) {
            self.now = self.now.max(tick);
            self.send(Event::Clock);
        }
        self.now = end;
        self
    }

    fn backend(&self) -> TestBackend {
        let mut terminal =
            Terminal::new(TestBackend::new(self.app.size.width, self.app.size.height)).unwrap();
        terminal.draw(|frame| view::draw(&self.app, frame)).unwrap();
        terminal.backend().clone()
    }

    fn screen(&self) -> String {
        self.backend().to_string()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }
}

fn key(character: char) -> event::Event {
    event::Event::Key(match character {
        '\n' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x01'..='\x1a' => KeyEvent::new(KeyCode::Char((character as u8 + 96).into()), KeyModifiers::CONTROL),
        _ => KeyCode::Char(character).into(),
    })
}
