//! Choosing a pattern: the categories above, a list on the left, and the chosen one playing on the right.

use std::time::Instant;

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Outcome, close_and};
use crate::catalog::{Catalog, Entry};
use crate::life::Share;
use crate::pattern::{Reader, apgcode};
use crate::render::Styles;
use crate::text::{counted, printable, shortened};
use crate::tui::actions::loading;
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::{Job, Jobs, Lane};
use crate::tui::key::Key;
use crate::tui::library::{Choice, Library};
use crate::tui::widgets::{Hint, Menu, Panes, Preview, Row, Step, browser, inside, popup, wrapped};

/// A plain word on each category.
const MEANINGS: [(&str, &str); 13] = [
    ("still life", "never changes"),
    ("oscillator", "repeats in place"),
    ("spaceship", "travels"),
    ("gun", "fires spaceships"),
    ("puffer", "leaves a trail"),
    ("rake", "a gun that flies"),
    ("methuselah", "small, long-lived"),
    ("eater", "swallows gliders"),
    ("reflector", "turns gliders"),
    ("growth", "never stops growing"),
    ("other rule", "not Conway's"),
    ("circuit", "computes"),
    ("common in ash", "left by soups"),
];
/// The most rows for the categories.
const TAB_ROWS: u16 = 2;
const MENU_PERCENT: u16 = 44;

pub struct Picker {
    title: &'static str,
    library: Library,
    reader: Reader,
    /// Each category, with its first entry.
    categories: Vec<(String, usize)>,
    menu: Menu<Choice>,
    preview: Preview<Choice>,
    /// Tries each file, so that those that cannot run are marked. It replies when it finds one.
    survey: Job<()>,
}

impl Picker {
    pub fn new(app: &mut App) -> Self {
        let options = app.settings.options_for(Share::SideTask);
        let reader = Reader { memory: options.memory, ..app.settings.reader.clone() };
        let is_stamp = app.editor.is_some();
        let mut library = app.library.clone();
        if is_stamp {
            library.catalog = library.stamps.clone();
        }
        let entries = library.catalog.entries();
        let mut categories: Vec<(String, usize)> = library
            .catalog
            .by_category()
            .into_iter()
            .map(|index| (entries[index].category().to_owned(), index))
            .collect();
        categories.dedup_by(|next, first| next.0 == first.0);
        let survey = survey(library.clone(), reader.clone(), app.document.entry.unwrap_or(0), &mut app.jobs);
        let title = if is_stamp { "Choose a stamp" } else { "Choose a pattern" };
        let mut picker = Self {
            title,
            library,
            reader,
            categories,
            menu: Menu::default(),
            preview: Preview::new(options),
            survey,
        };
        picker.take(Step::Typed);
        picker.menu.jump_to(|choice| Some(choice) == app.document.entry.map(Choice::Entry).as_ref());
        picker
    }

    fn catalog(&self) -> &Catalog {
        &self.library.catalog
    }

