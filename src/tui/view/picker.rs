//! The picker: a query and its matches on the left, and the chosen pattern, playing, on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding, Paragraph, Widget};

use super::board::Picture;
use super::prompt::draw_input;
use super::{popup, wrapped};
use crate::catalog::Entry;
use crate::life::Rect;
use crate::text::{counted, shortened};
use crate::tui::app::App;
use crate::tui::app::picker::{Picker, Showing};
use crate::tui::camera::Camera;
use crate::tui::theme::Theme;
use crate::tui::viewport::Zoom;

pub fn draw(app: &App, picker: &Picker, screen: Area, buffer: &mut Buffer) {
    let styles = &app.styles;
    let area = screen.centered(Constraint::Length(130), Constraint::Length(44));
    let inside = popup(
        if app.editor().is_some() { "Choose a stamp" } else { "Choose a pattern" },
        area,
        styles,
        buffer,
    );
    let list_width = if inside.width < 50 { inside.width } else { (inside.width / 3).max(28) };
    let [left, right] =
        Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]).areas(inside);
    let [query, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(left);
    draw_input(&picker.query, query, styles, buffer);
    Paragraph::new(rows(app, picker, list)).render(list, buffer);

    let divider = Block::new().borders(Borders::LEFT).border_style(styles.faint).padding(Padding::left(1));
    let pane = divider.inner(right);
    divider.render(right, buffer);
    if let Some(index) = picker.chosen().filter(|_| !pane.is_empty()) {
        let facts = facts(app, &app.catalog.entries()[index], &picker.showing, pane.width);
        let [stage, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(pane.height.min(12) / 2 + 1)])
                .areas(pane);
        Paragraph::new(facts).render(below, buffer);
        draw_preview(app, &picker.showing, stage, buffer);
    }
}

/// The part of the list around the selection, with a heading above each category while nothing is typed.
fn rows(app: &App, picker: &Picker, area: Area) -> Vec<Line<'static>> {
    let (styles, height, width) = (&app.styles, usize::from(area.height), usize::from(area.width));
    if picker.matches.is_empty() {
        return vec![Line::styled("  No pattern matches.", styles.dim)];
    }
    let entry = |place: usize| &app.catalog.entries()[picker.matches[place]];
    let (mut rows, mut selected_row) = (Vec::new(), 0);
    for place in
        picker.selected.saturating_sub(height)..picker.matches.len().min(picker.selected + height + 1)
    {
        if picker.is_grouped() && (place == 0 || entry(place - 1).category() != entry(place).category()) {
            rows.push(Line::styled(
                shortened(&entry(place).category().to_uppercase(), width),
                styles.dim.bold(),
            ));
        }
        let name = shortened(entry(place).name(), width.saturating_sub(3));
        if place == picker.selected {
            selected_row = rows.len();
            rows.push(Line::from(Span::styled(format!("› {name} "), styles.accent.reversed())));
        } else {
            rows.push(Line::raw(format!("  {name}")));
        }
    }
    rows.split_off(selected_row.saturating_sub(height / 2).min(rows.len().saturating_sub(height)))
}

fn facts(app: &App, entry: &Entry, showing: &Showing, width: u16) -> Vec<Line<'static>> {
    let styles = &app.styles;
    let mut kind = vec![entry.category().to_owned(), entry.behaviour()];
    let (mut credit, mut description) =
        (entry.credit(), entry.facts().description.clone().unwrap_or_default());
    match showing {
        Showing::Playing { preview, .. } => {
            let world = &preview.frames[0];
            kind.extend([counted(world.population(), "cell"), shortened(&world.rule().to_string(), 24)]);
            (credit, description) = (preview.about.author().to_owned(), preview.about.comments().join(" "));
        }
        Showing::Failure(error) => description = error.to_string(),
        Showing::Nothing | Showing::Pending { .. } => {}
    }
    kind.retain(|fact| !fact.is_empty());
    let description: String = description.chars().take(600).collect();
    let parts = [
        (entry.name(), styles.strong),
        (&kind.join(", "), styles.dim),
        (&description, styles.base),
        (&credit, styles.dim),
    ];
    let lines = parts.into_iter().filter(|(text, _)| !text.is_empty());
    lines
        .flat_map(|(text, style)| wrapped(text, width).into_iter().map(move |line| Line::styled(line, style)))
        .collect()
}

fn draw_preview(app: &App, showing: &Showing, stage: Area, buffer: &mut Buffer) {
    let Showing::Playing { preview, frame, .. } = showing else { return };
    let Some(bounds) = preview.bounds else { return };
    let mut camera = Camera::new(stage);
    camera.adapt(stage, Zoom::Squares(if app.styles.theme == Theme::Hearts { 1 } else { 3 }), Zoom::Dots(62));
    camera.show(bounds.grown(1));
    let previous = frame.checked_sub(1).map(|before| &preview.frames[before]);
    Picture::new(&preview.frames[*frame], previous, camera.viewport(), Rect::PLANE).draw(&app.styles, buffer);
}
