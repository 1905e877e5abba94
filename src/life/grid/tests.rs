use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::life::reference::{Cells, cells_of, grid_of, seeded};
use crate::life::{Limit, Memory, Orientation};

fn point() -> impl Strategy<Value = Point> {
    (-150i64..150, -150i64..150).prop_map(|(x, y)| Point::new(x, y))
}

fn cells() -> impl Strategy<Value = Cells> {
    prop::collection::btree_map(point(), prop_oneof![Just(1u8), 1..=255u8], 0..200)
}

fn moved(cells: &Cells, to: impl Fn(Point) -> Point) -> Grid {
    grid_of(&cells.iter().map(|(&point, &state)| (to(point), state)).collect())
}

/// A square of side `2^level` full of live cells, made of one node a level.
fn solid(level: u32) -> Grid {
    let leaf = Node::leaf(Block::new(vec![[u64::MAX; 64]]));
    let root = (Block::LEVEL..level).fold(leaf, |tree, _| Node::branch([(); 4].map(|()| tree.clone())));
    Grid::from_tree(root, level)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn holds_what_it_is_given(cells in cells(), probe in point()) {
        let grid = grid_of(&cells);
        prop_assert_eq!(&cells_of(&grid), &cells);
        prop_assert_eq!(grid.population(), cells.len() as u128);
        prop_assert_eq!(grid.bounds(), cells.keys().copied().map(Rect::cell).reduce(Rect::union));
        prop_assert_eq!(grid.highest_state(), cells.values().copied().max().unwrap_or(0));
        prop_assert_eq!(grid.state(probe), cells.get(&probe).copied().unwrap_or(0));
        prop_assert_ne!(grid.with_cells([(probe, u8::from(grid.state(probe) == 0))]), grid);
    }

    #[test]
    fn moves_and_turns(cells in cells(), by in point(), far in 0..50u32) {
        let (grid, dx, dy) = (grid_of(&cells), by.x << far, by.y);
        prop_assert_eq!(grid.translated(dx, dy, Memory::DEFAULT), Ok(moved(&cells, |point| point.offset(dx, dy))));
        for orientation in Orientation::all() {
            prop_assert_eq!(grid.oriented(orientation), moved(&cells, |point| orientation.apply(point, -1)));
        }
    }

    #[test]
    fn crops_clears_and_overlays(base in cells(), top in cells(), a in point(), b in point()) {
        let (grid, area) = (grid_of(&base), Rect::spanning(a, b));
        let (inside, outside): (Cells, Cells) = base.iter().partition(|(point, _)| area.contains(**point));
        prop_assert_eq!(grid.cropped(area), grid_of(&inside));
        prop_assert_eq!(grid.cleared(area), grid_of(&outside));
        prop_assert_eq!(grid.overlaid(&grid_of(&top)), grid_of(&base.into_iter().chain(top).collect()));
    }

    #[test]
    fn a_dot_is_lit_when_its_square_has_a_cell(cells in cells(), scale in 0..10u32, corner in point()) {
        let area = Rect::centred(corner.scaled_down(scale), 70, 50);
        let raster = grid_of(&cells).raster(area, scale);
        let lit: BTreeSet<Point> = cells.keys().map(|point| point.scaled_down(scale)).collect();
        for (index, dot) in area.points().enumerate() {
            prop_assert_eq!(raster.get(index % 70, index / 70) != 0, lit.contains(&dot));
        }
    }

    #[test]
    fn a_dot_says_how_much_of_it_is_covered(side in 1..=64u64, scale in 1..=6u32) {
        let square = Rect::sized(Point::ORIGIN, side, side);
        let dot = Grid::filled(square).raster(Rect::cell(Point::ORIGIN), scale).get(0, 0);
        let share = (side.min(1 << scale) as f64 / f64::from(1 << scale)).powi(2);
        prop_assert!((f64::from(dot) - 255.0 * share).abs() <= 2.0, "{dot} for {share}");
    }

    #[test]
    fn toggling_a_filled_area_inverts_it(cells in cells(), a in point(), width in 1..80u64, height in 1..80u64) {
        let area = Rect::sized(a, width, height);
        let alive = grid_of(&cells).with_states(|_| 1).cropped(area);
        let inverse: Cells = area.points().filter(|cell| !cells.contains_key(cell)).map(|cell| (cell, 1)).collect();
        prop_assert_eq!(cells_of(&Grid::filled(area).toggled(&alive, Memory::DEFAULT).unwrap()), inverse);
    }

    #[test]
    fn builds_from_runs(runs in prop::collection::vec((point(), 0..200u64, 1..5u8), 0..20)) {
        let draw = |builder: &mut Builder| runs.iter().try_for_each(|&(at, length, state)| builder.run(at, length, state));
        let want = runs.iter().flat_map(|&(at, length, state)| (0..length as i64).map(move |x| (at.offset(x, 0), state)));
        prop_assert_eq!(Grid::build(Memory::DEFAULT, draw), Ok((grid_of(&want.collect()), ())));
    }
}

#[test]
fn shared_nodes_are_worked_on_once() {
    let grid = solid(40).translated(5, -7, Memory(1 << 20)).unwrap().oriented(Orientation::CLOCKWISE);
    let hole = Rect::centred(Point::new(3, 3), 1 << 30, 1 << 30);
    assert_eq!(grid.cleared(hole).population(), (1 << 80) - (1 << 60));
    assert_eq!(grid.cleared(hole).overlaid(&grid.cropped(hole)), grid);
    assert!(grid.footprint() < 1 << 20);
}

#[test]
fn the_whole_plane_fits_but_cannot_move() {
    let grid = solid(Grid::MAX_LEVEL);
    assert_eq!((grid.population(), grid.bounds()), (1 << 126, Some(Rect::PLANE)));
    assert_eq!(grid.translated(1, 0, Memory::DEFAULT), Err(Limit::Plane));
}

#[test]
fn a_build_past_the_budget_is_refused() {
    let stripes =
        |builder: &mut Builder| (0..1000).try_for_each(|y| builder.run(Point::new(0, y * 64), 1 << 16, 1));
    assert_eq!(Grid::build(Memory(200 << 20), stripes), Err(Limit::Memory));
}

#[test]
fn an_edit_is_charged_for_what_it_does_not_share() {
    let soup = crate::life::reference::soup(1024, "Life", 1).grid().clone();
    let whole = 1024 * 1024 / 8;
    assert!(soup.bytes_apart_from(&soup.with_cells([(Point::ORIGIN, 2)])) < whole / 20);
    assert!(soup.bytes_apart_from(&soup.oriented(Orientation::CLOCKWISE)) > whole);
    let turned = soup.oriented(Orientation::CLOCKWISE);
    assert_eq!(soup.overlaid_within(&turned, Memory(whole / 2)), Err(Limit::Memory));
}
