//! The patterns that there are to choose from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::analysis::Names;
use crate::catalog::{Catalog, Entry};
use crate::life::Limit;
use crate::pattern::{Error, Loaded, Reader};

/// Cheap to clone, so that a job can take it along.
#[derive(Clone)]
pub struct Library {
    /// What is browsed.
    pub catalog: Arc<Catalog>,
    /// The same entries at the same indices, then the built-in ones that it lacks.
    pub stamps: Arc<Catalog>,
    pub names: Arc<Names>,
    pub recent: Vec<PathBuf>,
    /// Whether each entry that has been tried can run.
    verdicts: Arc<Mutex<HashMap<usize, bool>>>,
}

/// A way to a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// An index into the stamps.
    Entry(usize),
    File(PathBuf),
    /// Typed or pasted: a pattern, or the path of one.
    Text(String),
}

impl Library {
    pub fn new(catalog: Catalog, recent: Vec<PathBuf>) -> Self {
        let stamps = Arc::new(catalog.with_built_in());
        let names = Arc::new(Names::new(Arc::clone(&stamps)));
        Self { catalog: Arc::new(catalog), stamps, names, recent, verdicts: Arc::default() }
    }

    pub fn insert(&mut self, entry: Entry) {
        let mut catalog = Catalog::clone(&self.catalog);
        catalog.insert(entry);
        *self = Self::new(catalog, std::mem::take(&mut self.recent));
    }

    pub fn load(&self, choice: &Choice, reader: &Reader) -> Result<Loaded, Error> {
        match choice {
            Choice::Entry(index) => {
                let outcome = self.stamps.entries()[*index].load(reader);
                // What one budget cannot hold, another may.
                if !outcome
                    .as_ref()
                    .is_err_and(|error| error.to_string().contains(&Limit::Memory.to_string()))
                {
                    self.verdicts().insert(*index, outcome.is_ok());
                }
                outcome
            }
            Choice::File(path) => reader.open(path),
            Choice::Text(text) => reader.read(text.as_bytes(), "Pasted pattern"),
        }
    }

    /// Whether an entry can run; `None` until it has been tried.
    pub fn verdict(&self, index: usize) -> Option<bool> {
        self.verdicts().get(&index).copied()
    }

    fn verdicts(&self) -> MutexGuard<'_, HashMap<usize, bool>> {
        self.verdicts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Choice {
    /// A file, if that is what the text names.
    pub fn resolved(self) -> Self {
        match &self {
            Self::Text(text) => crate::pattern::dropped_path(text).map_or(self, Self::File),
            _ => self,
        }
    }
}
