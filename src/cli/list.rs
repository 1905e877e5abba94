//! `lifescope list`

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use serde::Serialize;
use textwrap::core::display_width;

use super::args::{Common, List};
use crate::catalog::Entry;
use crate::catalog::Facts;
use crate::pattern::Reader;
use crate::text::shortened;

/// A description cut shorter than this says too little to keep.
const NARROWEST_DESCRIPTION: usize = 16;

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    #[serde(flatten)]
    facts: &'a Facts,
    rule: String,
    population: u128,
}

pub fn run(args: &List, common: &Common, out: &mut dyn Write) -> Result<()> {
    let catalog = common.catalog(args.category.as_deref())?;
    let indices = args
        .query
        .as_ref()
        .map_or_else(|| (0..catalog.entries().len()).collect(), |query| catalog.search(query));
    let entries: Vec<&Entry> = indices.into_iter().map(|index| &catalog.entries()[index]).collect();
    if args.json {
        let reader = Reader { rule: None, memory: common.memory };
        let rows = entries.iter().filter_map(|entry| {
            let world =
                entry.load(&reader).inspect_err(|error| super::warn(&error.to_string())).ok()?.pattern.world;
            Some(Row {
                name: entry.name(),
                facts: entry.facts(),
                rule: world.rule().to_string(),
                population: world.population(),
            })
        });
        return super::write_json(&rows.collect::<Vec<_>>(), out);
    }
    ensure!(!entries.is_empty(), "no pattern matches {:?}", args.query.as_deref().unwrap_or(""));
    let width = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    write_table(&entries, width.map_or(usize::MAX, |(columns, _)| columns.into()), out)
}

fn write_table(entries: &[&Entry], width: usize, out: &mut dyn Write) -> Result<()> {
    let row = |entry: &&Entry| {
        [
            entry.name().into(),
            entry.category().into(),
            entry.behaviour(),
            entry.facts().description.clone().unwrap_or_default(),
        ]
    };
    let rows: Vec<[String; 4]> = [["NAME", "CATEGORY", "BEHAVIOUR", "DESCRIPTION"].map(String::from)]
        .into_iter()
        .chain(entries.iter().map(row))
        .collect();
    let widths =
        [0, 1, 2].map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0) + 2);
    let room = width.saturating_sub(widths.iter().sum());
    for row in &rows {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(text, width)| text.clone() + &" ".repeat(width - display_width(text)));
        let description = (room >= NARROWEST_DESCRIPTION).then(|| shortened(&row[3], room));
        writeln!(out, "{}", cells.chain(description).collect::<String>().trim_end())?;
    }
    Ok(())
}
