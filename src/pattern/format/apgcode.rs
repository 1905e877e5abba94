//! apgcodes, such as `xq4_153`: a kind, then strips five cells tall with a base-32 digit for each column.
//!
//! With more than two states there are several layers, parted by `_`, each with one bit of every cell. As on
//! Catagolue, those of a Generations rule are: alive, dying, and then the count of the dying states to come.
//! Those of a rule file are the bits of the state.

use std::collections::BTreeMap;

use super::{Draft, Highest, excerpt};
use crate::life::{Family, Grid, Point, Rule, set_bits};
use crate::pattern::lines::Line;
use crate::pattern::{About, Error, Reader};

const STRIP: i64 = 5;
/// The most empty columns that `y` and a digit stand for.
const LONGEST_GAP: i64 = 39;
const DYING: u16 = 0b10;
/// What a cell costs while its layers are put together.
const CELL_BYTES: u64 = 48;

/// What the start of a code says.
enum Kind {
    Still {
        population: u128,
    },
    Periodic {
        period: u128,
    },
    /// Growth, or an object too large to spell out.
    WithoutCells,
}

pub fn is_code(text: &str) -> bool {
    split(text).is_some()
}

/// A code's kind, and its layers.
fn split(code: &str) -> Option<(Kind, &str)> {
    let (kind, layers) = code.split_once('_')?;
    let is_oversized =
        layers.strip_prefix(['s', 'p', 'q']).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let kind = match kind.split_at_checked(2)? {
        ("xs", number) => Kind::Still { population: number.parse().ok()? },
        ("xp" | "xq", number) => Kind::Periodic { period: number.parse().ok()? },
        ("yl", number) if number.parse::<u128>().is_ok() => Kind::WithoutCells,
        ("ov", "") if is_oversized => Kind::WithoutCells,
        ("zz", "") if layers.starts_with(char::is_uppercase) => Kind::WithoutCells,
        _ => return None,
    };
    Some((kind, layers))
}

/// `None` unless the line starts like an apgcode. A rule may follow a slash, as in Catagolue's addresses.
pub(in crate::pattern) fn read(line: Line, reader: &Reader) -> Option<Result<Draft, Error>> {
    let text = line.text.trim_end_matches(['.', ',']);
    let (code, rule) = text.split_once('/').map_or((text, None), |(code, rule)| (code, Some(rule)));
    let (kind, layers) = split(code)?;
    let meant_for = rule.and_then(|rule| rule.parse().ok()).or_else(|| reader.rule.clone());
    let grid = match kind {
        Kind::WithoutCells => Err("it names growth or a very large object, and holds no cells".into()),
        _ => decode(layers, meant_for.as_ref(), reader),
    };
    let grid = grid.and_then(|grid| match kind {
        Kind::Still { population } if population == grid.population() => Ok(grid),
        Kind::Periodic { period } if (period == 0) == grid.is_empty() => Ok(grid),
        _ => Err("its number does not match its cells".into()),
    });
    let draft = grid.map(|grid| Draft {
        about: About::named(code),
        highest: Highest { state: grid.highest_state(), line: line.number },
        grid,
        rule: rule.map(|rule| (rule.to_owned(), line.number)),
        ..Draft::default()
    });
    Some(draft.map_err(|cause| Error::new(format!("cannot use the apgcode {}: {cause}", excerpt(code)))))
}

