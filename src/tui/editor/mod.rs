//! Editing: a cursor, strokes of the mouse, a selection, and stamps.
//!
//! Moving the cursor changes only the [`Editor`]. Whatever touches cells is an [`Edit`], which runs in a job.

mod edit;
mod forecast;
mod selection;
mod stamp;
mod tool;

pub use edit::{Edit, Refusal};
pub use forecast::Forecast;
pub use tool::{Blend, Direction, Editor, Gesture, Kit, Tool};
