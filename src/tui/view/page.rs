//! Things to read: the help, a pattern's comments, and what it has been identified as.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::{popup, wrapped};
use crate::tui::action::{Action, GROUPS, Group};
use crate::tui::app::App;
use crate::tui::app::dialog::{Body, Page};

const WIDEST: u16 = 80;
/// The width of a column of the help.
const COLUMN: usize = 38;

pub fn draw(app: &App, page: &Page, buffer: &mut Buffer) {
    let (lines, area) = lay_out(app, page);
    let title = match page.subject {
        Action::Help => "Help",
        Action::Identify => "Identify",
        _ => "About",
    };
    let inside = popup(title, area, &app.styles, buffer);
    let hidden = lines.len().saturating_sub(inside.height.into());
    let scroll = page.scroll.min(hidden);
    Paragraph::new(lines.into_iter().skip(scroll).take(inside.height.into()).collect::<Vec<_>>())
        .render(inside, buffer);
    if scroll < hidden {
        Line::from(Span::styled(" ↓ more ", app.styles.accent))
            .right_aligned()
            .render(Area { y: inside.bottom(), height: 1, ..inside }, buffer);
    }
}

/// How far a page can be scrolled.
pub fn last_scroll(app: &App, page: &Page) -> usize {
    let (lines, area) = lay_out(app, page);
    lines.len().saturating_sub(area.height.saturating_sub(2).into())
}

/// The page's lines, and the box that shows them.
fn lay_out(app: &App, page: &Page) -> (Vec<Line<'static>>, Area) {
    let screen = Area::new(0, 0, app.size.width, app.size.height.saturating_sub(2));
    let width = screen.width.min(WIDEST);
    let inside = width.saturating_sub(if width > 30 { 4 } else { 2 });
    let lines: Vec<Line> = match &page.body {
        Body::Keys => keys(app, inside),
        Body::Paragraphs(paragraphs) => {
            paragraphs.iter().flat_map(|text| wrapped(text, inside)).map(Line::raw).collect()
        }
        Body::Pending { .. } => vec![Line::styled("Running it ahead...", app.styles.dim)],
    };
    let height = u16::try_from(lines.len() + 2).unwrap_or(u16::MAX);
    // What is said about the pattern sits low, to leave the pattern in sight.
    let area = screen.centered(Constraint::Length(width), Constraint::Length(height));
    (lines, if page.subject == Action::Help { area } else { Area { y: screen.height - area.height, ..area } })
}

/// The groups of keys, in two columns if there is room.
fn keys(app: &App, width: u16) -> Vec<Line<'static>> {
    let column = |groups: &[Group]| -> Vec<Line> {
        let rows = groups.iter().flat_map(|group| {
            let bindings = group.bindings.iter().flat_map(|binding| {
                let key = Span::styled(format!("{:<14}", binding.label), app.styles.accent);
                match usize::from(width) {
                    COLUMN.. => vec![Line::from(vec![key, Span::raw(binding.meaning)])],
                    _ => [Line::from(key)]
                        .into_iter()
                        .chain(wrapped(binding.meaning, width).into_iter().map(Line::raw))
                        .collect(),
                }
            });
            [Line::styled(group.title, app.styles.strong.underlined())].into_iter().chain(bindings)
        });
        rows.collect()
    };
    if usize::from(width) < 2 * COLUMN {
        return column(&GROUPS);
    }
    let (left, right) = GROUPS.split_at(GROUPS.len() / 2);
    let mut right = column(right).into_iter();
    let side_by_side = column(left).into_iter().map(|left| {
        let padding = Span::raw(" ".repeat(COLUMN.saturating_sub(left.width())));
        let spans =
            |line: Line<'static>| line.spans.into_iter().map(move |span| span.patch_style(line.style));
        spans(left).chain([padding]).chain(spans(right.next().unwrap_or_default())).collect()
    });
    let mut lines: Vec<Line> = side_by_side.collect();
    lines.extend(right.map(|line| [Span::raw(" ".repeat(COLUMN))].into_iter().chain(line.spans).collect()));
    lines
}
