//! Plaintext: a picture with a character for each cell, and comments behind `!`.

use std::io::{self, Read, Write};

use super::runs::visit_runs;
use super::{Draft, excerpt, write_about};
use crate::life::{Grid, Memory, Point, Rect};
use crate::pattern::unwrap::{Line, Lines, strip_prefix_ignoring_case};
use crate::pattern::{Error, Pattern};

const ALIVE: [char; 8] = ['O', 'o', '*', '#', 'X', 'x', '♥', '1'];
const DEAD: [char; 6] = ['.', '‧', '·', '0', '-', '_'];
const SEPARATORS: [char; 14] = [' ', '\t', ',', ';', '|', '[', ']', '{', '}', '(', ')', '"', '\'', '`'];

/// The part of a line that could be cells: not the `grid =` before a program's first row.
fn row_text(text: &str) -> &str {
    text.split_once('=').map(|(_, value)| value).filter(|value| value.contains(['[', '{'])).unwrap_or(text)
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    row_text(text).chars().filter(|c| !SEPARATORS.contains(c))
}

fn is_cell(symbol: char) -> bool {
    ALIVE.contains(&symbol) || DEAD.contains(&symbol)
}

fn is_row(line: &Line) -> bool {
    symbols(line.text).next().is_some() && symbols(line.text).all(is_cell)
}

fn is_prose(line: &Line) -> bool {
    !line.text.starts_with('!') && !symbols(line.text).all(is_cell)
}

/// `None` if the text holds nothing that is plainly a picture.
pub fn read(lines: &Lines, memory: Memory) -> Option<Result<Draft, Error>> {
    let has_life = |line: &Line| is_row(line) && symbols(line.text).any(|symbol| ALIVE.contains(&symbol));
    // In a post, dots, stars or dashes alone may be punctuation; a picture has more to it.
    let pictures = || paragraphs(lines).filter(|rows| rows.clone().any(|line| has_life(&line)));
    let is_plain = |rows: &Paragraph| {
        rows.clone().filter(is_row).count() > 1 || rows.clone().any(|row| row.text.contains('‧'))
    };
    let picture = if lines.clone().any(|line| is_prose(&line) && !line.text.starts_with('#')) {
        pictures().find(is_plain)?
    } else {
        pictures()
            .next()
            .or_else(|| paragraphs(lines).find(|_| lines.clone().any(|line| line.text.starts_with('!'))))?
    };
    let (first, last) =
        (picture.clone().find(is_row).map_or(0, |line| line.number), picture.clone().filter(is_row).last());
    let is_text_view = picture.clone().any(|line| line.text.contains(['♥', '‧']));
    let second =
        pictures().filter(is_plain).find_map(|mut rows| rows.next().filter(|line| line.number > first));
    let mut draft = Draft::default();
    for line in lines.clone() {
        let beside = line.number + 1 == first || last.is_some_and(|last| line.number == last.number + 1);
        if is_prose(&line)
            && (beside && looks_mistyped(line.text)
                || !is_text_view && second.is_some_and(|next| next.number == line.number + 1))
        {
            let cause = format!("{} is neither a row of cells nor a ! comment", excerpt(line.text));
            return Some(Err(Error::at(line.number, cause)));
        }
        match line.text.strip_prefix('!') {
            Some(comment) => note(comment.trim(), &mut draft),
            None if is_text_view && line.number + 1 == first => draft.about.set_name(line.text),
            None if line.text.starts_with('#') && is_prose(&line) => draft.note(line),
            None => {}
        }
    }
    let rows = picture.skip_while(|line| !is_row(line)).filter(|line| line.text.is_empty() || is_row(line));
    Some(check_symbols(&rows).and_then(|()| draw(&rows, memory)).map(|grid| Draft { grid, ..draft }))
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
    std::iter::successors(Some(lines.clone()), |rest| {
        let mut rest = rest.clone();
        rest.find(is_prose).map(|_| rest)
    })
    .map(Paragraph)
}

/// Whether a line is too much like a row to be passed over as prose.
fn looks_mistyped(text: &str) -> bool {
    let (cells, all) = (symbols(text).filter(|&symbol| is_cell(symbol)).count(), symbols(text).count());
    cells * 3 >= all * 2 || (text.starts_with('.') && cells * 2 >= all)
}

fn note(comment: &str, draft: &mut Draft) {
    if let Some(name) = strip_prefix_ignoring_case(comment, "Name:") {
        draft.about.set_name(name);
    } else if let Some(author) = strip_prefix_ignoring_case(comment, "Author:") {
        draft.about.set_author(author);
    } else if !comment.is_empty() {
        draft.about.add_comment(comment);
    }
}

/// Refuses a picture in which it is not certain what is dead.
fn check_symbols<'a>(rows: &(impl Iterator<Item = Line<'a>> + Clone)) -> Result<(), Error> {
    let mut rows = rows.clone().filter(|line| !line.text.is_empty());
    let has_dead = rows.clone().any(|line| symbols(line.text).any(|symbol| DEAD.contains(&symbol)));
    let class: &[char] = if has_dead { &DEAD } else { &ALIVE };
    let mut first: Option<(char, usize)> = None;
    rows.try_for_each(|line| {
        let spaced = !has_dead && line.text.contains([' ', '\t']) && !line.text.contains(['♥', '1']);
        for symbol in symbols(line.text).filter(|symbol| class.contains(symbol)) {
            let (usual, indent) = *first.get_or_insert((symbol, line.indent));
            if symbol != usual {
                return Err(Error::at(
                    line.number,
                    format!("with both {usual:?} and {symbol:?}, it is unclear which cells are alive"),
                ));
            }
            if spaced || (!has_dead && line.indent != indent && symbol != '1') {
                return Err(Error::at(
                    line.number,
                    "it is unclear whether spaces are dead cells; use . for those",
                ));
            }
        }
        Ok(())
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
