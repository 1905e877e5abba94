//! Decides by measurement when the engine that is not running deserves a trial.
//!
//! Trials are paid for out of an allowance that is a small share of the run, so the wrong engine can never
//! cost much. HashLife starts slowly and then may win by any margin, so its allowance also counts the time
//! that tiles would still need.

use std::time::Duration;

/// The share of a run that lost trials may take.
const SHARE: f64 = 0.06;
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
    /// Time spent on each contender's lost trials.
    lost: [f64; 2],
    /// A trial shorter than this would tell nothing new.
    worthwhile: f64,
}

impl Referee {
    pub fn new(leader: Contender, blocks: u64) -> Self {
        let worthwhile = SHORTEST_TRIAL.max(Self::cost_of_loading(blocks) * 4.0);
        Self { leader, leader_rate: 0.0, challenger_rate: 0.0, elapsed: 0.0, lost: [0.0; 2], worthwhile }
    }

    fn cost_of_loading(blocks: u64) -> f64 {
        blocks as f64 * 1e-6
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
        let challenger = self.leader.other();
        let allowance = match challenger {
            Contender::HashLife => {
                let whole_run = self.elapsed + remaining as f64 / self.leader_rate;
                (SHARE * whole_run).min(2.0 * self.elapsed + SHORTEST_TRIAL)
            }
            // Slower than tiles last were: worth a second look, even at a higher price.
            Contender::Tiles if self.is_beaten_by(self.challenger_rate) => 4.0 * SHARE * self.elapsed,
            Contender::Tiles => SHARE * self.elapsed,
        };
        let left = allowance - self.lost[challenger as usize];
        (left >= self.worthwhile).then(|| Duration::from_secs_f64(left.min(self.worthwhile * 4.0)))
    }

    /// Whether tiles could load this many blocks within `trial`, and win if nearly all of them slept.
    pub fn tiles_stand_a_chance(&self, blocks: u64, trial: Duration) -> bool {
        Self::cost_of_loading(blocks) < trial.as_secs_f64()
            && self.is_beaten_by(1e9 / (50.0 + blocks as f64 / 4.0))
    }

    pub fn is_beaten_by(&self, rate: f64) -> bool {
        rate > self.leader_rate * MARGIN
    }

    /// `setup` is the part of `spent` that went on loading. Trials get longer, and so rarer.
    pub fn record_loss(&mut self, spent: Duration, setup: Duration, rate: f64) {
        self.lost[self.leader.other() as usize] += spent.as_secs_f64();
        self.worthwhile = (self.worthwhile * 1.5).max(setup.as_secs_f64() * 4.0);
        self.challenger_rate = rate;
    }

    pub fn record_win(&mut self, setup: Duration, rate: f64) {
        self.leader = self.leader.other();
        self.worthwhile = SHORTEST_TRIAL.max(setup.as_secs_f64() * 4.0).max(self.elapsed * SHARE / 4.0);
        (self.leader_rate, self.challenger_rate) = (rate, self.leader_rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time spent on trials, all lost, while tiles make 1,000 generations a second for ten seconds.
    fn time_on_trials(generations: u128) -> f64 {
        let mut referee = Referee::new(Contender::Tiles, 10);
        while referee.elapsed < 10.0 {
            referee.record_turn(referee.turn(), 1000.0);
            if let Some(trial) = referee.trial(generations.saturating_sub((referee.elapsed * 1000.0) as u128))
            {
                referee.record_loss(trial, Duration::ZERO, 1.0);
            }
        }
        referee.lost[Contender::HashLife as usize]
    }

    #[test]
    fn lost_trials_take_a_small_share_of_the_run() {
        assert!((0.2..0.65).contains(&time_on_trials(10_000)));
    }

    #[test]
    fn hashlife_gets_more_time_when_tiles_could_never_finish() {
        assert!(time_on_trials(1 << 60) > 10.0);
    }
}
