//! Turns the arguments into a catalog and a pattern.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::args::{Common, Source};
use crate::catalog::Catalog;
use crate::life::Soup;
use crate::pattern::{Loaded, Pattern, Reader, apgcode};

const STDIN_NAME: &str = "standard input";

impl Common {
    pub fn catalog(&self, category: Option<&str>) -> Result<Catalog> {
        let catalog = self.patterns.as_deref().map_or_else(Catalog::standard, Catalog::open)?;
        Ok(match category {
            Some(category) => catalog.narrowed(category)?,
            None => catalog,
        })
    }
}

impl Source {
    pub fn reader(&self, common: &Common) -> Reader {
        Reader { rule: self.rule.clone(), memory: common.memory }
    }

    /// The pattern, with its warnings printed.
    pub fn load(&self, common: &Common) -> Result<Pattern> {
        let loaded = match self.without_catalog(common) {
            Some(loaded) => loaded?,
            None => self.look_up(&common.catalog(None)?, common)?.0,
        };
        Ok(announce(loaded))
    }

    /// The pattern, and its place in the catalog if it has one.
    pub fn find(&self, catalog: &Catalog, common: &Common) -> Result<(Loaded, Option<usize>)> {
        self.without_catalog(common)
            .map_or_else(|| self.look_up(catalog, common), |loaded| Ok((loaded?, None)))
    }

    /// The pattern with the given name, or else the catalog's first.
    pub fn look_up(&self, catalog: &Catalog, common: &Common) -> Result<(Loaded, Option<usize>)> {
        let reader = self.reader(common);
        let Some(path) = self.pattern() else {
            // A folder may start with files that are no patterns.
            let mut attempts = catalog
                .entries()
                .iter()
                .zip(0..)
                .map(|(entry, index)| Ok((entry.load(&reader)?, Some(index))));
            return attempts
                .clone()
                .find(Result::is_ok)
                .or_else(|| attempts.next())
                .unwrap_or_else(|| bail!("the catalog is empty"));
        };
        let name = path.to_string_lossy();
        match catalog.find(&name) {
            Some(index) => Ok((catalog.entries()[index].load(&reader)?, Some(index))),
            None if path.exists() => Ok((open(&reader, path)?, None)),
            None if apgcode::is_code(&name) || name.ends_with('!') => {
                Ok((reader.read(name.as_bytes(), &name)?, None))
            }
            None if looks_like_file(path) => bail!("{name}: there is no such file"),
            None => {
                let nearest: Vec<&str> = catalog
                    .nearest(&name, 0.6)
                    .into_iter()
                    .map(|index| catalog.entries()[index].name())
                    .collect();
                let guess = if nearest.is_empty() {
                    String::new()
                } else {
                    format!("; the nearest are: {}", nearest.join(", "))
                };
                bail!("no pattern or file is named {name:?}{guess} (`lifescope list` shows them all)")
            }
        }
    }

    /// The pattern, if it is plainly not from the catalog.
    fn without_catalog(&self, common: &Common) -> Option<Result<Loaded>> {
        let reader = self.reader(common);
        if let Some((width, height)) = self.soup {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            return Some(
                reader.soup(Soup { width, height, density: self.density, seed }).map_err(Into::into),
            );
        }
        let piped = self.pattern().is_none() && is_piped();
        match self.pattern().map(PathBuf::as_path).or(piped.then_some(Path::new("-")))? {
            path if path.as_os_str() == "-" => Some(
                reader
                    .read(io::stdin(), STDIN_NAME)
                    .map_err(|error| error.in_file(Path::new(STDIN_NAME)).into()),
            ),
            path => (looks_like_file(path) && path.exists()).then(|| open(&reader, path)),
        }
    }
}

fn looks_like_file(path: &Path) -> bool {
    path.extension().is_some() || path.components().count() > 1
}

fn open(reader: &Reader, path: &Path) -> Result<Loaded> {
    if path.is_dir() {
        bail!("{} is a folder; to browse it, use --patterns", path.display());
    }
    Ok(reader.open(path)?)
}

/// Whether there is something to read on standard input.
fn is_piped() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    // A script may leave an idle pipe there, which must not be waited on for ever.
    #[cfg(unix)]
    if !io::stdout().is_terminal() {
        let mut stdin = [filedescriptor::pollfd { fd: 0, events: filedescriptor::POLLIN, revents: 0 }];
        if filedescriptor::poll(&mut stdin, Some(std::time::Duration::from_millis(200)))
            .is_ok_and(|ready| ready == 0)
        {
            return false;
        }
    }
    io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

/// Prints the warnings.
pub fn announce(loaded: Loaded) -> Pattern {
    loaded.warnings.iter().for_each(|warning| super::warn(warning));
    loaded.pattern
}
