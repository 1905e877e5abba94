//! The oracle that every engine is tested against, and the worlds that they are tested on.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Grid, Memory, Point, Rule, Soup, World};

pub type Cells = BTreeMap<Point, u8>;

/// The next generation, one cell at a time.
fn step(cells: &Cells, rule: &Rule, generation: u128) -> Cells {
    let (table, surface) = (rule.table(generation), rule.topology());
    let alive = |point| surface.resolve(point).is_some_and(|cell| cells.get(&cell) == Some(&1));
    let lives = |cell: Point| {
        table[cell.neighbourhood().into_iter().fold(0, |bits, near| bits << 1 | usize::from(alive(near)))]
    };
    let next = |cell| match cells.get(&cell).copied().unwrap_or(0) {
        0 | 1 if lives(cell) => Some((cell, 1)),
        state => (state != 0 && state < rule.last_state()).then(|| (cell, state + 1)),
    };
    let seen = cells.keys().flat_map(|&cell| surface.images(cell).into_iter().chain([cell]));
    let near: BTreeSet<Point> =
        seen.flat_map(Point::neighbourhood).filter(|&cell| surface.area().contains(cell)).collect();
    near.into_iter().filter_map(next).collect()
}

pub fn advance(world: &World, generations: u128) -> World {
    let end = world.generation() + generations;
    let cells =
        (world.generation()..end).fold(cells_of(world.grid()), |cells, now| step(&cells, world.rule(), now));
    World::new(&grid_of(&cells), world.rule().clone(), end)
}

pub fn cells_of(grid: &Grid) -> Cells {
    grid.cells().into_iter().collect()
}

pub fn grid_of(cells: &Cells) -> Grid {
    Grid::default().with_cells(cells.iter().map(|(&point, &state)| (point, state)))
}

/// A world drawn as rows of `o` and `.`, with spaces between the rows and its corner at the origin.
pub fn drawn(picture: &str, rule: &str) -> World {
    let rows = picture.split_whitespace().zip(0..);
    let cells = rows.flat_map(|(row, y)| {
        row.chars().zip(0..).map(move |(cell, x)| (Point::new(x, y), u8::from(cell == 'o')))
    });
    World::new(&Grid::default().with_cells(cells), rule.parse().unwrap(), 0)
}

pub fn soup(side: u64, rule: &str, seed: u64) -> World {
    let grid = Soup { width: side, height: side, density: 0.4, seed }.grid(Memory::DEFAULT).unwrap();
    World::new(&grid, rule.parse().unwrap(), 0)
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A rule of any family, on the infinite plane.
pub fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        "B3/S23",
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B0?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B1?2?3?4?/S0?1?2?3?4?V",
        "B(2-?[aceikn]{1,3})?3(-?[aceijknqry]{1,4})?(4[ejqtwz]{1,3})?/S(1[ce])?2(-[aik])?3(4q)?(6-c)?",
        "MAP[A-Za-z0-9+/]{85}A",
        "1?2?3?4?5?/2?3(-a)?4?/(3|4|5|6|9|18|256)",
        "23/3/3",
    ]
}

/// The suffix of any bounded grid.
pub fn any_bounds() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..6u32, 20..70u32, Just(128)];
    (side(), side(), 0..11usize).prop_map(|(w, h, kind)| {
        let kinds = ["P{w},{h}", "P0,{h}", "T{w},{h}", "T{w},0", "T{w}+3,{h}", "T{w},{h}-70"];
        let twisted = ["K{w}*,{h}", "K{w},{h}*+1", "K{w}*+1,{h}", "C{w},{h}", "S{w}"];
        let pattern = [kinds.as_slice(), &twisted].concat()[kind];
        format!(":{}", pattern.replace("{w}", &w.to_string()).replace("{h}", &h.to_string()))
    })
}
