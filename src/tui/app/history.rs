//! The pattern being looked at, and undo.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::life::{Memory, World};
use crate::pattern::{About, Pattern};
use crate::tui::playback::Timeline;

/// About what an edit adds to the state before it, with which it shares the rest.
const EDIT_BYTES: u64 = 8 << 10;

/// A pattern with its edits, at one generation: all that undo restores.
#[derive(Clone)]
pub struct Document {
    /// Shared by every state of one pattern, and so also its identity.
    pub about: Arc<About>,
    /// Its place in the catalog, if it has one.
    pub entry: Option<usize>,
    pub timeline: Timeline,
    pub world: World,
    /// The generation before, when it is known.
    pub previous: Option<World>,
    /// The latest generation seen on this timeline.
    pub furthest: u128,
    pub revision: Revision,
}

/// One state of a drawing. Its clones all learn when it has been saved.
#[derive(Clone, Default)]
pub struct Revision {
    unsaved: Arc<AtomicBool>,
}

impl Revision {
    pub fn unsaved() -> Self {
        Self { unsaved: Arc::new(true.into()) }
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved.load(Ordering::Relaxed)
    }

    pub fn mark_saved(&self) {
        self.unsaved.store(false, Ordering::Relaxed);
    }
}

impl Document {
    pub fn new(Pattern { about, world }: Pattern, entry: Option<usize>) -> Self {
        let (timeline, furthest) = (Timeline::new(&world), world.generation());
        Self {
            about: Arc::new(about),
            entry,
            timeline,
            world,
            previous: None,
            furthest,
            revision: Revision::default(),
        }
    }

    /// This document with `world` in place of the present.
    pub fn edited(&self, world: World, revision: Revision) -> Self {
        let (timeline, furthest) = (self.timeline.edited(&world), world.generation());
        Self { timeline, world, previous: None, furthest, revision, ..self.clone() }
    }

    pub fn pattern(&self) -> Pattern {
        Pattern { about: About::clone(&self.about), world: self.world.clone() }
    }

    /// The pattern as the last edit left it.
    pub fn drawing(&self) -> Pattern {
        Pattern { world: World::clone(self.timeline.keyframe(u128::MAX)), ..self.pattern() }
    }
}

pub struct History {
    /// Oldest first, each with its cost in bytes.
    undo: VecDeque<(Document, u64)>,
    redo: Vec<Document>,
    budget: Memory,
}

impl History {
    pub fn new(budget: Memory) -> Self {
        Self { undo: VecDeque::new(), redo: Vec::new(), budget }
    }

    /// Replaces `present`, keeping it for undo.
    pub fn change(&mut self, present: &mut Document, next: Document) {
        self.redo.clear();
        self.remember(std::mem::replace(present, next));
        let mut bytes: u64 = self.undo.iter().map(|(_, bytes)| bytes).sum();
        // The latest state always stays, and so does the last state of each unsaved drawing.
        while bytes > self.budget.0
            && let Some(oldest) =
                (0..self.undo.len() - 1).find(|&at| !is_last_unsaved(&self.undo[at].0, &self.undo[at + 1].0))
        {
            bytes -= self.undo.remove(oldest).map_or(0, |(_, bytes)| bytes);
        }
    }

    fn remember(&mut self, mut document: Document) {
        document.previous = None;
        let just_edited = document.revision.is_unsaved()
            && document.world.is_clone_of(document.timeline.keyframe(u128::MAX));
        let bytes = EDIT_BYTES + if just_edited { 0 } else { document.world.grid().footprint() };
        self.undo.push_back((document, bytes));
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self, present: &mut Document) -> bool {
        self.undo.pop_back().map(|(earlier, _)| self.redo.push(std::mem::replace(present, earlier))).is_some()
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self, present: &mut Document) -> bool {
        self.redo.pop().map(|later| self.remember(std::mem::replace(present, later))).is_some()
    }

    /// The last state of each pattern that was edited and not saved.
    pub fn unsaved<'a>(&'a self, present: &'a Document) -> impl Iterator<Item = &'a Document> {
        let states = self.undo.iter().map(|(document, _)| document).chain([present]);
        let replaced =
            states.clone().zip(states.skip(1)).filter(|(state, next)| is_last_unsaved(state, next));
        replaced.map(|(state, _)| state).chain(Some(present).filter(|present| present.revision.is_unsaved()))
    }
}

fn is_last_unsaved(state: &Document, next: &Document) -> bool {
    state.revision.is_unsaved() && !Arc::ptr_eq(&state.about, &next.about)
}
