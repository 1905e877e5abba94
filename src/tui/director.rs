//! Finds a pattern's story, for the camera and the tempo: at a glance for the first frame, then fully in a job.

use super::jobs::{Job, Jobs, Lane};
use super::playback::Speed;
use crate::engine::{Cancel, Options};
use crate::life::{Rect, World};
use crate::pattern::{Pattern, Staging};
use crate::render::{Effort, Story};

/// The pixels of the window for which a file's zoom is meant.
const VIEWER: [f64; 2] = [560.0, 280.0];
/// Its steps a second, when a file gives only their size.
const VIEWER_RATE: f64 = 30.0;

pub struct Director {
    options: Options,
    job: Option<Job<Telling>>,
}

pub struct Telling {
    pub story: Story,
    /// False when only the framing was asked for.
    pub sets_pace: bool,
}

impl Director {
    pub fn new(options: Options) -> Self {
        Self { options, job: None }
    }

    /// Returns the story at a glance, and starts on the full one.
    pub fn introduce(&mut self, Pattern { about, world }: Pattern, jobs: &mut Jobs) -> Story {
        let staging = about.staging();
        let options = self.options;
        let glance = staged(Story::of(&world, None, Effort::Glance, options, &Cancel::default()), staging);
        let tell =
            move |cancel: &Cancel| staged(Story::of(&world, None, Effort::Full, options, cancel), staging);
        self.job =
            Some(jobs.start(Lane::Foresight, move |cancel| Telling { story: tell(cancel), sets_pace: true }));
        glance
    }

    /// Starts on a story that goes on from `world`, and opens on what is in `view`.
    pub fn resume(&mut self, world: World, view: Rect, sets_pace: bool, jobs: &mut Jobs) {
        let options = self.options;
        let tell = move |cancel: &Cancel| Story::of(&world, Some(view), Effort::Full, options, cancel);
        self.job =
            Some(jobs.start(Lane::Foresight, move |cancel| Telling { story: tell(cancel), sets_pace }));
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn poll(&mut self) -> Option<Telling> {
        Job::finish(&mut self.job)
    }
}

/// What the pattern's own settings say comes first.
fn staged(story: Story, staging: Staging) -> Story {
    let last = story.shot(u128::MAX);
    let size = staging.zoom.map(|zoom| VIEWER.map(|pixels| (pixels / zoom) as u64));
    match (staging.centre, size) {
        (centre, Some([width, height])) => {
            let centre = centre.unwrap_or(story.shot(0).centre());
            story.confined_to(Rect::centred(centre, width, height))
        }
        (Some(centre), None) if !story.spreads() => {
            story.confined_to(Rect::centred(centre, last.width(), last.height()))
        }
        _ => story,
    }
}

/// The speed that the pattern's own settings ask for, if any.
pub fn staged_speed(staging: Staging) -> Option<Speed> {
    match staging.step {
        Some(step) => {
            Some(Speed { frames_per_second: staging.gps.unwrap_or(VIEWER_RATE), stride: step.max(1).into() })
        }
        None => staging.gps.map(Speed::of_rate),
    }
}
