//! A line of input: a generation, a path, a name or a rule.

use std::path::{MAIN_SEPARATOR, PathBuf};

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::App;
use super::dialog::{Dialog, Question};
use crate::catalog;
use crate::pattern::Destination;
use crate::text::{parse_count, printable};

const LONGEST_INPUT: usize = 2000;

pub struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// Why the last try failed, or the ways to complete a path.
    pub feedback: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    GoTo,
    Open,
    Save,
    Rule,
}

/// Types pasted text into `input`, as one line.
pub fn paste(input: &mut Input, text: &str) {
    let room = LONGEST_INPUT.saturating_sub(input.value().len());
    for character in printable(&text.trim().chars().take(room).collect::<String>()).chars() {
        input.handle(InputRequest::InsertChar(character));
    }
}

/// Edits `input` as a shell would.
pub fn type_key(input: &mut Input, key: KeyEvent) {
    if !matches!(key.code, KeyCode::Char(character) if character.is_control()) {
        input.handle_event(&Event::Key(key));
    }
}

impl Prompt {
    pub fn pasted(mut self, text: &str) -> Self {
        paste(&mut self.input, text);
        self
    }

    /// Whether what is typed is a name for the catalog, and not a path.
    pub fn is_name(&self) -> bool {
        let text = self.input.value().trim();
        let has_ending = text
            .rsplit_once('.')
            .is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic) && !ending.contains(' '));
        !has_ending && !text.contains(['/', MAIN_SEPARATOR])
    }

    /// Extends the path as far as all the files that start with it agree.
    fn complete(&mut self) {
        let typed = self.input.value().to_owned();
        let (folder, start) = typed.split_at(typed.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1));
        let listing = std::fs::read_dir(expanded(folder).join(".")).into_iter().flatten().flatten();
        let mut names: Vec<String> = listing
            .filter_map(|item| Some((item.file_name().into_string().ok()?, item)))
            .filter(|(name, _)| name.starts_with(start) && (start.starts_with('.') || !name.starts_with('.')))
            .map(|(name, item)| if item.path().is_dir() { name + "/" } else { name })
            .collect();
        names.sort_unstable();
        if let (Some(first), Some(last)) = (names.first(), names.last()) {
            let common: String =
                first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
            self.input = Input::new(format!("{folder}{common}"));
        }
        self.feedback = match names.len() {
            0 => Some("No file starts like that.".into()),
            1 => None,
            count => Some(printable(&names[..count.min(200)].join("  "))),
        };
    }
}

/// A typed path, with `~` for the home folder.
fn expanded(typed: &str) -> PathBuf {
    let below_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    below_home.unwrap_or_else(|| typed.into())
}

impl App {
    pub(super) fn ask(&mut self, purpose: Purpose) {
        if purpose == Purpose::Save && self.playback.is_playing() {
            self.playback.pause();
        }
        let input =
            Input::new(self.settings.recovered.take_if(|_| purpose == Purpose::Open).unwrap_or_default());
        self.dialog = Some(Dialog::Prompt(Prompt { purpose, input, feedback: None }));
    }

    pub(super) fn type_in_prompt(&mut self, mut prompt: Prompt, key: KeyEvent) {
        prompt.feedback = None;
        match key.code {
            KeyCode::Enter if prompt.input.value().trim().is_empty() => return,
            KeyCode::Enter => match self.submit(&prompt) {
                Ok(()) => return,
                Err(cause) => prompt.feedback = Some(printable(&cause.to_string())),
            },
            KeyCode::Tab if matches!(prompt.purpose, Purpose::Open | Purpose::Save) => prompt.complete(),
            _ => type_key(&mut prompt.input, key),
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), Box<dyn std::error::Error>> {
        let text = prompt.input.value().trim();
        match prompt.purpose {
            Purpose::GoTo => {
                let (present, start) =
                    (self.world().generation(), self.document.timeline.start().generation());
                let target = match text.split_at_checked(1) {
                    Some(("+", ahead)) => present.saturating_add(parse_count(ahead)?),
                    Some(("-", back)) => present.saturating_sub(parse_count(back)?),
                    _ => parse_count(text)?,
                };
                self.go_to(target.max(start));
            }
            Purpose::Rule => self.set_rule(text.parse()?),
            Purpose::Open => {
                // A path dragged from a file manager comes in quotes.
                let path = expanded(text.trim_matches(['\'', '"']));
                if !path.metadata().map_err(|error| format!("{text}: {error}"))?.is_file() {
                    return Err(format!("{text} is not a file; Tab lists what is in a folder").into());
                }
                self.open(path);
            }
            Purpose::Save if prompt.is_name() => {
                let in_own_file =
                    self.settings.user_catalog.as_ref().is_some_and(|path| catalog::file_has(path, text));
                if in_own_file || self.catalog.find(text).is_some() {
                    self.dialog = Some(Dialog::Question(Question::ReplaceEntry(text.to_owned())));
                } else {
                    self.save_by_name(text.to_owned());
                }
            }
            Purpose::Save => match Destination::new(expanded(text))? {
                destination if !destination.path().with_file_name(".").is_dir() => {
                    return Err("there is no such folder".into());
                }
                destination if destination.path().exists() => {
                    self.dialog = Some(Dialog::Question(Question::Overwrite(destination)));
                }
                destination => self.save_file(destination),
            },
        }
        Ok(())
    }
}
