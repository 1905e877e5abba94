//! A query over a list that scrolls, for choosing one thing by keys or by mouse.

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget};

use super::field::Field;
use super::hints::Hint;
use crate::render::Styles;
use crate::text::{grouped, shortened};
use crate::tui::key::Key;

/// Below this many columns there is room for a list only.
const NARROW: u16 = 50;

pub enum Row<T> {
    Heading(String),
    Item(T),
}

/// What a key or a click has come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Browsed,
    Typed,
    Chosen,
}

pub struct Menu<T> {
    pub query: Field,
    has_query: bool,
    rows: Vec<Row<T>>,
    selected: usize,
    /// The first row shown, as far as that keeps the selection in sight.
    top: usize,
    /// The row under the last click, on which another chooses.
    clicked: Option<usize>,
}

/// A box with a menu on its left, and more about the selection on its right.
pub struct Panes {
    pub menu: Area,
    pub detail: Area,
}

impl Panes {
    /// The menu takes `percent` of `area`.
    pub fn new(area: Area, percent: u16) -> Self {
        let share = if area.width < NARROW { 100 } else { percent };
        let [menu, detail] = Layout::horizontal([Constraint::Percentage(share), Constraint::Fill(1)])
            .spacing(u16::from(share < 100))
            .areas(area);
        Self { menu, detail }
    }
}

impl<T> Row<T> {
    fn item(&self) -> Option<&T> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }
}

impl<T> Default for Menu<T> {
    fn default() -> Self {
        Self {
            query: Field::default(),
            has_query: true,
            rows: Vec::new(),
            selected: 0,
            top: 0,
            clicked: None,
        }
    }
}

impl<T> Menu<T> {
    /// Leaves the left of its first row to its owner.
    pub fn without_query() -> Self {
        Self { has_query: false, ..Self::default() }
    }

    pub fn hints(verb: &str) -> Vec<Hint> {
        vec![
            Hint::new(&[], "type to search"),
            Hint::new(&[Key::UP, Key::DOWN], "move"),
            Hint::new(&[Key::ENTER], verb),
            Hint::new(&[Key::ESC], "cancel"),
        ]
    }

    /// Selects the first item that is `wanted`, or else the very first.
    pub fn fill(&mut self, rows: Vec<Row<T>>, mut wanted: impl FnMut(&T) -> bool) {
        self.rows = rows;
        self.selected = self.rows.iter().position(|row| row.item().is_some_and(&mut wanted)).unwrap_or(0);
        self.move_by(0);
    }

    pub fn chosen(&self) -> Option<&T> {
        self.rows.get(self.selected)?.item()
    }

    /// Selects the first item that is `wanted`, and scrolls the row above it to the top.
    pub fn jump_to(&mut self, wanted: impl Fn(&T) -> bool) {
        if let Some(row) = self.rows.iter().position(|row| row.item().is_some_and(&wanted)) {
            self.selected = row;
            self.top = row.saturating_sub(1);
        }
    }

    pub fn key(&mut self, key: Key, area: Area) -> Step {
        let page = list(area).height as isize;
        let rows = match (key.code, key.modifiers) {
            (KeyCode::Enter, _) => return Step::Chosen,
            (KeyCode::Up, _)
            | (KeyCode::Char('p'), KeyModifiers::CONTROL)
            | (KeyCode::Tab, KeyModifiers::SHIFT) => -1,
            (KeyCode::Down | KeyCode::Tab, _) | (KeyCode::Char('n'), KeyModifiers::CONTROL) => 1,
            (KeyCode::PageUp, _) => -page,
            (KeyCode::PageDown, _) => page,
            (KeyCode::Home, _) => isize::MIN,
            (KeyCode::End, _) => isize::MAX,
            _ => return if self.has_query && self.query.key(key) { Step::Typed } else { Step::Browsed },
        };
        self.top = self.first_row(area);
        self.move_by(rows);
        Step::Browsed
    }

