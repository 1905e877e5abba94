//! The state of the full-screen view, and how events change it.
//!
//! This file routes events. What they do is beside the state that they do it to: [`playback`], [`editor`],
//! [`dialog`] and the rest each add their part of `App`'s methods.

mod commands;
pub mod dialog;
pub mod editor;
mod files;
pub mod graph;
pub mod history;
pub mod picker;
pub mod playback;
pub mod prompt;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyEventKind};
use ratatui::layout::{Position, Size};

use self::dialog::Dialog;
use self::editor::Editor;
use self::files::Loading;
use self::graph::Graph;
use self::history::{Document, History, Revision};
use self::playback::Playback;
pub use self::playback::Programme;
use super::action::Action;
use super::camera::Camera;
use super::theme::{ColourDepth, Styles, Theme};
use super::view::Regions;
use super::viewport::Zoom;
use super::worker::{Job, Work};
use crate::analysis::Identity;
use crate::catalog::{Catalog, Entry};
use crate::engine::{Cancel, Options};
use crate::life::{Grid, Limit, Rect, Share, World};
use crate::pattern::{Error, Loaded, Pattern, Reader};
use crate::text::printable;
use crate::tui::playback::{Reached, Seeker};

/// How long keys wait for a load or a step that was asked for before them. Most take far less.
const KEEP_ORDER_FOR: Duration = Duration::from_millis(25);

/// How to start.
pub struct Setup {
    pub first: Loaded,
    /// The first pattern's place in the catalog, if it has one.
    pub entry: Option<usize>,
    pub catalog: Catalog,
    /// Where patterns saved by name go.
    pub user_catalog: Option<PathBuf>,
    pub reader: Reader,
    pub options: Options,
    pub frames_per_second: f64,
    pub paused: bool,
    pub programme: Programme,
    pub frame: Option<Rect>,
    pub theme: Theme,
    pub colours: ColourDepth,
}

impl Setup {
    /// Paused, with the built-in catalog and every default.
    #[cfg(any(test, feature = "unstable-bench"))]
    pub fn plain(first: Loaded) -> Self {
        Self {
            first,
            entry: None,
            catalog: Catalog::built_in(),
            user_catalog: None,
            reader: Reader::default(),
            options: Options::default(),
            frames_per_second: 7.0,
            paused: true,
            programme: Programme::Endless,
            frame: None,
            theme: Theme::default(),
            colours: ColourDepth::True,
        }
    }

    /// Playing and rewinding get most of the memory. Undo and one other task get an eighth each.
    pub(super) fn seeker(&self) -> Seeker {
        Seeker::new(&self.first.pattern.world, self.options)
    }
}

pub enum Event {
    Input(event::Event),
    /// From the worker, with the cancel flag of its job.
    Reply(Cancel, Box<Reply>),
    /// Time has passed.
    Clock,
}

pub enum Reply {
    /// The generation that a seek has got to.
    Progress(u128),
    Reached(Result<Reached, Limit>),
    Loaded(Result<Loaded, Error>),
    /// What to tell the user, and the new entry if it went to the catalog.
    Saved(Revision, Result<(String, Option<Entry>), Error>),
    Identified(Identity),
    Preview(Result<picker::Preview, Error>),
    Populations(Vec<(u128, u128)>),
}

/// What the app asks of the world outside it.
pub enum Effect {
    Work(Work),
    Copy(String),
    Suspend,
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// The programme ran to its end.
    Finished,
    /// Nobody could be asked about unsaved edits.
    Interrupted,
}

pub enum Mode {
    /// `grip` is where the mouse holds the plane, during a drag.
    Watch {
        grip: Option<Position>,
    },
    Edit(Editor),
}

/// A message that stays until the next key.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub(super) document: Document,
    history: History,
    pub(super) playback: Playback,
    pub(super) camera: Camera,
    pub(super) mode: Mode,
    pub(super) dialog: Option<Dialog>,
    pub(super) notice: Option<Notice>,
    pub(super) graph: Option<Graph>,
    pub(super) shows_why: bool,
    pub(super) styles: Styles,
    pub(super) size: Size,
    pub(super) catalog: Arc<Catalog>,
    pub(super) loading: Option<Loading>,
    saving_since: Option<Instant>,
    clipboard: Option<Grid>,
    settings: Settings,
    effects: Vec<Effect>,
    /// The time of the event being handled.
    now: Instant,
}

struct Settings {
    reader: Reader,
    /// For tasks beside the main engine.
    options: Options,
    user_catalog: Option<PathBuf>,
    /// A recovery file, which the next `o` offers.
    recovered: Option<String>,
}

