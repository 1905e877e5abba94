//! The state of the full-screen view: the world, the tick timer, and the components around them.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossterm::event::Event as Input;
use ratatui::layout::{Position, Size};

use super::camera::{Aim, Camera};
use super::dialog::Dialog;
use super::director::{Director, staged_speed};
use super::document::Document;
use super::editor::{Editor, Forecast, Kit};
use super::graph::Graph;
use super::history::History;
use super::jobs::{Job, Jobs};
use super::keymap::Keymap;
use super::layout::{Furniture, Regions};
use super::library::Library;
use super::playback::{Playback, Seeker, Speed, Tempo};
use super::programme::{Lesson, Programme};
use super::setup::Setup;
use super::stored::Store;
use super::why::Why;
use crate::engine::Options;
use crate::life::{Share, Soup, World};
use crate::pattern::{Pattern, Reader};
use crate::render::{ColourDepth, Medium, Styles, Theme};
use crate::text::printable;

/// What a dialog or a job wants done to the app.
pub type Deed = Box<dyn FnOnce(&mut App) + Send>;

pub struct App {
    pub document: Document,
    pub history: History,
    pub playback: Playback,
    pub programme: Programme,
    pub camera: Camera,
    pub director: Director,
    pub editor: Option<Editor>,
    pub kit: Kit,
    pub forecast: Forecast,
    pub why: Option<Why>,
    pub graph: Option<Graph>,
    pub dialog: Option<Box<dyn Dialog<Deed>>>,
    /// A dialog that the cancel key goes back to.
    pub parked: Option<Box<dyn Dialog<Deed>>>,
    pub notice: Option<Notice>,
    pub library: Library,
    pub pending: Pending,
    pub user: User,
    pub settings: Settings,
    pub stage: Stage,
    pub jobs: Jobs,
    pub effects: Vec<Effect>,
    /// The time of the event being handled.
    pub now: Instant,
}

/// A message that stays until the next key.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// Jobs that will change the document or the disk.
#[derive(Default)]
pub struct Pending {
    pub load: Option<Job<Deed>>,
    /// The entry that is being loaded, from which browsing goes on.
    pub entry: Option<usize>,
    pub edit: Option<Job<Deed>>,
    pub saves: VecDeque<Job<Deed>>,
    /// When the latest of them began.
    pub since: Option<Instant>,
    /// Input that waits for them, so that it acts on their result.
    pub input: VecDeque<Input>,
    /// Why a save failed, until the user has had the chance to read it.
    pub failure: Option<String>,
}

/// What the user has been doing.
#[derive(Default)]
pub struct User {
    pub is_present: bool,
    pub needs_welcome: bool,
    /// Where the mouse is, and whether it holds the plane there.
    pub pointer: Option<Position>,
    pub is_dragging: bool,
    /// Earlier answers to each prompt, the latest last.
    pub answers: HashMap<&'static str, Vec<String>>,
    /// The soup that they started with, whose size and density the next one keeps.
    pub soup: Option<Soup>,
    /// A recovery file, which the next prompt to open offers.
    pub recovered: Option<PathBuf>,
    /// A lesson that they left before its end.
    pub lesson: Option<Lesson>,
}

pub struct Settings {
    pub keymap: Keymap,
    pub themes: Vec<Theme>,
    pub mouse: bool,
    pub reader: Reader,
    pub options: Options,
    pub user_catalog: Option<PathBuf>,
    pub store: Option<Store>,
}

/// The screen, and what it can show.
pub struct Stage {
    pub styles: Styles,
    pub colours: ColourDepth,
    pub size: Size,
    /// A character's size in pixels, on a terminal that shows pictures.
    pub character: Option<Size>,
    pub regions: Regions,
}

/// What the app asks of the terminal and the process.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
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

impl User {
    pub fn note_answer(&mut self, prompt: &'static str, text: &str) {
        let answers = self.answers.entry(prompt).or_default();
        answers.retain(|earlier| earlier != text);
        answers.push(text.to_owned());
    }
}

impl Settings {
    /// The options for one user of the memory budget.
    pub fn options_for(&self, share: Share) -> Options {
        Options { memory: self.options.memory.part(share), ..self.options }
    }
}

