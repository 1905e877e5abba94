//! Ships that can meet nothing, taken out of the tiles and moved by arithmetic.
//!
//! Once a pattern has thinned, most of what is awake is escaping gliders. So at each *review*, a ship that has
//! a tile to itself is lifted out, if it avoids all the others that have been. Then every ship that the cells
//! of the tiles could reach before the next review, spreading at a cell a generation, is put back.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::change::extent;
use super::sheet::Sheet;
use super::ship::{Flight, Shape, Ship};
use crate::life::{Block, Family, Point, Rect, Rule, Table};

/// Generations between reviews. More make them cheaper, and ships need more room.
const INTERVAL: u32 = 32;
/// Each new ship is checked against all the others, so a gun must not add them for ever.
const MOST_SHIPS: usize = 512;
const MOST_SHAPES: usize = 4096;
/// A shape and the rows beside it lie within this many bands.
const MOST_BANDS: u32 = 3;

pub struct Fleet {
    table: Table,
    /// As they were at the last review.
    ships: Vec<Ship>,
    reviewed: u128,
    /// What has become of each shape that was tried.
    flights: FxHashMap<u64, Option<Arc<Flight>>>,
}

impl Fleet {
    /// `None` unless the rule has two states, one table and no edges.
    pub fn new(rule: &Rule, generation: u128) -> Option<Self> {
        let is_plain = matches!(rule.family(), Family::LifeLike(_)) && rule.last_state() == 1;
        (is_plain && !rule.alternates() && !rule.topology().is_bounded()).then(|| Self {
            table: rule.table(0),
            ships: Vec::new(),
            reviewed: generation,
            flights: FxHashMap::default(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub fn next_review(&self) -> u128 {
        self.reviewed.saturating_add(INTERVAL.into())
    }

    /// The ships at a generation no later than the next review.
    pub fn shapes(&self, generation: u128) -> impl Iterator<Item = Shape> {
        self.ships.iter().map(move |ship| ship.shape_after((generation - self.reviewed) as u32))
    }

    pub fn review(&mut self, sheet: &mut Sheet, generation: u128) {
        for ship in &mut self.ships {
            ship.advance((generation - self.reviewed) as u32);
        }
        self.reviewed = generation;
        for tile in 1..sheet.layout.len() {
            if (1..=MOST_BANDS).contains(&sheet.layout.awake[tile].count_ones())
                && self.ships.len() < MOST_SHIPS
                && let Some(shape) = lone_shape(sheet, tile)
                && let Some(ship) = self.ship(shape)
                && self.ships.iter().all(|other| ship.avoids(other))
            {
                shape.points().for_each(|cell| sheet.flip(cell));
                self.ships.push(ship);
            }
        }
        // A ship that is put back avoids the others until the tiles disturb it, so it endangers none itself.
        let is_in_danger =
            |ship: &mut Ship| !is_vacant(sheet, ship.path(INTERVAL).grown(i64::from(INTERVAL) + 2));
        let landing: Vec<Ship> = self.ships.extract_if(.., is_in_danger).collect();
        landing.iter().flat_map(|ship| ship.shape_after(0).points()).for_each(|cell| sheet.flip(cell));
    }

    fn ship(&mut self, shape: Shape) -> Option<Ship> {
        if self.flights.len() >= MOST_SHAPES {
            self.flights.clear();
        }
        let flight = self
            .flights
            .entry(shape.cells)
            .or_insert_with(|| Flight::of(shape.cells, &self.table).map(Arc::new));
        Some(Ship::new(flight.clone()?, shape.corner))
    }
}

/// All the cells of a tile, if they make a shape that is clear of its edges.
fn lone_shape(sheet: &Sheet, tile: usize) -> Option<Shape> {
    let start = |lines: u64| {
        let first = lines.trailing_zeros();
        (lines != 0 && first > 0 && lines.ilog2() < 63 && lines >> first < 1 << Shape::SIDE).then_some(first)
    };
    let plane = &sheet.planes(tile)[0].0;
    let left = start(plane.iter().fold(0, |columns, row| columns | row))?;
    let top = start(extent(plane).0)?;
    let rows = plane[top as usize..].iter().take(Shape::SIDE as usize);
    let cells = rows.rev().fold(0, |cells, row| cells << Shape::SIDE | row >> left);
    Some(Shape { corner: sheet.layout.corner(tile).offset(left.into(), top.into()), cells })
}

/// Whether `area` is on the plane, and the tiles have no cell in it.
fn is_vacant(sheet: &Sheet, area: Rect) -> bool {
    let has_cells = |corner: Point| {
        let Some(tile) = sheet.layout.find(corner) else { return false };
        let mask = Block::mask(area.offset(-corner.x, -corner.y));
        sheet.planes(tile as usize)[0].0.iter().zip(&mask).fold(0, |cells, (row, mask)| cells | row & mask)
            != 0
    };
    let blocks = area.scaled_down(Block::LEVEL).points();
    Rect::PLANE.encloses(area)
        && !blocks.map(|block| Point::new(block.x * Block::SIDE, block.y * Block::SIDE)).any(has_cells)
}
