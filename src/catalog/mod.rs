//! Catalogs: named patterns from the built-in `patterns.toml`, the user's own, or a folder of files.

mod entry;
mod file;
mod search;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use walkdir::WalkDir;

#[cfg(test)]
pub use entry::Growth;
pub use entry::{Entry, Facts};
pub use file::{add_to_file, file_has};
pub use file::{first_draft, is_cells_line, with_entry};

use crate::pattern::Error;
use crate::pattern::read::{read_text, stem};

const BUILT_IN: &str = include_str!("../../patterns.toml");
/// What counts as a pattern file when listing a folder, since reading them all would be slow.
const ENDINGS: [&str; 8] = ["rle", "cells", "lif", "life", "mc", "mcl", "toml", "txt"];

/// At least one entry, in the order of browsing.
#[derive(Clone, Debug)]
pub struct Catalog {
    entries: Vec<Entry>,
}

impl Catalog {
    pub fn built_in() -> Self {
        Self { entries: file::parse(BUILT_IN).expect("the tests read the built-in catalog") }
    }

    /// Where the user's own catalog is, or would be.
    pub fn user_path() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.config_dir().join("lifescope").join("patterns.toml"))
    }

    /// The built-in patterns, and the user's own if there are any.
    pub fn standard() -> Result<Self, Error> {
        let mut catalog = Self::built_in();
        if let Some(path) = Self::user_path().filter(|path| path.exists()) {
            read_entries(&path)?.into_iter().for_each(|entry| catalog.insert(entry));
        }
        Ok(catalog)
    }

    /// A TOML file, or a folder of pattern files.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let entries = if path.is_dir() { list_folder(path) } else { read_entries(path)? };
        if entries.is_empty() {
            return Err(Error::new("there are no patterns here").in_file(path));
        }
        Ok(Self { entries })
    }

    /// Adds an entry at the end, or in place of one with its name.
    pub fn insert(&mut self, entry: Entry) {
        let name = search::key(entry.name());
        match self.entries.iter_mut().find(|known| search::key(known.name()) == name) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
    }

    /// Only the entries of one category, which may be written as a plural.
    pub fn narrowed(&self, category: &str) -> Result<Self, Error> {
        let wanted = search::key(category);
        let matches = |entry: &&Entry| {
            [wanted.as_str(), wanted.trim_end_matches('s')].contains(&&*search::key(entry.category()))
        };
        let entries: Vec<Entry> = self.entries.iter().filter(matches).cloned().collect();
        if entries.is_empty() {
            return Err(Error::new(format!(
                "no category {category:?}; there are: {}",
                self.categories().join(", ")
            )));
        }
        Ok(Self { entries })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The index of every entry, grouped by category.
    pub fn by_category(&self) -> Vec<usize> {
        let ranks: rustc_hash::FxHashMap<&str, usize> = self.categories().into_iter().zip(0..).collect();
        let mut indices: Vec<usize> = (0..self.entries.len()).collect();
        indices.sort_by_cached_key(|&index| ranks[self.entries[index].category()]);
        indices
    }

    /// In the order of their first entries.
    pub fn categories(&self) -> Vec<&str> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.entries.iter().map(Entry::category).filter(|category| seen.insert(*category)).collect()
    }
}

fn read_entries(path: &Path) -> Result<Vec<Entry>, Error> {
    file::parse_checked(&read_text(path)?).map_err(|error| error.in_file(path))
}

fn list_folder(folder: &Path) -> Vec<Entry> {
    let visible =
        |item: &walkdir::DirEntry| item.depth() == 0 || !item.file_name().to_string_lossy().starts_with('.');
    let items = WalkDir::new(folder).into_iter().filter_entry(visible).flatten();
    let mut entries: Vec<Entry> = items
        .filter(|item| !item.file_type().is_dir())
        .filter_map(|item| {
            let file_name = item.file_name().to_string_lossy();
            let (_, ending) = file_name.trim_end_matches(".gz").rsplit_once('.')?;
            let category = item.path().parent()?.strip_prefix(folder).ok()?.to_string_lossy();
            let known = ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending));
            known.then(|| Entry::of_file(stem(&file_name), &category, item.path()))
        })
        .collect();
    entries.sort_by_cached_key(|entry| (entry.category().to_owned(), entry.name().to_lowercase()));
    entries
}
