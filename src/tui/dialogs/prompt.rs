//! A line of input for a command that takes a value.

use std::error::Error;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::widgets::{Paragraph, Widget};

use super::{Outcome, close_and};
use crate::text::printable;
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::{Job, Jobs, Lane};
use crate::tui::key::Key;
use crate::tui::widgets::{Field, Hint, footer, inside, popup};

/// The key that switches between a prompt and its alternative.
const SWITCH: Key = Key::control('g');
const MOST_NAMES_LISTED: usize = 200;

pub type Verdict = Result<(), Box<dyn Error>>;
type Opener = fn(&App) -> Prompt;

#[derive(Clone)]
pub struct Prompt {
    /// Also names the list of earlier answers.
    title: &'static str,
    advice: String,
    submit: fn(&mut App, &str) -> Verdict,
    takes_path: bool,
    /// Another prompt for the same text, and its hint.
    alternative: Option<(String, Opener)>,
}

/// A prompt that is being answered.
struct Asking {
    prompt: Prompt,
    field: Field,
    /// Earlier answers that Up goes to, and those that Down comes back to; the nearest is last in each.
    above: Vec<String>,
    below: Vec<String>,
    /// Why the last try failed, or the ways to complete a path.
    feedback: Option<String>,
    completion: Completion,
}

enum Completion {
    Idle,
    Wanted,
    /// The path as far as it is certain, and what to say.
    Pending(Job<(String, Option<String>)>),
}

impl Prompt {
    pub fn new(
        title: &'static str,
        advice: impl Into<String>,
        submit: fn(&mut App, &str) -> Verdict,
    ) -> Self {
        Self { title, advice: advice.into(), submit, takes_path: false, alternative: None }
    }

    pub fn for_path(self) -> Self {
        Self { takes_path: true, ..self }
    }

    pub fn or(self, hint: String, alternative: fn(&App) -> Self) -> Self {
        Self { alternative: Some((hint, alternative)), ..self }
    }

    pub fn ask(self, app: &mut App) {
        self.ask_with(app, "", None);
    }

    pub fn ask_with(self, app: &mut App, text: &str, feedback: Option<String>) {
        let above = app.user.answers.get(self.title).cloned().unwrap_or_default();
        app.open(Asking {
            prompt: self,
            field: Field::new(text),
            above,
            below: Vec::new(),
            feedback,
            completion: Completion::Idle,
        });
    }

    fn answer(self, app: &mut App, text: &str) {
        match (self.submit)(app, text) {
            Ok(()) => app.user.note_answer(self.title, text),
            Err(cause) => self.ask_with(app, text, Some(printable(&cause.to_string()))),
        }
    }
}

impl Dialog<Deed> for Asking {
    fn draw(&self, Setting { area, styles, .. }: Setting, buffer: &mut Buffer) {
        let (text, style) = self
            .feedback
            .as_ref()
            .map_or((&self.prompt.advice, styles.dim), |feedback| (feedback, styles.accent));
        let (lines, area) = footer(text, style, 1, area);
        popup(self.prompt.title, area, styles, buffer);
        Paragraph::new(lines).render(inside(area), buffer);
        self.field.draw(inside(area), styles, buffer);
    }

    fn hints(&self) -> Vec<Hint> {
        let hints = [
            self.prompt.alternative.as_ref().map(|(hint, _)| Hint::new(&[SWITCH], hint)),
            self.prompt.takes_path.then(|| Hint::new(&[Key::TAB], "complete")),
            self.above.last().map(|_| Hint::new(&[Key::UP], "earlier")),
            Some(Hint::new(&[Key::control('u')], "clear")),
            Some(Hint::new(&[Key::ENTER], "accept")),
            Some(Hint::new(&[Key::ESC], "cancel")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn key(&mut self, key: Key, _: Setting) -> Outcome {
        self.feedback = None;
        self.completion = Completion::Idle;
        let text = self.field.text().trim().to_owned();
        let prompt = self.prompt.clone();
        match (key.code, &prompt.alternative) {
            (KeyCode::Enter, _) if text.is_empty() => return Outcome::Close,
            (KeyCode::Enter, _) => return close_and(move |app| prompt.answer(app, &text)),
            (_, &Some((_, other))) if key == SWITCH => {
                return close_and(move |app| other(app).ask_with(app, &text, None));
            }
            (KeyCode::Tab, _) if prompt.takes_path => self.completion = Completion::Wanted,
            (KeyCode::Up, _) => recall(&mut self.field, &mut self.above, &mut self.below),
            (KeyCode::Down, _) => recall(&mut self.field, &mut self.below, &mut self.above),
            _ => drop(self.field.key(key)),
        }
        Outcome::Stay
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.field.paste(text);
        self.completion = Completion::Idle;
        Outcome::Stay
    }

    fn work(&mut self, jobs: &mut Jobs, _: Instant) -> bool {
        match &self.completion {
            Completion::Idle => {}
            Completion::Wanted => {
                let typed = self.field.text().to_owned();
                self.completion = Completion::Pending(jobs.start(Lane::Dialog, move |_| complete(&typed)));
            }
            Completion::Pending(job) => {
                let Some((path, feedback)) = job.poll() else { return false };
                self.field = Field::new(&path);
                self.feedback = feedback;
                self.completion = Completion::Idle;
                return true;
            }
        }
        false
    }

    fn is_catching_up(&self) -> bool {
        !matches!(self.completion, Completion::Idle)
    }
}

fn recall(field: &mut Field, from: &mut Vec<String>, to: &mut Vec<String>) {
    if let Some(text) = from.pop() {
        to.push(std::mem::replace(field, Field::new(&text)).text().to_owned());
    }
}

/// Extends the path as far as all the files that start with it agree.
fn complete(typed: &str) -> (String, Option<String>) {
    let (folder, start) = typed.split_at(typed.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1));
    let listing = std::fs::read_dir(expanded(folder).join(".")).into_iter().flatten().flatten();
    let mut names: Vec<String> = listing
        .filter_map(|item| Some((item.file_name().into_string().ok()?, item)))
        .filter(|(name, _)| name.starts_with(start) && (start.starts_with('.') || !name.starts_with('.')))
        .map(|(name, item)| if item.path().is_dir() { name + "/" } else { name })
        .collect();
    names.sort_unstable();
    let (Some(first), Some(last)) = (names.first(), names.last()) else {
        return (typed.into(), Some("No file starts like that.".into()));
    };
    let common: String =
        first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let list = (names.len() > 1).then(|| printable(&names[..names.len().min(MOST_NAMES_LISTED)].join("  ")));
    (format!("{folder}{common}"), list)
}

/// A typed path, with `~` for the home folder.
pub fn expanded(typed: &str) -> PathBuf {
    let below_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    below_home.unwrap_or_else(|| typed.into())
}
