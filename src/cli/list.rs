//! `lifescope list`

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::args::Common;
use super::table;
use crate::catalog::{Entry, Facts};

#[derive(Args)]
pub struct List {
    /// Only the patterns that this suggests, by name, alias, category or description
    pub query: Option<String>,
    /// Only this category, such as spaceship
    #[arg(long, value_name = "NAME")]
    pub category: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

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
        let reader = common.reader();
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
    let row = |entry: &&Entry| {
        let description = entry.facts().description.clone().unwrap_or_default();
        vec![entry.name().into(), entry.category().into(), entry.behaviour(), description]
    };
    table::write(&["NAME", "CATEGORY", "BEHAVIOUR", "DESCRIPTION"], entries.iter().map(row).collect(), out)
}
