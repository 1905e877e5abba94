//! Every command, found by its name or by what it does.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};

use super::{Outcome, close_and};
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::key::Key;
use crate::tui::keymap::{Keymap, Spec};
use crate::tui::widgets::{Hint, Menu, Row, Step, inside, popup};

const SIZE: (u16, u16) = (80, 24);

pub struct Palette {
    specs: Vec<Spec>,
    menu: Menu<Spec>,
    /// Runs a command by its name.
    run: fn(&mut App, &str),
}

impl Palette {
    pub fn new(keymap: &Keymap, run: fn(&mut App, &str)) -> Self {
        let mut palette = Self { specs: keymap.specs().to_vec(), menu: Menu::default(), run };
        palette.take(Step::Typed);
        palette
    }

    fn take(&mut self, step: Step) -> Outcome {
        match (step, self.menu.chosen()) {
            (Step::Typed, _) => self.menu.fill(self.rows(), |_| true),
            (Step::Chosen, Some(&spec)) => {
                let run = self.run;
                let value = value_for(&spec, self.menu.query.text()).map(String::from);
                return close_and(move |app| {
                    run(app, spec.name);
                    if let (Some(dialog), Some(value)) = (&mut app.dialog, value) {
                        dialog.paste(&value);
                    }
                });
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn rows(&self) -> Vec<Row<Spec>> {
        let query = self.menu.query.text().trim().to_lowercase();
        if query.is_empty() {
            let group = |specs: &[Spec]| {
                [Row::Heading(format!("{:?}", specs[0].group))]
                    .into_iter()
                    .chain(specs.iter().copied().map(Row::Item))
                    .collect::<Vec<_>>()
            };
            return self.specs.chunk_by(|one, next| one.group == next.group).flat_map(group).collect();
        }
        let mut ranked: Vec<(usize, Spec)> =
            self.specs.iter().filter_map(|spec| Some((rank(spec, &query)?, *spec))).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, spec)| Row::Item(spec)).collect()
    }
}

/// Lower is better.
fn rank(spec: &Spec, query: &str) -> Option<usize> {
    let texts = [spec.name.to_owned(), spec.name.replace('-', " "), spec.help.to_lowercase()];
    let all = texts.join(" ");
    let is_like =
        |word: &str| all.split(' ').any(|own| strsim::damerau_levenshtein(own, word) <= word.len() / 4);
    let tiers = [
        texts.iter().any(|text| text == query),
        texts.iter().any(|text| text.starts_with(query)),
        spec.synonyms.split(' ').any(|synonym| synonym == query),
        query.split(' ').all(|word| all.contains(word) || spec.synonyms.contains(word)),
        value_for(spec, query).is_some(),
        query.split(' ').all(is_like),
    ];
    tiers.iter().position(|&matches| matches)
}

/// What follows the command's name, as in `speed 20`.
fn value_for<'a>(spec: &Spec, query: &'a str) -> Option<&'a str> {
    query.trim().strip_prefix(spec.name)?.strip_prefix(' ').filter(|value| !spec.help.contains(value))
}

fn area(setting: Setting) -> Area {
    setting.area.centered(Constraint::Length(SIZE.0), Constraint::Length(SIZE.1))
}

impl Dialog<Deed> for Palette {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        popup("Commands", area(setting), setting.styles, buffer);
        let label = |spec: &Spec| {
            (
                format!("{:<15} {}", spec.name, spec.help),
                Keymap::spell(&setting.keymap.keys(spec.name).collect::<Vec<_>>()),
            )
        };
        self.menu.draw(label, inside(area(setting)), setting.styles, buffer);
    }

    fn hints(&self) -> Vec<Hint> {
        Menu::<Spec>::hints("run")
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let step = self.menu.key(key, inside(area(setting)));
        self.take(step)
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.menu.query.paste(text);
        self.take(Step::Typed)
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        let step = self.menu.mouse(mouse, inside(area(setting)));
        self.take(step)
    }
}
