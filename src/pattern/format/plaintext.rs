//! Plaintext: a picture with a character for each cell, and comments behind `!`.
//!
//! It has no header, so the work is in telling the picture from the text around it. Whatever might be a part of
//! the picture, and is not understood, is an error: dropping it would give wrong cells.

use std::io::{self, Read, Write};

use super::runs::visit_runs;
use super::{Draft, excerpt, write_about};
use crate::life::{Grid, Memory, Point, Rect};
use crate::pattern::unwrap::{Line, Lines, strip_prefix_ignoring_case};
use crate::pattern::{Error, Pattern};

const ALIVE: [char; 10] = ['O', 'o', '*', '#', 'X', 'x', '♥', '1', '■', '█'];
const DEAD: [char; 7] = ['.', '‧', '·', '0', '-', '_', '□'];
const SEPARATORS: [char; 14] = [' ', '\t', ',', ';', '|', '[', ']', '{', '}', '(', ')', '"', '\'', '`'];

/// The part of a line that could be cells: not the `grid =` before a program's first row.
fn row_text(text: &str) -> &str {
    text.split_once('=').map(|(_, value)| value).filter(|value| value.contains(['[', '{'])).unwrap_or(text)
}

fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    row_text(text).chars().filter(|c| !SEPARATORS.contains(c))
}

fn is_cell(symbol: char) -> bool {
    ALIVE.contains(&symbol) || DEAD.contains(&symbol)
}

fn has(line: &Line, class: &[char]) -> bool {
    symbols(line.text).any(|symbol| class.contains(&symbol))
}

fn is_row(line: &Line) -> bool {
    symbols(line.text).next().is_some() && symbols(line.text).all(is_cell)
}

fn is_prose(line: &Line) -> bool {
    !line.text.starts_with('!') && !symbols(line.text).all(is_cell)
}

/// The lines from one piece of prose up to the next.
#[derive(Clone)]
struct Paragraph<'a>(Lines<'a>);

impl<'a> Iterator for Paragraph<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.0.next().filter(|line| !is_prose(line))
    }
}

fn paragraphs<'a>(lines: &Lines<'a>) -> impl Iterator<Item = Paragraph<'a>> {
    let after_prose = |rest: &Lines<'a>| {
        let mut rest = rest.clone();
        rest.find(is_prose).map(|_| rest)
    };
    std::iter::successors(Some(lines.clone()), after_prose).map(Paragraph)
}

/// `None` if the text holds nothing that is plainly a picture.
pub fn read(lines: &Lines, memory: Memory) -> Option<Result<Draft, Error>> {
    let pictures =
        || paragraphs(lines).filter(|rows| rows.clone().any(|line| is_row(&line) && has(&line, &ALIVE)));
    let is_declared = lines.clone().any(|line| line.text.starts_with('!'));
    // One row alone may be punctuation or a number.
    let stands_out = |rows: &Paragraph| {
        let is_alone = |row: Line| lines.clone().all(|line| line.number == row.number || !is_prose(&line));
        let is_number = |row: &Line| row.text.bytes().all(|byte| byte.is_ascii_digit());
        let mut rows = rows.clone().filter(is_row);
        rows.next().is_some_and(|row| {
            rows.next().is_some()
                || is_declared
                || has(&row, &['‧', '♥'])
                || (is_alone(row) && !is_number(&row))
        })
    };
    let plain =
        pictures().take(100).find(stands_out).or_else(|| paragraphs(lines).next().filter(|_| is_declared));
    let paragraph = plain.clone().or_else(|| pictures().next())?;

    // Signatures and rules of dashes are no rows, unless dashes are what the picture has for dead cells.
    let dashes_are_dead =
        paragraph.clone().any(|line| is_row(&line) && has(&line, &ALIVE) && has(&line, &['-', '_']));
    let is_content =
        move |line: &Line| is_row(line) && (dashes_are_dead || !symbols(line.text).all(|c| "-_".contains(c)));
    let content = || paragraph.clone().filter(is_content).map(|line| line.number);
    let span = content().next().unwrap_or(usize::MAX)..=content().last().unwrap_or(0);
    let rows = paragraph
        .clone()
        .filter(|line| span.contains(&line.number) && (line.text.is_empty() || is_row(line)));

    if let Err(error) = check_surroundings(lines, &rows) {
        return Some(Err(error));
    }
    let mut draft = plain.map(|_| Draft::default())?;
    let is_text_view = rows.clone().any(|line| has(&line, &['♥', '‧']));
    for line in lines.clone() {
        match line.text.strip_prefix('!') {
            Some(comment) => note(Line { text: comment.trim(), ..line }, &mut draft),
            None if is_text_view && line.number + 1 == *span.start() => draft.about.set_name(line.text),
            None if line.text.starts_with('#') && is_prose(&line) => draft.note(line),
            None => {}
        }
    }
    Some(check_symbols(&rows).and_then(|()| draw(&rows, memory)).map(|grid| Draft { grid, ..draft }))
}

fn note(comment: Line, draft: &mut Draft) {
    let value = |key| strip_prefix_ignoring_case(comment.text, key);
    if let Some(name) = value("Name:") {
        draft.about.set_name(name);
    } else if let Some(author) = value("Author:") {
        draft.about.set_author(author);
    } else if let Some(rule) = value("Rule:") {
        draft.rule = Some((rule.to_owned(), comment.number));
    } else if !comment.text.is_empty() {
        draft.about.add_comment(comment.text);
    }
}

