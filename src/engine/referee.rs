//! Decides by measurement when the engine that is not running deserves a trial.
//!
//! A trial may waste only a small share of the run so far, and the run must double before the next, so the
//! wrong engine can never cost much. HashLife starts slowly and then may win by any margin, so its trials also
//! get a share of the time that tiles would still need.

use std::time::Duration;

/// The length of a trial, as a share of the time so far and of the time to come.
const SHARE_OF_PAST: f64 = 0.06;
const SHARE_OF_FUTURE: f64 = 0.007;
/// The time to come must be this many trials long, for a win to repay one.
const PAYBACK: f64 = 4.0;
/// How much faster a challenger must be, so that noise does not make the engines swap back and forth.
const MARGIN: f64 = 1.25;
/// Seconds. Anything shorter measures only the cost of starting.
const SHORTEST_TRIAL: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    Tiles,
    HashLife,
}

impl Contender {
    pub fn other(self) -> Self {
        match self {
            Self::Tiles => Self::HashLife,
            Self::HashLife => Self::Tiles,
        }
    }
}

/// Times are in seconds, and rates in generations a second.
#[derive(Debug)]
pub struct Referee {
    leader: Contender,
    leader_rate: f64,
    /// What the challenger made when it last ran.
    challenger_rate: f64,
    /// Time spent by whichever engine led.
    elapsed: f64,
    /// The `elapsed` at which the next trial may be held.
    next_trial: f64,
    /// What it takes to load the challenger.
    setup: f64,
}

impl Referee {
    pub fn new(leader: Contender, blocks: u64) -> Self {
        Self {
            leader,
            leader_rate: 0.0,
            challenger_rate: 0.0,
            elapsed: 0.0,
            next_trial: 0.0,
            setup: Self::cost_of_loading(blocks),
        }
    }

    fn cost_of_loading(blocks: u64) -> f64 {
        blocks as f64 * 2e-6
    }

    /// How long the leader runs before it is measured again.
    pub fn turn(&self) -> Duration {
        Duration::from_secs_f64((self.elapsed / 16.0).clamp(0.0003, 0.05))
    }

    pub fn record_turn(&mut self, spent: Duration, rate: f64) {
        self.elapsed += spent.as_secs_f64();
        self.leader_rate = rate;
    }

    /// The length of the trial that the challenger may have now, if any.
    pub fn trial(&self, remaining: u128) -> Option<Duration> {
        let length = match self.leader.other() {
            Contender::HashLife => {
                let future = remaining as f64 / self.leader_rate;
                (SHARE_OF_PAST * self.elapsed + SHARE_OF_FUTURE * future)
                    .min(2.0 * self.elapsed + SHORTEST_TRIAL)
                    .min(future / PAYBACK)
            }
            // Slower than tiles last were: worth a second look, even at a higher price.
            Contender::Tiles if self.is_beaten_by(self.challenger_rate) => 4.0 * SHARE_OF_PAST * self.elapsed,
            Contender::Tiles => SHARE_OF_PAST / 2.0 * self.elapsed,
        };
        let is_worthwhile = length >= SHORTEST_TRIAL.max(self.setup * 4.0);
        (self.elapsed >= self.next_trial && is_worthwhile).then(|| Duration::from_secs_f64(length))
    }

    /// Whether tiles could load this many blocks within `trial`, and win if nearly all of them slept.
    pub fn tiles_stand_a_chance(&self, blocks: u64, trial: Duration) -> bool {
        Self::cost_of_loading(blocks) < trial.as_secs_f64()
            && self.is_beaten_by(1e9 / (50.0 + blocks as f64 / 4.0))
    }

    /// How far the leader gets in `time`.
    pub fn generations_in(&self, time: Duration) -> u128 {
        (self.leader_rate * time.as_secs_f64()) as u128
    }

    /// How long the leader takes for `generations`.
    pub fn time_for(&self, generations: u128) -> Duration {
        Duration::try_from_secs_f64(generations as f64 / self.leader_rate).unwrap_or_default()
    }

    pub fn is_beaten_by(&self, rate: f64) -> bool {
        rate > self.leader_rate * MARGIN
    }

    /// `used` is the share of its length that the trial wasted: a cheap one may be repeated sooner.
    pub fn record_loss(&mut self, used: f64, setup: Duration, rate: f64) {
        self.next_trial = self.elapsed * (1.0 + used.clamp(0.02, 2.0));
        (self.challenger_rate, self.setup) = (rate, setup.as_secs_f64());
    }

    pub fn record_win(&mut self, setup: Duration, rate: f64) {
        self.leader = self.leader.other();
        // HashLife wins on a promise, so tiles may challenge again as soon as it is broken.
        self.next_trial = if self.leader == Contender::Tiles { self.elapsed * 1.5 } else { self.elapsed };
        (self.leader_rate, self.challenger_rate, self.setup) = (rate, self.leader_rate, setup.as_secs_f64());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time spent on trials, all lost, while tiles make 1,000 generations a second for ten seconds.
    fn time_on_trials(generations: u128) -> f64 {
        let (mut referee, mut lost) = (Referee::new(Contender::Tiles, 10), 0.0);
        while referee.elapsed < 10.0 {
            referee.record_turn(referee.turn(), 1000.0);
            if let Some(trial) = referee.trial(generations.saturating_sub((referee.elapsed * 1000.0) as u128))
            {
                referee.record_loss(1.0, Duration::ZERO, 1.0);
                lost += trial.as_secs_f64();
            }
        }
        lost
    }

    #[test]
    fn lost_trials_take_a_small_share_of_the_run() {
        assert!((0.5..2.0).contains(&time_on_trials(10_000)));
    }

    #[test]
    fn no_trial_is_held_near_the_end() {
        let mut referee = Referee::new(Contender::Tiles, 10);
        referee.record_turn(Duration::from_secs(1), 1000.0);
        assert_eq!((referee.trial(2), referee.trial(1000).is_some()), (None, true));
    }

    #[test]
    fn hashlife_gets_more_time_when_tiles_could_never_finish() {
        assert!(time_on_trials(1 << 60) > 10.0);
    }
}
