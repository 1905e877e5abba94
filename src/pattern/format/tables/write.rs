//! Writes a pattern as a table.

use std::io::{self, Write};

use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::life::Rule;
use crate::pattern::format::runs::write_runs;
use crate::pattern::{Error, Pattern};

/// The keys that say how to find an entry. All others are about its cells, and go when those do.
const KEPT: [&str; 2] = ["aliases", "category"];

/// A document of one table. Its cells come last, so that they need not be held as text: they need no escapes.
pub fn write(pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut document = DocumentMut::new();
    document.insert(pattern.about.name(), Item::Table(fields(pattern).collect::<Table>()));
    writeln!(out, "{document}rle = \"\"\"")?;
    write_runs(&pattern.world, out)?;
    writeln!(out, "\"\"\"")
}

/// `text` with `pattern` in the table whose name `is_wanted`. The comments of the document are kept.
pub fn with_table_replaced(
    text: &str,
    is_wanted: &dyn Fn(&str) -> bool,
    pattern: &Pattern,
) -> Result<String, Error> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let line = error
            .span()
            .map_or(0, |span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        Error::at(line + 1, error.message())
    })?;
    let table = document
        .iter_mut()
        .filter(|(name, _)| is_wanted(name))
        .last()
        .and_then(|(_, item)| item.as_table_like_mut());
    let table = table.ok_or_else(|| Error::new("the entry with this name is not a table"))?;
    let mut cells = Vec::new();
    write_runs(&pattern.world, &mut cells)?;
    let cells = value(String::from_utf8_lossy(&cells).trim_end());
    let fields: Vec<_> = fields(pattern).chain([("rle", cells)]).collect();
    let is_outdated = |key: &&str| !KEPT.contains(key) && fields.iter().all(|(new, _)| new != key);
    let outdated: Vec<String> =
        table.iter().map(|(key, _)| key).filter(is_outdated).map(String::from).collect();
    for key in outdated {
        table.remove(&key);
    }
    for (key, item) in fields {
        // Assigned, since inserting would drop the comments above the key.
        *table.entry(key).or_insert(Item::None) = item;
    }
    Ok(document.to_string())
}

/// All but the cells.
fn fields(Pattern { about, world }: &Pattern) -> impl Iterator<Item = (&'static str, Item)> {
    let text = |text: &str| (!text.is_empty()).then(|| value(text));
    let corner = world.grid().bounds().map(|bounds| Array::from_iter([bounds.top, bounds.left]));
    let generation =
        i64::try_from(world.generation()).map_or_else(|_| value(world.generation().to_string()), value);
    let fields = [
        ("description", text(&about.comments().join("\n"))),
        ("discoverer", text(about.author())),
        ("rule", (*world.rule() != Rule::life()).then(|| value(world.rule().to_string()))),
        ("position", corner.map(value)),
        ("generation", (world.generation() != 0).then_some(generation)),
        ("rule_file", world.rule().file_text().map(value)),
    ];
    fields.into_iter().filter_map(|(key, item)| Some((key, item?)))
}
