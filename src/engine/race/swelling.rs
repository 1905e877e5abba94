//! Sees an explosion coming. Filling the memory with one takes minutes, since each generation is slower than the last.

use crate::life::Memory;

/// An explosion's size goes with the square of its age, and a stream of gliders' with the age itself.
const LEAST_POWER: f64 = 1.7;
/// For how many doublings of its age it must have grown so.
const DOUBLINGS: usize = 2;
/// The size from which it is judged: this part of the budget, but at most so much.
const PART_OF_BUDGET: u64 = 16;
const LARGE: Memory = Memory(32 << 20);
/// How many times over it must be set to fill the budget.
const CERTAINTY: f64 = 4.0;
/// The least ratio of one sample's age to the last. The clock decides when samples come, so they must be close
/// enough for that not to matter.
const SPACING: f64 = 1.05;

#[derive(Clone, Copy)]
struct Sample {
    age: f64,
    bytes: f64,
}

impl Sample {
    /// The least that it would take at `age`, if it is exploding.
    fn exploded_to(self, age: f64) -> f64 {
        self.bytes * (age / self.age).powf(LEAST_POWER)
    }
}

pub struct Swelling {
    start: u128,
    samples: Vec<Sample>,
}

impl Swelling {
    pub fn new(start: u128) -> Self {
        Self { start, samples: Vec::new() }
    }

    /// Notes the bytes that a generation takes, and returns whether the `target` is out of reach.
    pub fn will_burst(&mut self, generation: u128, bytes: u64, target: u128, budget: Memory) -> bool {
        let now = Sample { age: (generation - self.start) as f64, bytes: bytes as f64 };
        if now.age < self.samples.last().map_or(1.0, |last| last.age * SPACING) {
            return false;
        }
        self.samples.push(now);
        let is_large = bytes >= LARGE.0.min(budget.0 / PART_OF_BUDGET);
        let at_target = now.exploded_to((target - self.start) as f64);
        let has_exploded = (0..DOUBLINGS).try_fold(now, |later, _| self.exploded_from(later)).is_some();
        is_large && has_exploded && at_target > CERTAINTY * budget.0 as f64
    }

    /// The sample at half the age of `later`, if the pattern exploded between the two.
    fn exploded_from(&self, later: Sample) -> Option<Sample> {
        let earlier = *self.samples.iter().rfind(|sample| sample.age * 2.0 <= later.age)?;
        (later.bytes >= earlier.exploded_to(later.age)).then_some(earlier)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generation at which a pattern whose size is `bytes` of its age is given up, if first seen at `first`.
    fn given_up_at(bytes: fn(u64) -> u64, first: u64, target: u64) -> Option<u64> {
        let mut swelling = Swelling::new(0);
        (first..target)
            .find(|&age| swelling.will_burst(age.into(), bytes(age), target.into(), Memory(1 << 24)))
    }

    #[test]
    fn only_an_explosion_that_is_far_from_its_target_is_given_up() {
        assert!(given_up_at(|age| age * age, 1, 100_000).is_some());
        assert_eq!(given_up_at(|age| age * age, 1, 8000), None);
        assert_eq!(given_up_at(|age| 1000 * age, 1, 100_000), None);
        assert_eq!(given_up_at(|age| (age * age).min(1 << 19), 1, 100_000), None);
    }

    #[test]
    fn it_is_given_up_as_soon_as_it_is_large_whenever_it_was_first_seen() {
        for first in 1..200 {
            let age = given_up_at(|age| age * age, first, 100_000).unwrap();
            assert!((1024..1080).contains(&age), "at {age}, when first seen at {first}");
        }
    }
}
