//! MCell: settings on `#` lines, and [runs](super::runs) of cells on `#L` lines.

use super::{Draft, Placement, excerpt, read_runs};
use crate::life::{Memory, Point};
use crate::pattern::Error;
use crate::pattern::unwrap::{Line, Lines};

pub fn read(lines: &Lines, memory: Memory) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    let (mut board, mut surface) = (None, None);
    for line in lines.clone() {
        let (key, value) =
            line.text.split_once([' ', '\t']).map_or((line.text, ""), |(key, value)| (key, value.trim()));
        match key {
            "#GAME" if !["life", "generations"].contains(&value.to_lowercase().as_str()) => {
                let cause =
                    format!("MCell's game {} is not supported, only Life and Generations", excerpt(value));
                return Err(Error::at(line.number, cause));
            }
            "#RULE" => draft.rule = Some((value.to_owned(), line.number)),
            "#BOARD" => board = Some((value.replace('x', ","), line.number)),
            "#WRAP" => surface = Some(if value == "0" { 'P' } else { 'T' }),
            "#D" | "#N" => draft.note(line),
            _ => {}
        }
    }
    if let (Some((size, line)), Some(surface)) = (board, surface) {
        let (rule, _) = draft.rule.get_or_insert(("Life".into(), line));
        *rule = format!("{rule}:{surface}{size}");
    }
    let cells = lines.clone().filter_map(|line| Some(Line { text: line.text.strip_prefix("#L")?, ..line }));
    read_runs(&cells, Point::ORIGIN, memory, &mut draft)?;
    if let Some(bounds) = draft.grid.bounds() {
        draft.placement = Placement::Sized(bounds.right as u64 + 1, bounds.bottom as u64 + 1);
    }
    Ok(draft)
}