fn decode(layers: &str, rule: Option<&Rule>, reader: &Reader) -> Result<Grid, Box<dyn std::error::Error>> {
    const MISMATCH: &str = "its layers do not fit the rule";
    reader.memory.holds(layers.len() as u64 * STRIP as u64 * CELL_BYTES)?;
    // The layers that each cell is in.
    let mut cells: BTreeMap<Point, Vec<usize>> = BTreeMap::new();
    for (index, layer) in layers.split('_').enumerate() {
        decode_layer(layer)?.into_iter().for_each(|cell| cells.entry(cell).or_default().push(index));
    }
    // Version 0.1 gave each state a layer of its own. With three layers or more, Catagolue's always overlap.
    let has_layer_a_state =
        cells.values().all(|layers| layers.len() == 1) && cells.values().any(|layers| layers[0] > 1);
    let state = |layers: &[usize]| -> Option<u8> {
        let bits = || layers.iter().try_fold(0, |bits, &layer| Some(bits | 1u16.checked_shl(layer as u32)?));
        match rule.filter(|rule| has_dying_states(rule)) {
            Some(_) if has_layer_a_state => (layers[0] + 1).try_into().ok(),
            Some(rule) => (1..=rule.last_state()).find(|&state| Some(layer_bits(state, rule)) == bits()),
            None => bits()?.try_into().ok(),
        }
    };
    let (grid, ()) = Grid::build(reader.memory, |builder| {
        for (&cell, layers) in &cells {
            builder.row(cell, 1, state(layers).ok_or(MISMATCH)?)?;
        }
        Ok::<_, Box<dyn std::error::Error>>(())
    })?;
    Ok(grid)
}

fn decode_layer(layer: &str) -> Result<Vec<Point>, &'static str> {
    let mut cells = Vec::new();
    let mut at = Point::ORIGIN;
    let mut symbols = layer.chars();
    while let Some(symbol) = symbols.next() {
        at = match symbol {
            'w' => at.offset(2, 0),
            'x' => at.offset(3, 0),
            'y' => {
                let gap =
                    symbols.next().and_then(|gap| gap.to_digit(36)).ok_or("y needs a digit after it")?;
                at.offset(4 + i64::from(gap), 0)
            }
            'z' => Point::new(0, at.y + STRIP),
            _ => {
                let column =
                    symbol.to_digit(32).filter(|_| !symbol.is_uppercase()).ok_or("expected 0-9 or a-z")?;
                cells.extend(set_bits(column.into()).map(|y| at.offset(0, y as i64)));
                at.offset(1, 0)
            }
        };
    }
    Ok(cells)
}

fn has_dying_states(rule: &Rule) -> bool {
    matches!(rule.family(), Family::LifeLike(_) | Family::Larger(_)) && rule.last_state() > 1
}

/// A bit for each layer that a cell in this state is in.
fn layer_bits(state: u8, rule: &Rule) -> u16 {
    if state > 1 && has_dying_states(rule) {
        u16::from(rule.last_state() - state) << 2 | DYING
    } else {
        state.into()
    }
}

/// The part of an apgcode after its kind, for cells as they lie.
pub fn encode_under(grid: &Grid, rule: &Rule) -> String {
    let Some(bounds) = grid.bounds() else { return "0".into() };
    let mut layers = Vec::new();
    for (point, state) in grid.cells() {
        let Point { x, y } = point.offset(-bounds.left, -bounds.top);
        for layer in set_bits(layer_bits(state, rule).into()) {
            layers.resize(layers.len().max(layer + 1), BTreeMap::new());
            *layers[layer].entry((y / STRIP, x)).or_insert(0) |= 1 << (y % STRIP);
        }
    }
    layers.iter().map(encode_layer).collect::<Vec<_>>().join("_")
}

/// `columns` are keyed by strip, then by position.
fn encode_layer(columns: &BTreeMap<(i64, i64), u32>) -> String {
    let digit = |value: u32| char::from_digit(value, 36).unwrap_or('0');
    let mut code = String::new();
    let mut strip = 0;
    let mut next = 0;
    for (&(own_strip, x), &column) in columns {
        if own_strip > strip {
            code.extend((strip..own_strip).map(|_| 'z'));
            strip = own_strip;
            next = 0;
        }
        while next < x {
            let gap = (x - next).min(LONGEST_GAP);
            match gap {
                1..4 => code.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => code.extend(['y', digit(gap as u32 - 4)]),
            }
            next += gap;
        }
        code.push(digit(column));
        next += 1;
    }
    if code.is_empty() { "0".into() } else { code }
}
