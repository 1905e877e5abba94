//! Something to read: the help, a pattern's comments, or what it has been identified as.

use std::time::Instant;

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::Outcome;
use crate::tui::app::Deed;
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::{Job, Jobs};
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, inside, popup, wrapped};

const WIDEST: u16 = 80;

pub struct Page {
    title: &'static str,
    /// The command that opens it, and closes it again.
    command: &'static str,
    body: Body,
    /// The first row shown.
    scroll: usize,
}

pub enum Body {
    Paragraphs(Vec<String>),
    Pending(Job<Vec<String>>),
    /// Lays itself out for a width.
    Lines(fn(Setting, u16) -> Vec<Line<'static>>),
}

impl Page {
    pub fn new(title: &'static str, command: &'static str, body: Body) -> Self {
        Self { title, command, body, scroll: 0 }
    }

    /// The lines, and the box that shows them. It sits low, to leave the pattern in sight.
    fn lay_out(&self, setting: Setting) -> (Vec<Line<'static>>, Area) {
        let column = setting.area.centered_horizontally(Constraint::Length(WIDEST));
        let width = inside(Area { height: 3, ..column }).width;
        let lines: Vec<Line> = match &self.body {
            Body::Paragraphs(paragraphs) => {
                paragraphs.iter().flat_map(|text| wrapped(text, setting.styles.base, width)).collect()
            }
            Body::Pending(_) => vec![Line::styled("Running it ahead...", setting.styles.dim)],
            Body::Lines(lines) => lines(setting, width),
        };
        let height = u16::try_from(lines.len() + 2).unwrap_or(u16::MAX).min(column.height);
        (lines, Area { y: column.bottom() - height, height, ..column })
    }

    fn scroll_by(&mut self, rows: isize, setting: Setting) -> Outcome {
        let (lines, area) = self.lay_out(setting);
        self.scroll = self
            .scroll
            .saturating_add_signed(rows)
            .min(lines.len().saturating_sub(inside(area).height.into()));
        Outcome::Stay
    }
}

impl Dialog<Deed> for Page {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        let (lines, area) = self.lay_out(setting);
        popup(self.title, area, setting.styles, buffer);
        let text = inside(area);
        let hidden = lines.len().saturating_sub(text.height.into());
        Paragraph::new(
            lines.into_iter().skip(self.scroll.min(hidden)).take(text.height.into()).collect::<Vec<_>>(),
        )
        .render(text, buffer);
        if self.scroll < hidden {
            let more = ratatui::text::Span::styled(" ↓ more ", setting.styles.accent);
            Line::from(more).right_aligned().render(Area { y: text.bottom(), height: 1, ..text }, buffer);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(&[Key::UP, Key::DOWN], "scroll"),
            Hint::new(&[Key::plain(KeyCode::PageDown)], "more"),
            Hint::new(&[Key::ESC], "close"),
        ]
    }

    /// Any other key closes the page, and all but those that open or dismiss it then do as the help says.
    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let page = setting.area.height.saturating_sub(3) as isize;
        match (key.code, setting.keymap.find(key, false).map(|spec| spec.name)) {
            (KeyCode::Up, _) | (_, Some("up" | "far-up")) => self.scroll_by(-1, setting),
            (KeyCode::Down, _) | (_, Some("down" | "far-down")) => self.scroll_by(1, setting),
            _ if key == Key::control('p') => self.scroll_by(-1, setting),
            _ if key == Key::control('n') => self.scroll_by(1, setting),
            (KeyCode::PageUp, _) => self.scroll_by(-page, setting),
            (KeyCode::PageDown, _) => self.scroll_by(page, setting),
            (KeyCode::Home, _) => self.scroll_by(isize::MIN, setting),
            (KeyCode::End, _) => self.scroll_by(isize::MAX, setting),
            (_, Some(name)) if name == self.command || name == "play" => Outcome::Close,
            _ => Outcome::PassOn,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.scroll_by(-1, setting),
            MouseEventKind::ScrollDown => self.scroll_by(1, setting),
            MouseEventKind::Down(_) if mouse.row + 1 == setting.area.bottom() => {
                self.key(Key::plain(KeyCode::PageDown), setting)
            }
            _ => Outcome::Stay,
        }
    }

    fn work(&mut self, _: &mut Jobs, _: Instant) -> bool {
        let Body::Pending(job) = &self.body else { return false };
        job.poll().map(|paragraphs| self.body = Body::Paragraphs(paragraphs)).is_some()
    }
}
