//! Chooses a text's format, and has it parsed.
//!
//! The first header decides, wherever prose puts it, and a comment is never taken for one. Only a text with no
//! header at all is tried as the formats that need none. Fenced blocks come before the text around them.

use super::about::Origin;
use super::format::header::Header;
use super::format::{Draft, apgcode, dblife, lif, macrocell, mcell, plaintext, rle, rule_file, tables};
use super::lines::{Line, Lines};
use super::unwrap::{fenced, unescaped};
use super::{Error, Reader};

const NO_PATTERN: &str = "found no pattern in any known format \
                          (RLE, plaintext, Life 1.05 or 1.06, dblife, macrocell, MCell, apgcode, TOML)";

/// What a header announces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Rle,
    Macrocell,
    MCell,
    Lif,
    Toml,
    Script,
}

struct Found<'a> {
    format: Format,
    /// The text from the first comment that may belong to the pattern.
    lines: Lines<'a>,
    /// The text from the first line that is no comment.
    body: Lines<'a>,
}

pub fn parse(text: &str, reader: &Reader) -> Result<Draft, Error> {
    let Some(first) = Lines::new(text).find(|line| !line.text.is_empty()) else {
        return Err(Error::new("there is no pattern here: it is empty"));
    };
    if ["<!doctype", "<html", "<?xml", "<head"].iter().any(|tag| first.starts_with(tag)) {
        return Err(Error::new(
            "this is a web page (HTML), not a pattern; save or copy the pattern's own text",
        ));
    }
    // TOML has escapes and strings of its own, which may hold anything.
    let start = Lines::new(text).starting_at(Line::is_content);
    if tables::starts(&start) {
        return tables::read(&start, reader.memory);
    }
    let text = unescaped(text);
    let whole = Lines::new(&text);
    let rule_files = rule_file::all_in(&whole);
    let draft = if let Some(found) = find_header(&whole) {
        found.parse(reader)?
    } else {
        let mut regions = fenced(whole.clone(), usize::MAX).chain([whole]);
        match (regions.find_map(|lines| parse_bare(&lines, reader)), rule_files.is_empty()) {
            (Some(draft), _) => draft?,
            (None, true) => return Err(Error::new(NO_PATTERN)),
            (None, false) => {
                let mut draft = Draft::default();
                draft.about.origin = Origin::RuleAlone;
                draft
            }
        }
    };
    Ok(if draft.rule_files.is_empty() { Draft { rule_files, ..draft } } else { draft })
}

/// A fence that opens after an unfenced header is a part of the pattern's text, and not around it.
fn find_header<'a>(whole: &Lines<'a>) -> Option<Found<'a>> {
    let is_pattern = |found: &Found| found.format != Format::Script;
    let unfenced = first_header(whole);
    let is_outside = |found: &&Found| {
        let header = found.body.number;
        !fenced(whole.clone(), header).flatten().any(|line| line.number == header)
    };
    let outside = unfenced.as_ref().filter(|found| is_pattern(found)).filter(is_outside);
    let last = outside.map_or(usize::MAX, |found| found.body.number);
    fenced(whole.clone(), last).filter_map(|block| first_header(&block)).find(is_pattern).or(unfenced)
}

fn first_header<'a>(region: &Lines<'a>) -> Option<Found<'a>> {
    let mut rest = region.clone();
    let mut follows_rule = false;
    while !rest.rest.is_empty() {
        let (comments, body) = rest.split_where(Line::is_content);
        if let Some(format) = announced(&comments, &body) {
            // Prose may interrupt the comments of an RLE, as when a mail program has wrapped them.
            let spans_prose = matches!(format, Format::Rle | Format::Toml) && !follows_rule;
            return Some(Found { format, lines: if spans_prose { region.clone() } else { rest }, body });
        }
        rest = body;
        if rest.next().is_some_and(|line| rule_file::starts(&line)) {
            follows_rule = true;
            rest = rule_file::after_description(&rest);
        }
    }
    None
}

/// The format that a run of comments and the line after them announce.
fn announced(comments: &Lines, body: &Lines) -> Option<Format> {
    let line = body.first();
    let text = line.map_or("", |line| line.text);
    Some(if comments.clone().any(|comment| comment.starts_with("#MCell")) {
        Format::MCell
    } else if tables::starts(body) || tables::gives_cells(text) {
        Format::Toml
    } else if line.is_some_and(|line| line.starts_with("[M2]")) {
        Format::Macrocell
    } else if is_script(text) {
        Format::Script
    } else if rle::starts(body) {
        Format::Rle
    } else if comments.clone().any(|comment| lif::announces(&comment, text)) {
        Format::Lif
    } else {
        return None;
    })
}

/// Whether this is a line of one of Golly's scripts, which hold pieces of patterns in their strings.
fn is_script(text: &str) -> bool {
    let imports =
        ["import golly", "from golly ", "import glife", "from glife", "require \"gplus", "require 'gplus"];
    imports.iter().any(|import| text.starts_with(import))
        || (text.contains('=') && (text.starts_with("local ") || text.contains("golly()")))
}

impl Found<'_> {
    fn parse(&self, reader: &Reader) -> Result<Draft, Error> {
        let Self { format, lines, body } = self;
        let memory = reader.memory;
        match format {
            Format::Rle => rle::read(&lines.up_to(body), body, memory),
            Format::Macrocell => macrocell::read(&rule_file::before(body), memory),
            Format::MCell => mcell::read(&rule_file::before(lines), memory),
            Format::Lif => lif::read(&rule_file::before(lines), memory),
            Format::Toml => tables::read(lines, memory),
            Format::Script => {
                Err(Error::at(body.number, "this is a script, not a pattern; scripts are never run"))
            }
        }
    }
}

/// Parses a pattern that has no header, and so must look like nothing else.
fn parse_bare(lines: &Lines, reader: &Reader) -> Option<Result<Draft, Error>> {
    let lines = &rule_file::before(lines);
    let memory = reader.memory;
    let draft = rle::read_bare(lines, memory)
        .or_else(|| lines.content().find_map(|line| apgcode::read(line, reader)))
        .or_else(|| dblife::read(lines, memory))
        .or_else(|| lif::is_bare(lines).then(|| lif::read(lines, memory)))
        .or_else(|| plaintext::read(lines, memory))
        .or_else(|| rle::read_run_together(lines, memory))?;
    let loose_rule =
        || lines.content().find_map(|line| Some((Header::loose_rule(line.text)?.to_owned(), line.number)));
    Some(draft.map(|draft| Draft { rule: draft.rule.or_else(loose_rule), ..draft }))
}
