//! Time: playing, stepping and going to a generation. One seek is in flight at most.

mod seeker;
mod speed;
mod tempo;
mod ticker;
mod timeline;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use seeker::{Reached, Seek, Seeker};
pub use speed::{Speed, parse_rate};
pub use tempo::Tempo;
pub use ticker::Ticker;
pub use timeline::Timeline;

use super::jobs::{Job, Jobs, Lane};
use crate::life::{Limit, World};

/// When the engine cannot keep up, play shows wherever it has got to this often.
const SLOWEST_FRAME: Duration = Duration::from_millis(100);
/// A journey shorter than this shows no progress, which would only flicker.
const SHOW_PROGRESS_AFTER: Duration = Duration::from_millis(150);
/// A journey of fewer generations runs on when another is asked for, so that a held key shows frames however slow each is.
const SHORT_JOURNEY: u128 = 100;

pub struct Playback {
    pub tempo: Tempo,
    /// The generations in a step by hand.
    pub step_size: u128,
    /// Whether the last frame fell short of the speed.
    pub is_lagging: bool,
    state: State,
    /// Only the engine's lane ever locks it.
    seeker: Arc<Mutex<Seeker>>,
}

enum State {
    Paused,
    /// Not playing only because this pattern has nothing more to show, for this reason.
    Resting(&'static str),
    /// `frame` is the seek in flight, with its target.
    Playing {
        ticker: Ticker,
        frame: Option<(Job<News>, u128)>,
    },
    Travelling(Journey),
}

/// A step or a jump that the user asked for.
struct Journey {
    job: Job<News>,
    began: Instant,
    from: u128,
    target: u128,
    /// Where further keys have since asked to be.
    wanted: u128,
    reached: Option<u128>,
}

pub enum News {
    /// The generation that a journey has got to.
    Progress(u128),
    Arrived(Result<Reached, Limit>),
}

/// The generation being shown, and the timeline that it is on.
#[derive(Clone, Copy)]
pub struct Present<'a> {
    pub world: &'a World,
    pub timeline: &'a Timeline,
    pub now: Instant,
}

impl Playback {
    pub fn new(seeker: Seeker, tempo: Tempo) -> Self {
        Self {
            tempo,
            step_size: 1,
            is_lagging: false,
            state: State::Paused,
            seeker: Arc::new(Mutex::new(seeker)),
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.state, State::Playing { .. })
    }

    /// Why play has stopped by itself, if it has.
    pub fn rest(&self) -> Option<&'static str> {
        if let State::Resting(reason) = self.state { Some(reason) } else { None }
    }

    pub fn play(&mut self, present: Present) {
        let period = self.tempo.speed(present.world.generation()).period();
        self.state = State::Playing { ticker: Ticker::new(period, present.now), frame: None };
    }

    pub fn pause(&mut self) {
        self.state = State::Paused;
        self.is_lagging = false;
    }

    pub fn rest_because(&mut self, reason: &'static str) {
        self.pause();
        self.state = State::Resting(reason);
    }

    /// Drops whatever is being worked out for a world that has changed, and plays on unless the user had paused.
    pub fn start_over(&mut self, present: Present) {
        if self.is_playing() || self.rest().is_some() { self.play(present) } else { self.pause() }
    }

    pub fn next_tick(&self) -> Option<Instant> {
        if let State::Playing { ticker, frame: None } = &self.state { Some(ticker.next()) } else { None }
    }

    /// Whether a frame is due. If so, its tick is used up.
    pub fn tick(&mut self, present: Present) -> bool {
        let State::Playing { ticker, frame: None } = &mut self.state else { return false };
        ticker.set_period(self.tempo.speed(present.world.generation()).period());
        ticker.tick(present.now)
    }

    /// Asks for the next frame, at most `most` generations on.
    pub fn next_frame(&mut self, most: u128, present: Present, jobs: &mut Jobs) {
        let speed = self.tempo.speed(present.world.generation());
        let target = present.world.generation() + speed.stride.min(most);
        let job = self.seek(target, Some(SLOWEST_FRAME.max(speed.period())), present, jobs);
        if let State::Playing { frame, .. } = &mut self.state {
            *frame = Some((job, target));
        }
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

    /// The generation that keys have asked for so far.
    pub fn destination(&self, present: Present) -> u128 {
        self.journey().map_or(present.world.generation(), |journey| journey.wanted)
    }

    pub fn go_to(&mut self, target: u128, present: Present, jobs: &mut Jobs) {
        if let State::Travelling(journey) = &mut self.state
            && journey.from.abs_diff(journey.target) < SHORT_JOURNEY
        {
            journey.wanted = target;
            return;
        }
        let job = self.seek(target, None, present, jobs);
        let from = present.world.generation();
        self.state = State::Travelling(Journey {
            job,
            began: present.now,
            from,
            target,
            wanted: target,
            reached: None,
        });
    }

    /// The next reply to the seek in flight. After an arrival, call [`Self::carry_on`].
    pub fn poll(&mut self, now: Instant) -> Option<News> {
        match &mut self.state {
            State::Playing { frame: Some((job, _)), .. } => job.poll(),
            State::Travelling(journey) => journey.job.poll().inspect(|news| {
                if let News::Progress(generation) = news {
                    journey.reached = (now >= journey.began + SHOW_PROGRESS_AFTER).then_some(*generation);
                }
            }),
            _ => None,
        }
    }

    /// Goes on from the generation that has just arrived.
    pub fn carry_on(&mut self, present: Present, jobs: &mut Jobs) {
        let generation = present.world.generation();
        if let State::Playing { frame, .. } = &mut self.state {
            self.is_lagging = frame.take().is_some_and(|(_, target)| generation < target);
            return;
        }
        let wanted =
            self.journey().filter(|journey| journey.wanted != journey.target).map(|journey| journey.wanted);
        self.pause();
        if let Some(wanted) = wanted {
            self.go_to(wanted, present, jobs);
        }
    }

    fn seek(&self, target: u128, patience: Option<Duration>, present: Present, jobs: &mut Jobs) -> Job<News> {
        let seek = Seek { timeline: present.timeline.clone(), from: present.world.clone(), target, patience };
        let seeker = Arc::clone(&self.seeker);
        jobs.stream(Lane::Engine, move |cancel, reply| {
            let Ok(mut seeker) = seeker.lock() else { return };
            let progress = |generation| {
                if patience.is_none() {
                    reply(News::Progress(generation));
                }
            };
            if let Some(outcome) = seeker.seek(&seek, cancel, progress).transpose() {
                reply(News::Arrived(outcome));
            }
        })
    }
}
