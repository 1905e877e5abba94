//! An endless display: soups on a torus that fills the screen, each until it has settled.

use std::collections::VecDeque;

use ratatui::layout::Size;

use crate::life::{Rule, Soup, World};

/// Other rules that are good to look at, each with the density that suits it.
const OTHER_RULES: [(&str, f64); 7] = [
    ("B36/S23", 0.35),
    ("B3678/S34678", 0.5),
    ("345/2/4", 0.3),
    ("/2/3", 0.2),
    ("B3/S12345", 0.04),
    ("B368/S245", 0.4),
    ("B4678/S35678", 0.5),
];
const LIFE_DENSITY: f64 = 0.35;
/// One soup in this many is under another rule.
const OTHER_RULE_ODDS: u64 = 3;
/// A soup has settled when its population has repeated with this period for `MEMORY` frames.
const PERIOD: usize = 12;
const MEMORY: usize = 60;
/// Some soups never settle, and some rules never do.
const OLDEST_LIFE: u128 = 4000;
const OLDEST_OTHER: u128 = 900;

#[derive(Default)]
pub struct Zen {
    populations: VecDeque<u128>,
}

impl Zen {
    pub const RATE: f64 = 15.0;

    /// A soup with a cell for each half block of the screen. `rule` is the user's, if they gave one.
    pub fn soup(screen: Size, rule: Option<&Rule>, seed: u64) -> (Soup, Rule) {
        let other = OTHER_RULES
            .get((seed % (OTHER_RULE_ODDS * OTHER_RULES.len() as u64)) as usize)
            .filter(|_| rule.is_none());
        let rule = other.and_then(|(rule, _)| rule.parse().ok()).or(rule.cloned()).unwrap_or_else(Rule::life);
        let width = u64::from(screen.width.max(1));
        let height = u64::from(screen.height.max(1)) * 2;
        let torus = format!("T{width},{height}").parse().unwrap_or_default();
        (
            Soup { width, height, density: other.map_or(LIFE_DENSITY, |&(_, density)| density), seed },
            rule.on(torus),
        )
    }

    /// Takes in a new frame, and returns whether it is time for another soup.
    pub fn has_seen_enough(&mut self, world: &World) -> bool {
        self.populations.push_front(world.population());
        self.populations.truncate(MEMORY);
        let repeats = self
            .populations
            .iter()
            .zip(self.populations.iter().skip(PERIOD))
            .all(|(later, earlier)| later == earlier);
        let oldest = if world.rule().name() == Some("Life") { OLDEST_LIFE } else { OLDEST_OTHER };
        let is_over = (repeats && self.populations.len() == MEMORY) || world.generation() >= oldest;
        if is_over {
            self.populations.clear();
        }
        is_over
    }
}
