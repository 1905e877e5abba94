//! Runs a pattern until it is known what becomes of it.
//!
//! It goes one generation at a time, watching the population, which is cheap. Only when that suggests an
//! answer are the cells compared: with the start, for a cycle, or object by object, for ash.

use super::growth;
use crate::analysis::census::{Ash, Shapes};
use crate::analysis::cycle::{Cycle, lcm};
use crate::analysis::experiments::{Experiments, recurrence};
use crate::analysis::statistics::Part;
use crate::analysis::trend::{hovers, rhythm, tail};
use crate::engine::{Cancel, Options};
use crate::life::{Family, Point, Share, Topology, World};

const DEFAULT_GENERATIONS: u128 = 100_000;
/// Without a budget from the user, also stop after this many generations of one block: a few seconds' work.
const DEFAULT_WORK: u64 = 150_000_000;
/// How many times that work a block costs in the families that do not run on bit planes.
const SLOW_FAMILY: u64 = 64;
/// A gun may run for a while and then be destroyed, so growth counts only after this many generations.
const GROWTH_FROM: usize = 2000;
/// The fewest generations between looks at the populations.
const LOOK_EVERY: u128 = 64;
/// The shortest and the longest stretch of populations that is searched for a period.
const SHORTEST_TAIL: usize = 48;
const LONGEST_TAIL: usize = 1 << 20;
/// The period of the commonest objects, whose populations never change.
const HIDDEN_PERIOD: usize = 4;
/// The longest period of an object that is counted on a bounded grid, where it may be a ship's whole lap.
const LONGEST_BOUNDED: usize = 60;

pub enum Fate {
    Repeats { cycle: Cycle, ash: Ash },
    Dies { generation: u128 },
    Settles { generation: u128, population: u128, ash: Ash },
    Grows { period: usize },
    Unknown { generation: u128 },
}

impl Fate {
    pub fn of(start: &World, budget: Option<u128>, options: Options, cancel: &Cancel) -> Self {
        let options = Options { memory: options.memory.part(Share::Experiment), ..options };
        let mut run = Experiments::new(start, options, cancel);
        let mut inquiry = Inquiry {
            start,
            experiments: Experiments::new(start, options, cancel),
            shapes: Shapes::new(start.rule().clone().on(Topology::default())),
            next_hover: 0,
        };
        inquiry.follow(&mut run, budget).unwrap_or(Self::Unknown { generation: run.generation() })
    }

    /// The periodic pieces whose phases are known: the whole if possible, or else its clusters.
    pub fn parts(&self) -> Vec<Part<'_>> {
        match self {
            Self::Repeats { cycle, .. } if !cycle.phases.is_empty() => vec![(cycle, Point::ORIGIN)],
            Self::Repeats { ash, .. } | Self::Settles { ash, .. } => {
                ash.clusters.iter().map(|cluster| (cluster.cycle(), cluster.origin)).collect()
            }
            _ => Vec::new(),
        }
    }
}

struct Inquiry<'a> {
    start: &'a World,
    experiments: Experiments,
    shapes: Shapes,
    /// The age from which a population that merely hovers earns another look at the cells, which is costly.
    next_hover: usize,
}

