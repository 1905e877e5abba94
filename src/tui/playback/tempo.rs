//! Who decides how fast a pattern plays.

use super::speed::Speed;
use crate::render::Pace;

/// The first of these that is set counts.
#[derive(Clone, Copy)]
pub struct Tempo {
    /// By a key, for this pattern only.
    pub chosen: Option<Speed>,
    /// By a flag or the configuration.
    pub given: Option<Speed>,
    /// By the pattern's file or catalog entry.
    pub staged: Option<Speed>,
    pub pace: Pace,
}

impl Tempo {
    pub fn speed(self, generation: u128) -> Speed {
        self.chosen
            .or(self.given)
            .or(self.staged)
            .unwrap_or_else(|| Speed::of_rate(self.pace.rate(generation).round()))
    }
}
