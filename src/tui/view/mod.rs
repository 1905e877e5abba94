//! Draws the app, and changes nothing. One widget a file.

mod ascii;
mod board;
mod graph;
mod page;
mod picker;
mod prompt;
mod status;
mod why;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Widget};

pub use self::page::last_scroll;
use super::app::dialog::Dialog;
use super::app::{App, Programme};
use super::theme::{Styles, Theme};
use crate::text::shortened;

/// Where everything goes.
pub struct Regions {
    /// The bordered box, and the board inside it.
    frame: Area,
    pub board: Area,
    legend: Area,
    graph: Area,
    status: Area,
}

impl Regions {
    pub fn of(app: &App) -> Self {
        let height = app.size.height;
        let legend = if app.shows_why { (why::legend(app).len() as u16).min(height / 4) } else { 0 };
        let graph = if app.graph.is_some() { (height / 3).clamp(3, 12) } else { 0 };
        let rows = [
            Constraint::Fill(1),
            Constraint::Length(legend),
            Constraint::Length(graph),
            Constraint::Length(2),
        ];
        let [frame, legend, graph, status] = Layout::vertical(rows).areas(app.size.into());
        Self { frame, board: frame.inner(Margin::new(1, 1)), legend, graph, status }
    }
}

pub fn draw(app: &App, frame: &mut Frame) {
    // The terminal may have been resized a moment before the app hears of it.
    if frame.area().as_size() == app.size {
        render(app, frame.buffer_mut());
    } else {
        let mut own = Buffer::empty(app.size.into());
        render(app, &mut own);
        for position in own.area.intersection(frame.area()).positions() {
            frame.buffer_mut()[position] = own[position].clone();
        }
    }
}

/// The screen as plain text, without the hints.
pub fn last_frame(app: &App) -> String {
    let mut buffer = Buffer::empty(app.size.into());
    render(app, &mut buffer);
    let rows = buffer
        .content
        .chunks(usize::from(app.size.width).max(1))
        .take(usize::from(app.size.height).saturating_sub(1));
    rows.map(|row| {
        row.iter().map(ratatui::buffer::Cell::symbol).collect::<String>().trim_end().to_owned() + "\n"
    })
    .collect()
}

fn render(app: &App, buffer: &mut Buffer) {
    let (regions, styles) = (Regions::of(app), &app.styles);
    buffer.set_style(buffer.area, styles.base);
    frame(app).render(regions.frame, buffer);
    board::draw(app, buffer, regions.board);
    if app.shows_why {
        Paragraph::new(why::legend(app)).render(regions.legend, buffer);
    }
    if let Some(samples) = &app.graph {
        graph::draw(app, samples, regions.graph, buffer);
    }
    status::draw(app, regions.status, buffer);
    let above_status = Area { height: regions.status.y, ..buffer.area };
    match &app.dialog {
        Some(Dialog::Picker(picker)) => picker::draw(app, picker, above_status, buffer),
        Some(Dialog::Page(page)) => page::draw(app, page, buffer),
        Some(Dialog::Prompt(prompt)) => prompt::draw(app, prompt, above_status, buffer),
        Some(Dialog::Question(question)) => prompt::draw_question(app, question, above_status, buffer),
        None => draw_notice(app, regions.frame, buffer),
    }
    if styles.theme == Theme::Ascii {
        ascii::convert(buffer);
    }
}

/// The box around the board, with the name above and a caption below.
fn frame(app: &App) -> Block<'_> {
    let (about, styles) = (&app.document.about, &app.styles);
    let unsaved = if app.document.revision.is_unsaved() { " (edited)" } else { "" };
    let mut block = boxed(&format!("{}{unsaved}", about.name()), styles).border_style(styles.faint);
    let tour = app.document.entry.filter(|_| matches!(app.playback.programme, Programme::Tour(_)));
    let place = tour.map(|index| {
        let entries = app.catalog.entries();
        format!("{}, {} of {}", entries[index].category(), index + 1, entries.len())
    });
    let room =
        usize::from(app.size.width).saturating_sub(Span::raw(about.name()).width() + unsaved.len() + 8);
    if let Some(corner) =
        place.or_else(|| Some(about.author().to_owned())).filter(|text| (1..room).contains(&text.len()))
    {
        block = block.title(Line::styled(format!(" {corner} "), styles.dim).right_aligned());
    }
    let grid = app.world().grid();
    let is_out_of_sight = !grid.is_empty() && grid.cropped(app.camera.viewport().cells()).is_empty();
    if is_out_of_sight && app.notice.is_none() {
        block = block
            .title_bottom(Line::styled(" Out of sight: f finds it ", styles.accent.not_dim()).centered());
    } else if let Some(caption) =
        about.comments().first().filter(|_| app.size.width >= 40 && app.notice.is_none())
    {
        let (caption, width) = (format!(" {caption} "), usize::from(app.size.width) - 2);
        let caption =
            if Span::raw(&caption).width() > width { shortened(caption.trim(), width) } else { caption };
        block = block.title_bottom(Line::styled(caption, styles.dim).centered());
    }
    block
}

/// Over the bottom of the box, growing upwards if it is long.
fn draw_notice(app: &App, frame: Area, buffer: &mut Buffer) {
    let Some(notice) = &app.notice else { return };
    let style = if notice.is_error { app.styles.accent.reversed() } else { app.styles.accent };
    let lines = wrapped(&notice.text, frame.width.saturating_sub(4));
    let top = frame.bottom().saturating_sub(lines.len() as u16).max(frame.y);
    for (line, y) in lines.iter().zip(top..frame.bottom()) {
        let row = Area::new(frame.x, y, frame.width, 1);
        Line::from(Span::styled(format!(" {line} "), app.styles.base.patch(style).not_dim()))
            .centered()
            .render(row, buffer);
    }
}

fn boxed(title: &str, styles: &Styles) -> Block<'static> {
    let title = Span::styled(format!(" {title} "), styles.strong.not_dim());
    Block::bordered().border_type(BorderType::Rounded).border_style(styles.dim).title(title)
}

/// Blanks `area`, draws a titled box around it, and returns the inside.
fn popup(title: &str, area: Area, styles: &Styles, buffer: &mut Buffer) -> Area {
    Clear.render(area, buffer);
    boxed(title, styles).style(styles.base).render(area, buffer);
    area.inner(Margin::new(if area.width > 30 { 2 } else { 1 }, 1))
}

fn wrapped(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(usize::from(width).max(1))
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
