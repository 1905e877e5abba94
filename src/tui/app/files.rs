//! Patterns in and out: the catalog, files, soups, pasting and copying.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::history::{Document, Revision};
use super::{App, Effect, Reply};
use crate::catalog;
use crate::catalog::Entry;
use crate::life::{Grid, Soup, World};
use crate::pattern::{self, About, Destination, Error, Loaded, Pattern, Reader};
use crate::text::counted;
use crate::tui::action::Direction;
use crate::tui::worker::{Job, Work};

/// In base64 this is 100,000 bytes, past which many terminals drop a copy without a word.
const CLIPBOARD_BYTES: usize = 74_994;

/// A pattern being read off the interface's thread.
pub struct Loading {
    _job: Job,
    pub began: Instant,
    intent: Intent,
}

#[derive(Clone, Copy)]
pub enum Intent {
    /// Show it, as the entry at this place in the catalog, if any.
    Show(Option<usize>),
    Stamp,
}

impl App {
    fn load(&mut self, intent: Intent, read: impl FnOnce(&Reader) -> Result<Loaded, Error> + Send + 'static) {
        let reader = self.settings.reader.clone();
        let job = self.spawn(move |_, reply| reply(Reply::Loaded(read(&reader))));
        self.loading = Some(Loading { _job: job, began: self.now, intent });
    }

    pub(super) fn on_loaded(&mut self, outcome: Result<Loaded, Error>) {
        let Some(Loading { intent, .. }) = self.loading.take() else { return };
        match (outcome, intent) {
            (Ok(Loaded { pattern, warnings }), _) => {
                self.notice = None;
                match intent {
                    Intent::Show(entry) => self.change(Document::new(pattern, entry)),
                    Intent::Stamp => {
                        let (own, present) = (pattern.world.rule(), self.world().rule());
                        if own.clone().on(present.topology()) != *present {
                            self.inform(format!(
                                "This stamp is meant for the rule {own}; R changes the rule."
                            ));
                        }
                        self.hold(pattern.world.grid());
                    }
                }
                self.warn(&warnings);
            }
            (Err(error), _) => {
                // Tab goes on from a broken file, not back to it.
                if let Intent::Show(entry @ Some(_)) = intent {
                    self.document.entry = entry;
                }
                self.complain(error);
            }
        }
    }

    /// While editing, a chosen or pasted pattern is a stamp.
    pub(super) fn intent(&self, entry: Option<usize>) -> Intent {
        if self.editor().is_some() { Intent::Stamp } else { Intent::Show(entry) }
    }

    pub(super) fn choose(&mut self, index: usize, intent: Intent) {
        let entry = self.catalog.entries()[index].clone();
        self.load(intent, move |reader| entry.load(reader));
    }

    pub(super) fn browse(&mut self, direction: Direction) {
        let count = self.catalog.entries().len();
        let present = match self.loading {
            Some(Loading { intent: Intent::Show(entry @ Some(_)), .. }) => entry,
            _ => self.document.entry,
        };
        let index = match direction {
            Direction::Forward => present.map_or(0, |index| (index + 1) % count),
            Direction::Back => (present.unwrap_or(0) + count - 1) % count,
        };
        self.choose(index, Intent::Show(Some(index)));
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.load(Intent::Show(None), move |reader| reader.open(&path));
    }

    pub(super) fn load_pasted(&mut self, text: String) {
        self.load(self.intent(None), move |reader| {
            reader
                .read(text.as_bytes(), "Pasted pattern")
                .map_err(|error| Error::new(format!("The pasted text: {error}")))
        });
    }

    /// A soup that fills a bounded grid, or else is as large as the screen is in braille.
    pub(super) fn new_soup(&mut self) {
        let rule = self.world().rule().clone();
        let (surface, screen) = (rule.topology().area(), self.size);
        let side =
            |surface: u64, screen: u16| if surface <= 4096 { surface } else { u64::from(screen).max(8) };
        let (width, height) =
            (side(surface.width(), screen.width / 4 * 3), side(surface.height(), screen.height / 2 * 3));
        let soup =
            Soup { width, height, density: 0.5, seed: RandomState::new().hash_one(self.now) % 1_000_000 };
        self.load(Intent::Show(None), move |reader| Reader { rule: Some(rule), ..reader.clone() }.soup(soup));
    }

    pub(super) fn new_blank(&mut self) {
        let world = World::new(&Grid::default(), self.world().rule().clone(), 0);
        self.loading = None;
        self.change(Document::new(Pattern { about: About::named("Untitled"), world }, None));
        self.start_editing();
    }

    pub(super) fn copy(&mut self) {
        let selection = self.editor().and_then(super::Editor::selection);
        let grid = self.world().grid();
        self.copy_cells(&selection.map_or_else(|| grid.clone(), |area| grid.cropped(area)));
    }

    /// Copies both to the editor's own clipboard and to the user's.
    pub(super) fn copy_cells(&mut self, cells: &Grid) {
        self.clipboard = Some(cells.clone());
        let about = if cells == self.world().grid() {
            self.document.about.without_comments()
        } else {
            About::default()
        };
        match pattern::to_rle(&Pattern { about, world: self.world().with_grid(cells) }, CLIPBOARD_BYTES) {
            Some(rle) => {
                self.effects.push(Effect::Copy(rle));
                self.inform(format!(
                    "Copied {} as RLE, if your terminal allows it (OSC 52).",
                    counted(cells.population(), "cell")
                ));
            }
            None => {
                self.complain("The pattern is too large for the terminal's clipboard; s saves it to a file.");
            }
        }
    }

    pub(super) fn save_file(&mut self, destination: Destination) {
        let memory = self.settings.reader.memory;
        self.save(move |pattern| {
            let warning = destination.save(&pattern, memory)?.map(|warning| format!(", but {warning}"));
            Ok((format!("Saved to {}{}", destination.path().display(), warning.unwrap_or_default()), None))
        });
    }

    pub(super) fn save_by_name(&mut self, name: String) {
        let path = self.settings.user_catalog.clone();
        self.save(move |Pattern { about, world }| {
            let path =
                path.ok_or_else(|| Error::new("there is no configuration folder to keep a catalog in"))?;
            let entry = catalog::add_to_file(&path, &Pattern { about: about.renamed(&name), world })?;
            Ok((format!("Saved as {name:?} in {}", path.display()), Some(entry)))
        });
    }

    fn save(
        &mut self,
        write: impl FnOnce(Pattern) -> Result<(String, Option<Entry>), Error> + Send + 'static,
    ) {
        let (pattern, drawing) = (self.document.pattern(), self.document.drawing().world);
        // A generation before the last edit, or after all has died, keeps nothing of the drawing.
        let keeps_drawing = pattern.world == drawing
            || (pattern.world.generation() > drawing.generation() && pattern.world.population() > 0);
        let revision = if keeps_drawing { self.document.revision.clone() } else { Revision::default() };
        self.inform("Saving...");
        let task = move |_: &_, reply: &dyn Fn(Reply)| reply(Reply::Saved(revision, write(pattern)));
        self.effects.push(Effect::Work(Work::Save(Box::new(task))));
        self.saving_since = Some(self.now);
    }

    pub(super) fn on_saved(&mut self, revision: &Revision, outcome: Result<(String, Option<Entry>), Error>) {
        self.saving_since = None;
        match outcome {
            Ok((message, entry)) => {
                revision.mark_saved();
                if let Some(entry) = entry {
                    Arc::make_mut(&mut self.catalog).insert(entry);
                }
                self.inform(message);
            }
            Err(error) => self.complain(error),
        }
    }
}
