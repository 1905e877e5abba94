//! Sees an explosion coming. Filling the memory with one takes minutes, since each generation is slower than the last.

use crate::life::Memory;

/// An explosion's size goes with the square of its age, and a stream of gliders' with the age itself.
const LEAST_POWER: f64 = 1.7;
/// For how many doublings of its age it must have grown so.
const DOUBLINGS: u32 = 2;
/// The size from which it is judged: this part of the budget, but at most so much.
const PART_OF_BUDGET: u64 = 16;
const LARGE: Memory = Memory(32 << 20);
/// How many times over it must be set to fill the budget.
const CERTAINTY: f64 = 4.0;

pub struct Swelling {
    start: u128,
    /// The age and the bytes when the age last doubled.
    age: f64,
    bytes: f64,
    /// Those in a row in which it has exploded.
    doublings: u32,
}

impl Swelling {
    pub fn new(start: u128) -> Self {
        Self { start, age: 0.0, bytes: 0.0, doublings: 0 }
    }

    /// Notes the bytes that a generation takes, and returns whether the `target` is out of reach.
    pub fn will_burst(&mut self, generation: u128, bytes: u64, target: u128, budget: Memory) -> bool {
        let is_large = bytes >= LARGE.0.min(budget.0 / PART_OF_BUDGET);
        let age = (generation - self.start) as f64;
        let bytes = bytes as f64;
        if age < 2.0 * self.age.max(1.0) {
            return false;
        }
        let has_exploded = bytes >= self.bytes * (age / self.age).powf(LEAST_POWER);
        *self = Self { age, bytes, doublings: if has_exploded { self.doublings + 1 } else { 0 }, ..*self };
        let at_target = bytes * ((target - self.start) as f64 / age).powf(LEAST_POWER);
        is_large && self.doublings >= DOUBLINGS && at_target > CERTAINTY * budget.0 as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generation at which a pattern whose size is `bytes` of its age is given up.
    fn given_up_at(bytes: fn(u64) -> u64, target: u64) -> Option<u64> {
        let mut swelling = Swelling::new(0);
        (1..target).find(|&age| swelling.will_burst(age.into(), bytes(age), target.into(), Memory(1 << 24)))
    }

    #[test]
    fn only_an_explosion_that_is_far_from_its_target_is_given_up() {
        assert_eq!(given_up_at(|age| age * age, 100_000), Some(1024));
        assert_eq!(given_up_at(|age| age * age, 8000), None);
        assert_eq!(given_up_at(|age| 1000 * age, 100_000), None);
        assert_eq!(given_up_at(|age| (age * age).min(1 << 19), 100_000), None);
    }
}
