//! Time: playing, stepping and going to a generation. One seek is in flight at most.

use std::time::{Duration, Instant};

use super::{App, Effect, Ending, Mode};
use crate::life::Limit;
use crate::text::grouped;
use crate::tui::action::Direction;
use crate::tui::playback::{Reached, Seek};
use crate::tui::ticker::{Speed, Ticker};
use crate::tui::worker::{Job, Work};

/// When the engine cannot keep up, play shows wherever it has got to this often.
const SLOWEST_FRAME: Duration = Duration::from_millis(100);
/// A journey shorter than this shows no progress, which would only flicker.
const SHOW_PROGRESS_AFTER: Duration = Duration::from_millis(150);

/// What plays when the user does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Programme {
    Endless,
    /// The first pattern, for so many generations.
    For(u128),
    /// Each pattern of the catalog, for so many generations.
    Tour(u128),
}

pub struct Playback {
    pub speed: Speed,
    pub programme: Programme,
    /// Whether the last frame fell short of the speed.
    pub is_lagging: bool,
    /// Whether the user has pressed a key.
    is_attended: bool,
    state: State,
}

enum State {
    Paused,
    /// `frame` is the seek in flight, with its target.
    Playing {
        ticker: Ticker,
        frame: Option<(Job, u128)>,
    },
    Travelling(Journey),
}

/// A step or a jump that the user asked for.
pub struct Journey {
    _job: Job,
    began: Instant,
    from: u128,
    target: u128,
    /// Where further keys have since asked to be.
    wanted: u128,
    reached: Option<u128>,
}

impl Playback {
    pub fn new(frames_per_second: f64, programme: Programme) -> Self {
        Self {
            speed: Speed::new(frames_per_second),
            programme,
            is_lagging: false,
            is_attended: false,
            state: State::Paused,
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Playing { .. })
    }

    pub fn attend(&mut self) {
        self.is_attended = true;
    }

    pub fn pause(&mut self) {
        (self.state, self.is_lagging) = (State::Paused, false);
    }

    pub fn next_tick(&self) -> Option<Instant> {
        if let State::Playing { ticker, frame: None } = &self.state { Some(ticker.next()) } else { None }
    }

    fn journey(&self) -> Option<&Journey> {
        if let State::Travelling(journey) = &self.state { Some(journey) } else { None }
    }

    pub fn journey_began(&self) -> Option<Instant> {
        self.journey().map(|journey| journey.began)
    }

    /// The target of a long journey, and the generation that it has got to.
    pub fn progress(&self) -> Option<(u128, u128)> {
        self.journey().and_then(|journey| Some((journey.target, journey.reached?)))
    }

    pub fn record_progress(&mut self, generation: u128, now: Instant) {
        if let State::Travelling(journey) = &mut self.state {
            journey.reached = (now >= journey.began + SHOW_PROGRESS_AFTER).then_some(generation);
        }
    }
}

impl App {
    pub(super) fn play(&mut self) {
        self.mode = Mode::Watch { grip: None };
        self.playback.state =
            State::Playing { ticker: Ticker::new(self.playback.speed.period(), self.now), frame: None };
    }

    /// Drops whatever is being worked out for a document that has changed, and plays on if it was playing.
    pub(super) fn restart_clock(&mut self) {
        if self.playback.is_playing() { self.play() } else { self.playback.pause() }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        let period = std::mem::replace(&mut self.playback.speed, speed).period();
        if let State::Playing { ticker, .. } = &mut self.playback.state
            && period != speed.period()
        {
            // Keeping the last tick's time lets a held key speed play up, not stall it.
            *ticker = Ticker::new(speed.period(), ticker.next().checked_sub(period).unwrap_or(self.now));
        }
    }

    pub(super) fn step(&mut self, direction: Direction) {
        let from = self.playback.journey().map_or(self.world().generation(), |journey| journey.wanted);
        let start = self.document.timeline.start().generation();
        let wanted = if direction == Direction::Forward { from.checked_add(1) } else { from.checked_sub(1) };
        match (wanted.filter(|&wanted| wanted >= start), &mut self.playback.state) {
            // A short journey runs on, so that a held key shows frames however slow each is.
            (Some(wanted), State::Travelling(journey))
                if journey.reached.is_none() || journey.from.abs_diff(journey.target) < 100 =>
            {
                journey.wanted = wanted;
            }
            (Some(wanted), _) => self.go_to(wanted),
            (None, State::Travelling(_)) => {}
            (None, _) if direction == Direction::Forward => self.complain(Limit::Generation),
            (None, _) => {
                self.playback.pause();
                self.inform("This is the start.");
            }
        }
    }

