//! A file for each [dialog](super::dialog).

pub mod brush;
pub mod help;
pub mod page;
pub mod palette;
pub mod periods;
pub mod picker;
pub mod prompt;
pub mod question;
pub mod rules;
pub mod search;

use super::app::{App, Deed};

pub type Outcome = super::dialog::Outcome<Deed>;

fn close_and(deed: impl FnOnce(&mut App) + Send + 'static) -> Outcome {
    Outcome::CloseAnd(Box::new(deed))
}
