//! Asked before something is lost.

use ratatui::buffer::Buffer;
use ratatui::widgets::{Paragraph, Widget};

use super::Outcome;
use crate::text::printable;
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, footer, inside, popup};

pub struct Question {
    title: &'static str,
    text: String,
    /// Each with its letter and its word. `n` is always there too, and does nothing.
    answers: Vec<(char, &'static str, Deed)>,
    on_interrupt: Option<Deed>,
}

impl Question {
    pub fn new(title: &'static str, text: &str) -> Self {
        Self { title, text: printable(text), answers: Vec::new(), on_interrupt: None }
    }

    pub fn answer(
        mut self,
        letter: char,
        word: &'static str,
        deed: impl FnOnce(&mut App) + Send + 'static,
    ) -> Self {
        self.answers.push((letter, word, Box::new(deed)));
        self
    }

    pub fn on_interrupt(self, deed: fn(&mut App)) -> Self {
        Self { on_interrupt: Some(Box::new(deed)), ..self }
    }
}

impl Dialog<Deed> for Question {
    fn draw(&self, Setting { area, styles, .. }: Setting, buffer: &mut Buffer) {
        let (lines, area) = footer(&self.text, styles.base, 0, area);
        popup(self.title, area, styles, buffer);
        Paragraph::new(lines).render(inside(area), buffer);
    }

    fn hints(&self) -> Vec<Hint> {
        let answers = self.answers.iter().map(|&(letter, word, _)| (letter, word)).chain([('n', "go back")]);
        answers.map(|(letter, word)| Hint::new(&[Key::letter(letter)], word)).collect()
    }

    fn key(&mut self, key: Key, _: Setting) -> Outcome {
        let typed = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
        match self.answers.iter().position(|&(letter, ..)| Some(letter) == typed) {
            Some(index) => Outcome::CloseAnd(self.answers.swap_remove(index).2),
            None if typed == Some('n') => Outcome::Close,
            None => Outcome::Stay,
        }
    }

    fn interrupt(&mut self) -> Outcome {
        self.on_interrupt.take().map_or(Outcome::Close, Outcome::CloseAnd)
    }

    fn paste(&mut self, _: &str) -> Outcome {
        Outcome::Stay
    }
}
