//! Draws the app, and changes nothing.

mod board;
mod frame;
mod hints;
pub mod panel;
mod status;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

pub use self::hints::hints;
use super::app::{App, Notice};
use super::dialog::Setting;
use super::terminal::Backdrop;
use super::widgets::wrapped;
use crate::render::{Lettering, Styles, glyphs};

/// The screen's characters, and the image behind those of the board if it is drawn in pixels.
pub fn draw(app: &App) -> (Buffer, Option<Backdrop>) {
    let styles = &app.stage.styles;
    let regions = app.stage.regions;
    let mut buffer = Buffer::empty(app.stage.size.into());
    buffer.set_style(buffer.area, styles.base);
    frame::frame(app).render(regions.frame, &mut buffer);
    let backdrop = board::draw(app, &mut buffer);
    panel::draw(app, &mut buffer);
    if let Some(why) = &app.why {
        Paragraph::new(why.legend(app.world(), regions.legend.width, styles))
            .render(regions.legend, &mut buffer);
    }
    if let Some(graph) = &app.graph {
        graph.draw(&app.document, regions.graph, styles, &mut buffer);
    }
    status::draw(app, regions.foot, &mut buffer);
    if let Some(dialog) = &app.dialog {
        dialog.draw(Setting { area: regions.dialogs, styles, keymap: &app.settings.keymap }, &mut buffer);
    }
    if let Some(notice) = &app.notice {
        let is_boxed = app.dialog.is_none() && !regions.frame.is_empty();
        draw_notice(notice, if is_boxed { regions.frame } else { regions.dialogs }, styles, &mut buffer);
    }
    if styles.theme.lettering == Lettering::Ascii {
        glyphs::make_ascii(&mut buffer);
    }
    (buffer, backdrop)
}

/// The screen as plain text, without the hints.
pub fn as_text(app: &App) -> String {
    let (buffer, _) = draw(app);
    let rows = buffer
        .content
        .chunks(usize::from(buffer.area.width).max(1))
        .take(usize::from(buffer.area.height).saturating_sub(1));
    rows.map(|row| row.iter().map(Cell::symbol).collect::<String>().trim_end().to_owned() + "\n").collect()
}

/// Over the bottom of `area`, growing upwards if it is long.
fn draw_notice(notice: &Notice, area: Area, styles: &Styles, buffer: &mut Buffer) {
    let style =
        styles.base.patch(if notice.is_error { styles.accent.reversed() } else { styles.accent }).not_dim();
    let lines = wrapped(&notice.text, style, area.width.saturating_sub(4));
    let top = area.bottom().saturating_sub(lines.len() as u16).max(area.y);
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    for (line, y) in lines.iter().zip(top..area.bottom()) {
        let margin = " ".repeat(1 + (widest - line.width()).div_ceil(2));
        Line::from(Span::styled(format!("{margin}{line}{margin}"), style))
            .centered()
            .render(Area { y, height: 1, ..area }, buffer);
    }
}
