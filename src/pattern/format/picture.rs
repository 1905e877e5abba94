//! A picture with a character for each cell.
//!
//! It has no header, so the work is in telling it from the text around it. Whatever might be a part of the
//! picture, and is not understood, is an error: dropping it would give wrong cells.

use super::excerpt;
use crate::life::{Grid, Memory, Point};
use crate::pattern::Error;
use crate::pattern::lines::{Line, Lines};

const ALIVE: [char; 10] = ['O', 'o', '*', '#', 'X', 'x', '♥', '1', '■', '█'];
const DEAD: [char; 7] = ['.', '‧', '·', '0', '-', '_', '□'];
const SEPARATORS: [char; 14] = [' ', '\t', ',', ';', '|', '[', ']', '{', '}', '(', ')', '"', '\'', '`'];
/// A program's rows may all be on one line, each closed by its bracket.
const ROW_ENDS: [char; 3] = [']', '}', ')'];
const COMMAS: [char; 2] = [',', ';'];
const DASHES: [char; 2] = ['-', '_'];
const HEARTS: [char; 2] = ['♥', '‧'];
/// How many runs of rows are tried, so that a long text that has no picture is soon given up.
const MOST_CANDIDATES: usize = 100;

/// The part of a line that could be cells: not the `grid =` before a program's first row.
fn row_text<'a>(line: &Line<'a>) -> &'a str {
    let value = line.text.split_once('=').map(|(_, value)| value);
    value.filter(|value| line.is_content() && value.contains(['[', '{'])).unwrap_or(line.text)
}

fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|c| !SEPARATORS.contains(c))
}

fn has(line: &Line, class: &[char]) -> bool {
    row_text(line).contains(class)
}

fn has_only_cells(line: &Line) -> bool {
    symbols(row_text(line)).all(|symbol| DEAD.contains(&symbol) || ALIVE.contains(&symbol))
}

fn is_row(line: &Line) -> bool {
    symbols(row_text(line)).next().is_some() && has_only_cells(line)
}

pub fn is_prose(line: &Line) -> bool {
    !line.text.starts_with('!') && !has_only_cells(line)
}

/// Whether `text` starts as a row does, or has several of the symbols `own` that are no part of a word.
fn holds_cells(text: &str, own: &[char]) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric() && !own.contains(&c));
    let cells: String = words.filter(|word| word.trim_matches(own).is_empty()).collect();
    let has_several = cells.chars().count() > 1 && cells.contains(|cell| cell != '.');
    text.starts_with('.') || (has_several && !text.starts_with('#'))
}

/// Whether a spreadsheet's row has nothing in one of its columns, so that the later cells would move left.
fn has_empty_column(text: &str) -> bool {
    !text.contains(ROW_ENDS)
        && text.trim_end_matches(SEPARATORS).split(COMMAS).any(|column| symbols(column).next().is_none())
}

/// The lines from a picture's first row to its last.
#[derive(Clone)]
pub struct Picture<'a>(Lines<'a>);

impl<'a> Picture<'a> {
    /// The first picture that is plainly one.
    pub fn find(lines: &Lines<'a>) -> Result<Option<Self>, Error> {
        // Signatures and rules of dashes are no rows, unless dashes are what the picture has for dead cells.
        let dashes_are_dead =
            lines.clone().any(|line| has(&line, &DASHES) && has(&line, &ALIVE) && is_row(&line));
        let is_drawn = |line: &Line| {
            is_row(line)
                && (dashes_are_dead || symbols(row_text(line)).any(|symbol| !DASHES.contains(&symbol)))
        };
        let mut rest = lines.clone();
        let candidates = std::iter::from_fn(|| {
            let paragraph;
            (paragraph, rest) = rest.starting_at(is_drawn).split_where(is_prose);
            let last = paragraph.clone().filter(is_drawn).last()?;
            Some(Self(paragraph.before(|line| line.number > last.number)))
        });
        let is_alone = !lines.clone().any(|line| is_prose(&line));
        let candidates: Vec<Self> =
            candidates.filter(|picture| is_alone || picture.has(&ALIVE)).take(MOST_CANDIDATES).collect();
        let plain = candidates.iter().find(|picture| picture.stands_out(lines, is_alone));
        // One that does not stand out may be the start of a damaged one.
        plain.or(candidates.first()).map_or(Ok(()), |picture| picture.check_surroundings(lines))?;
        plain.map_or(Ok(()), Self::check_symbols)?;
        Ok(plain.cloned())
    }

    /// The line that names a frame of the text view.
    pub fn title(&self, lines: &Lines<'a>) -> Option<&'a str> {
        let above = lines.clone().find(|line| line.number + 1 == self.0.number)?;
        (self.has(&HEARTS) && is_prose(&above)).then_some(above.text)
    }

    /// An empty line is a row too, unless the picture is a table, which spells out its dead cells.
    fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let is_table = self.0.first().is_some_and(|line| line.text.contains(COMMAS));
        self.0.clone().filter(move |line| (line.text.is_empty() && !is_table) || is_row(line))
    }

