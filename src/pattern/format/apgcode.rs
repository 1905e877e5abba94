//! apgcodes, such as `xq4_153`: a kind, then strips five cells tall with a base-32 digit for each column.

use std::collections::BTreeMap;

use super::Draft;
use crate::life::{Grid, Memory, Point, set_bits};
use crate::pattern::{About, Error};

pub fn is_code(text: &str) -> bool {
    split(text).is_some()
}

/// The population or period in a code, and its cells.
fn split(code: &str) -> Option<(u128, &str)> {
    let (kind, layers) = code.split_once('_')?;
    Some((["xs", "xp", "xq"].into_iter().find_map(|prefix| kind.strip_prefix(prefix))?.parse().ok()?, layers))
}

/// `None` unless `text` starts like an apgcode. A rule may follow a slash, as in Catagolue's addresses.
pub fn read(text: &str, memory: Memory) -> Option<Result<Draft, Error>> {
    let (code, rule) =
        text.split_once('/').map_or((text, None), |(code, rule)| (code, Some((rule.to_owned(), 1))));
    let (kind, layers) = code.split_once('_')?;
    let number =
        ["xs", "xp", "xq"].into_iter().find_map(|prefix| kind.strip_prefix(prefix))?.parse::<u128>().ok()?;
    let bad = |cause: &str| Error::new(format!("bad apgcode {}: {cause}", super::excerpt(code)));
    let built = Grid::build(memory, |builder| {
        for (layer, state) in layers.split('_').zip(1..=u8::MAX) {
            let (mut at, mut symbols) = (Point::ORIGIN, layer.chars());
            while let Some(symbol) = symbols.next() {
                at = match symbol
                    .to_digit(36)
                    .filter(|_| !symbol.is_uppercase())
                    .ok_or_else(|| bad("expected 0-9 or a-z"))?
                {
                    column @ 0..32 => {
                        set_bits(column.into())
                            .try_for_each(|y| builder.row(at.offset(0, y as i64), 1, state))?;
                        at.offset(1, 0)
                    }
                    32 => at.offset(2, 0),
                    33 => at.offset(3, 0),
                    34 => {
                        let gap = symbols
                            .next()
                            .and_then(|gap| gap.to_digit(36))
                            .ok_or_else(|| bad("y needs a digit after it"))?;
                        at.offset(4 + i64::from(gap), 0)
                    }
                    _ => Point::new(0, at.y + 5),
                };
            }
        }
        Ok::<_, Error>(())
    });
    Some(built.and_then(|(grid, ())| {
        if grid.is_empty() != (number == 0) || (code.starts_with("xs") && grid.population() != number) {
            return Err(bad("its number does not match its cells"));
        }
        Ok(Draft {
            about: About::named(code),
            highest: (grid.highest_state(), 1),
            grid,
            rule,
            ..Draft::default()
        })
    }))
}

/// The part of an apgcode after its kind, for cells as they lie. Each dying state is one more layer.
pub fn encode(grid: &Grid) -> String {
    let Some(bounds) = grid.bounds() else { return "0".into() };
    let mut layers = vec![BTreeMap::new(); grid.highest_state().into()];
    for (point, state) in grid.cells() {
        let (x, y) = (point.x - bounds.left, point.y - bounds.top);
        *layers[usize::from(state) - 1].entry((y / 5, x)).or_insert(0) |= 1 << (y % 5);
    }
    layers.iter().map(encode_layer).collect::<Vec<_>>().join("_")
}

/// `columns` are keyed by strip, then by position.
fn encode_layer(columns: &BTreeMap<(i64, i64), u32>) -> String {
    let digit = |value: u32| char::from_digit(value, 36).unwrap_or('0');
    let (mut code, mut strip, mut next) = (String::new(), 0, 0);
    for (&(own_strip, x), &column) in columns {
        if own_strip > strip {
            code.extend((strip..own_strip).map(|_| 'z'));
            (strip, next) = (own_strip, 0);
        }
        while next < x {
            let gap = (x - next).min(39);
            match gap {
                1..4 => code.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => code.extend(['y', digit(gap as u32 - 4)]),
            }
            next += gap;
        }
        code.push(digit(column));
        next += 1;
    }
    code
}
