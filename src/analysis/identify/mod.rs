//! What a pattern is, or what becomes of it.
//!
//! [`fate`] runs it until it knows, [`report`] adds the census, names and statistics, and [`words`] tells it.

#[cfg(test)]
mod claims;
mod fate;
mod growth;
mod report;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use self::fate::Fate;
pub use self::report::Identity;
#[cfg(test)]
use self::report::Verdict;
use super::Names;
use super::experiments::Experiments;
use super::statistics::cell_periods;
use crate::catalog::Catalog;
use crate::engine::{Cancel, Options};
use crate::life::{Point, World};

impl Names {
    /// Looks at most `budget` generations ahead. If cancelled, the verdict is that it is unknown.
    pub fn identify(
        &self,
        world: &World,
        budget: Option<u128>,
        options: Options,
        cancel: &Cancel,
    ) -> Identity {
        let world = living(world);
        Identity::new(&world, &Fate::of(&world, budget, options, cancel), self, cancel)
    }
}

/// [`Names::identify`], for a single question.
pub fn identify(
    world: &World,
    budget: Option<u128>,
    catalog: &Catalog,
    options: Options,
    cancel: &Cancel,
) -> Identity {
    Names::new(Arc::new(catalog.clone())).identify(world, budget, options, cancel)
}

/// The period and shift with which `world` comes back, if it does within so many generations.
pub fn repeats(
    world: &World,
    generations: usize,
    options: Options,
    cancel: &Cancel,
) -> Option<(usize, Point)> {
    let world = living(world);
    Experiments::new(&world, options, cancel).period(&world, generations)
}

/// Each cell's own period, if the pattern repeats in place or has already settled. Ships are left out.
pub fn period_map(world: &World, options: Options, cancel: &Cancel) -> Option<Vec<(Point, u32)>> {
    let fate = Fate::of(&living(world), None, options, cancel);
    let mut parts = fate.parts();
    parts.retain(|(cycle, _)| !cycle.moves());
    let is_to_come = matches!(fate, Fate::Settles { generation, .. } if generation > world.generation());
    (!parts.is_empty() && !is_to_come).then(|| cell_periods(&parts))
}

/// The world without the envelope and marks of History or Super.
pub(super) fn living(world: &World) -> World {
    if world.rule().is_marked() { world.with_rule(world.rule().plain()) } else { world.clone() }
}
