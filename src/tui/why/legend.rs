//! The words under the board: the rule in its own terms, and a sentence on one cell.

use ratatui::text::{Line, Span};

use super::fate::{Counts, Fate, Judge};
use crate::life::{Family, Point, Rule, World};
use crate::render::{Styles, glyphs};
use crate::tui::widgets::{flow, wrapped};

/// The sentence always has this many rows, so that the board does not jump as it changes.
const SENTENCE_ROWS: usize = 2;

pub fn lines(world: &World, pointer: Option<Point>, width: u16, styles: &Styles) -> Vec<Line<'static>> {
    let judge = Judge::new(world.rule());
    let text = pointer.map_or_else(|| invitation(world.rule()), |cell| sentence(world, cell, &judge));
    let mut lines =
        wrapped(&text, if pointer.is_some() { styles.strong } else { styles.dim }, width.saturating_sub(2));
    lines.resize(SENTENCE_ROWS, Line::default());
    let key = |(fate, meaning): (Fate, String)| {
        [Span::styled(fate.word(), fate.style(styles)), Span::raw(format!(" {meaning}"))]
    };
    lines.extend(flow(meanings(world.rule(), &judge).into_iter().map(key), width.saturating_sub(1)));
    for line in &mut lines {
        line.spans.insert(0, Span::raw(" "));
    }
    lines
}

fn invitation(rule: &Rule) -> String {
    let marks = match rule.family() {
        _ if rule.is_one_dimensional() => "The digits are the three cells above, 1 for alive.".into(),
        Family::File(_) => "A letter is a cell's state, and after › comes its next one.".into(),
        Family::Larger(_) => format!("Each number counts the live cells within a range of {}.", rule.range()),
        _ => "Each number counts a cell's live neighbours, and the word is its fate.".into(),
    };
    format!("{marks} Point at a cell, with the mouse or the arrows, to see why.")
}

fn sentence(world: &World, cell: Point, judge: &Judge) -> String {
    let rule = world.rule();
    let outlook = world.outlook(cell);
    let name = |state: u8| match rule.state_name(state) {
        Some(name) if state > 0 && matches!(rule.family(), Family::File(_)) => {
            format!("state {state} ({}, {name})", glyphs::letter(state))
        }
        Some(name) => format!("state {state} ({name})"),
        None if state == 0 => "state 0".into(),
        None => format!("state {state} ({})", glyphs::letter(state)),
    };
    let within =
        if rule.range() > 1 { format!(" within a range of {}", rule.range()) } else { String::new() };
    let has = match outlook.count.unwrap_or(0) {
        0 => format!("has no live neighbours{within}"),
        1 => format!("has 1 live neighbour{within}"),
        count => format!("has {count} live neighbours{within}"),
    };
    let above = row_above(world, cell);
    match judge.fate(outlook) {
        Fate::Survives if rule.is_one_dimensional() => "Under this rule, a live cell stays for ever.".into(),
        Fate::Born if rule.is_one_dimensional() => {
            format!("The three cells above are {above}, and for that the rule gives a birth.")
        }
        Fate::StaysDead if rule.is_one_dimensional() => {
            format!("The three cells above are {above}, and for that the rule gives no birth.")
        }
        Fate::Born => format!("This dead cell {has}: just right, so it is born."),
        Fate::Survives => format!("This live cell {has}: just right, so it survives."),
        Fate::Lonely => format!("This live cell {has}: too few, so it dies of loneliness."),
        Fate::Crowded => format!("This live cell {has}: too many, so it dies of crowding."),
        Fate::Unlucky => format!("This live cell {has}, and under this rule it dies."),
        Fate::Fading => "This cell has died and is fading, whatever its neighbours do.".into(),
        Fate::StaysDead if judge.birth.is_empty() => format!("This cell stays in {}.", name(outlook.state)),
        Fate::StaysDead => {
            format!("This dead cell {has}. Birth takes {}, so it stays dead.", spell(&judge.birth))
        }
        Fate::Becomes => format!(
            "This cell is in {}, and its neighbours make it {}.",
            name(outlook.state),
            name(outlook.next)
        ),
        Fate::Keeps => format!("This cell is in {}, and stays so.", name(outlook.state)),
    }
}

/// The three cells above `cell`, as binary digits.
pub fn row_above(world: &World, cell: Point) -> String {
    format!("{:03b}", world.neighbourhood(cell) >> 6)
}

fn meanings(rule: &Rule, judge: &Judge) -> Vec<(Fate, String)> {
    if rule.is_one_dimensional() {
        let births = (1..8).rev().filter(|row| rule.lives(row << 6)).map(|row| format!("{row:03b}"));
        let births = births.collect::<Vec<_>>().join(", ");
        return vec![(Fate::Born, format!("under {births}")), (Fate::Survives, "for ever".into())];
    }
    let with = |counts: &[Counts]| (!counts.is_empty()).then(|| format!("with {}", spell(counts)));
    let fewest = judge.survival.first().map(|counts| counts.least).filter(|&least| least > 0);
    let has_gaps = judge.survival.len() != 1 || !judge.survival[0].always;
    let is_partial = judge.birth.iter().chain(&judge.survival).any(|counts| !counts.always);
    let counts = !matches!(rule.family(), Family::File(_));
    let meanings = [
        (Fate::Born, with(&judge.birth)),
        (Fate::Survives, with(&judge.survival)),
        (Fate::Lonely, fewest.map(|least| format!("dies, under {least}"))),
        (Fate::Crowded, judge.survival.last().map(|counts| format!("dies, over {}", counts.most))),
        (Fate::Unlucky, (counts && has_gaps).then(|| "otherwise".into())),
        (Fate::Fading, (counts && rule.last_state() > 1 && !rule.is_marked()).then(|| "after death".into())),
        (Fate::StaysDead, is_partial.then(|| "* in some arrangements".into())),
    ];
    meanings.into_iter().filter_map(|(fate, meaning)| Some((fate, meaning?))).collect()
}

/// Such as `2 or 3` and `4 to 8`, with a star on those that hold only in some arrangements.
fn spell(counts: &[Counts]) -> String {
    let run = |&Counts { least, most, always }: &Counts| match most - least {
        0 => vec![format!("{least}{}", if always { "" } else { "*" })],
        1 => vec![least.to_string(), most.to_string()],
        _ => vec![format!("{least} to {most}")],
    };
    let mut parts: Vec<String> = counts.iter().flat_map(run).collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} or {last}", parts.join(", ")) }
}
