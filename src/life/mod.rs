//! Life itself, as plain values: no I/O and no threads.

mod block;
mod geometry;
mod grid;
#[allow(dead_code)] // PENDING
mod hashsoup;
mod limit;
#[allow(dead_code)] // PENDING
mod outlook;
mod plan;
#[cfg(test)]
pub mod reference;
#[allow(dead_code)] // PENDING
mod rule;
mod soup;
mod topology;
mod world;

pub use block::{Block, Plane, set_bits};
pub use geometry::{Orientation, Point, Rect};
pub use grid::{Builder, Content, Grid, Node, Raster, Tree};
#[allow(unused_imports)] // PENDING
pub use hashsoup::Symmetry;
pub use limit::{Limit, Memory};
#[allow(unused_imports)] // PENDING
pub use outlook::Outlook;
pub use plan::Share;
#[allow(unused_imports)] // PENDING
pub use rule::{Family, Larger, NamedRule, Rule, RuleError, RuleFileError, Table, aged};
pub use soup::Soup;
pub use topology::Topology;
pub use world::World;
