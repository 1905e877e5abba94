//! What commands, dialogs and the clock do to the app. Each module uses only those listed above it.

pub mod looking;

pub mod changing;

pub mod editing;

pub mod time;

pub mod loading;

pub mod programme;

pub mod saving;
