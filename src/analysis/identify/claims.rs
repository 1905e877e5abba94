//! Proves what the built-in catalog says of each entry.

use super::Verdict;
use super::tests::{advance, verdict, world_of};
use crate::catalog::{Catalog, Facts, Growth};
use crate::life::{Grid, World};

/// Whether `later` is two or more copies of `world`, and nothing else.
fn is_copies(world: &World, later: &World) -> bool {
    let first_cell = |grid: &Grid| grid.cells().into_iter().map(|(point, _)| point).min();
    let (origin, mut rest) = (first_cell(world.grid()).unwrap(), later.grid().clone());
    while let Some(at) = first_cell(&rest) {
        let copy = world
            .grid()
            .cells()
            .into_iter()
            .map(|(point, _)| (point.offset(at.x - origin.x, at.y - origin.y), 0));
        let without = rest.with_cells(copy);
        if without.population() + world.population() != rest.population() {
            return false;
        }
        rest = without;
    }
    later.population() >= world.population() * 2
}

#[test]
fn every_claim_in_the_catalog_is_true() {
    for entry in Catalog::built_in().entries() {
        let world = world_of(entry);
        let verdict = || verdict(&world);
        let holds = match *entry.facts() {
            Facts { growth: Some(Growth::Linear), period: Some(period), .. } => {
                verdict() == Verdict::LinearGrowth { period: period as usize }
            }
            Facts { growth: Some(Growth::Quadratic), .. } => {
                let half_way = advance(&world, 2048);
                (3..5).contains(&(advance(&half_way, 2048).population() / half_way.population()))
            }
            Facts { growth: Some(Growth::Replicator), period: Some(period), .. } => {
                is_copies(&world, &advance(&world, period))
            }
            Facts { growth: None, period: Some(period), ref speed, lifespan: None, .. } => match verdict() {
                Verdict::StillLife { .. } => (period, speed) == (1, &None),
                Verdict::Oscillator { period: found, .. } => (period, speed) == (found as u64, &None),
                Verdict::Spaceship { period: found, speed: measured, .. } => {
                    (period, speed) == (found as u64, &Some(measured))
                }
                _ => false,
            },
            Facts { growth: None, period: None, lifespan: Some(lifespan), .. } => {
                matches!(verdict(), Verdict::Dies { generation } | Verdict::Settles { generation, .. } if generation == lifespan.into())
            }
            _ => false,
        };
        assert!(holds, "{} claims {:?}, but is {:?}", entry.name(), entry.behaviour(), verdict());
    }
}