    pub fn mouse(&mut self, mouse: MouseEvent, area: Area) -> Step {
        let list = list(area);
        self.top = self.first_row(area);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.move_by(-1),
            MouseEventKind::ScrollDown => self.move_by(1),
            _ if !list.contains(Position::new(mouse.column, mouse.row)) => {}
            MouseEventKind::Down(_) | MouseEventKind::Drag(_) if mouse.column + 1 == list.right() => {
                self.selected =
                    self.rows.len() * usize::from(mouse.row - list.y) / usize::from(list.height - 1).max(1);
                self.move_by(0);
            }
            MouseEventKind::Down(MouseButton::Left) => {
                let row = self.top + usize::from(mouse.row - list.y);
                if self.rows.get(row).and_then(Row::item).is_some() {
                    let is_second = self.selected == row && self.clicked == Some(row);
                    self.selected = row;
                    self.clicked = Some(row);
                    return if is_second { Step::Chosen } else { Step::Browsed };
                }
            }
            _ => {}
        }
        Step::Browsed
    }

    /// Lands on the next item that way, or else on the last that there is.
    fn move_by(&mut self, rows: isize) {
        let target = self.selected.saturating_add_signed(rows).min(self.rows.len().saturating_sub(1));
        let is_item = |row: &usize| self.rows[*row].item().is_some();
        let below = (target..self.rows.len()).find(is_item);
        let above = (0..self.rows.len().min(target + 1)).rfind(is_item);
        self.selected = if rows < 0 { above.or(below) } else { below.or(above) }.unwrap_or(0);
    }

    /// The row above the selection shows too, since it may be its heading.
    fn first_row(&self, area: Area) -> usize {
        let height = usize::from(list(area).height).max(1);
        let top = self.top.min(self.selected.saturating_sub(1)).min(self.rows.len().saturating_sub(height));
        top.max((self.selected + 1).saturating_sub(height))
    }

    /// Each item in sight, with its row of the screen.
    pub fn visible(&self, area: Area) -> impl Iterator<Item = (&T, Area)> {
        self.rows
            .iter()
            .skip(self.first_row(area))
            .zip(list(area).rows())
            .filter_map(|(row, line)| Some((row.item()?, line)))
    }

    /// `label` gives an item's text, and a note to stand at the right of it.
    pub fn draw(
        &self,
        label: impl Fn(&T) -> (String, String),
        area: Area,
        styles: &Styles,
        buffer: &mut Buffer,
    ) {
        let count = |rows: &[Row<T>]| grouped(rows.iter().filter_map(Row::item).count() as u64);
        let place = self
            .rows
            .get(..=self.selected)
            .map_or("none".into(), |above| format!("{} of {}", count(above), count(&self.rows)));
        let [query, tally] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(place.len() as u16 + 1)])
                .areas(Area { height: area.height.min(1), ..area });
        if self.has_query {
            self.query.draw(query, styles, buffer);
        }
        Line::styled(place, styles.dim).right_aligned().render(tally, buffer);

        let list = list(area);
        let top = self.first_row(area);
        let width = usize::from(list.width).saturating_sub(2);
        for ((index, row), line) in self.rows.iter().enumerate().skip(top).zip(list.rows()) {
            match row {
                Row::Heading(text) => Line::styled(shortened(text, width + 1), styles.strong),
                Row::Item(item) => item_line(label(item), index == self.selected, width, styles),
            }
            .render(line, buffer);
        }
        if self.rows.len() > list.height.into() && !list.is_empty() {
            let mut state = ScrollbarState::new(self.rows.len() + 1 - usize::from(list.height)).position(top);
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight).begin_symbol(None).end_symbol(None);
            bar.track_symbol(Some("│"))
                .track_style(styles.faint)
                .thumb_symbol("┃")
                .thumb_style(styles.accent)
                .render(list, buffer, &mut state);
        }
    }
}

/// The part of a menu's area below its query.
fn list(area: Area) -> Area {
    Area { y: area.y + area.height.min(1), height: area.height.saturating_sub(1), ..area }
}

fn item_line(
    (text, note): (String, String),
    is_selected: bool,
    width: usize,
    styles: &Styles,
) -> Line<'static> {
    let note = shortened(&note, width / 2);
    let note_width = Span::raw(&note).width();
    let text = shortened(
        &format!("{} {text}", if is_selected { '›' } else { ' ' }),
        width.saturating_sub(note_width + 1),
    );
    let padding = " ".repeat(width.saturating_sub(Span::raw(&text).width() + note_width));
    if is_selected {
        return Span::styled(text + &padding + &note, styles.accent.reversed()).into();
    }
    Line::from(vec![Span::raw(text + &padding), Span::styled(note, styles.dim)])
}
