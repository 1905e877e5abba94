//! Time: the timeline of edits, and reaching any generation of it.

mod seeker;
mod timeline;

pub use seeker::{Reached, Seek, Seeker};
pub use timeline::Timeline;
