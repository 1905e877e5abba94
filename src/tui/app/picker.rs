//! Choosing a pattern by name, with a preview that plays.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::dialog::Dialog;
use super::{App, Reply, prompt};
use crate::catalog::{Catalog, Entry};
use crate::engine::{Cancel, Engine, Options};
use crate::life::{Rect, World};
use crate::pattern::{About, Error, Reader};
use crate::tui::ticker::Ticker;
use crate::tui::worker::Job;

const FRAME: Duration = Duration::from_millis(125);
/// A preview loops after about this many generations; a large pattern's after so many blocks in all.
const GENERATIONS: u64 = 60;
const BLOCKS: u64 = 10_000;
/// A file is not read while the selection only passes over it.
const DWELL: Duration = Duration::from_millis(60);

pub struct Picker {
    pub query: Input,
    /// Indices into the catalog, in the order shown.
    pub matches: Vec<usize>,
    /// An index into `matches`.
    pub selected: usize,
    pub showing: Showing,
}

pub enum Showing {
    Nothing,
    Pending { _job: Job },
    Failure(Error),
    Playing { preview: Preview, frame: usize, ticker: Ticker },
}

pub struct Preview {
    pub about: About,
    /// At least one.
    pub frames: Vec<World>,
    /// Holds every frame.
    pub bounds: Option<Rect>,
}

impl Preview {
    fn of(entry: &Entry, reader: &Reader, options: Options, cancel: &Cancel) -> Result<Self, Error> {
        let pattern = entry.load(reader)?.pattern;
        let period = entry.facts().period.filter(|period| (1..1000).contains(period)).unwrap_or(1);
        // A spaceship needs only room enough to be seen moving.
        let wanted = if entry.facts().speed.is_some() { GENERATIONS / 4 } else { GENERATIONS };
        let count =
            wanted.next_multiple_of(period).min(BLOCKS / pattern.world.grid().block_count().max(1)).max(1);
        let mut engine = Engine::new(&pattern.world, options);
        let (mut frames, mut blocks) = (vec![pattern.world], 0);
        while (frames.len() as u64) < count && blocks < BLOCKS && !cancel.is_set() {
            let next = engine.advance(&frames[frames.len() - 1], 1)?;
            blocks += next.grid().block_count();
            frames.push(next);
        }
        let bounds = frames.iter().filter_map(|frame| frame.grid().bounds()).reduce(Rect::union);
        Ok(Self { about: pattern.about, frames, bounds })
    }
}

impl Picker {
    pub fn chosen(&self) -> Option<usize> {
        self.matches.get(self.selected).copied()
    }

    pub fn is_grouped(&self) -> bool {
        self.query.value().trim().is_empty()
    }

    fn search(&mut self, catalog: &Catalog) {
        self.matches =
            if self.is_grouped() { catalog.by_category() } else { catalog.search(self.query.value()) };
        self.selected = 0;
    }

    pub fn show(&mut self, preview: Result<Preview, Error>, now: Instant) {
        let play = |preview| Showing::Playing { preview, frame: 0, ticker: Ticker::new(FRAME, now) };
        self.showing = preview.map_or_else(Showing::Failure, play);
    }

    pub fn next_tick(&self) -> Option<Instant> {
        if let Showing::Playing { ticker, .. } = &self.showing { Some(ticker.next()) } else { None }
    }

    /// Returns whether the preview has moved on.
    pub fn tick(&mut self, now: Instant) -> bool {
        let Showing::Playing { preview, frame, ticker } = &mut self.showing else { return false };
        let due = ticker.tick(now);
        *frame = (*frame + usize::from(due)) % preview.frames.len();
        due
    }
}

impl App {
    pub(super) fn open_picker(&mut self) {
        let mut picker =
            Picker { query: Input::default(), matches: Vec::new(), selected: 0, showing: Showing::Nothing };
        picker.search(&self.catalog);
        picker.selected =
            picker.matches.iter().position(|&index| Some(index) == self.document.entry).unwrap_or(0);
        self.show_picker(picker, None);
    }

    pub(super) fn type_in_picker(&mut self, mut picker: Picker, key: KeyEvent) {
        let before = picker.chosen();
        match (key.code, before) {
            (KeyCode::Enter, Some(index)) => return self.choose(index, self.intent(Some(index))),
            (KeyCode::Tab, _) => return self.move_in_picker(picker, 1),
            (KeyCode::BackTab, _) => return self.move_in_picker(picker, -1),
            _ => {}
        }
        let query = picker.query.value().to_owned();
        prompt::type_key(&mut picker.query, key);
        if picker.query.value() != query {
            picker.search(&self.catalog);
        }
        self.show_picker(picker, before);
    }

    pub(super) fn paste_in_picker(&mut self, mut picker: Picker, text: &str) {
        let before = picker.chosen();
        prompt::paste(&mut picker.query, text);
        picker.search(&self.catalog);
        self.show_picker(picker, before);
    }

    pub(super) fn move_in_picker(&mut self, mut picker: Picker, rows: isize) {
        let before = picker.chosen();
        picker.selected =
            picker.selected.saturating_add_signed(rows).min(picker.matches.len().saturating_sub(1));
        self.show_picker(picker, before);
    }

    /// Starts a new preview, unless the chosen entry is the one that it was `before`.
    fn show_picker(&mut self, mut picker: Picker, before: Option<usize>) {
        if picker.chosen() != before {
            picker.showing = picker
                .chosen()
                .map_or(Showing::Nothing, |index| Showing::Pending { _job: self.preview(index) });
        }
        self.dialog = Some(Dialog::Picker(picker));
    }

    fn preview(&mut self, index: usize) -> Job {
        let (entry, options) = (self.catalog.entries()[index].clone(), self.settings.options);
        let reader = Reader { memory: options.memory, ..self.settings.reader.clone() };
        self.spawn(move |cancel, reply| {
            if entry.is_file() {
                std::thread::sleep(DWELL);
            }
            if !cancel.is_set() {
                reply(Reply::Preview(Preview::of(&entry, &reader, options, cancel)));
            }
        })
    }
}
