//! The help: what Life is, then the keys that are in force.

use ratatui::text::{Line, Span};

use super::page::{Body, Page};
use crate::tui::dialog::Setting;
use crate::tui::keymap::{Keymap, Row};
use crate::tui::widgets::prose;

/// The width of a column, and of the keys in it.
const COLUMN: usize = 38;
const KEYS: usize = 14;

pub fn page() -> Page {
    Page::new("Help", "help", Body::Lines(lines))
}

fn lines(setting: Setting, width: u16) -> Vec<Line<'static>> {
    let text = format!(
        "# Conway's Game of Life\n{}\n{{palette}} finds any command by what it does, also those with no key.\n ",
        prose::PRIMER
    );
    let mut lines = prose::lines(&text, width, setting.keymap, setting.styles);
    let groups = groups(setting);
    if usize::from(width) < 2 * COLUMN {
        lines.extend(groups.into_iter().flatten());
        return lines;
    }
    // Each group goes under the shorter column, so the first screen has the first two.
    let mut columns = [Vec::new(), Vec::new()];
    for group in groups {
        columns[usize::from(columns[1].len() < columns[0].len())].extend(group);
    }
    let rows = columns[0].len().max(columns[1].len());
    let [mut left, mut right] = columns.map(Vec::into_iter);
    for _ in 0..rows {
        let mut line: Line = left.next().unwrap_or_default();
        line.push_span(" ".repeat(COLUMN.saturating_sub(line.width())));
        line.spans.extend(right.next().unwrap_or_default());
        lines.push(line);
    }
    lines
}

fn groups(Setting { keymap, styles, .. }: Setting) -> Vec<Vec<Line<'static>>> {
    let line = |row: &Row| {
        Line::from(vec![
            Span::styled(format!("{:<KEYS$}", Keymap::spell(&row.keys) + " "), styles.accent),
            Span::raw(row.meaning),
        ])
    };
    let group = |rows: &[Row]| {
        let heading = Span::styled(format!("{:?}", rows[0].group), styles.strong.underlined());
        [heading.into()].into_iter().chain(rows.iter().map(line)).collect()
    };
    keymap.rows().chunk_by(|one, next| one.group == next.group).map(group).collect()
}
