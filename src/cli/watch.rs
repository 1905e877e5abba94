//! The default command: the full-screen view on a terminal, and the text view elsewhere.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result, ensure};

use super::args::{Common, Source};
use super::look::Look;
use super::{source, text_view};
use crate::catalog::Catalog;
use crate::text::parse_count;
use crate::text::printable;
use crate::tui::{self, ColourDepth, Programme, Setup};
use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub source: Source,
    /// Tour every pattern in the catalog, for 10 generations each unless -g says otherwise
    #[arg(short, long, group = "start")]
    pub all: bool,
    /// Keep only this category of the catalog, such as spaceship
    #[arg(long, value_name = "NAME")]
    pub category: Option<String>,
    /// Stop after this many generations, such as 1,000, 1e9 or 2^40
    #[arg(short, long = "gen", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: Option<u128>,
    /// Full screen, or lines of text [default: tui on a terminal]
    #[arg(short, long, value_enum, ignore_case = true)]
    pub view: Option<View>,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum View {
    #[value(alias = "CursesView")]
    Tui,
    Text,
}

/// For the text view, and for each pattern of a tour.
const DEFAULT_GENERATIONS: u128 = 10;

pub fn run(args: &Watch, common: &Common, out: &mut dyn Write) -> Result<()> {
    let catalog = common.catalog(args.category.as_deref())?;
    let on_terminal = io::stdout().is_terminal();
    if args.view == Some(View::Tui) || (args.view.is_none() && on_terminal) {
        ensure!(on_terminal, "the full-screen view needs a terminal; use --view text");
        return full_screen(args, common, catalog, out);
    }
    let mut show = |loaded| {
        let generations = args.generations.unwrap_or(DEFAULT_GENERATIONS);
        text_view::show(
            &source::announce(loaded),
            generations,
            &args.look,
            common.options(),
            on_terminal,
            out,
        )
    };
    if !args.all {
        return show(args.source.find(&catalog, common)?.0);
    }
    for entry in catalog.entries() {
        match entry.load(&args.source.reader(common)) {
            Ok(loaded) => show(loaded)?,
            Err(error) => super::warn(&error.to_string()),
        }
    }
    Ok(())
}

fn full_screen(args: &Watch, common: &Common, catalog: Catalog, out: &mut dyn Write) -> Result<()> {
    let reader = args.source.reader(common);
    let (first, entry) =
        if args.all { args.source.look_up(&catalog, common) } else { args.source.find(&catalog, common) }?;
    let programme = match (args.all, args.generations) {
        (true, generations) => Programme::Tour(generations.unwrap_or(DEFAULT_GENERATIONS)),
        (false, generations) => generations.map_or(Programme::Endless, Programme::For),
    };
    let setup = Setup {
        first,
        entry,
        catalog,
        user_catalog: Catalog::user_path(),
        reader,
        options: common.options(),
        frames_per_second: args.look.fps,
        paused: args.paused,
        programme,
        frame: args.look.bbox,
        theme: args.look.theme,
        colours: ColourDepth::detect(),
    };
    let parting = tui::run(setup).context("the full-screen view failed")?;
    // The terminal may be gone by now, which is no failure.
    parting.lines().try_for_each(|line| writeln!(out, "{}", printable(line))).ok();
    Ok(())
}
