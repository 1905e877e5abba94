//! Undo and redo.

use std::collections::VecDeque;

use super::camera::Camera;
use super::document::Document;
use super::editor::Editor;
use crate::life::Memory;

/// What a state costs apart from its cells.
const OVERHEAD: u64 = 1 << 10;

/// All that undo restores. The camera and the editor come back only with another pattern.
#[derive(Clone)]
pub struct State {
    pub document: Document,
    pub camera: Camera,
    pub editor: Option<Editor>,
}

/// A state, and the bytes that it alone keeps alive.
type Step = (State, u64);

pub struct History {
    /// Oldest first.
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    budget: Memory,
}

impl History {
    pub fn new(budget: Memory) -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), budget }
    }

    /// Keeps a state that has just been replaced.
    pub fn remember(&mut self, mut state: State, bytes: u64) {
        state.document.previous = None;
        self.redo.clear();
        self.undo.push_back((state, bytes + OVERHEAD));
        let mut total: u64 = self.undo.iter().map(|(_, bytes)| bytes).sum();
        // The latest state always stays, and so does the last state of each unsaved drawing.
        while total > self.budget.0
            && let Some(oldest) = (0..self.undo.len() - 1)
                .find(|&at| !is_last_unsaved(&self.undo[at].0.document, &self.undo[at + 1].0.document))
        {
            total -= self.undo.remove(oldest).map_or(0, |(_, bytes)| bytes);
        }
    }

    /// The state before `present`, if there is one.
    pub fn undo(&mut self, present: State) -> Option<State> {
        let (earlier, bytes) = self.undo.pop_back()?;
        self.redo.push((present, bytes));
        Some(earlier)
    }

    /// The state that was undone to reach `present`, if there is one.
    pub fn redo(&mut self, present: State) -> Option<State> {
        let (later, bytes) = self.redo.pop()?;
        self.undo.push_back((present, bytes));
        Some(later)
    }

    /// The last state of each pattern that was edited and not saved.
    pub fn unsaved<'a>(&'a self, present: &'a Document) -> impl Iterator<Item = &'a Document> {
        let documents = self.undo.iter().map(|(state, _)| &state.document).chain([present]);
        let replaced = documents
            .clone()
            .zip(documents.skip(1))
            .filter(|(document, next)| is_last_unsaved(document, next));
        replaced.map(|(document, _)| document).chain(Some(present).filter(|present| present.is_unsaved()))
    }
}

fn is_last_unsaved(document: &Document, next: &Document) -> bool {
    document.is_unsaved() && !document.is_same_pattern(next)
}
