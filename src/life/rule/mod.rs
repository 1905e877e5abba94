//! Rules. Every family comes down to a [`Table`], a number of states and a [`Topology`].

mod isotropic;
mod parse;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, LazyLock};

use super::{Block, Orientation, Point, Topology};

/// Whether a cell is alive next, for each state of its neighbourhood.
///
/// The index holds the nine cells in reading order, with north-west as its highest bit.
pub type Table = [bool; 512];

/// A rule, with the surface that it runs on: the two are read and written as one string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    table: Arc<Table>,
    /// The bits of a table's index that are neighbours.
    neighbours: usize,
    /// Dead, alive, and any dying states.
    states: u16,
    /// The canonical spelling, without the topology.
    spelling: Arc<str>,
    topology: Topology,
}

impl Rule {
    /// The bit of a table's index that is the cell itself.
    pub const CENTRE: usize = 0b000_010_000;
    const MOORE: usize = 0b111_101_111;
    const HEXAGONAL: usize = 0b110_101_011;
    const VON_NEUMANN: usize = 0b010_101_010;

    /// Conway's Life on the infinite plane.
    pub fn life() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| "B3/S23".parse().expect("a valid rule"));
        LIFE.clone()
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn on(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The highest state: 1, or the last dying one.
    pub fn last_state(&self) -> u8 {
        (self.states - 1) as u8
    }

    /// How many planes a block needs.
    pub fn depth(&self) -> usize {
        Block::depth_for(self.last_state())
    }

    /// Whether the empty background is alive in odd generations only (B0 without S8).
    pub fn alternates(&self) -> bool {
        self.table[0] && !self.table[511]
    }

    /// Whether stored cells are dead holes in a live background, in this generation.
    pub fn is_inverted(&self, generation: u128) -> bool {
        self.table[0] && (self.table[511] || generation % 2 == 1)
    }

    /// The table that takes stored cells from this generation to the next. Emptiness always stays empty.
    pub fn table(&self, generation: u128) -> Table {
        let flip = if self.is_inverted(generation) { 511 } else { 0 };
        let inverted_next = self.is_inverted(generation.wrapping_add(1));
        std::array::from_fn(|index| self.table[index ^ flip] != inverted_next)
    }

    /// Whether the rule as written, background and all, leaves the centre of `neighbourhood` alive.
    pub fn lives(&self, neighbourhood: usize) -> bool {
        self.table[neighbourhood]
    }

    pub fn count_neighbours(&self, neighbourhood: usize) -> u32 {
        (neighbourhood & self.neighbours).count_ones()
    }

    /// The neighbour counts with which a dead (or live) cell can be alive next, each with whether it always is.
    pub fn counts(&self, alive: bool) -> Vec<(u32, bool)> {
        let outcomes = |count| {
            (0..512)
                .filter(move |&index| {
                    (index & Self::CENTRE != 0) == alive && self.count_neighbours(index) == count
                })
                .map(|index| self.table[index])
        };
        let possible = (0..=8).filter(|&count| outcomes(count).any(|lives| lives));
        possible.map(|count| (count, outcomes(count).all(|lives| lives))).collect()
    }

    /// The orientations that make no difference to how a pattern behaves.
    pub fn symmetries(&self) -> Vec<Orientation> {
        let keeps = |&orientation: &Orientation| {
            (0..512).all(|index| self.table[index] == self.table[turn(index, orientation)])
        };
        Orientation::all().filter(keeps).collect()
    }
}

/// A table index with its neighbourhood turned or mirrored.
fn turn(index: usize, orientation: Orientation) -> usize {
    (0..9).filter(|bit| index >> bit & 1 == 1).fold(0, |turned, bit| {
        let to = orientation.apply(Point::new(bit % 3, bit / 3), 2);
        turned | 1 << (to.y * 3 + to.x)
    })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.spelling, self.topology)
    }
}
