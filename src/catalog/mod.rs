//! Catalogs: named patterns from the built-in `patterns.toml`, the user's own, a folder or an archive; and the
//! search for named rules.

mod entry;
mod file;
mod search;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use walkdir::WalkDir;

pub use entry::Entry;
pub use file::{add_to_file, file_has};
pub use search::search_rules;

use crate::life::Memory;
pub use crate::pattern::tables::Facts;
#[cfg(test)]
pub use crate::pattern::tables::Growth;
use crate::pattern::{Archive, Error, Reader, config_folder, is_pattern_file, read_text, tables};
use crate::text::key;

const BUILT_IN: &str = include_str!("../../patterns.toml");
/// More warnings than this would bury the first.
const MOST_WARNINGS: usize = 5;

/// At least one entry, in the order of browsing.
#[derive(Clone, Debug)]
pub struct Catalog {
    entries: Vec<Entry>,
    warnings: Vec<String>,
}

impl Catalog {
    pub fn built_in() -> Self {
        let parsed = tables::parse(BUILT_IN, Memory::DEFAULT).expect("the tests read the built-in catalog");
        Self {
            entries: parsed.tables.into_iter().map(|table| Entry::of_table(table, None)).collect(),
            warnings: Vec::new(),
        }
    }

    /// Where the user's own catalog is, or would be.
    pub fn user_path() -> Option<PathBuf> {
        Some(config_folder()?.join("patterns.toml"))
    }

    /// The built-in patterns, and the user's own if there are any. What is wrong with those only warns.
    pub fn standard(reader: &Reader) -> Self {
        let mut catalog = Self::built_in();
        match Self::user_path().filter(|path| path.exists()).map(|path| Self::of_tables(&path, reader)) {
            Some(Ok(own)) => {
                catalog.extend(own.entries);
                catalog.warnings = own.warnings;
            }
            Some(Err(error)) => catalog.warnings.push(error.to_string()),
            None => {}
        }
        catalog
    }

    /// A TOML file, or a folder or zip archive of pattern files.
    pub fn open(path: &Path, reader: &Reader) -> Result<Self, Error> {
        let catalog = if path.is_dir() {
            Self::of_files(list_folder(path))
        } else if let Some(archive) = Archive::open(path, reader.memory)? {
            Self::of_files(
                archive.patterns().iter().map(|member| Entry::of_member(&archive, member)).collect(),
            )
        } else {
            Self::of_tables(path, reader)?
        };
        match catalog.warnings.first() {
            Some(first) if catalog.entries.iter().all(|entry| entry.fault(reader).is_some()) => {
                Err(Error::new(first))
            }
            _ if catalog.entries.is_empty() => Err(Error::new("there are no patterns here").in_file(path)),
            _ => Ok(catalog),
        }
    }

    fn of_files(mut entries: Vec<Entry>) -> Self {
        entries.sort_by_cached_key(|entry| (entry.category().to_owned(), entry.name().to_lowercase()));
        Self { entries, warnings: Vec::new() }
    }

    fn of_tables(path: &Path, reader: &Reader) -> Result<Self, Error> {
        let parsed = tables::parse(&read_text(path, reader.memory)?, reader.memory)
            .map_err(|error| error.in_file(path))?;
        let file = Some(path.into());
        let entries: Vec<Entry> =
            parsed.tables.into_iter().map(|table| Entry::of_table(table, file.clone())).collect();
        let strays = parsed.strays.into_iter().map(|error| error.in_file(path));
        let faults = strays.chain(entries.iter().filter_map(|entry| entry.fault(reader)));
        let warnings = faults.take(MOST_WARNINGS).map(|fault| fault.to_string()).collect();
        Ok(Self { entries, warnings })
    }

    /// What is wrong with its first few faulty entries. Each stays listed, and fails when it is loaded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// These entries, and after them the built-in ones that are not among them.
    pub fn with_built_in(&self) -> Self {
        let own: rustc_hash::FxHashSet<String> =
            self.entries.iter().filter(|entry| !entry.is_file()).map(|entry| key(entry.name())).collect();
        let mut catalog = self.clone();
        catalog
            .entries
            .extend(Self::built_in().entries.into_iter().filter(|entry| !own.contains(&key(entry.name()))));
        catalog
    }

    /// Adds an entry at the end, or in place of one with its name.
    pub fn insert(&mut self, entry: Entry) {
        self.extend(vec![entry]);
    }

    fn extend(&mut self, entries: Vec<Entry>) {
        let mut places: FxHashMap<String, usize> =
            self.entries.iter().map(|entry| key(entry.name())).zip(0..).collect();
        for entry in entries {
            let place = *places.entry(key(entry.name())).or_insert(self.entries.len());
            match self.entries.get_mut(place) {
                Some(known) => *known = entry,
                None => self.entries.push(entry),
            }
        }
    }

    /// Only the entries of one category, which may be written as a plural.
    pub fn narrowed(&self, category: &str) -> Result<Self, Error> {
        let wanted = key(category);
        let matches = |entry: &&Entry| {
            [wanted.as_str(), wanted.trim_end_matches('s')].contains(&&*key(entry.category()))
        };
        let entries: Vec<Entry> = self.entries.iter().filter(matches).cloned().collect();
        if entries.is_empty() {
            return Err(Error::new(format!(
                "no category {category:?}; there are: {}",
                self.categories().join(", ")
            )));
        }
        Ok(Self { entries, warnings: self.warnings.clone() })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The index of every entry, grouped by category.
    pub fn by_category(&self) -> Vec<usize> {
        let ranks: FxHashMap<&str, usize> = self.categories().into_iter().zip(0..).collect();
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

fn list_folder(folder: &Path) -> Vec<Entry> {
    let is_visible =
        |item: &walkdir::DirEntry| item.depth() == 0 || !item.file_name().to_string_lossy().starts_with('.');
    let holds_pattern = |item: &walkdir::DirEntry| {
        let is_archive = item.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        !item.file_type().is_dir() && (is_archive || is_pattern_file(&item.file_name().to_string_lossy()))
    };
    let files = WalkDir::new(folder).into_iter().filter_entry(is_visible).flatten().filter(holds_pattern);
    files.filter_map(|file| Some(Entry::of_file(folder, file.path().strip_prefix(folder).ok()?))).collect()
}
