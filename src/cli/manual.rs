//! `lifescope completions` and `lifescope man`, both made from the arguments' own definitions.

use std::io::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::{Cli, Common};

pub fn completions(shell: Shell, common: &Common, out: &mut dyn Write) -> Result<()> {
    // Names ignore case and spaces, so each has a spelling that no shell needs quoted.
    let plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.');
    let catalog = common.catalog(None)?;
    let spellings = |name: &str| Some(name.to_lowercase().replace(' ', "-")).filter(|name| plain(name));
    let names = catalog
        .entries()
        .iter()
        .flat_map(|entry| [entry.name()].into_iter().chain(entry.facts().aliases.iter().map(String::as_str)));
    let names: Vec<String> = names.filter_map(spellings).collect();
    let categories: Vec<String> = catalog.categories().into_iter().filter_map(spellings).collect();
    let with_names = |command: Command| {
        command.mut_args(|arg| match arg.get_id().as_str() {
            "positional" | "pattern" => arg.value_parser(PossibleValuesParser::new(&names)),
            "category" => arg.value_parser(PossibleValuesParser::new(&categories)),
            _ => arg,
        })
    };
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut with_names(Cli::command()).mut_subcommands(with_names),
        "lifescope",
        &mut script,
    );
    Ok(out.write_all(&script)?)
}

/// One page, with a section for each command that has options of its own.
pub fn man_page(out: &mut dyn Write) -> Result<()> {
    let command = Cli::command();
    let page = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_name();
        writeln!(
            out,
            ".SH \"LIFESCOPE {}\"\n{}.",
            name.to_uppercase(),
            subcommand.get_about().unwrap_or_default()
        )?;
        let mut options = Vec::new();
        Man::new(subcommand.clone().disable_help_flag(true)).render_options_section(&mut options)?;
        String::from_utf8_lossy(&options)
            .lines()
            .filter(|line| !line.starts_with(".SH"))
            .try_for_each(|line| writeln!(out, "{line}"))?;
    }
    let examples = command.get_after_help().unwrap_or_default().to_string();
    writeln!(out, ".SH EXAMPLES\n.nf{}\n.fi", examples.trim_start_matches("Examples:").replace('-', "\\-"))?;
    Ok(())
}
