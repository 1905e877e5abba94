//! The TOML form of a catalog: a table for each pattern.

use std::path::Path;

use serde::Deserialize;
use toml::de::{DeTable, ValueDeserializer};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::entry::{Cells, Entry, Facts, Growth, Shape};
use super::search::key;
use crate::life::{Memory, Point, Rule};
use crate::pattern::format::{Draft, write_runs};
use crate::pattern::read::read_text;
use crate::pattern::unwrap::{Line, Lines};
use crate::pattern::{Error, Pattern, Reader, replace_file};
use crate::text::{parse_count, printable};

/// A table as it is written. Coordinates are `[row, column]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with alive_cells or rle")]
struct Fields {
    alive_cells: Option<Vec<Vec<i64>>>,
    rle: Option<String>,
    rule: Option<String>,
    position: Option<[i64; 2]>,
    generation: Option<Count>,
    #[serde(default)]
    aliases: Vec<String>,
    category: Option<String>,
    description: Option<String>,
    discoverer: Option<String>,
    year: Option<i32>,
    growth: Option<Growth>,
    period: Option<u64>,
    speed: Option<String>,
    lifespan: Option<u64>,
}

/// TOML's integers stop at 2^63, so larger ones are strings.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number")]
enum Count {
    Small(u64),
    Large(String),
}

impl Fields {
    fn into_entry(self, name: &str, line: usize) -> Result<Entry, String> {
        let point = |pair: &Vec<i64>| match pair[..] {
            [row, column] => Ok(Point::new(column, row)),
            _ => Err(format!("{pair:?} is not a cell: expected [row, column]")),
        };
        let shape = match (self.alive_cells, self.rle) {
            (Some(pairs), None) => Shape::Points(pairs.iter().map(point).collect::<Result<_, _>>()?),
            (None, Some(rle)) => Shape::Rle(rle),
            _ => return Err("it needs either alive_cells or rle".into()),
        };
        let generation = match self.generation {
            None => 0,
            Some(Count::Small(count)) => count.into(),
            Some(Count::Large(text)) => parse_count(&text)?,
        };
        let position = self.position.map(|[row, column]| Point::new(column, row));
        let clean = |text: Option<String>| text.as_deref().map(printable);
        let facts = Facts {
            aliases: self.aliases.iter().map(|alias| printable(alias)).collect(),
            category: clean(self.category),
            description: clean(self.description),
            discoverer: clean(self.discoverer),
            year: self.year,
            growth: self.growth,
            period: self.period,
            speed: clean(self.speed),
            lifespan: self.lifespan,
        };
        Ok(Entry::new(name, facts, Cells::Inline { shape, rule: self.rule, position, generation, line }))
    }
}

/// The entries of a catalog, with their cells and rules not yet looked at.
pub(super) fn parse(text: &str) -> Result<Vec<Entry>, Error> {
    let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let line_of = |offset: usize| line_starts.partition_point(|&start| start <= offset) + 1;
    let tables = DeTable::parse(text).map_err(|error| {
        let line = line_of(error.span().map_or(0, |span| span.start));
        let heading = text.lines().take(line).filter(|text| text.starts_with('[')).last();
        let name =
            heading.map(|heading| format!("pattern {:?}: ", heading.trim_matches(['[', ']', '"', ' '])));
        Error::at(line, format!("{}{}", name.unwrap_or_default(), error.message()))
    })?;
    let entries = tables.into_inner().into_iter().map(|(name, table)| {
        let fail = |offset, cause: &str| {
            Error::at(line_of(offset), format!("pattern {:?}: {cause}", name.get_ref()))
        };
        let cells = ["alive_cells", "rle"].into_iter().find_map(|key| table.get_ref().get(key));
        let start = cells.map_or(name.span().start, |cells| cells.span().start);
        let fields = Fields::deserialize(ValueDeserializer::from(table))
            .map_err(|error| fail(error.span().map_or(start, |span| span.start), error.message()))?;
        fields.into_entry(name.get_ref(), line_of(start)).map_err(|cause| fail(start, &cause))
    });
    entries.collect()
}

/// The entries of a catalog, each of which loads.
pub(super) fn parse_checked(text: &str) -> Result<Vec<Entry>, Error> {
    let entries = parse(text)?;
    entries.iter().try_for_each(|entry| entry.load(&Reader::default()).map(drop))?;
    Ok(entries)
}

/// Whether a line gives a catalog entry's cells.
pub fn is_cells_line(line: &str) -> bool {
    let value = |key| line.strip_prefix(key)?.trim_start().strip_prefix('=');
    value("alive_cells").or_else(|| value("rle")).is_some()
}

