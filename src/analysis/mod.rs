//! Questions about a pattern over time: what it is, and what it was.

mod identify;
mod seeker;
mod timeline;

pub use identify::{Identity, identify};
pub use seeker::{Reached, Seek, Seeker};
pub use timeline::Timeline;