    fn has(&self, class: &[char]) -> bool {
        self.rows().any(|line| has(&line, class))
    }

    /// One row may be punctuation or a number, and so may rows with nothing alive.
    fn stands_out(&self, lines: &Lines, is_alone: bool) -> bool {
        let is_declared = lines.clone().any(|line| line.text.starts_with('!'));
        let is_number = self.0.rest.trim().bytes().all(|byte| byte.is_ascii_digit());
        let has_several_rows = self.rows().nth(1).is_some() || self.0.rest.matches(ROW_ENDS).nth(1).is_some();
        let is_large = has_several_rows || self.has(&HEARTS) || (is_alone && !is_number);
        is_declared || (is_large && self.has(&ALIVE))
    }

    /// Refuses prose next to the picture that may be one of its rows, or may have cut it in two.
    fn check_surroundings(&self, lines: &Lines) -> Result<(), Error> {
        let (Some(first), Some(last)) = (self.rows().next(), self.rows().last()) else { return Ok(()) };
        let own: Vec<char> =
            ALIVE.into_iter().chain(DEAD).filter(|&symbol| symbol == '.' || self.has(&[symbol])).collect();
        let strangers = |line: &Line| symbols(line.text).filter(|symbol| !own.contains(symbol)).count();
        let above = lines.before(|line| line.number == first.number).filter(|line| !line.text.is_empty());
        let below = lines.starting_at(|line| line.number > last.number).find(|line| !line.text.is_empty());
        for line in [above.last(), below].into_iter().flatten().filter(is_prose) {
            let is_mostly_cells = strangers(&line) * 3 <= symbols(line.text).count();
            let is_suspect = if line.number + 1 == first.number || line.number == last.number + 1 {
                let mut beside = lines.clone().filter(|row| row.number.abs_diff(line.number) == 1);
                let is_between_rows =
                    beside.clone().count() == 2 && beside.all(|row| is_row(&row) && strangers(&row) == 0);
                is_mostly_cells || is_between_rows || holds_cells(line.text, &own)
            } else {
                is_mostly_cells && strangers(&line) == 1 && has(&line, &ALIVE)
            };
            if is_suspect {
                let cause = format!("{} is neither a row of cells nor a ! comment", excerpt(line.text));
                return Err(Error::at(line.number, cause));
            }
        }
        Ok(())
    }

    /// Refuses a picture in which it is not certain what is dead, or where a row ends.
    fn check_symbols(&self) -> Result<(), Error> {
        let Some(first) = self.rows().next() else { return Ok(()) };
        let has_dead = self.has(&DEAD);
        let class: &[char] = if has_dead { &DEAD } else { &ALIVE };
        let usual =
            self.rows().flat_map(|line| symbols(row_text(&line))).find(|symbol| class.contains(symbol));
        // Markdown draws a ruler with these. As a row, one would share its symbol with the others.
        let is_ruler = |line: &Line| {
            let mut others =
                self.rows().filter(|row| row.number != line.number && has(row, &ALIVE)).peekable();
            ["***", "###"].contains(&line.text)
                && others.peek().is_some()
                && others.all(|row| !row.text.contains(&line.text[..1]))
        };
        for line in self.rows() {
            let cells = symbols(row_text(&line));
            let mut words = row_text(&line).split(SEPARATORS).filter(|word| !word.is_empty());
            let has_gaps = words.clone().nth(1).is_some();
            // With nothing drawn for dead cells, only a full rectangle leaves no doubt that there are none.
            let is_spaced = has_gaps || line.text.contains(COMMAS) || line.indent != first.indent;
            let is_full =
                || cells.clone().count() == symbols(row_text(&first)).count() && has(&line, &['♥', '1']);
            let other = cells.clone().find(|&symbol| Some(symbol) != usual && class.contains(&symbol));
            let cause = match usual.zip(other) {
                _ if line.text.is_empty() => continue,
                Some((usual, other)) => {
                    format!("with both {usual:?} and {other:?}, it is unclear which cells are alive")
                }
                None if !has_dead && is_spaced && !is_full() => {
                    "it is unclear whether spaces are dead cells; use . for those".into()
                }
                None if has_empty_column(line.text) => "a column is empty; use 0 for a dead cell".into(),
                None if has_gaps && words.any(|word| word.chars().count() > 1) => {
                    "it is unclear whether this is one row or several; put each on its own line".into()
                }
                None if is_ruler(&line) => "it is unclear whether this is a row of the picture".into(),
                None => continue,
            };
            return Err(Error::at(line.number, cause));
        }
        Ok(())
    }

    pub fn draw(&self, memory: Memory) -> Result<Grid, Error> {
        let (grid, ()) = Grid::build(memory, |builder| {
            let mut at = Point::ORIGIN;
            for line in self.rows() {
                let rows = row_text(&line).split(ROW_ENDS);
                for row in rows.filter(|row| line.text.is_empty() || symbols(row).next().is_some()) {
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
}
