//! How long HashLife's leaps are, and what their times say about those to come.

use std::time::Duration;

/// A full step at the base level.
const SHORTEST: u128 = 16;
/// Long leaps waste the least, but show no progress; past this time they grow only while they gain speed.
const QUICK: Duration = Duration::from_millis(250);
/// Added to the measured exponent of time against length, since noise in it is multiplied.
const CAUTION: f64 = 0.15;

pub struct Stride {
    /// Leaps end on multiples of this, counted back from the target, so the last and longest are whole.
    length: u128,
    /// The latest leap of each length, shortest first; none longer than the very latest.
    leaps: Vec<Leap>,
    unfinished: Option<Leap>,
}

#[derive(Clone, Copy)]
struct Leap {
    generations: u128,
    spent: Duration,
}

impl Leap {
    fn seconds(self) -> f64 {
        self.spent.as_secs_f64().max(1e-7)
    }

    fn rate(self) -> f64 {
        self.generations as f64 / self.seconds()
    }
}

impl Stride {
    /// Starts with leaps of about this many generations.
    pub fn new(generations: u128) -> Self {
        Self { length: 1 << generations.max(SHORTEST).ilog2(), leaps: Vec::new(), unfinished: None }
    }

    /// The length of the next leap, with this many generations to go.
    pub fn next(&self, remaining: u128) -> u128 {
        (remaining - 1) % self.length + 1
    }

    /// Notes time spent on a leap, which may have been begun before.
    pub fn record(&mut self, generations: u128, spent: Duration, is_finished: bool) {
        let earlier = self.unfinished.take().filter(|leap| leap.generations == generations);
        let leap = Leap { generations, spent: spent + earlier.map_or(Duration::ZERO, |leap| leap.spent) };
        if !is_finished {
            self.unfinished = Some(leap);
            return;
        }
        let is_gaining = self.leaps.last().is_some_and(|last| leap.rate() > last.rate() * 1.2);
        if generations >= self.length / 2 && (leap.spent < QUICK || is_gaining) {
            self.length = self.length.checked_mul(2).unwrap_or(self.length);
        }
        self.leaps.retain(|shorter| shorter.generations < generations);
        self.leaps.push(leap);
    }

    /// The generations a second to expect over those `remaining`.
    pub fn outlook(&self, remaining: u128) -> f64 {
        let Some(&last) = self.leaps.last() else { return 0.0 };
        // An unfinished leap can only turn out slower than it already is.
        self.unfinished
            .into_iter()
            .chain([last])
            .map(|leap| self.extrapolate(leap, remaining))
            .fold(f64::INFINITY, f64::min)
    }

    /// On chaos a leap's time grows with its length. On whatever repeats it hardly does, and then the long
    /// leaps still to come will be far faster than this one.
    fn extrapolate(&self, leap: Leap, remaining: u128) -> f64 {
        // The first leap had everything to learn, so it says nothing of the trend.
        let Some(shorter) =
            self.leaps[1..].iter().rfind(|shorter| shorter.generations <= leap.generations / 4)
        else {
            return leap.rate();
        };
        let measured =
            (leap.seconds() / shorter.seconds()).log(leap.generations as f64 / shorter.generations as f64);
        let exponent = (measured + CAUTION).clamp(0.3, 1.0);
        let (doubling, to_go) = (exponent.exp2(), remaining as f64 / leap.generations as f64);
        let seconds =
            leap.seconds() * doubling * ((to_go / 2.0 + 1.0).powf(exponent) - 1.0) / (doubling - 1.0);
        leap.rate().max(remaining as f64 / seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outlook for a million more generations, after leaps whose time in microseconds is `cost` of their length.
    fn outlook(cost: fn(u128) -> u128) -> f64 {
        let mut stride = Stride::new(0);
        for _ in 0..5 {
            let generations = stride.next(1 << 20);
            stride.record(generations, Duration::from_micros(cost(generations) as u64), true);
        }
        stride.outlook(1 << 20)
    }

    #[test]
    fn only_leaps_that_get_no_slower_promise_more_speed() {
        assert!((outlook(|generations| generations * 10) - 1e5).abs() < 1.0);
        assert!(outlook(|_| 2560) > 1e6);
    }
}
