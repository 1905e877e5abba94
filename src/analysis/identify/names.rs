//! Recognises catalog entries in any phase, place and orientation.

use super::cycle::Lab;
use crate::catalog::Catalog;
use crate::life::{Grid, Orientation, Point, Rule, Topology, World};
use crate::pattern::Reader;

/// The longest period for which every phase of a gun or puffer is recognised.
const LONGEST_PERIOD: u64 = 500;

/// The shapes of the entries that share a rule.
pub struct Names<'a> {
    shapes: Vec<(&'a str, Grid)>,
    symmetries: Vec<Orientation>,
}

impl<'a> Names<'a> {
    pub fn new(catalog: &'a Catalog, rule: &Rule, lab: &mut Lab) -> Self {
        let (mut shapes, unbounded) = (Vec::new(), rule.clone().on(Topology::default()));
        for entry in catalog.entries().iter().filter(|entry| !entry.is_file()) {
            let world = entry.load(&Reader::default()).ok().map(|loaded| loaded.pattern.world);
            if let Some(world) = world.filter(|world| [rule, &unbounded].contains(&world.rule())) {
                // A pattern that repeats brings its own phases; one that grows cannot be run back to the entry's.
                let phases = entry
                    .facts()
                    .growth
                    .and(entry.facts().period)
                    .map_or(1, |period| period.min(LONGEST_PERIOD));
                shapes.extend(
                    lab.evolution(&world)
                        .take(phases as usize)
                        .map(|phase| (entry.name(), phase.grid().clone())),
                );
            }
        }
        Self { shapes, symmetries: rule.symmetries() }
    }

    /// The first entry that has the shape of one of `phases`.
    pub fn of(&self, phases: &[World]) -> Option<String> {
        let at_origin = |grid: &Grid| grid.moved_to(Point::ORIGIN).ok();
        let matches = |shape: &Grid, phase: &Grid| {
            shape.population() == phase.population()
                && self
                    .symmetries
                    .iter()
                    .any(|&symmetry| at_origin(&shape.oriented(symmetry)) == at_origin(phase))
        };
        let found =
            self.shapes.iter().find(|(_, shape)| phases.iter().any(|phase| matches(shape, phase.grid())));
        found.map(|(name, _)| (*name).to_owned())
    }
}
