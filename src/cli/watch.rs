//! The default command: the full-screen view on a terminal, and the text view elsewhere.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, ValueHint};

use super::args::{Common, Source};
use super::look::{Look, terminal_config, user_config};
use super::{source, text_view};
use crate::catalog::Catalog;
use crate::pattern::{Loaded, Reader};
use crate::text::{parse_count, printable};
use crate::tui::{self, Config, Graphics, Lesson, Opening, Parting, Programme, Setup, Zen};

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Watch {
    #[command(flatten)]
    pub source: Source,
    /// Learn Life in ten steps, or take the lesson in a file
    #[arg(long, value_name = "FILE", num_args = 0..=1, value_hint = ValueHint::FilePath, group = "start", conflicts_with = "generations")]
    learn: Option<Vec<PathBuf>>,
    /// Show the best of the catalog, each for as long as its story takes
    #[arg(long, group = "start", conflicts_with = "generations")]
    tour: bool,
    /// Fill the terminal with one soup after another
    #[arg(long, group = "start", conflicts_with = "generations")]
    zen: bool,
    /// Show every pattern in the catalog, for 10 generations each unless -g says otherwise
    #[arg(short, long, group = "start")]
    all: bool,
    /// Keep only this category of the catalog, such as spaceship
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// Stop after this many generations, such as 1,000, 1e9 or 2^40
    #[arg(short, long = "gen", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u128>,
    /// Full screen, or lines of text [default: tui on a terminal]
    #[arg(short, long, value_enum, ignore_case = true)]
    view: Option<View>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    look: Look,
    /// How to draw cells that are smaller than half a character [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    graphics: Option<Graphics>,
    /// Leave the mouse to the terminal, so that text can be selected
    #[arg(long)]
    no_mouse: bool,
    /// Print the default config.toml, with comments
    #[arg(long)]
    print_config: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum View {
    #[value(alias = "CursesView")]
    Tui,
    Text,
}

/// For the text view, and for each pattern of `--all`.
const DEFAULT_GENERATIONS: u128 = 10;
/// The columns and rows of the screen that are not the board, or are left as a margin around a soup.
const SURROUND: (u16, u16) = (4, 5);

pub fn run(args: &Watch, common: &Common, out: &mut dyn Write) -> Result<()> {
    if args.print_config {
        return Ok(out.write_all(Config::template(&tui::default_keymap()).as_bytes())?);
    }
    let catalog = args.source.catalog(common, args.category.as_deref())?;
    let is_show = args.learn.is_some() || args.tour || args.zen;
    if args.view.map_or(is_show || has_screen(), |view| view == View::Tui) {
        ensure!(io::stdout().is_terminal(), "the full-screen view needs a terminal; use --view text");
        let parting = tui::run(args.setup(common, catalog)?).context("the full-screen view failed")?;
        return part(&parting, out);
    }
    ensure!(!is_show, "--learn, --tour and --zen need the full-screen view");
    user_config().mistakes.iter().for_each(|mistake| super::warn(mistake));
    let mut show = |loaded| {
        let generations = args.generations.unwrap_or(DEFAULT_GENERATIONS);
        text_view::show(
            &source::announce(loaded),
            generations,
            &args.look,
            common.options(),
            io::stdout().is_terminal(),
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

/// Whether standard output is a terminal that can show the full-screen view.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Says what the view has left to say, and ends as it ended.
pub fn part(parting: &Parting, out: &mut dyn Write) -> Result<()> {
    // The terminal may be gone by now, which is no failure.
    parting
        .text
        .lines()
        .try_for_each(|line| writeln!(out, "{}", printable(line)))
        .and_then(|()| out.flush())
        .ok();
    ensure!(parting.failures.is_empty(), "{}", parting.failures.join("; "));
    parting.obey_signal();
    Ok(())
}

impl Watch {
    fn setup(&self, common: &Common, catalog: Catalog) -> Result<Setup> {
        let reader = self.source.reader(common);
        let programme = self.programme(&catalog, &reader)?;
        let (first, entry) = self.first(&programme, &catalog, common)?;
        let mut config = self.look.over(terminal_config());
        config.graphics = self.graphics.unwrap_or(config.graphics);
        config.mouse &= !self.no_mouse;
        config.frames_per_second = config.frames_per_second.or(self.zen.then_some(Zen::RATE));
        let has_no_arguments = std::env::args_os().len() == 1 && entry.is_some();
        let setup = Setup {
            entry,
            file: self.source.pattern().filter(|path| entry.is_none() && path.is_file()).map(Path::to_owned),
            reader,
            options: common.options(),
            paused: self.paused,
            programme,
            opening: if has_no_arguments { Opening::Welcome } else { Opening::Plain },
            frame: self.look.bbox,
            ..Setup::new(first, catalog, config)
        };
        Ok(setup.for_user())
    }

    fn programme(&self, catalog: &Catalog, reader: &Reader) -> Result<Programme> {
        Ok(match &self.learn {
            Some(file) => Programme::Lesson(Lesson::open(
                file.first().map(PathBuf::as_path),
                &catalog.with_built_in(),
                reader,
            )?),
            None if self.tour => Programme::Tour(tui::tour(catalog)),
            None if self.zen => Programme::Zen(Zen::default()),
            None if self.all => Programme::All(self.generations.unwrap_or(DEFAULT_GENERATIONS)),
            None => self.generations.map_or(Programme::Endless, Programme::For),
        })
    }

    /// The first pattern, and its place in the catalog if it has one.
    fn first(
        &self,
        programme: &Programme,
        catalog: &Catalog,
        common: &Common,
    ) -> Result<(Loaded, Option<usize>)> {
        let reader = self.source.reader(common);
        let (columns, rows) = crossterm::terminal::size()?;
        match programme {
            Programme::Zen(_) => {
                let (soup, rule) =
                    Zen::soup((columns, rows).into(), reader.rule.as_ref(), tui::random_seed());
                Ok((Reader { rule: Some(rule), ..reader }.soup(soup)?, None))
            }
            Programme::Tour(stops) => {
                let stop = stops
                    .iter()
                    .find_map(|&index| Some((catalog.entries()[index].load(&reader).ok()?, Some(index))));
                stop.context("none of these patterns can run")
            }
            Programme::All(_) | Programme::Lesson(_) => self.source.look_up(catalog, common),
            Programme::Endless | Programme::For(_) => {
                // A cell for each half block.
                let width = columns.saturating_sub(SURROUND.0).max(1).into();
                let height = u64::from(rows.saturating_sub(SURROUND.1).max(1)) * 2;
                self.source.find_for_screen(catalog, common, source::Size { width, height })
            }
        }
    }
}
