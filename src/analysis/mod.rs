//! Questions about a pattern over time: what it is ([`identify`](mod@identify)), and what soups leave ([`search`]).
//!
//! Both run [`experiments`] to find a [`cycle`], take ash apart with the [`census`], and look up [`names`].

mod cells;
mod census;
mod cycle;
mod experiments;
mod identify;
mod names;

pub mod search;
mod statistics;
mod trend;

pub use identify::{Identity, identify, period_map, repeats};
pub use names::Names;
