//! RLE: comments, a header such as `x = 3, y = 3, rule = B3/S23`, then [runs](super::runs) of cells.

use std::io::{self, Write};

use super::{Draft, Placement, coordinates, excerpt, read_runs, write_about, write_runs};
use crate::life::{Memory, Point, Rect, Rule};
use crate::pattern::unwrap::{Line, Lines, strip_prefix_ignoring_case};
use crate::pattern::{Error, Pattern};

/// What may stand around a pattern quoted within a sentence.
const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '(', ')'];

pub fn is_header(line: &str) -> bool {
    // A sentence may mention an x and a y.
    let is_prose = |rest: &str| {
        rest.contains(char::is_alphabetic) && !rest.contains(['=', '$', '!']) && find_rule(rest).is_none()
    };
    !line.starts_with(['#', '!'])
        && split_header(line).is_some_and(|(.., rest)| !is_prose(rest) || is_cells(rest.trim()))
}

/// The width and height in a header, wherever in the line it starts, and what follows them.
fn split_header(line: &str) -> Option<(u64, u64, &str)> {
    fn number<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
        let value = value_of(text, key)?.trim_start_matches('-');
        let (digits, rest) = value.split_at(value.find(|c: char| !c.is_ascii_digit()).unwrap_or(value.len()));
        (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u64::MAX), rest))
    }
    line.match_indices('=').find_map(|(equals, _)| {
        let start = line[..equals].trim_end().strip_suffix(['x', 'X'])?.len();
        let (width, rest) = number(&line[start..], "x")?;
        let (height, rest) = number(rest, "y")?;
        Some((width, height, rest))
    })
}

/// What follows `key =` at the start of `text`.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let text = strip_prefix_ignoring_case(text.trim_start_matches([' ', '\t', ',', ';']), key)?;
    Some(text.trim_start().strip_prefix(['=', ':'])?.trim_start())
}

/// What follows `rule =`, wherever that is in `text`.
fn find_rule(text: &str) -> Option<&str> {
    text.match_indices(['r', 'R']).find_map(|(at, _)| value_of(&text[at..], "rule"))
}

/// Splits a rule from the cells that follow it when a paste has lost its line ends.
fn split_rule(text: &str) -> (&str, &str) {
    let Some(mark) = text.find(['$', '!']) else { return (text.trim_end_matches([',', ';']), "") };
    let breaks = || text[..mark].match_indices(' ').map(|(at, _)| at).take(8);
    let end = breaks().filter(|&end| text[..end].parse::<Rule>().is_ok()).last().or_else(|| breaks().next());
    text.split_at(end.unwrap_or(text.len()))
}

/// Reads the pattern whose header is on line `header`.
pub fn read(lines: &Lines, header: usize, memory: Memory) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    let mut rest =
        lines.clone().skip_while(|line| line.number < header).filter(|line| !line.text.is_empty()).peekable();
    let mut first = rest.next().ok_or_else(|| Error::at(header, "the header is missing"))?;
    let corner = read_comments(lines.clone().take_while(|line| line.number < header), &mut draft)?;
    let (width, height, after) = split_header(first.text).unwrap_or_default();
    note_loose_rule(Line { text: &first.text[..first.text.len() - after.len()], ..first }, &mut draft);
    draft.placement = if corner.is_some() { Placement::Fixed } else { Placement::Sized(width, height) };
    first.text = after.trim_start_matches([' ', '\t', ',', ';']);
    if let Some(wrapped) = rest.next_if(|line| first.text.is_empty() && value_of(line.text, "rule").is_some())
    {
        first = wrapped;
    }
    if let Some(mut value) = value_of(first.text, "rule") {
        if let Some(wrapped) = rest.next_if(|line| value.is_empty() && !is_cells(line.text)) {
            (first, value) = (wrapped, wrapped.text);
        }
        let rule;
        (rule, first.text) = split_rule(value);
        draft.rule = Some((rule.to_owned(), first.number));
    }
    read_body(std::iter::once(first).chain(rest), corner, memory, draft)
}

