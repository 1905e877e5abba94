//! Choosing the state to draw with.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};

use super::{Outcome, close_and};
use crate::life::Rule;
use crate::render::{Colouring, glyphs};
use crate::tui::app::Deed;
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, Menu, Row, Step, inside, popup};

const WIDTH: u16 = 48;

pub struct Brush {
    rule: Rule,
    menu: Menu<u8>,
}

/// A state's number, and its name if it has one.
pub fn describe(rule: &Rule, state: u8) -> String {
    format!("{state} {}", rule.state_name(state).unwrap_or("")).trim_end().to_owned()
}

impl Brush {
    pub fn new(rule: Rule, present: u8) -> Self {
        let mut brush = Self { rule, menu: Menu::default() };
        brush.menu.fill(brush.rows(), |&state| state == present);
        brush
    }

    fn rows(&self) -> Vec<Row<u8>> {
        let query = self.menu.query.text().trim().to_lowercase();
        (1..=self.rule.last_state())
            .filter(|&state| describe(&self.rule, state).to_lowercase().contains(&query))
            .map(Row::Item)
            .collect()
    }

    fn take(&mut self, step: Step) -> Outcome {
        match (step, self.menu.chosen()) {
            (Step::Typed, _) => self.menu.fill(self.rows(), |_| true),
            (Step::Chosen, Some(&state)) => return close_and(move |app| app.kit.brush = state),
            _ => {}
        }
        Outcome::Stay
    }

    fn area(&self, setting: Setting) -> Area {
        setting
            .area
            .centered(Constraint::Length(WIDTH), Constraint::Length(u16::from(self.rule.last_state()) + 3))
    }
}

impl Dialog<Deed> for Brush {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        let area = self.area(setting);
        popup("Draw with", area, setting.styles, buffer);
        let label =
            |&state: &u8| (format!("   {}", describe(&self.rule, state)), glyphs::letter(state).to_string());
        self.menu.draw(label, inside(area), setting.styles, buffer);
        let colouring = Colouring::of(&self.rule);
        let colours = setting.styles.colours(&colouring);
        for (&state, row) in self.menu.visible(inside(area)).filter(|(_, row)| row.width > 4) {
            let style = setting.styles.base.fg(colours[usize::from(colouring.ink(state).0)]).not_reversed();
            buffer.set_string(row.x + 2, row.y, "██", style);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        Menu::<u8>::hints("choose")
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let step = self.menu.key(key, inside(self.area(setting)));
        self.take(step)
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        let step = self.menu.mouse(mouse, inside(self.area(setting)));
        self.take(step)
    }
}
