//! How the view is to start.

use std::path::PathBuf;
use std::sync::Arc;

use super::config::Config;
use super::programme::Programme;
use super::stored::Store;
use crate::analysis::search::Search;
use crate::catalog::Catalog;
use crate::engine::Options;
use crate::life::Rect;
use crate::pattern::{Loaded, Reader};
use crate::render::ColourDepth;

pub struct Setup {
    pub first: Loaded,
    /// The first pattern's place in the catalog, or the file that it came from.
    pub entry: Option<usize>,
    pub file: Option<PathBuf>,
    pub catalog: Catalog,
    /// Where patterns saved by name go.
    pub user_catalog: Option<PathBuf>,
    pub store: Option<Store>,
    pub reader: Reader,
    pub options: Options,
    /// With the flags applied.
    pub config: Config,
    pub colours: ColourDepth,
    pub paused: bool,
    pub programme: Programme,
    pub opening: Opening,
    pub frame: Option<Rect>,
}

/// What is on the screen at first, besides the pattern.
pub enum Opening {
    Plain,
    Welcome,
    Search(Arc<Search>),
}

impl Setup {
    /// Playing `first`, with nothing of the user's but `config`.
    pub fn new(first: Loaded, catalog: Catalog, config: Config) -> Self {
        Self {
            first,
            entry: None,
            file: None,
            catalog,
            user_catalog: None,
            store: None,
            reader: Reader::default(),
            options: Options::default(),
            config,
            colours: ColourDepth::True,
            paused: false,
            programme: Programme::Endless,
            opening: Opening::Plain,
            frame: None,
        }
    }

    /// With the user's folders and the terminal's colours.
    pub fn for_user(self) -> Self {
        Self {
            user_catalog: Catalog::user_path(),
            store: Store::of_user(),
            colours: ColourDepth::of_terminal(),
            ..self
        }
    }
}
