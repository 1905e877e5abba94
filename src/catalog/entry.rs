//! One pattern of a catalog. Its cells are read only when they are wanted.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::pattern::tables::{Definition, Facts, Growth, Table};
use crate::pattern::{Archive, Error, Loaded, Reader, RuleFolders, stem};
use crate::text::{grouped, printable};

#[derive(Clone, Debug)]
pub struct Entry {
    name: String,
    facts: Facts,
    cells: Cells,
}

#[derive(Clone, Debug)]
enum Cells {
    File(PathBuf),
    Member(Archive, String),
    /// A table of the catalog in this file, or of the built-in one.
    Table(Arc<Definition>, Option<Arc<Path>>),
    Broken(Error),
}

impl Entry {
    pub(super) fn of_table(Table { name, facts, definition }: Table, file: Option<Arc<Path>>) -> Self {
        let cells = match definition {
            Ok(definition) => Cells::Table(Arc::new(definition), file),
            Err(error) => Cells::Broken(file.iter().fold(error, |error, file| error.in_file(file))),
        };
        Self { name, facts, cells }
    }

    /// The file at `place` within `folder`.
    pub(super) fn of_file(folder: &Path, place: &Path) -> Self {
        Self::placed(place, Cells::File(folder.join(place)))
    }

    pub(super) fn of_member(archive: &Archive, member: &str) -> Self {
        Self::placed(Path::new(member), Cells::Member(archive.clone(), member.to_owned()))
    }

    /// A file's name is its entry's, and its folder is the category.
    fn placed(place: &Path, cells: Cells) -> Self {
        let name = printable(stem(&place.file_name().unwrap_or_default().to_string_lossy()));
        let folder = printable(&place.parent().unwrap_or(place).to_string_lossy());
        let category = Some(if folder.is_empty() { "files".into() } else { folder });
        Self { name, facts: Facts { category, ..Facts::default() }, cells }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.facts.aliases).map(String::as_str)
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub fn category(&self) -> &str {
        self.facts.category.as_deref().unwrap_or("uncategorised")
    }

    /// Whether loading it means reading a file, which may be slow.
    pub fn is_file(&self) -> bool {
        matches!(self.cells, Cells::File(_) | Cells::Member(..))
    }

    /// What the pattern does, in a few words; empty if the catalog does not say.
    pub fn behaviour(&self) -> String {
        match self.facts {
            Facts { speed: Some(ref speed), .. } => speed.clone(),
            Facts { growth: Some(Growth::Quadratic), .. } => "quadratic growth".into(),
            Facts { growth: Some(Growth::Fractal), .. } => "fractal growth".into(),
            Facts { growth: Some(Growth::Replicator), .. } => "replicates".into(),
            Facts { period: Some(1), growth: None, .. } => "still".into(),
            Facts { period: Some(period), .. } => format!("period {}", grouped(period)),
            Facts { lifespan: Some(lifespan), .. } => format!("lifespan {}", grouped(lifespan)),
            _ => String::new(),
        }
    }

    /// Who found it and when; empty if the catalog does not say.
    pub fn credit(&self) -> String {
        self.facts.credit()
    }

    pub fn load(&self, reader: &Reader) -> Result<Loaded, Error> {
        match &self.cells {
            Cells::File(path) => reader.open(path),
            Cells::Member(archive, member) => reader.open_member(archive, member),
            Cells::Table(definition, Some(file)) => {
                reader.open_table(definition, Some(file)).map_err(|error| error.in_file(file))
            }
            // What the built-in catalog claims holds under the built-in rules.
            Cells::Table(definition, None) => {
                Reader { folders: RuleFolders::default(), ..reader.clone() }.open_table(definition, None)
            }
            Cells::Broken(error) => Err(error.clone()),
        }
    }

    /// Why it will not load, as far as that is quick to tell.
    pub(super) fn fault(&self, reader: &Reader) -> Option<Error> {
        match &self.cells {
            Cells::Table(definition, _) if definition.is_quick_to_load() => self.load(reader).err(),
            Cells::Broken(error) => Some(error.clone()),
            _ => None,
        }
    }
}