impl App {
    pub fn new(setup: Setup, size: Size, now: Instant) -> Self {
        let Setup { config, reader, options, user_catalog, store, .. } = setup;
        let pattern = setup.first.pattern;
        let styles = Styles::new(config.chosen_theme(), setup.colours);
        let recent = store.as_ref().map(Store::recent).unwrap_or_default();
        let settings = Settings {
            keymap: config.keymap,
            themes: config.themes,
            mouse: config.mouse,
            reader,
            options,
            user_catalog,
            store,
        };
        let mut jobs = Jobs::default();
        let mut director = Director::new(settings.options_for(Share::SideTask));
        let story = director.introduce(pattern.clone(), &mut jobs);
        let given = config.frames_per_second.map(Speed::new);
        let tempo =
            Tempo { chosen: None, given, staged: staged_speed(pattern.about.staging()), pace: story.pace() };
        let user = User { soup: pattern.about.soup(), ..User::default() };
        let aim = setup.frame.map_or_else(|| Aim::Directed(Arc::new(story)), Aim::Frame);
        Self {
            playback: Playback::new(Seeker::new(&pattern.world, options), tempo),
            document: Document::new(pattern, setup.entry),
            history: History::new(options.memory.part(Share::Undo)),
            programme: setup.programme,
            camera: Camera::new(size.into(), Medium::new(&styles, None), aim),
            director,
            editor: None,
            kit: Kit::default(),
            forecast: Forecast::default(),
            why: None,
            graph: None,
            dialog: None,
            parked: None,
            notice: None,
            library: Library::new(setup.catalog, recent),
            pending: Pending::default(),
            user,
            settings,
            stage: Stage {
                styles,
                colours: setup.colours,
                size,
                character: None,
                regions: Regions::default(),
            },
            jobs,
            effects: Vec::new(),
            now,
        }
    }

    pub fn world(&self) -> &World {
        &self.document.world
    }

    /// The drawings that quitting would lose.
    pub fn unsaved(&self) -> Vec<Pattern> {
        self.history.unsaved(&self.document).map(|document| document.pattern(document.drawing())).collect()
    }

    pub fn open(&mut self, dialog: impl Dialog<Deed> + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    pub fn inform(&mut self, text: impl Display) {
        self.notice = Some(Notice { text: printable(&text.to_string()), is_error: false });
    }

    pub fn complain(&mut self, error: impl Display) {
        self.notice = Some(Notice { text: printable(&error.to_string()), is_error: true });
    }

    /// Leaves the programme. A lesson can be taken up again.
    pub fn end_programme(&mut self) {
        if let Programme::Lesson(lesson) = std::mem::replace(&mut self.programme, Programme::Endless) {
            self.user.lesson = Some(lesson);
            self.advise("{learn} goes back to the lesson.");
        }
    }

    /// The keys that work at present.
    pub fn keymap(&self) -> Cow<'_, Keymap> {
        let keymap = &self.settings.keymap;
        if self.editor.is_some() { Cow::Owned(keymap.while_editing()) } else { Cow::Borrowed(keymap) }
    }

    /// Informs with a text in which `{command}` stands for that command's key.
    pub fn advise(&mut self, text: &str) {
        self.inform(self.keymap().fill(text));
    }

    /// Shares out the screen, and points the camera.
    pub fn lay_out(&mut self) {
        let Stage { styles, size, character, regions, .. } = &mut self.stage;
        let is_only_watching =
            self.dialog.is_none() && self.editor.is_none() && self.why.is_none() && self.graph.is_none();
        let is_bare = matches!(self.programme, Programme::Zen(_)) && is_only_watching;
        let furniture = Furniture {
            is_bare,
            has_panel: self.user.needs_welcome || matches!(self.programme, Programme::Lesson(_)),
            has_graph: self.graph.is_some(),
            legend_rows: self
                .why
                .as_ref()
                .map_or(0, |_| Why::legend_rows(&self.document.world, size.width, styles)),
        };
        *regions = Regions::new(*size, furniture);
        // An image on the last row would scroll the screen.
        self.camera.adapt(regions.board, Medium::new(styles, character.filter(|_| !is_bare)));
        self.camera.watch(&self.document.world);
    }
}
