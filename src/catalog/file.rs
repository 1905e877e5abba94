//! Adding to the user's own catalog, which other processes may be doing at the same time.

use std::fs::{self, File};
use std::path::Path;

use super::Entry;
use crate::life::Memory;
use crate::pattern::tables::{self, Table};
use crate::pattern::{Error, Pattern, read_text, replace_file};
use crate::text::key;

/// Every start reads the whole catalog, so a larger pattern belongs in a file of its own.
const MOST_BLOCKS: u64 = 10_000;

/// The table that counts for this name: the last.
fn find(text: &str, name: &str) -> Result<Option<Table>, Error> {
    let wanted = key(name);
    Ok(tables::parse(text, Memory::DEFAULT)?.tables.into_iter().rfind(|table| key(&table.name) == wanted))
}

/// Whether the catalog at `path` has an entry called `name`.
pub fn file_has(path: &Path, name: &str) -> bool {
    read_text(path, Memory::DEFAULT).and_then(|text| find(&text, name)).is_ok_and(|table| table.is_some())
}

/// Adds `pattern` to the catalog at `path`, or puts it in place of the entry with its name, and returns its
/// entry. The file is made if need be, and all else in it is kept.
pub fn add_to_file(path: &Path, pattern: &Pattern) -> Result<Entry, Error> {
    let name = pattern.about.name();
    let add = || {
        if pattern.world.grid().block_count() > MOST_BLOCKS {
            return Err(Error::new("the pattern is too large for a catalog; save it as .rle or .mc"));
        }
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        // The catalog itself is replaced, and a lock on it would go with the old file.
        let lock = File::create(path.with_extension("lock"))?;
        lock.lock()?;
        let old = own_text(path)?;
        let new = if find(&old, name)?.is_some() {
            tables::with_table_replaced(&old, &|other| key(other) == key(name), pattern)?
        } else {
            let gap = if old.is_empty() {
                ""
            } else if old.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            let mut table = Vec::new();
            tables::write(pattern, &mut table)?;
            format!("{old}{gap}{}", String::from_utf8_lossy(&table))
        };
        let table = find(&new, name)?.filter(|table| table.definition.is_ok());
        let table = table
            .ok_or_else(|| Error::new("a fault in the catalog would hide the new entry; mend that first"))?;
        replace_file(path, |out| Ok(out.write_all(new.as_bytes())?))?;
        Ok(Entry::of_table(table, Some(path.into())))
    };
    add().map_err(|error| error.in_file(path))
}

/// The user's own bytes, if they are valid TOML as they are, and otherwise the text that they stand for.
fn own_text(path: &Path) -> Result<String, Error> {
    if !path.exists() {
        return Ok(String::new());
    }
    let text = read_text(path, Memory::DEFAULT)?;
    let is_valid = |exact: &String| *exact == text || toml::de::DeTable::parse(exact).is_ok();
    Ok(fs::read_to_string(path).ok().filter(is_valid).unwrap_or(text))
}
