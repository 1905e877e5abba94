//! A pattern's first generations, playing in a loop.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use crate::engine::{Cancel, Engine, Options};
use crate::life::World;
use crate::pattern::{Error, Pattern};
use crate::render::{Effort, Medium, Scene, Story, Styles, glyphs};
use crate::tui::camera::{Aim, Camera};
use crate::tui::jobs::{Job, Jobs, Lane};
use crate::tui::playback::Ticker;

const FRAME: Duration = Duration::from_millis(125);
/// A preview loops after about this many generations; a large pattern's after so many blocks in all.
const GENERATIONS: u64 = 96;
const BLOCKS: u64 = 10_000;
/// The rows for what is said under the picture.
const CAPTION_ROWS: u16 = 6;

/// `S` names what is shown, so that asking for the same again does nothing.
pub struct Preview<S> {
    subject: Option<S>,
    state: State,
    options: Options,
}

enum State {
    Pending(Option<Job<Result<Reel, Error>>>),
    Failed(Error),
    Playing { reel: Box<Reel>, frame: usize, ticker: Ticker },
}

struct Reel {
    pattern: Pattern,
    frames: Vec<World>,
    story: Arc<Story>,
}

impl Reel {
    fn of(pattern: Pattern, options: Options, cancel: &Cancel) -> Result<Self, Error> {
        let story = Story::of(&pattern.world, None, Effort::Glance, options, cancel);
        let count = GENERATIONS.next_multiple_of(story.period().unwrap_or(1));
        let mut engine = Engine::new(&pattern.world, options);
        let mut frames = vec![pattern.world.clone()];
        let mut blocks = pattern.world.grid().block_count();
        while (frames.len() as u64) < count && blocks < BLOCKS && !cancel.is_set() {
            let next = engine.advance(&frames[frames.len() - 1], 1)?;
            blocks += next.grid().block_count() * next.rule().range().unsigned_abs();
            frames.push(next);
        }
        Ok(Self { pattern, frames, story: Arc::new(story) })
    }
}

impl<S: Clone + PartialEq + Send + 'static> Preview<S> {
    pub fn new(options: Options) -> Self {
        Self { subject: None, state: State::Pending(None), options }
    }

    /// Turns to `subject`, which `load` will read in a job. Returns whether there is anything new to draw.
    pub fn show(
        &mut self,
        subject: Option<&S>,
        load: impl FnOnce(S) -> Result<Pattern, Error> + Send + 'static,
        jobs: &mut Jobs,
        now: Instant,
    ) -> bool {
        if subject != self.subject.as_ref() {
            self.subject = subject.cloned();
            let options = self.options;
            self.state = State::Pending(subject.cloned().map(|subject| {
                jobs.start(Lane::Dialog, move |cancel| Reel::of(load(subject)?, options, cancel))
            }));
        }
        match &mut self.state {
            State::Pending(job) => {
                let play =
                    |reel| State::Playing { reel: Box::new(reel), frame: 0, ticker: Ticker::new(FRAME, now) };
                Job::finish(job)
                    .map(|outcome| self.state = outcome.map_or_else(State::Failed, play))
                    .is_some()
            }
            State::Failed(_) => false,
            State::Playing { reel, frame, ticker } => {
                let is_due = ticker.tick(now);
                *frame = (*frame + usize::from(is_due)) % reel.frames.len();
                is_due
            }
        }
    }

    pub fn next_tick(&self) -> Option<Instant> {
        if let State::Playing { ticker, .. } = &self.state { Some(ticker.next()) } else { None }
    }

    /// `None` until it has been read.
    pub fn outcome(&self) -> Option<Result<&Pattern, &Error>> {
        match &self.state {
            State::Pending(_) => None,
            State::Failed(error) => Some(Err(error)),
            State::Playing { reel, .. } => Some(Ok(&reel.pattern)),
        }
    }

    pub fn draw(&self, caption: Vec<Line>, area: Area, styles: &Styles, buffer: &mut Buffer) {
        let rows = [Constraint::Fill(1), Constraint::Length(CAPTION_ROWS.min(area.height / 2))];
        let [stage, below] = Layout::vertical(rows).areas(area);
        Paragraph::new(caption).render(below, buffer);
        let State::Playing { reel, frame, .. } = &self.state else { return };
        let world = &reel.frames[*frame];
        let mut camera =
            Camera::new(stage, Medium::new(styles, None), Aim::Directed(Arc::clone(&reel.story)));
        camera.watch(world);
        let previous = frame.checked_sub(1).map(|before| &reel.frames[before]);
        let scene = Scene { marks: camera.marks(), ..Scene::new(world, previous) };
        glyphs::draw(&scene.through(camera.viewport().window), camera.viewport(), styles, buffer);
    }
}
