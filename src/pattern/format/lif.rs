//! Life 1.05, which is blocks of `.` and `*`, and Life 1.06, which is a list of coordinates.

use std::io::{self, Write};

use super::runs::visit_runs;
use super::{Draft, Placement, coordinates, excerpt};
use crate::life::{Builder, Grid, Memory, Point};
use crate::pattern::Error;
use crate::pattern::unwrap::{Line, Lines};

/// Whether this is Life 1.05 that has lost its first line.
pub fn has_blocks(lines: &Lines) -> bool {
    lines.clone().any(|line| line.text.strip_prefix("#P").and_then(coordinates).is_some())
}

pub fn read_blocks(lines: &Lines, memory: Memory) -> Result<Draft, Error> {
    let is_row = |text: &str| text.chars().all(|cell| matches!(cell, '.' | '*' | 'O' | 'o'));
    read(lines, memory, is_row, |line, at, builder| {
        if let Some(position) = line.text.strip_prefix("#P") {
            let (x, y) = if position.is_empty() {
                (0, 0)
            } else {
                coordinates(position).ok_or("#P takes two numbers")?
            };
            *at = Point::new(x, y);
        } else if !line.text.starts_with('#') {
            for (x, _) in (0..).zip(line.text.chars()).filter(|&(_, cell)| cell != '.') {
                builder.row(at.offset(x, 0), 1, 1)?;
            }
            *at = at.offset(0, 1);
        }
        Ok(())
    })
}

pub fn read_points(lines: &Lines, memory: Memory) -> Result<Draft, Error> {
    read(
        lines,
        memory,
        |text| coordinates(text).is_some(),
        |line, _, builder| {
            Ok(coordinates(line.text).map_or(Ok(()), |(x, y)| builder.row(Point::new(x, y), 1, 1))?)
        },
    )
}

/// Reads the comments, and has `draw` take each line. Prose may follow the cells, but not interrupt them.
fn read(
    lines: &Lines,
    memory: Memory,
    is_data: impl Fn(&str) -> bool,
    draw: impl Fn(Line, &mut Point, &mut Builder) -> Result<(), Box<dyn std::error::Error>>,
) -> Result<Draft, Error> {
    let lines = lines.clone().filter(|line| !line.text.is_empty());
    let is_ours = |line: &Line| line.text.starts_with('#') || is_data(line.text);
    let mut rest = lines.clone().skip_while(is_ours);
    if let Some(stray) = rest.next() {
        let starts_like_data = stray.text.starts_with(|c: char| c.is_ascii_digit() || "-.*".contains(c));
        if starts_like_data || rest.any(|line| is_data(line.text)) {
            return Err(Error::at(
                stray.number,
                format!("{} is not a line of cells in this format", excerpt(stray.text)),
            ));
        }
    }
    let mut draft = Draft { placement: Placement::Fixed, ..Draft::default() };
    for line in lines.clone().filter(|line| line.text.starts_with('#') && !line.text.starts_with("#P")) {
        draft.note(line);
    }
    (draft.grid, ()) = Grid::build(memory, |builder| {
        let mut at = Point::ORIGIN;
        let mut ours = lines.clone().take_while(is_ours);
        ours.try_for_each(|line| draw(line, &mut at, builder).map_err(|cause| Error::at(line.number, cause)))
    })?;
    Ok(draft)
}

pub fn write_points(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    visit_runs(grid, |start, length, state| {
        let live = if state == 1 { length as i64 } else { 0 };
        (start.x..start.x + live).try_for_each(|x| writeln!(out, "{x} {}", start.y))
    })
}