/// The first entry of a catalog that was given as a pattern.
pub fn first_draft(lines: Lines, memory: Memory) -> Result<Draft, Error> {
    // Prose around the tables is blanked, so that lines keep their numbers.
    let is_toml = |line: &Line| line.text.contains(['=', '[', ']', '"']) || line.text.ends_with("'''");
    let last = lines.clone().filter(is_toml).last().map_or(0, |line| line.number);
    let mut lines = lines
        .skip_while(|line| !line.text.starts_with('['))
        .take_while(|line| line.number <= last)
        .peekable();
    let blank = "\n".repeat(lines.peek().map_or(0, |line| line.number - 1));
    let text = lines.fold(blank, |text, line| text + line.text + "\n");
    parse(&text)?
        .first()
        .ok_or_else(|| Error::new("a catalog's pattern needs a [\"Name\"] line above it"))?
        .draft(memory)
}

/// The catalog `text` with `pattern` added, or put in place of the entry with its name. Comments are kept.
pub fn with_entry(text: &str, Pattern { about, world }: &Pattern) -> Result<String, Error> {
    let mut document: DocumentMut =
        text.parse().map_err(|error: toml_edit::TomlError| Error::new(error.message()))?;
    let existing =
        document.iter().map(|(name, _)| name.to_owned()).find(|name| key(name) == key(about.name()));
    let mut table = Table::new();
    if existing.is_none() {
        // Comments at the end of the file stay above the new entry.
        let trailing = document.trailing().as_str().unwrap_or("").to_owned();
        document.set_trailing("");
        table.decor_mut().set_prefix(if text.is_empty() {
            trailing
        } else {
            format!("{}\n", trailing + if text.ends_with('\n') { "" } else { "\n" })
        });
    }
    let table = document.entry(existing.as_deref().unwrap_or(about.name())).or_insert(Item::Table(table));
    let table =
        table.as_table_like_mut().ok_or_else(|| Error::new("the entry with this name is not a table"))?;
    for outdated in ["alive_cells", "rule", "position", "generation", "growth", "period", "speed", "lifespan"]
    {
        table.remove(outdated);
    }
    let mut cells = Vec::new();
    write_runs(world.grid(), world.rule().last_state() > 1, &mut cells)?;
    let cells = String::from_utf8_lossy(&cells);
    let text_field = |text: &str| (!text.is_empty()).then(|| value(text));
    let corner = world.grid().bounds().map(|bounds| Array::from_iter([bounds.top, bounds.left]));
    let generation =
        i64::try_from(world.generation()).map_or_else(|_| value(world.generation().to_string()), value);
    let fields = [
        ("description", text_field(&about.comments().join("\n"))),
        ("discoverer", text_field(about.author())),
        ("rule", (*world.rule() != Rule::life()).then(|| value(world.rule().to_string()))),
        ("position", corner.map(value)),
        ("generation", (world.generation() != 0).then_some(generation)),
        ("rle", text_field(cells.trim_end())),
    ];
    for (name, item) in fields.into_iter().filter_map(|(name, item)| Some((name, item?))) {
        match table.get_mut(name) {
            Some(old) => *old = item,
            None => drop(table.insert(name, item)),
        }
    }
    Ok(document.to_string())
}

/// Whether the catalog at `path` has an entry called `name`.
pub fn file_has(path: &Path, name: &str) -> bool {
    read_text(path)
        .and_then(|text| parse(&text))
        .is_ok_and(|entries| entries.iter().any(|entry| key(entry.name()) == key(name)))
}

/// Adds `pattern` to the catalog at `path`, which is made if need be, and returns its entry.
pub fn add_to_file(path: &Path, pattern: &Pattern) -> Result<Entry, Error> {
    let add = || {
        if pattern.world.grid().block_count() > 10_000 {
            return Err(Error::new("the pattern is too large for a catalog; save it as .rle or .mc"));
        }
        // The user's own bytes are kept wherever they are already valid TOML.
        let exact = std::fs::read_to_string(path).ok().filter(|text| parse(text).is_ok());
        let old =
            exact.map_or_else(|| if path.exists() { read_text(path) } else { Ok(String::new()) }, Ok)?;
        parse(&old)?;
        let new = with_entry(&old, pattern)?;
        let entry = parse(&new)?.into_iter().find(|entry| key(entry.name()) == key(pattern.about.name()));
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        replace_file(path, |out| Ok(out.write_all(new.as_bytes())?))?;
        entry.ok_or_else(|| Error::new("the new entry could not be read back"))
    };
    add().map_err(|error| error.in_file(path))
}