impl App {
    pub fn new(setup: Setup, size: Size, now: Instant) -> Self {
        let Setup { first, reader, user_catalog, .. } = setup;
        let options = Options { memory: setup.options.memory.part(Share::SideTask), ..setup.options };
        let mut app = Self {
            document: Document::new(first.pattern, setup.entry),
            history: History::new(setup.options.memory.part(Share::Undo)),
            playback: Playback::new(setup.frames_per_second, setup.programme),
            camera: Camera::new(size.into()),
            mode: Mode::Watch { grip: None },
            dialog: None,
            notice: None,
            graph: None,
            shows_why: false,
            styles: Styles::new(setup.theme, setup.colours),
            size,
            catalog: Arc::new(setup.catalog),
            loading: None,
            saving_since: None,
            clipboard: None,
            settings: Settings { reader, options, user_catalog, recovered: None },
            effects: Vec::new(),
            now,
        };
        app.lay_out();
        match setup.frame {
            Some(cells) => app.camera.frame(cells),
            None => app.camera.introduce(&app.document.world),
        }
        app.warn(&first.warnings);
        if !setup.paused {
            app.play();
        }
        app
    }

    /// Returns whether the screen may have changed.
    pub fn update(&mut self, event: Event, now: Instant) -> bool {
        self.now = now;
        let changed = match event {
            Event::Input(input) => self.on_input(input),
            Event::Reply(job, _) if job.is_set() => false,
            Event::Reply(_, reply) => {
                self.on_reply(*reply);
                true
            }
            Event::Clock => {
                self.tick_playback() | self.dialog.as_mut().is_some_and(|dialog| dialog.tick(now))
            }
        };
        if changed {
            self.lay_out();
        }
        changed
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// When the clock next matters. `None` while there is nothing to do but wait.
    pub fn next_tick(&self) -> Option<Instant> {
        [self.playback.next_tick(), self.dialog.as_ref().and_then(Dialog::next_tick)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Until when keys typed ahead should wait, so that they act on the result of those before.
    pub fn holds_input_until(&self) -> Option<Instant> {
        let began = [
            self.loading.as_ref().map(|loading| loading.began),
            self.saving_since,
            self.playback.journey_began(),
        ];
        began.into_iter().flatten().max().map(|began| began + KEEP_ORDER_FOR)
    }

    /// The drawings that quitting would lose.
    pub fn unsaved(&self) -> Vec<Pattern> {
        self.history.unsaved(&self.document).map(Document::drawing).collect()
    }

    pub fn offer_recovery(&mut self, paths: Vec<String>) {
        if !paths.is_empty() {
            self.inform(format!("{} (o opens it)", super::recovery::notice(&paths)));
        }
        self.settings.recovered = paths.into_iter().next_back();
    }

    fn inform(&mut self, text: impl AsRef<str>) {
        self.notice = Some(Notice { text: printable(text.as_ref()), is_error: false });
    }

    fn complain(&mut self, error: impl std::fmt::Display) {
        self.notice = Some(Notice { text: printable(&error.to_string()), is_error: true });
    }

    fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.complain(format!("Warning: {}", warnings.join("; ")));
        }
    }

    pub(super) fn world(&self) -> &World {
        &self.document.world
    }

    pub(super) fn editor(&self) -> Option<&Editor> {
        if let Mode::Edit(editor) = &self.mode { Some(editor) } else { None }
    }

    fn spawn(&mut self, task: impl FnOnce(&Cancel, &dyn Fn(Reply)) + Send + 'static) -> Job {
        let job = Job::default();
        self.effects.push(Effect::Work(Work::Task(job.flag(), Box::new(task))));
        job
    }

    fn on_input(&mut self, input: event::Event) -> bool {
        match input {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.attend();
                if self.dialog_passes_on(key)
                    && let Some(action) = Action::of(key, self.editor().is_some())
                {
                    self.perform(action);
                }
            }
            event::Event::Paste(text) => {
                self.attend();
                self.on_paste(text);
            }
            event::Event::Mouse(mouse) => return self.on_mouse(mouse),
            event::Event::Resize(width, height) => self.size = Size::new(width, height),
            _ => return false,
        }
        true
    }

    fn attend(&mut self) {
        self.notice = None;
        self.playback.attend();
        self.end_stroke();
    }

    fn on_reply(&mut self, reply: Reply) {
        match (reply, &mut self.dialog) {
            (Reply::Progress(generation), _) => self.playback.record_progress(generation, self.now),
            (Reply::Reached(outcome), _) => self.on_arrival(outcome),
            (Reply::Loaded(outcome), _) => self.on_loaded(outcome),
            (Reply::Saved(revision, outcome), _) => self.on_saved(&revision, outcome),
            (Reply::Populations(samples), _) => {
                self.graph.iter_mut().for_each(|graph| graph.record(&samples));
            }
            (Reply::Identified(identity), Some(Dialog::Page(page))) => page.show(identity.lines()),
            (Reply::Preview(preview), Some(Dialog::Picker(picker))) => picker.show(preview, self.now),
            _ => {}
        }
    }

    fn lay_out(&mut self) {
        let closest = if self.styles.theme == Theme::Hearts { Zoom::Squares(1) } else { Zoom::Squares(8) };
        let farthest = if self.shows_why { Zoom::Squares(1) } else { Zoom::Dots(62) };
        self.camera.adapt(Regions::of(self).board, closest, farthest);
    }
}
