//! What a pattern is, or what becomes of it.
//!
//! The pattern is run one generation at a time, watching its population, which is cheap. Only when that
//! repeats are the cells themselves compared: with the start, for a [`cycle`], or object by object, for [`ash`].

mod ash;
#[cfg(test)]
mod claims;
mod cycle;
mod growth;
mod names;
mod report;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use report::Identity;
use report::Verdict;

use self::ash::Ash;
use self::cycle::{Cycle, Lab};
use self::names::Names;
use crate::catalog::Catalog;
use crate::engine::{Algorithm, Cancel, Engine, Interrupt, Options};
use crate::life::{Share, Topology, World};

const DEFAULT_GENERATIONS: u128 = 100_000;
/// Without a budget from the user, also stop after this many generations of one block: a few seconds' work.
const DEFAULT_WORK: u64 = 150_000_000;
/// A gun may run for a while and then be destroyed, so growth counts only after this many generations.
const GROWTH_FROM: usize = 2000;
/// The longest stretch of populations that is kept and searched for a period.
const LONGEST_TAIL: usize = 1 << 20;

/// Looks at most `budget` generations ahead. If cancelled, the verdict is that it is unknown.
pub fn identify(
    world: &World,
    budget: Option<u128>,
    catalog: &Catalog,
    options: Options,
    cancel: &Cancel,
) -> Identity {
    let mut search = Search::new(world, options, cancel);
    let verdict =
        search.run(budget, cancel).unwrap_or(Verdict::Unknown { generation: search.engine.generation() });
    let names = Names::new(catalog, world.rule(), &mut search.lab);
    let objects =
        search.objects.iter().filter_map(|cycle| Some((cycle.apgcode.clone(), names.of(&cycle.phases)?)));
    Identity {
        verdict,
        start: world.generation(),
        name: names.of(&search.phases),
        objects: objects.collect(),
    }
}

struct Search<'a> {
    start: &'a World,
    engine: Engine,
    lab: Lab<'a>,
    /// The pattern's phases, or just the pattern if it has no cycle.
    phases: Vec<World>,
    /// One of each kind in the census.
    objects: Vec<Rc<Cycle>>,
}

impl<'a> Search<'a> {
    fn new(start: &'a World, options: Options, cancel: &'a Cancel) -> Self {
        // Single steps are what tiles are best at.
        let options = Options {
            algorithm: Algorithm::Tiles,
            memory: options.memory.part(Share::Experiment),
            ..options
        };
        let (engine, lab) = (Engine::new(start, options), Lab::new(start, options, cancel));
        Self { start, engine, lab, phases: vec![start.clone()], objects: Vec::new() }
    }

    /// `None` when the budget, the memory or the user's patience runs out.
    fn run(&mut self, budget: Option<u128>, cancel: &Cancel) -> Option<Verdict> {
        let (mut populations, mut next_look) = (Vec::new(), 64);
        let (mut work, mut blocks) = (0u64, self.start.grid().block_count());
        let last = budget.unwrap_or(DEFAULT_GENERATIONS);
        if self.start.population() == 0 {
            return Some(Verdict::Dies { generation: self.start.generation() });
        }
        for age in 1..=last {
            let generation = self.start.generation().checked_add(age)?;
            self.engine.run(generation, Interrupt::default()).ok()?;
            let population = self.engine.population().ok()?;
            if population == 0 {
                return Some(Verdict::Dies { generation });
            }
            if population == self.start.population()
                && let Some(shift) = cycle::recurrence(self.start, &self.engine.world().ok()?)
            {
                let cycle = self.lab.describe(self.start, age as usize, shift)?;
                self.phases.extend_from_slice(&cycle.phases);
                return Some(cycle.verdict());
            }
            populations.push(population as i64);
            work = work.saturating_add(blocks);
            let out_of_work = budget.is_none() && work > DEFAULT_WORK;
            if age == next_look || age == last || out_of_work {
                let world = self.engine.world().ok()?;
                let verdict = self.examine(&world, &populations, age as usize);
                if verdict.is_some() || out_of_work {
                    return verdict;
                }
                populations.drain(..populations.len().saturating_sub(LONGEST_TAIL));
                next_look += (age / 4).clamp(64, LONGEST_TAIL as u128);
                blocks = world.grid().block_count();
            }
            if cancel.is_set() {
                break;
            }
        }
        None
    }

    /// Whether the populations so far suggest an answer, and it stands up.
    fn examine(&mut self, world: &World, populations: &[i64], age: usize) -> Option<Verdict> {
        let tail = |length: usize| &populations[populations.len().saturating_sub(length)..];
        if let Some((beat, 1..)) = rhythm(tail(age / 2)).filter(|_| age >= GROWTH_FROM) {
            let period = growth::period(self.start, world, beat, &mut self.lab).unwrap_or(beat);
            return Some(Verdict::LinearGrowth { period });
        }
        let longest = (age / 4).clamp(48, LONGEST_TAIL);
        let (period, _) = rhythm(tail(longest)).filter(|&(_, growth)| growth == 0)?;
        let (settled, ash) = if world.rule().topology().is_bounded() {
            // Nothing gets away here, so it is the whole grid that must repeat.
            let (period, _) = self.lab.period(world, longest)?;
            let settled = self.earliest(world, |lab, world| {
                Some(cycle::recurrence(world, &lab.advance(world, period as u128)?).is_some())
            })?;
            let unbounded =
                World::new(world.grid(), world.rule().clone().on(Topology::default()), world.generation());
            (settled, Ash::of(&unbounded, period.min(60), 60, &mut self.lab))
        } else {
            let ash = Ash::of(world, period, longest, &mut self.lab).filter(Ash::never_collides)?;
            (self.earliest(world, |_, world| Some(ash.explains(world)))?, Some(ash))
        };
        let mut census = BTreeMap::new();
        for cycle in ash.iter().flat_map(Ash::cycles) {
            *census.entry(cycle.apgcode.clone()).or_insert_with(|| {
                self.objects.push(cycle.clone());
                0
            }) += 1;
        }
        Some(Verdict::Settles { generation: settled.generation(), population: settled.population(), census })
    }

    /// The first world of which `holds` is true, given that it stays true from then until `latest`.
    fn earliest(
        &mut self,
        latest: &World,
        holds: impl Fn(&mut Lab, &World) -> Option<bool>,
    ) -> Option<World> {
        let (mut before, mut after) = (self.start.clone(), latest.clone());
        if holds(&mut self.lab, &before)? {
            return Some(before);
        }
        while after.generation() - before.generation() > 1 {
            let middle = self.lab.advance(&before, (after.generation() - before.generation()) / 2)?;
            if holds(&mut self.lab, &middle)? {
                after = middle;
            } else {
                before = middle;
            }
        }
        Some(after)
    }
}

/// The shortest period with which the populations rise or fall by a constant, and that constant, if it
/// shows at least three times.
fn rhythm(populations: &[i64]) -> Option<(usize, i64)> {
    let changes: Vec<i64> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // For each prefix, the longest other prefix that is also its suffix, as in Knuth-Morris-Pratt search.
    let mut borders = vec![0; changes.len()];
    for end in 1..changes.len() {
        let mut border = borders[end - 1];
        while border > 0 && changes[end] != changes[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(changes[end] == changes[border]);
    }
    let period = changes.len() - borders.last()?;
    (period * 3 <= changes.len()).then(|| (period, populations[period] - populations[0]))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
