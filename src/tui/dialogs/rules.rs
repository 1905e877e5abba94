//! Choosing a rule: by its name or its notation, with a soup playing under it.

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::{Outcome, close_and};
use crate::catalog::{Catalog, search_rules};
use crate::life::{Family, Rule, Share, Soup};
use crate::pattern::{Error, Pattern, Reader};
use crate::render::Styles;
use crate::tui::actions::changing;
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::Jobs;
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, Menu, Panes, Preview, Row, Step, browser, inside, popup, wrapped};

const TITLE: &str = "Rule";
const MENU_PERCENT: u16 = 40;
/// The preview's torus, at range 1, and the side of the soup in its middle.
const TORUS: [i64; 2] = [42, 26];
const SOUP: i64 = 18;
const ADVICE: &str = "Or type one, such as B36/S23, 345/2/4 or B3/S23:T60,40 (a torus).";

/// Its rows are texts that name a rule.
pub struct Rules {
    present: String,
    /// The latest last, and so nearest to the present one.
    earlier: Vec<String>,
    reader: Reader,
    menu: Menu<String>,
    preview: Preview<String>,
}

impl Rules {
    pub fn new(app: &App) -> Self {
        let present = app.world().rule().to_string();
        let earlier = app.user.answers.get(TITLE).cloned().unwrap_or_default();
        let preview = Preview::new(app.settings.options_for(Share::SideTask));
        let mut rules =
            Self { present, earlier, reader: app.settings.reader.clone(), menu: Menu::default(), preview };
        rules.take(Step::Typed);
        rules
    }

    fn rows(&self) -> Vec<Row<String>> {
        let query = self.menu.query.text().trim();
        let named = search_rules(query).into_iter().map(|named| Row::Item(named.name.clone()));
        if query.is_empty() {
            let earlier = self
                .earlier
                .first()
                .map(|_| Row::Heading("earlier".into()))
                .into_iter()
                .chain(self.earlier.iter().cloned().map(Row::Item));
            let present =
                [Row::Heading("now".into()), Row::Item(self.present.clone()), Row::Heading("by name".into())];
            return earlier.chain(present).chain(named).collect();
        }
        let mut rows: Vec<Row<String>> = named.collect();
        // A word may be the start of a name. Anything else is meant as it is typed.
        let is_word = query.parse::<Rule>().is_err_and(|error| error.is_unknown_name());
        let starts_a_name =
            Rule::named().iter().any(|named| named.name.to_lowercase().contains(&query.to_lowercase()));
        rows.retain(|row| !matches!(row, Row::Item(name) if name == query));
        rows.insert(if is_word && starts_a_name { rows.len() } else { 0 }, Row::Item(query.to_owned()));
        rows
    }

    fn take(&mut self, step: Step) -> Outcome {
        match (step, self.menu.chosen().cloned()) {
            (Step::Typed, _) => {
                let mut above = if self.menu.query.text().trim().is_empty() { self.earlier.len() } else { 0 };
                self.menu.fill(self.rows(), |_| above.checked_sub(1).map(|left| above = left).is_none());
            }
            // The preview already says what is wrong, and the text can be mended.
            (Step::Chosen, _) if self.preview.outcome().is_some_and(|outcome| outcome.is_err()) => {}
            (Step::Chosen, Some(text)) if text == self.present => return Outcome::Close,
            (Step::Chosen, Some(text)) => {
                return close_and(|app| {
                    app.user.note_answer(TITLE, &text);
                    changing::set_rule(app, move |reader, _| {
                        reader.find_rule(&text).map_err(|error| error.to_string())
                    });
                });
            }
            _ => {}
        }
        Outcome::Stay
    }

    fn caption(&self, text: &str, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        let parts = match self.preview.outcome() {
            Some(Ok(pattern)) => {
                let spelling = pattern.world.rule().family().to_string();
                let named = Rule::named().iter().find(|named| named.rule == spelling);
                let description = named.map_or("", |named| &named.description).to_owned();
                vec![
                    (named.map_or(text, |named| &named.name).to_owned(), styles.strong),
                    (spelling, styles.dim),
                    (description, styles.base),
                    (ADVICE.into(), styles.dim),
                ]
            }
            Some(Err(error)) => vec![(error.to_string(), styles.accent)],
            None => Vec::new(),
        };
        parts
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .flat_map(|(text, style)| wrapped(&text, style, width))
            .collect()
    }
}

/// A soup says nothing of a rule that is made for circuits or for one cell, so the catalog's example comes first there.
fn sample(text: &str, reader: &Reader) -> Result<Pattern, Error> {
    let rule = reader.find_rule(text)?;
    if matches!(rule.family(), Family::File(_)) || rule.symmetries().len() < 4 {
        let catalog = Catalog::built_in();
        let mut examples = catalog.entries().iter().filter_map(|entry| entry.load(&Reader::default()).ok());
        if let Some(example) = examples.find(|loaded| loaded.pattern.world.rule().family() == rule.family()) {
            return Ok(example.pattern);
        }
    }
    let scale = (rule.range() + 1) / 2;
    let torus = format!("T{},{}", TORUS[0] * scale, TORUS[1] * scale).parse().unwrap_or_default();
    let side = (SOUP * scale).cast_unsigned();
    Ok(Reader { rule: Some(rule.on(torus)), ..Reader::default() }
        .soup(Soup { width: side, height: side, density: 0.45, seed: 1 })?
        .pattern)
}

fn panes(setting: Setting) -> Panes {
    Panes::new(inside(browser(setting.area)), MENU_PERCENT)
}

impl Dialog<Deed> for Rules {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        popup(TITLE, browser(setting.area), setting.styles, buffer);
        let Panes { menu, detail } = panes(setting);
        self.menu.draw(|text| (text.clone(), String::new()), menu, setting.styles, buffer);
        if let Some(text) = self.menu.chosen() {
            self.preview.draw(
                self.caption(text, detail.width, setting.styles),
                detail,
                setting.styles,
                buffer,
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        Menu::<String>::hints("choose")
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let step = self.menu.key(key, panes(setting).menu);
        self.take(step)
    }

    fn paste(&mut self, text: &str) -> Outcome {
        if text.contains("@RULE") {
            return Outcome::PassOn;
        }
        self.menu.query.paste(text);
        self.take(Step::Typed)
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        let step = self.menu.mouse(mouse, panes(setting).menu);
        self.take(step)
    }

    fn work(&mut self, jobs: &mut Jobs, now: Instant) -> bool {
        let reader = self.reader.clone();
        self.preview.show(self.menu.chosen(), move |text| sample(&text, &reader), jobs, now)
    }

    fn next_tick(&self) -> Option<Instant> {
        self.preview.next_tick()
    }
}
