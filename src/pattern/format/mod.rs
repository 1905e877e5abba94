//! One file for each format. A parser fills in a [`Draft`], and leaves the rule's meaning to the reader.

pub mod apgcode;
pub mod lif;
pub mod macrocell;
pub mod mcell;
pub mod plaintext;
pub mod rle;
mod runs;

use std::io::{self, Write};

pub use runs::{read_runs, write_runs};

use super::unwrap::Line;
use super::{About, Error};
use crate::life::Grid;
use crate::text::parse_count;

/// What a source says, before it is checked against its rule.
#[derive(Default)]
pub struct Draft {
    pub about: About,
    pub grid: Grid,
    /// As written, with its line.
    pub rule: Option<(String, usize)>,
    pub generation: u128,
    pub placement: Placement,
    /// The highest state of a cell, with the first line that has it.
    pub highest: (u8, usize),
    pub warnings: Vec<String>,
}

/// What may be done to put a pattern on a bounded grid.
#[derive(Clone, Copy, Default)]
pub enum Placement {
    /// Centre it if it does not fit where it is.
    #[default]
    Loose,
    /// Centre it by the width and height that it claims.
    Sized(u64, u64),
    Fixed,
}

impl Draft {
    /// Takes in a line such as `#N Glider`, which several formats share.
    fn note(&mut self, line: Line) {
        let rest = &line.text[1..];
        let (tag, text) = match rest.split_at_checked(1) {
            Some((tag, text)) if text.is_empty() || text.starts_with([' ', '\t']) || tag == "C" => {
                (tag, text)
            }
            _ => ("C", rest),
        };
        match tag {
            "N" if self.about.name().is_empty() => self.about.set_name(text),
            "O" if self.about.author().is_empty() => self.about.set_author(text),
            "P" | "R" if coordinates(text).is_some() => {}
            "R" | "r" => self.rule = Some((text.trim().to_owned(), line.number)),
            "C" | "c" | "D" | "N" | "O" => self.about.add_comment(text),
            _ => self.about.add_comment(rest),
        }
    }

    fn set_generation(&mut self, text: &str, line: usize) -> Result<(), Error> {
        self.generation =
            parse_count(text).map_err(|cause| Error::at(line, format!("bad generation: {cause}")))?;
        Ok(())
    }
}

/// Two whole numbers with spaces or a comma between them.
fn coordinates(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some((x, y)),
        _ => None,
    }
}

/// The start of a line, to quote in a message.
fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(30).collect::<String>())
}

/// Writes the name, author and comments behind their three tags, in lines of at most 70 characters if they
/// can be broken.
fn write_about(about: &About, [name, author, comment]: [&str; 3], out: &mut dyn Write) -> io::Result<()> {
    for (tag, text) in [(name, about.name()), (author, about.author())] {
        if !text.is_empty() {
            writeln!(out, "{tag}{text}")?;
        }
    }
    let wrapping = textwrap::Options::new(70 - comment.len())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = about.comments().iter().flat_map(|text| textwrap::wrap(text, &wrapping));
    lines.try_for_each(|line| writeln!(out, "{}", format!("{comment}{line}").trim_end()))
}