/// Reads cells that have no header, or whose header was run into a comment; `None` if there are none.
pub fn read_bare(lines: &Lines, memory: Memory) -> Option<Result<Draft, Error>> {
    let run_together = |line: &Line| line.text.contains('!') && split_header(line.text).is_some();
    if let Some(line) = lines.clone().find(run_together) {
        return Some(read(&Lines::new(line.text.trim_start_matches(['#', '!'])), 1, memory));
    }
    let first = lines.clone().enumerate().find_map(|(index, line)| {
        // Cells within a sentence run to a closing mark, or on to the next line.
        let is_quoted = |word: &&str| {
            word.contains('$') && is_cells(word) && (word.ends_with('!') || line.text.ends_with(word))
        };
        let quoted = || line.text.split([' ', ',', ':']).flat_map(|word| word.split(QUOTES)).find(is_quoted);
        let text = Some(line.text.trim_matches(QUOTES)).filter(|text| is_cells(text));
        Some((index, Line { text: text.or_else(quoted).filter(|_| !line.text.starts_with('#'))?, ..line }))
    });
    let (index, first) = first?;
    let body = std::iter::once(first).chain(lines.clone().skip(index + 1));
    // Plaintext has no dollar signs and does not end in an exclamation mark.
    body.clone()
        .find(|line| line.text.contains('$') || line.text.ends_with('!'))
        .filter(|line| is_cells(line.text))?;
    let mut draft = Draft::default();
    Some(read_comments(lines.clone().take(index), &mut draft).and_then(|corner| {
        draft.placement = if corner.is_some() { Placement::Fixed } else { Placement::Loose };
        for line in lines.clone().take(index).filter(|line| !line.text.starts_with('#')) {
            if ["o$", "b$", "A$"].iter().any(|row_end| line.text.contains(row_end)) {
                return Err(Error::at(
                    line.number,
                    format!("{} seems to hold cells, but cannot be read", excerpt(line.text)),
                ));
            }
            note_loose_rule(line, &mut draft);
        }
        read_body(body, corner, memory, draft)
    }))
}

/// Takes the rule from a header that is not in the usual order.
fn note_loose_rule(line: Line, draft: &mut Draft) {
    if let Some(value) = find_rule(line.text).filter(|_| line.text.contains('=')) {
        let rule = value.split(", ").next().unwrap_or(value);
        draft.rule = Some((rule.to_owned(), line.number));
    }
}

/// Whether `text` is runs of cells and not a word: two states or many, but not the letters of both.
fn is_cells(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or("");
    let only = |letter: fn(u8) -> bool| {
        runs.bytes().all(|byte| byte.is_ascii_digit() || byte == b'$' || letter(byte))
    };
    let two_states = only(|byte| matches!(byte, b'b' | b'o'));
    let many_states = runs.contains('$') && only(|byte| matches!(byte, b'.' | b'A'..=b'X' | b'p'..=b'y'));
    runs.contains(char::is_alphabetic) && (two_states || many_states)
}

fn read_body<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    corner: Option<Point>,
    memory: Memory,
    mut draft: Draft,
) -> Result<Draft, Error> {
    let cells = lines.clone().filter(|line| !line.text.starts_with('#'));
    match read_runs(&cells, corner.unwrap_or_default(), memory, &mut draft)? {
        Some(end) => {
            let after = lines.skip_while(|line| line.number <= end).take_while(|line| !is_header(line.text));
            after.for_each(|line| draft.about.add_comment(line.text.trim_start_matches("#C")));
        }
        None => draft.warnings.push("the closing ! is missing, so the pattern may be cut short".into()),
    }
    Ok(draft)
}

/// Takes in the `#` lines, and returns the position that `#CXRLE` gives, if any.
fn read_comments<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    draft: &mut Draft,
) -> Result<Option<Point>, Error> {
    let mut corner = None;
    for line in lines.filter(|line| line.text.starts_with('#')) {
        let Some(fields) = line.text.strip_prefix("#CXRLE") else {
            draft.note(line);
            continue;
        };
        let starts = ["Pos", "Gen"].map(|key| fields.find(key));
        let value = |own: usize| {
            let start = starts[own]?;
            let end = starts[1 - own].filter(|&other| other > start).unwrap_or(fields.len());
            Some(fields[start + 3..end].trim_matches([' ', '=']))
        };
        if let Some(position) = value(0) {
            let bad = || {
                Error::at(line.number, format!("bad position {}: the limit is +/-2^62", excerpt(position)))
            };
            let (x, y) = coordinates(position).ok_or_else(bad)?;
            corner = Some(Point::new(x, y));
        }
        if let Some(generation) = value(1) {
            draft.set_generation(generation, line.number)?;
        }
    }
    Ok(corner)
}

pub fn write(Pattern { about, world }: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let bounds = world.grid().bounds();
    let Point { x, y } = bounds.map_or(Point::ORIGIN, Rect::corner);
    // Golly looks for this on the first line only.
    write!(out, "#CXRLE Pos={x},{y}")?;
    if world.generation() != 0 {
        write!(out, " Gen={}", world.generation())?;
    }
    writeln!(out)?;
    write_about(about, ["#N ", "#O ", "#C "], out)?;
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    writeln!(out, "x = {width}, y = {height}, rule = {}", world.rule())?;
    write_runs(world.grid(), world.rule().last_state() > 1, out)
}
