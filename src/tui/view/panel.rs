//! The text beside the board: the lesson, or else the welcome.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::tui::app::App;
use crate::tui::key::Key;
use crate::tui::programme::Programme;
use crate::tui::widgets::{boxed, inside, prose};

const WELCOME: &str = include_str!("../../../assets/welcome.txt");

pub fn draw(app: &App, buffer: &mut Buffer) {
    let area = app.stage.regions.panel;
    if !area.is_empty() {
        let (title, lines) = content(app);
        boxed(&title, &app.stage.styles).render(area, buffer);
        Paragraph::new(lines).render(inside(area), buffer);
    }
}

/// The key that is named at `position`, or last before it on its line.
pub fn key_at(app: &App, position: Position) -> Option<Key> {
    let area = Some(inside(app.stage.regions.panel)).filter(|area| area.contains(position))?;
    let (_, lines) = content(app);
    let mut column = usize::from(area.x);
    let has_begun = |span: &&Span| {
        let start = column;
        column += span.width();
        start <= position.x.into()
    };
    let spans = lines.get(usize::from(position.y - area.y))?.spans.iter().take_while(has_begun);
    let named = spans.filter(|span| span.style == app.stage.styles.accent).last()?;
    let keymap = app.keymap();
    keymap.specs().iter().flat_map(|spec| keymap.keys(spec.name)).find(|key| key.to_string() == named.content)
}

fn content(app: &App) -> (String, Vec<Line<'static>>) {
    let (title, text) = match &app.programme {
        Programme::Lesson(lesson) => (lesson.title(), lesson.text(app.document.furthest)),
        _ => ("Conway's Game of Life".into(), format!("\n{}\n\n{WELCOME}", prose::PRIMER)),
    };
    let area = inside(app.stage.regions.panel);
    let mut lines = prose::lines(text.trim_end(), area.width, &app.keymap(), &app.stage.styles);
    // Where there is too little room, the end says what to do next.
    lines.drain(..lines.len().saturating_sub(area.height.into()));
    (title, lines)
}
