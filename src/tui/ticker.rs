//! The frame clock, and the speeds that it runs at.

use std::fmt;
use std::time::{Duration, Instant};

use crate::text::grouped;

/// The frame rates that `+` and `-` step through. Past the last, frames take ever more generations.
const RATES: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 7.0, 15.0, 30.0, 60.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    frames_per_second: f64,
    /// Generations a frame.
    pub stride: u128,
}

impl Speed {
    pub fn new(frames_per_second: f64) -> Self {
        Self { frames_per_second, stride: 1 }
    }

    pub fn faster(self) -> Self {
        match RATES.into_iter().find(|&rate| rate > self.frames_per_second) {
            Some(rate) => Self::new(rate),
            None => Self { stride: self.stride.checked_mul(2).unwrap_or(self.stride), ..self },
        }
    }

    pub fn slower(self) -> Self {
        match self.stride {
            1 => RATES.into_iter().rfind(|&rate| rate < self.frames_per_second).map_or(self, Self::new),
            stride => Self { stride: stride / 2, ..self },
        }
    }

    pub fn period(self) -> Duration {
        Duration::from_secs_f64(self.frames_per_second.recip().clamp(1e-4, 1e6))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.frames_per_second * self.stride as f64 {
            rate @ ..1000.0 => write!(f, "{} gen/s", (rate * 1000.0).round() / 1000.0),
            rate @ ..1e7 => write!(f, "{} gen/s", grouped(rate as u64)),
            rate => write!(f, "{rate:.1e} gen/s"),
        }
    }
}

/// Ticks on a fixed beat. Lateness does not shift the beat, and missed ticks are dropped.
#[derive(Clone, Copy, Debug)]
pub struct Ticker {
    period: Duration,
    next: Instant,
}

impl Ticker {
    pub fn new(period: Duration, now: Instant) -> Self {
        Self { period, next: now + period }
    }

    pub fn next(self) -> Instant {
        self.next
    }

    /// Whether a tick is due. If so, it is used up.
    pub fn tick(&mut self, now: Instant) -> bool {
        let Some(late) = now.checked_duration_since(self.next) else { return false };
        self.next = now
            + self
                .period
                .saturating_sub(Duration::from_nanos((late.as_nanos() % self.period.as_nanos()) as u64));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lateness_does_not_shift_the_beat() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut ticker = Ticker::new(ms(100), start);
        assert_eq!(
            [99, 130, 199, 200, 750, 799].map(|at| ticker.tick(start + ms(at))),
            [false, true, false, true, true, false]
        );
        assert_eq!(ticker.next(), start + ms(800));
    }

    #[test]
    fn speed_runs_from_a_crawl_to_no_limit() {
        let pressed =
            |times, press: fn(Speed) -> Speed| (0..times).fold(Speed::new(7.0), |speed, _| press(speed));
        assert_eq!(pressed(20, Speed::slower).to_string(), "0.25 gen/s");
        assert_eq!(pressed(8, Speed::faster).to_string(), "1,920 gen/s");
        assert_eq!(pressed(500, Speed::faster).stride, 1 << 127);
    }
}
