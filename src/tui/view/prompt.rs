//! Lines of input, and questions.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use tui_input::Input;

use super::{popup, wrapped};
use crate::text::printable;
use crate::tui::app::App;
use crate::tui::app::dialog::Question;
use crate::tui::app::prompt::{Prompt, Purpose};
use crate::tui::theme::Styles;

const WIDEST: u16 = 72;

pub fn draw(app: &App, prompt: &Prompt, screen: Area, buffer: &mut Buffer) {
    let (title, advice) = match prompt.purpose {
        Purpose::GoTo => ("Go to", "A generation such as 500 or 1e9, or a distance such as +100 or -100."),
        Purpose::Open => ("Open", "The path of a pattern file. Tab completes it."),
        Purpose::Rule => ("Rule", "Such as B36/S23, HighLife, Seeds, 345/2/4 or B3/S23:T60,40 (a torus)."),
        Purpose::Save if prompt.input.value().trim().is_empty() => (
            "Save",
            "A file for this generation (.rle, .mc, .cells, .lif, .toml), or a plain name to add it to your own catalog.",
        ),
        Purpose::Save if prompt.is_name() => {
            ("Save", "Enter adds it to your own catalog by this name. For a file, end it in .rle.")
        }
        Purpose::Save => ("Save", "Enter writes this file. Tab completes a path."),
    };
    let (text, style) =
        prompt.feedback.as_deref().map_or((advice, app.styles.dim), |feedback| (feedback, app.styles.accent));
    let inside = draw_box(title, 1, text, style, &app.styles, screen, buffer);
    draw_input(&prompt.input, Area { height: inside.height.min(1), ..inside }, &app.styles, buffer);
}

pub fn draw_question(app: &App, question: &Question, screen: Area, buffer: &mut Buffer) {
    let (title, text) = match question {
        Question::Quit if app.document.revision.is_unsaved() => ("Quit?", "Lose the unsaved edits? y, n, or s to save".into()),
        Question::Quit => ("Quit?", "An earlier pattern has unsaved edits. y quits and loses them; n goes back, and then u finds them.".into()),
        Question::Overwrite(destination) => ("Overwrite?", format!("{} already exists. Overwrite it? y or n", destination.path().display())),
        Question::ReplaceEntry(name) => ("Overwrite?", format!("{name:?} already exists in the catalog. Overwrite it? y or n")),
    };
    draw_box(title, 0, &printable(&text), app.styles.base, &app.styles, screen, buffer);
}

/// A box at the foot of the screen with `text` below some `blank` rows. Returns its inside.
fn draw_box(
    title: &str,
    blank: usize,
    text: &str,
    style: Style,
    styles: &Styles,
    screen: Area,
    buffer: &mut Buffer,
) -> Area {
    let area = screen.centered_horizontally(Constraint::Length(WIDEST));
    let text =
        wrapped(text, area.width.saturating_sub(4)).into_iter().take(8).map(|line| Line::styled(line, style));
    let lines: Vec<Line> = std::iter::repeat_n(Line::default(), blank).chain(text).collect();
    let height = (lines.len() as u16 + 2).min(screen.height);
    let bottom = if screen.height > height { screen.bottom() - 1 } else { screen.bottom() };
    let inside = popup(title, Area { y: bottom - height, height, ..area }, styles, buffer);
    Paragraph::new(lines).render(inside, buffer);
    inside
}

/// The typed text, scrolled to keep its cursor in sight.
pub fn draw_input(input: &Input, row: Area, styles: &Styles, buffer: &mut Buffer) {
    Span::styled("› ", styles.accent).render(row, buffer);
    let field = Area { x: row.x + 2, width: row.width.saturating_sub(2), ..row };
    if field.is_empty() {
        return;
    }
    let scroll = input.visual_scroll(usize::from(field.width) - 1);
    Paragraph::new(printable(input.value()))
        .style(styles.strong)
        .scroll((0, scroll as u16))
        .render(field, buffer);
    let column = input.visual_cursor().saturating_sub(scroll).min(usize::from(field.width) - 1);
    buffer[Position::new(field.x + column as u16, field.y)].set_style(Style::new().reversed());
}
