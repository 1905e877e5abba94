//! Every command and flag, and how their values are read.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};

use super::export::Export;
use super::identify::Identify;
use super::watch::Watch;
use crate::engine::{Algorithm, Options};
use crate::life::{Memory, Rule};
use crate::pattern::Destination;
use crate::text::{parse_count, printable};

const EXAMPLES: &str = "\
Examples:
  lifescope \"Glider Gun\"                  watch a pattern; press ? for the keys
  lifescope gun.rle                       open a file, in any common format
  lifescope --soup 200x200 -r HighLife    a random start under another rule
  lifescope --all --category spaceship    a tour of the spaceships
  lifescope run gosper -g 1e18            any generation, without a screen
  lifescope identify acorn                what becomes of it
  lifescope export pulsar -o pulsar.gif   a picture to share";

#[derive(Parser)]
#[command(name = "lifescope", version, about, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "lifescope [OPTIONS] [PATTERN]\n       lifescope <COMMAND> [OPTIONS]")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub watch: Watch,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the catalog's patterns
    List(List),
    /// Advance a pattern without a screen; print it or save it
    Run(Run),
    /// Say what a pattern is, or what becomes of it
    Identify(Identify),
    /// Write an animated GIF, or a PNG of one generation
    Export(Export),
    /// Type a grid, and read its generations
    Prompt,
    /// Print a completion script for a shell, with the names of the patterns
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
#[command(next_help_heading = "Catalog and engine")]
pub struct Common {
    /// A TOML catalog, or a folder of pattern files, in place of the built-in catalog
    #[arg(long, global = true, value_name = "PATH")]
    pub patterns: Option<PathBuf>,
    /// The algorithm; results never depend on it
    #[arg(long, global = true, value_enum, default_value_t)]
    engine: Algorithm,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// The memory budget, such as 200M
    #[arg(long, global = true, value_name = "SIZE", default_value_t = Memory::DEFAULT)]
    pub memory: Memory,
}

/// Where the pattern comes from.
#[derive(Args)]
pub struct Source {
    /// A catalog name, a file, - for standard input, or an apgcode [default: the catalog's first]
    #[arg(value_name = "PATTERN", value_hint = ValueHint::FilePath, group = "start")]
    positional: Option<PathBuf>,
    /// The same as PATTERN
    #[arg(short, long, value_name = "PATTERN", value_hint = ValueHint::FilePath, group = "start")]
    pattern: Option<PathBuf>,
    /// A rule in place of the pattern's own, such as B36/S23, HighLife or B3/S23:T80,60
    #[arg(short, long)]
    pub rule: Option<Rule>,
    /// Start from random cells
    #[arg(long, value_name = "WxH", value_parser = parse_size, group = "start")]
    pub soup: Option<(u64, u64)>,
    /// The share of a soup's cells that are alive, such as 0.3 or 30%
    #[arg(long, value_name = "P", value_parser = parse_density, default_value_t = 0.5, requires = "soup", conflicts_with_all = ["positional", "pattern"])]
    pub density: f64,
    /// The same seed always gives the same soup [default: a random one]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with_all = ["positional", "pattern"])]
    pub seed: Option<u64>,
}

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

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub source: Source,
    /// How many generations, such as 1,000, 1e9 or 2^40
    #[arg(short, long = "gen", value_name = "N", value_parser = parse_count, default_value_t = 0, allow_negative_numbers = true)]
    pub generations: u128,
    /// Save the result as .rle, .cells, .lif, .mc or .toml, with or without .gz
    #[arg(short, long, value_name = "FILE", value_parser = |path: &str| Destination::new(path.into()), value_hint = ValueHint::FilePath)]
    pub output: Option<Destination>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Cli {
    /// On `Err`, the help or the mistake has been printed.
    pub fn from_environment() -> Result<Self, ExitCode> {
        Self::parse_checked().map_err(|error| {
            // clap quotes arguments as they came.
            if std::env::args_os().any(|arg| arg.to_string_lossy().contains(char::is_control))
                && error.use_stderr()
            {
                error
                    .to_string()
                    .lines()
                    .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)))
                    .ok();
            } else {
                error.print().ok();
            }
            ExitCode::from(error.exit_code() as u8)
        })
    }

    fn parse_checked() -> Result<Self, clap::Error> {
        let mut command = Self::command();
        let matches = command.try_get_matches_from_mut(std::env::args_os())?;
        let given = |arg: &&clap::Arg| {
            !arg.is_global_set()
                && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let misplaced = command
            .get_arguments()
            .filter(|arg| !["help", "version"].contains(&arg.get_id().as_str()))
            .find(given);
        match (matches.subcommand_name(), misplaced.map(ToString::to_string)) {
            (Some(name), Some(arg)) => {
                Err(command.error(ErrorKind::ArgumentConflict, format!("'{arg}' must come after '{name}'")))
            }
            _ => Self::from_arg_matches(&matches),
        }
    }
}

impl Common {
    pub fn options(&self) -> Options {
        Options { algorithm: self.engine, threads: self.threads, memory: self.memory }
    }
}

impl Source {
    pub fn pattern(&self) -> Option<&PathBuf> {
        self.positional.as_ref().or(self.pattern.as_ref())
    }
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let share = text
        .strip_suffix('%')
        .map_or_else(|| text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
    share
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a share from 0 to 1, or a percentage such as 30%")
}

fn parse_size(text: &str) -> Result<(u64, u64), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| u64::try_from(parse_count(text).ok()?).ok().filter(|&side| side > 0);
    side(width).zip(side(height)).ok_or("expected a width and a height above 0, such as 200x100")
}
