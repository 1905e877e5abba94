//! How fast a story plays: slowly enough at first to follow, and then ever faster, so that it is soon told.

/// The generations that play at the opening rate.
const OVERTURE: f64 = 21.0;
/// The seconds in which the rest of a long story is told.
const TELLING: f64 = 30.0;
/// The fewest generations for which a show stays with a pattern, and how many it stays after the end.
const SHORTEST_STAY: u64 = 49;
const CURTAIN: u64 = 21;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    start: u128,
    length: u64,
    /// What each generation adds to the rate, which so grows by a fixed factor each second.
    gain: f64,
    /// Whether it slows down again once the story is over.
    calms: bool,
}

impl Pace {
    /// Generations a second.
    pub const OPENING: f64 = 7.0;

    pub(super) fn new(start: u128, length: u64, calms: bool) -> Self {
        let rest = length as f64 - OVERTURE;
        // The time that it takes is ln(1 + gain * rest / OPENING) / gain. Iterating from above finds the gain.
        let improve = |gain: f64, _| (gain * rest / Self::OPENING).ln_1p() / TELLING;
        let gain = if rest > Self::OPENING * TELLING { (0..100).fold(1.0, improve) } else { 0.0 };
        Self { start, length, gain, calms }
    }

    /// Generations a second.
    pub fn rate(self, generation: u128) -> f64 {
        let age = generation.saturating_sub(self.start);
        if self.calms && age >= self.length.into() {
            return Self::OPENING;
        }
        Self::OPENING + self.gain * (age.min(self.length.into()) as f64 - OVERTURE).max(0.0)
    }

    /// The generation at which a show may go on to the next pattern.
    pub fn curtain(self) -> u128 {
        self.start.saturating_add((self.length + CURTAIN).max(SHORTEST_STAY).into())
    }
}
