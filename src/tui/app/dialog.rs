//! What opens over the board and takes the keys: one at a time.

use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::history::Document;
use super::picker::Picker;
use super::prompt::{Prompt, Purpose};
use super::{App, Effect, Ending};
use crate::pattern::Destination;
use crate::text::grouped;
use crate::tui::action::Action;
use crate::tui::view;
use crate::tui::worker::Job;

pub enum Dialog {
    Picker(Picker),
    Prompt(Prompt),
    Page(Page),
    Question(Question),
}

/// Something to read.
pub struct Page {
    /// The action that opens it, and closes it again.
    pub subject: Action,
    pub body: Body,
    /// The first row shown.
    pub scroll: usize,
}

pub enum Body {
    Keys,
    Paragraphs(Vec<String>),
    Pending { _job: Job },
}

/// Asked before something is lost.
pub enum Question {
    Quit,
    Overwrite(Destination),
    ReplaceEntry(String),
}

impl Dialog {
    pub fn next_tick(&self) -> Option<Instant> {
        if let Self::Picker(picker) = self { picker.next_tick() } else { None }
    }

    /// Returns whether it has changed.
    pub fn tick(&mut self, now: Instant) -> bool {
        if let Self::Picker(picker) = self { picker.tick(now) } else { false }
    }
}

impl Page {
    pub fn help() -> Self {
        Self { subject: Action::Help, body: Body::Keys, scroll: 0 }
    }

    pub fn identity(job: Job) -> Self {
        Self { subject: Action::Identify, body: Body::Pending { _job: job }, scroll: 0 }
    }

    pub fn about(Document { about, world, .. }: &Document) -> Self {
        let size = world.grid().bounds().map(|bounds| {
            format!(
                "Size: {} by {} cells, from ({}, {})",
                grouped(bounds.width()),
                grouped(bounds.height()),
                bounds.left,
                bounds.top
            )
        });
        let author = (!about.author().is_empty()).then(|| format!("Author: {}", about.author()));
        let facts =
            [Some(format!("Name: {}", about.name())), author, Some(format!("Rule: {}", world.rule())), size];
        let gap = about.comments().first().map(|_| String::new());
        let paragraphs = facts.into_iter().flatten().chain(gap).chain(about.comments().iter().cloned());
        Self { subject: Action::About, body: Body::Paragraphs(paragraphs.collect()), scroll: 0 }
    }

    pub fn show(&mut self, paragraphs: Vec<String>) {
        self.body = Body::Paragraphs(paragraphs);
    }
}

/// How many rows a key moves through a list.
fn rows_for(key: KeyEvent) -> Option<isize> {
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Up, _) | (KeyCode::Char('p'), true) => Some(-1),
        (KeyCode::Down, _) | (KeyCode::Char('n'), true) => Some(1),
        (KeyCode::PageUp, _) => Some(-10),
        (KeyCode::PageDown, _) => Some(10),
        _ => None,
    }
}

impl App {
    /// Gives a key to the dialog, and returns whether it should also have its usual effect.
    pub(super) fn dialog_passes_on(&mut self, key: KeyEvent) -> bool {
        let action = Action::of(key, false);
        let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
        if let Some(rows) = rows_for(key).filter(|_| self.dialog.is_some()) {
            self.scroll_dialog(rows);
            return false;
        }
        match (self.dialog.take(), action) {
            (None, _) => return true,
            (dialog, Some(Action::Suspend)) => {
                self.dialog = dialog;
                return true;
            }
            (Some(Dialog::Question(question)), _) => self.answer(question, key),
            (_, Some(Action::Cancel)) => {}
            (_, Some(Action::Quit)) if with_control => return true,
            (Some(Dialog::Picker(picker)), _) => self.type_in_picker(picker, key),
            (Some(Dialog::Prompt(prompt)), _) => self.type_in_prompt(prompt, key),
            (page, Some(Action::Move { dy, .. })) => {
                self.dialog = page;
                self.scroll_dialog(dy as isize);
            }
            // Any other key closes a page, and all but those that open or dismiss it then do as the help says.
            (Some(Dialog::Page(page)), _) => {
                return action != Some(page.subject) && action != Some(Action::PlayPause);
            }
        }
        false
    }

    pub(super) fn scroll_dialog(&mut self, rows: isize) {
        match self.dialog.take() {
            Some(Dialog::Page(mut page)) => {
                page.scroll = page.scroll.saturating_add_signed(rows).min(view::last_scroll(self, &page));
                self.dialog = Some(Dialog::Page(page));
            }
            Some(Dialog::Picker(picker)) => self.move_in_picker(picker, rows),
            other => self.dialog = other,
        }
    }

    /// Pasted text is typed into a dialog that takes text, and is otherwise a pattern. It is never keys.
    pub(super) fn on_paste(&mut self, text: String) {
        match self.dialog.take() {
            Some(Dialog::Picker(picker)) => self.paste_in_picker(picker, &text),
            Some(Dialog::Prompt(prompt)) => self.dialog = Some(Dialog::Prompt(prompt.pasted(&text))),
            question @ Some(Dialog::Question(_)) => self.dialog = question,
            Some(Dialog::Page(_)) | None => self.load_pasted(text),
        }
    }

    fn answer(&mut self, question: Question, key: KeyEvent) {
        let interrupt = key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char('c');
        match (key.code, question) {
            (_, Question::Quit) if interrupt => self.effects.push(Effect::End(Ending::Interrupted)),
            (KeyCode::Char('y' | 'Y'), Question::Quit) => self.effects.push(Effect::End(Ending::Quit)),
            (KeyCode::Char('y' | 'Y'), Question::Overwrite(destination)) => self.save_file(destination),
            (KeyCode::Char('y' | 'Y'), Question::ReplaceEntry(name)) => self.save_by_name(name),
            (KeyCode::Char('s'), Question::Quit) if self.document.revision.is_unsaved() => {
                self.go_to(self.document.drawing().world.generation());
                self.ask(Purpose::Save);
            }
            (KeyCode::Char('n' | 'N') | KeyCode::Esc, _) => {}
            (_, question) => self.dialog = (!interrupt).then_some(Dialog::Question(question)),
        }
    }
}