    fn entry(&self, choice: &Choice) -> Option<&Entry> {
        if let Choice::Entry(index) = choice { self.catalog().entries().get(*index) } else { None }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let query = self.menu.query.text().trim();
        let recent = self
            .library
            .recent
            .iter()
            .filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(query)));
        let mut files: Vec<Row<Choice>> = recent.cloned().map(Choice::File).map(Row::Item).collect();
        if !query.is_empty() {
            let typed = Choice::Text(query.to_owned()).resolved();
            let is_pattern =
                apgcode::is_code(query) || query.ends_with('!') || matches!(typed, Choice::File(_));
            let found = self.catalog().search(query).into_iter().map(Choice::Entry);
            return is_pattern
                .then_some(typed)
                .into_iter()
                .chain(found)
                .map(Row::Item)
                .chain(files)
                .collect();
        }
        if !files.is_empty() {
            files.insert(0, Row::Heading("recent files".into()));
        }
        let category = |index: &usize| self.catalog().entries()[*index].category();
        let group = |indices: &[usize]| {
            let name = category(&indices[0]);
            let meaning =
                MEANINGS.iter().find(|(known, _)| *known == name).map(|(_, meaning)| format!(": {meaning}"));
            let heading = Row::Heading(name.to_owned() + &meaning.unwrap_or_default());
            [heading]
                .into_iter()
                .chain(indices.iter().copied().map(Choice::Entry).map(Row::Item))
                .collect::<Vec<_>>()
        };
        files.extend(
            self.catalog()
                .by_category()
                .chunk_by(|one, next| category(one) == category(next))
                .flat_map(group),
        );
        files
    }

    fn take(&mut self, step: Step) -> Outcome {
        match (step, self.menu.chosen().cloned()) {
            (Step::Typed, _) => self.menu.fill(self.rows(), |_| true),
            (Step::Chosen, Some(choice)) => return close_and(|app| loading::choose(app, choice)),
            _ => {}
        }
        Outcome::Stay
    }

    /// The index among the categories of the chosen entry's.
    fn category(&self) -> Option<usize> {
        let entry = self.entry(self.menu.chosen()?)?;
        self.categories.iter().position(|(name, _)| name == entry.category())
    }

    fn jump_to(&mut self, category: usize) -> Outcome {
        let first = Choice::Entry(self.categories[category].1);
        self.menu = Menu::default();
        self.take(Step::Typed);
        self.menu.jump_to(|choice| *choice == first);
        Outcome::Stay
    }

    /// Where the name of each category goes, as far as they fit; and the rest of the box.
    fn lay_out(&self, setting: Setting) -> (Vec<Area>, Panes) {
        let area = inside(browser(setting.area));
        let bottom = area.y + if area.height > 12 { TAB_ROWS } else { 0 };
        let mut tabs: Vec<Area> = Vec::new();
        for (name, _) in &self.categories {
            let width = Span::raw(name).width().min(area.width.into()) as u16;
            let beside =
                tabs.last().map_or(area.as_position(), |last| Position::new(last.right() + 2, last.y));
            let corner =
                if beside.x + width > area.right() { Position::new(area.x, beside.y + 1) } else { beside };
            if corner.y >= bottom {
                break;
            }
            tabs.push(Area::new(corner.x, corner.y, width, 1));
        }
        let top = tabs.last().map_or(area.y, |last| last.bottom() + 1);
        (tabs, Panes::new(Area { y: top, height: area.bottom() - top, ..area }, MENU_PERCENT))
    }

    fn label(&self, choice: &Choice) -> (String, String) {
        match choice {
            Choice::Entry(index) => {
                let note = if self.library.verdict(*index) == Some(false) { "cannot run" } else { "" };
                (self.catalog().entries()[*index].name().to_owned(), note.into())
            }
            Choice::File(path) => {
                (printable(&path.file_name().unwrap_or_default().to_string_lossy()), "file".into())
            }
            Choice::Text(text) => (text.clone(), "cells".into()),
        }
    }

    fn caption(&self, choice: &Choice, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        let mut kind = self
            .entry(choice)
            .map_or_else(Vec::new, |entry| vec![entry.category().to_owned(), entry.behaviour()]);
        let (description, credit) = match self.preview.outcome() {
            Some(Ok(pattern)) => {
                kind.extend([
                    counted(pattern.world.population(), "cell"),
                    shortened(&pattern.world.rule().to_string(), 24),
                ]);
                (pattern.about.caption().unwrap_or("").to_owned(), pattern.about.author())
            }
            Some(Err(error)) => (error.cause().to_owned(), ""),
            None => (String::new(), ""),
        };
        kind.retain(|fact| !fact.is_empty());
        let parts = [
            (self.label(choice).0, styles.strong),
            (kind.join(", "), styles.dim),
            (printable(&description), styles.base),
            (credit.to_owned(), styles.dim),
        ];
        parts
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .flat_map(|(text, style)| wrapped(&text, style, width))
            .collect()
    }
}

fn survey(library: Library, reader: Reader, first: usize, jobs: &mut Jobs) -> Job<()> {
    jobs.stream(Lane::Survey, move |cancel, reply| {
        let entries = library.catalog.entries();
        let untried = (first..entries.len())
            .chain(0..first)
            .filter(|&index| entries[index].is_file() && library.verdict(index).is_none());
        for index in untried.take_while(|_| !cancel.is_set()) {
            if library.load(&Choice::Entry(index), &reader).is_err() {
                reply(());
            }
        }
    })
}

impl Dialog<Deed> for Picker {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        let styles = setting.styles;
        popup(self.title, browser(setting.area), styles, buffer);
        let (tabs, panes) = self.lay_out(setting);
        let chosen = self.category();
        for (index, (tab, (name, _))) in tabs.into_iter().zip(&self.categories).enumerate() {
            Span::styled(name, if Some(index) == chosen { styles.accent.underlined() } else { styles.dim })
                .render(tab, buffer);
        }
        self.menu.draw(|choice| self.label(choice), panes.menu, styles, buffer);
        if let Some(choice) = self.menu.chosen() {
            self.preview.draw(self.caption(choice, panes.detail.width, styles), panes.detail, styles, buffer);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = Menu::<Choice>::hints("choose");
        if self.menu.query.text().is_empty() {
            hints.insert(2, Hint::new(&[KeyCode::Left, KeyCode::Right].map(Key::plain), "category"));
        }
        hints
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let count = self.categories.len();
        match (key.code, self.menu.query.text()) {
            (KeyCode::Right, "") => {
                self.jump_to(self.category().map_or(0, |category| (category + 1) % count))
            }
            (KeyCode::Left, "") => self.jump_to((self.category().unwrap_or(0) + count - 1) % count),
            _ => {
                let step = self.menu.key(key, self.lay_out(setting).1.menu);
                self.take(step)
            }
        }
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.menu.query.paste(text);
        self.take(Step::Typed)
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        let (tabs, panes) = self.lay_out(setting);
        let tab = tabs.iter().position(|tab| tab.contains(Position::new(mouse.column, mouse.row)));
        if let (MouseEventKind::Down(_), Some(category)) = (mouse.kind, tab) {
            self.jump_to(category)
        } else {
            let step = self.menu.mouse(mouse, panes.menu);
            self.take(step)
        }
    }

    fn work(&mut self, jobs: &mut Jobs, now: Instant) -> bool {
        let library = self.library.clone();
        let reader = self.reader.clone();
        let load = move |choice| Ok(library.load(&choice, &reader)?.pattern);
        self.preview.show(self.menu.chosen(), load, jobs, now)
            | (std::iter::from_fn(|| self.survey.poll()).count() > 0)
    }

    fn next_tick(&self) -> Option<Instant> {
        self.preview.next_tick()
    }
}