impl Inquiry<'_> {
    /// `None` when the budget, the memory or the user's patience runs out.
    fn follow(&mut self, run: &mut Experiments, budget: Option<u128>) -> Option<Fate> {
        if self.start.population() == 0 {
            return Some(Fate::Dies { generation: self.start.generation() });
        }
        let is_slow = matches!(self.start.rule().family(), Family::File(_) | Family::Larger(_));
        let block_cost = if is_slow { SLOW_FAMILY } else { 1 };
        let last = budget.unwrap_or(DEFAULT_GENERATIONS);
        let mut populations = Vec::new();
        let mut next_look = LOOK_EVERY;
        let mut work = 0u64;
        let mut blocks = self.start.grid().block_count();
        for age in 1..=last {
            let population = run.step(1)?;
            if population == 0 {
                return Some(Fate::Dies { generation: run.generation() });
            }
            if population == self.start.population()
                && let Some(shift) = recurrence(self.start, &run.world()?)
            {
                let period = age as usize;
                let cycle = self.experiments.cycle(self.start, period, shift)?;
                return Some(Fate::Repeats { cycle, ash: self.objects_of_cycle(self.start, period) });
            }
            populations.push(population as i64);
            work = work.saturating_add(blocks.saturating_mul(block_cost));
            let out_of_work = budget.is_none() && work > DEFAULT_WORK;
            if age == next_look || age == last || out_of_work {
                let world = run.world()?;
                let fate = self.examine(&world, &populations, age as usize);
                if fate.is_some() || out_of_work {
                    return fate;
                }
                populations.drain(..populations.len().saturating_sub(LONGEST_TAIL));
                next_look += (age / 4).clamp(LOOK_EVERY, LONGEST_TAIL as u128);
                blocks = world.grid().block_count();
            }
        }
        None
    }

    /// Whether the populations so far suggest an answer, and it stands up.
    fn examine(&mut self, world: &World, populations: &[i64], age: usize) -> Option<Fate> {
        if let Some((beat, 1..)) = rhythm(tail(populations, age / 2)).filter(|_| age >= GROWTH_FROM) {
            let period = growth::period(self.start, world, beat, &mut self.experiments).unwrap_or(beat);
            return Some(Fate::Grows { period });
        }
        let longest = (age / 4).clamp(SHORTEST_TAIL, LONGEST_TAIL);
        let beat =
            rhythm(tail(populations, longest)).filter(|&(_, growth)| growth == 0).map(|(beat, _)| beat);
        if world.rule().topology().is_bounded() {
            return beat.and_then(|_| self.examine_bounded(world, longest));
        }
        let watched = match beat {
            Some(beat) => lcm(beat, HIDDEN_PERIOD)?,
            None if age >= self.next_hover && hovers(tail(populations, age / 2)) => {
                self.next_hover = 2 * age;
                longest
            }
            None => return None,
        };
        let ash = self.ash(world, watched, longest).filter(Ash::never_collides)?;
        let settled = self.earliest(world, |_, world| Some(ash.explains(world)))?;
        if let Some((period, shift)) =
            ash.common_cycle().filter(|_| settled.generation() == self.start.generation())
        {
            return Some(Fate::Repeats { cycle: self.experiments.cycle(self.start, period, shift)?, ash });
        }
        Some(Fate::Settles { generation: settled.generation(), population: settled.population(), ash })
    }

    /// Nothing gets away here, so it is the whole grid that must repeat.
    fn examine_bounded(&mut self, world: &World, longest: usize) -> Option<Fate> {
        let (period, _) = self.experiments.period(world, longest)?;
        let settled = self.earliest(world, |experiments, world| {
            Some(recurrence(world, &experiments.advance(world, period as u128)?).is_some())
        })?;
        let ash = self.objects_of_cycle(world, period);
        Some(Fate::Settles { generation: settled.generation(), population: settled.population(), ash })
    }

    /// The objects of a world that repeats as a whole. There are none if one depends on an edge.
    fn objects_of_cycle(&mut self, world: &World, period: usize) -> Ash {
        let ash = if world.rule().topology().is_bounded() {
            let unbounded = World::new(world.grid(), self.shapes.rule().clone(), world.generation());
            let watched = lcm(period.min(LONGEST_BOUNDED), HIDDEN_PERIOD).unwrap_or(LONGEST_BOUNDED);
            self.ash(&unbounded, watched, LONGEST_BOUNDED)
        } else {
            self.ash(world, period, period)
        };
        ash.unwrap_or_default()
    }

    fn ash(&mut self, world: &World, watched: usize, longest: usize) -> Option<Ash> {
        let groups = self.shapes.group_over(watched, world, &mut self.experiments)?;
        self.shapes.ash(groups, world.generation(), longest, &mut self.experiments)
    }

    /// The first world of which `holds` is true, given that it stays true from then until `latest`.
    fn earliest(
        &mut self,
        latest: &World,
        holds: impl Fn(&mut Experiments, &World) -> Option<bool>,
    ) -> Option<World> {
        let mut before = self.start.clone();
        let mut after = latest.clone();
        if holds(&mut self.experiments, &before)? {
            return Some(before);
        }
        while after.generation() - before.generation() > 1 {
            let middle = self.experiments.advance(&before, (after.generation() - before.generation()) / 2)?;
            if holds(&mut self.experiments, &middle)? {
                after = middle;
            } else {
                before = middle;
            }
        }
        Some(after)
    }
}
