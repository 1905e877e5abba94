//! Commands by name, and the keys that are in force for them.

use crossterm::event::KeyModifiers;

use super::key::Key;

/// What is known of a command, apart from what it does.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub help: &'static str,
    pub group: Group,
    /// The defaults, with spaces between.
    pub keys: &'static str,
    /// Commands that share this are one row of the help, which it names.
    pub family: Option<&'static str>,
    /// Other words by which people look for it.
    pub synonyms: &'static str,
}

/// A heading of the help. The keys of [`Group::Edit`] work only while editing, and then come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Time,
    Patterns,
    Understand,
    View,
    Edit,
    Program,
}

/// A row of the help: a command that has keys, or a family of them.
pub struct Row {
    pub group: Group,
    pub keys: Vec<Key>,
    pub meaning: &'static str,
}

/// Binding a key to this takes away its meaning.
pub const NOTHING: &str = "none";

#[derive(Clone)]
pub struct Keymap {
    specs: Vec<Spec>,
    /// Each key with the index of its command, in the order shown.
    bindings: Vec<(Key, usize)>,
}

impl Keymap {
    pub fn new(specs: Vec<Spec>) -> Self {
        let defaults = |(index, spec): (usize, &Spec)| {
            spec.keys.split_whitespace().flat_map(str::parse).map(move |key| (key, index))
        };
        Self { bindings: specs.iter().enumerate().flat_map(defaults).collect(), specs }
    }

    pub fn specs(&self) -> &[Spec] {
        &self.specs
    }

    /// Gives `key` to a command, in place of what it meant in the same mode.
    pub fn bind(&mut self, key: Key, name: &str) -> Result<(), String> {
        if name == NOTHING {
            self.bindings.retain(|&(bound, _)| bound != key);
            return Ok(());
        }
        let Some(index) = self.specs.iter().position(|spec| spec.name == name) else {
            let nearest = self.specs.iter().min_by_key(|spec| strsim::damerau_levenshtein(spec.name, name));
            return Err(format!(
                "no command is named {name:?}; the nearest is {:?}",
                nearest.map_or(NOTHING, |spec| spec.name)
            ));
        };
        let is_editors = |index: usize| self.specs[index].group == Group::Edit;
        self.bindings.retain(|&(bound, other)| bound != key || is_editors(other) != is_editors(index));
        // The user's own key is the one that the hints show.
        self.bindings.insert(0, (key, index));
        Ok(())
    }

    /// The command for `key`. One that is not bound with its modifiers means what it does without Alt and Shift.
    pub fn find(&self, key: Key, is_editing: bool) -> Option<&Spec> {
        let bound = |key: Key, in_editor: bool| {
            let specs = self
                .bindings
                .iter()
                .filter(|&&(bound, _)| bound == key)
                .map(|&(_, index)| &self.specs[index]);
            specs.into_iter().find(|spec| (spec.group == Group::Edit) == in_editor)
        };
        let is_letter = key.code.as_char().is_some();
        let plainer = Key {
            modifiers: if is_letter { key.modifiers & KeyModifiers::CONTROL } else { KeyModifiers::NONE },
            ..key
        };
        [key, plainer]
            .into_iter()
            .find_map(|key| bound(key, true).filter(|_| is_editing).or_else(|| bound(key, false)))
    }

    /// Without the keys that mean something else while editing.
    pub fn while_editing(&self) -> Self {
        let is_in_force = |&(key, index): &(Key, usize)| {
            self.find(key, true).is_some_and(|spec| spec.name == self.specs[index].name)
        };
        Self {
            specs: self.specs.clone(),
            bindings: self.bindings.iter().copied().filter(is_in_force).collect(),
        }
    }

    pub fn keys(&self, name: &str) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |&&(_, index)| self.specs[index].name == name).map(|&(key, _)| key)
    }

    /// A family shows each member's first key only.
    pub fn rows(&self) -> Vec<Row> {
        let row = |specs: &[Spec]| {
            let most = if specs.len() > 1 { 1 } else { usize::MAX };
            let keys = specs.iter().flat_map(|spec| self.keys(spec.name).take(most)).collect();
            Row { group: specs[0].group, keys, meaning: specs[0].family.unwrap_or(specs[0].help) }
        };
        let families = self.specs.chunk_by(|one, next| one.family.is_some() && one.family == next.family);
        families.map(row).filter(|row| !row.keys.is_empty()).collect()
    }

    pub fn spell(keys: &[Key]) -> String {
        keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// What to press for a command: its first key, or else the way to it through the palette.
    pub fn label(&self, name: &str) -> String {
        match (self.keys(name).next(), self.keys("palette").next()) {
            (Some(key), _) => key.to_string(),
            (None, palette) => format!("{}{name}", palette.unwrap_or(Key::letter(':'))),
        }
    }

    /// `text` with the key of each `{command}` in it.
    pub fn fill(&self, text: &str) -> String {
        self.specs.iter().fold(text.to_owned(), |text, spec| {
            text.replace(&format!("{{{}}}", spec.name), &self.label(spec.name))
        })
    }
}
