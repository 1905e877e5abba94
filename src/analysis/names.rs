//! Recognises catalog entries in any phase, place and orientation.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::cells::{self, Cell, MOST_CELLS, Turn};
use super::experiments::Experiments;
use crate::catalog::{Catalog, Entry};
use crate::engine::{Cancel, Options};
use crate::life::{Rule, Topology, World};
use crate::pattern::Reader;

/// The longest period for which every phase of a gun or puffer is recognised.
const LONGEST_PERIOD: u64 = 500;

/// A catalog's shapes. They are loaded when first needed, so it pays to keep this between questions.
pub struct Names {
    catalog: Arc<Catalog>,
    /// By population, in the catalog's order.
    shapes: OnceLock<FxHashMap<usize, Vec<Known>>>,
}

struct Known {
    entry: usize,
    world: World,
}

impl Names {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self { catalog, shapes: OnceLock::new() }
    }

    /// The first entry that has the shape of one of `phases`, under `rule` or that rule on the plane.
    pub(super) fn of(&self, rule: &Rule, phases: &[Vec<Cell>]) -> Option<String> {
        let shapes = self.shapes.get_or_init(|| self.load());
        let unbounded = rule.clone().on(Topology::default());
        let turns = Turn::all_of(rule);
        let entries = phases.iter().filter_map(|phase| {
            let mut candidates = shapes
                .get(&phase.len())?
                .iter()
                .filter(|known| [rule, &unbounded].contains(&known.world.rule()));
            let found =
                candidates.find(|known| cells::are_alike(&cells::list(known.world.grid()), phase, &turns));
            found.map(|known| known.entry)
        });
        entries.min().map(|entry| self.catalog.entries()[entry].name().to_owned())
    }

    /// The same for a pattern that does not repeat.
    pub(super) fn of_world(&self, world: &World) -> Option<String> {
        let shapes = self.shapes.get_or_init(|| self.load());
        let is_possible =
            world.population() <= MOST_CELLS && shapes.contains_key(&(world.population() as usize));
        is_possible.then(|| self.of(world.rule(), &[cells::list(world.grid())])).flatten()
    }

    fn load(&self) -> FxHashMap<usize, Vec<Known>> {
        let mut shapes: FxHashMap<usize, Vec<Known>> = FxHashMap::default();
        for (entry, worlds) in self.catalog.entries().iter().map(worlds_of).enumerate() {
            for world in worlds {
                shapes.entry(world.population() as usize).or_default().push(Known { entry, world });
            }
        }
        shapes
    }
}

/// A pattern that repeats brings its own phases to be matched. One that grows cannot be run back to the
/// entry's, so the entry is run forward.
fn worlds_of(entry: &Entry) -> Vec<World> {
    let Some(Ok(loaded)) = (!entry.is_file()).then(|| entry.load(&Reader::default())) else {
        return Vec::new();
    };
    let world = super::identify::living(&loaded.pattern.world);
    let Some(period) = entry.facts().growth.and(entry.facts().period) else { return vec![world] };
    let mut experiments = Experiments::new(&world, Options::default(), &Cancel::default());
    experiments.evolution(&world).take(period.min(LONGEST_PERIOD) as usize).collect()
}