/// Refuses prose that touches the picture and may be one of its rows, or may have cut it in two.
fn check_surroundings<'a>(
    lines: &Lines,
    rows: &(impl Iterator<Item = Line<'a>> + Clone),
) -> Result<(), Error> {
    let (Some(first), Some(last)) = (rows.clone().next(), rows.clone().last()) else { return Ok(()) };
    let used: Vec<char> = ALIVE
        .into_iter()
        .chain(DEAD)
        .filter(|&symbol| rows.clone().any(|row| row.text.contains(symbol)))
        .collect();
    let is_piece =
        |run: String| run.chars().count() >= symbols(first.text).count().clamp(2, 3) && run.contains(ALIVE);
    let ours = |symbol: &char| used.contains(symbol);
    let line_at = |number: usize| lines.clone().find(|line| line.number == number);
    for line in [first.number - 1, last.number + 1].into_iter().filter_map(line_at).filter(is_prose) {
        let (cells, all) =
            (symbols(line.text).filter(|&symbol| is_cell(symbol)).count(), symbols(line.text).count());
        let is_mistyped = cells * 3 >= all * 2 || (line.text.starts_with('.') && cells * 2 >= all);
        let has_row = is_piece(line.text.chars().take_while(ours).collect())
            || is_piece(line.text.chars().rev().take_while(ours).collect());
        let interrupts = line.number > last.number
            && line_at(line.number + 1).is_some_and(|next| is_row(&next) && has(&next, &used));
        if is_mistyped || interrupts || (has_row && !line.text.starts_with('#')) {
            return Err(Error::at(
                line.number,
                format!("{} is neither a row of cells nor a ! comment", excerpt(line.text)),
            ));
        }
    }
    Ok(())
}

/// Refuses a picture in which it is not certain what is dead, or where a row ends.
fn check_symbols<'a>(rows: &(impl Iterator<Item = Line<'a>> + Clone)) -> Result<(), Error> {
    let Some(first) = rows.clone().next() else { return Ok(()) };
    let has_dead = rows.clone().any(|line| has(&line, &DEAD));
    let in_class = |symbol: &char| if has_dead { DEAD.contains(symbol) } else { ALIVE.contains(symbol) };
    let usual = rows.clone().flat_map(|line| symbols(line.text)).find(in_class).unwrap_or('.');
    let mut after_gap = false;
    rows.clone().try_for_each(|line| {
        let words = || row_text(line.text).split(SEPARATORS).filter(|word| !word.is_empty());
        let is_stray = std::mem::replace(&mut after_gap, line.text.is_empty())
            && ["***", "###"].iter().any(|rule| {
                line.text == *rule
                    && !rows
                        .clone()
                        .take_while(|row| row.number < line.number)
                        .any(|row| row.text.contains(&rule[..1]))
            });
        // With nothing drawn for dead cells, only a full rectangle leaves no doubt that there are none.
        let is_spaced = words().count() > 1 || line.text.contains([',', ';']);
        let is_full = symbols(line.text).count() == symbols(first.text).count() && has(&line, &['♥', '1']);
        let cause = match symbols(line.text).filter(in_class).find(|&symbol| symbol != usual) {
            _ if line.text.is_empty() => return Ok(()),
            Some(other) => format!("with both {usual:?} and {other:?}, it is unclear which cells are alive"),
            None if !has_dead && (is_spaced || line.indent != first.indent) && !is_full => {
                "it is unclear whether spaces are dead cells; use . for those".into()
            }
            None if words().count() > 1 && words().any(|word| word.chars().count() > 1) => {
                "it is unclear whether this is one row or several; put each on its own line".into()
            }
            None if is_stray => "it is unclear whether this is a row of the picture".into(),
            None => return Ok(()),
        };
        Err(Error::at(line.number, cause))
    })
}

fn draw<'a>(rows: &(impl Iterator<Item = Line<'a>> + Clone), memory: Memory) -> Result<Grid, Error> {
    let (grid, ()) = Grid::build(memory, |builder| {
        let mut at = Point::ORIGIN;
        for line in rows.clone() {
            // A program's rows may all be on one line, each closed by its bracket.
            for row in row_text(line.text)
                .split([']', '}', ')'])
                .filter(|row| line.text.is_empty() || symbols(row).next().is_some())
            {
                for (x, _) in (0..).zip(symbols(row)).filter(|(_, symbol)| ALIVE.contains(symbol)) {
                    builder.row(at.offset(x, 0), 1, 1).map_err(|limit| Error::at(line.number, limit))?;
                }
                at.y += 1;
            }
        }
        Ok::<_, Error>(())
    })?;
    Ok(grid)
}

pub fn write(Pattern { about, world }: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    fn repeat(symbol: u8, count: u64, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut io::repeat(symbol).take(count), out).map(drop)
    }
    write_about(about, ["!Name: ", "!Author: ", "!"], out)?;
    // Golly tells the format by a first comment.
    writeln!(out, "!")?;
    let bounds = world.grid().bounds().unwrap_or(Rect::cell(Point::ORIGIN));
    let mut at = bounds.corner();
    let mut pad_to = |to: Point, length: u64, out: &mut dyn Write| {
        while at.y < to.y {
            repeat(b'.', (bounds.right + 1).abs_diff(at.x), out)?;
            writeln!(out)?;
            at = Point::new(bounds.left, at.y + 1);
        }
        repeat(b'.', to.x.abs_diff(at.x), out)?;
        at = to.offset(length as i64, 0);
        repeat(b'O', length, out)
    };
    visit_runs(
        world.grid(),
        |start, length, state| if state == 1 { pad_to(start, length, out) } else { Ok(()) },
    )?;
    pad_to(Point::new(bounds.left, bounds.bottom + 1), 0, out)
}
