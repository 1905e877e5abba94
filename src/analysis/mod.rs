//! Questions about a pattern over time.

mod identify;

pub use identify::{Identity, identify};