    pub(super) fn go_to(&mut self, target: u128) {
        let (from, began) = (self.world().generation(), self.now);
        let job = self.seek(target, None);
        self.playback.state =
            State::Travelling(Journey { _job: job, began, from, target, wanted: target, reached: None });
    }

    pub(super) fn restart(&mut self) {
        self.restart_clock();
        (self.document.world, self.document.previous) = (self.document.timeline.start().clone(), None);
        self.camera.watch(self.document.world.grid());
    }

    fn seek(&mut self, target: u128, patience: Option<Duration>) -> Job {
        let seek =
            Seek { timeline: self.document.timeline.clone(), from: self.world().clone(), target, patience };
        let job = Job::default();
        self.effects.push(Effect::Work(Work::Seek(job.flag(), seek)));
        job
    }

    /// The generation at which the programme is done with this pattern.
    fn end(&self) -> Option<u128> {
        match self.playback.programme {
            Programme::Endless => None,
            Programme::For(length) | Programme::Tour(length) => {
                self.document.timeline.start().generation().checked_add(length)
            }
        }
    }

    /// Returns whether anything changed that shows.
    pub(super) fn tick_playback(&mut self) -> bool {
        let State::Playing { ticker, frame: None } = &mut self.playback.state else { return false };
        if !ticker.tick(self.now) || self.loading.is_some() {
            return false;
        }
        let generation = self.world().generation();
        let Some(left) = self.end().unwrap_or(u128::MAX).checked_sub(generation).filter(|&left| left > 0)
        else {
            self.finish_pattern();
            return true;
        };
        let target = generation + self.playback.speed.stride.min(left);
        let job = self.seek(target, Some(SLOWEST_FRAME.max(self.playback.speed.period())));
        if let State::Playing { frame, .. } = &mut self.playback.state {
            *frame = Some((job, target));
        }
        false
    }

    fn finish_pattern(&mut self) {
        let more = self.document.entry.is_some_and(|entry| entry + 1 < self.catalog.entries().len());
        match self.playback.programme {
            Programme::Tour(_) if more => self.browse(Direction::Forward),
            Programme::Endless => self.stop_with(&Limit::Generation.to_string()),
            _ if !self.playback.is_attended => {
                self.playback.pause();
                self.effects.push(Effect::End(Ending::Finished));
            }
            Programme::Tour(_) => self.stop_with("That was the last of the tour."),
            Programme::For(length) => {
                self.stop_with(&format!("Paused after {} generations.", grouped(length)));
            }
        }
    }

    fn stop_with(&mut self, reason: &str) {
        self.playback.pause();
        self.playback.programme = Programme::Endless;
        self.inform(reason);
    }

    pub(super) fn on_arrival(&mut self, outcome: Result<Reached, Limit>) {
        let Reached { world, previous, is_frozen } = match outcome {
            Ok(reached) => reached,
            Err(limit) => {
                let was_racing = self.playback.is_playing() && self.playback.speed.stride > 1;
                self.playback.pause();
                if was_racing {
                    // At that speed, the very first frame of any other pattern might fail too.
                    self.playback.speed.stride = 1;
                }
                let slowed = if was_racing { " and slowed" } else { "" };
                return self.complain(format!("Stopped{slowed}: {limit}."));
            }
        };
        let generation = world.generation();
        let jumped = generation > self.document.furthest.saturating_add(1);
        self.camera.watch(world.grid());
        self.graph.iter_mut().for_each(|graph| graph.record(&[(generation, world.population())]));
        (self.document.world, self.document.previous) = (world, previous);
        self.document.furthest = self.document.furthest.max(generation);
        match &mut self.playback.state {
            State::Playing { frame, .. } => {
                self.playback.is_lagging = frame.take().is_some_and(|(_, target)| generation < target);
                self.stop_if_over(is_frozen);
            }
            State::Travelling(journey) if journey.wanted != journey.target => {
                let wanted = journey.wanted;
                self.go_to(wanted);
            }
            _ => {
                self.playback.pause();
                if jumped {
                    self.survey();
                }
            }
        }
    }

    fn stop_if_over(&mut self, is_frozen: bool) {
        let world = self.world();
        let is_dead = world.population() == 0 && !world.rule().is_inverted(1);
        if (is_dead || is_frozen) && !self.document.timeline.has_edits_after(world.generation()) {
            self.inform(if is_dead { "Everything is dead." } else { "Nothing changes any more." });
            // A programme left alone must still come to its end.
            match self.playback.programme {
                Programme::Tour(_) => {}
                Programme::For(_) if !self.playback.is_attended => {}
                _ => self.playback.pause(),
            }
        }
    }
}
