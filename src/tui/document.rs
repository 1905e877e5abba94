//! The pattern being looked at.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::playback::{Present, Timeline};
use crate::life::World;
use crate::pattern::{About, Pattern};

/// A pattern with its edits, at one generation.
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
    /// `None` until its cells have been changed by hand.
    pub revision: Option<Revision>,
    /// The name that its drawing has been given in the catalog.
    pub saved_as: Option<Arc<str>>,
}

/// One state of a drawing. Its clones all learn when it has been saved.
#[derive(Clone, Default)]
pub struct Revision {
    is_saved: Arc<AtomicBool>,
}

impl Revision {
    pub fn mark_saved(&self) {
        self.is_saved.store(true, Ordering::Relaxed);
    }
}

impl Document {
    pub fn new(Pattern { about, world }: Pattern, entry: Option<usize>) -> Self {
        let timeline = Timeline::new(&world);
        Self {
            about: Arc::new(about),
            entry,
            timeline,
            furthest: world.generation(),
            world,
            previous: None,
            revision: None,
            saved_as: None,
        }
    }

    /// This document with `world` in place of the present. It counts as a new drawing if it was an unsaved one.
    pub fn changed(&self, world: World) -> Self {
        let revision = if self.is_unsaved() { Some(Revision::default()) } else { self.revision.clone() };
        let timeline = self.timeline.edited(&world);
        Self { timeline, furthest: world.generation(), world, previous: None, revision, ..self.clone() }
    }

    /// This document with `world` drawn over the present.
    pub fn edited(&self, world: World) -> Self {
        Self { revision: Some(Revision::default()), ..self.changed(world) }
    }

    pub fn is_unsaved(&self) -> bool {
        self.revision.as_ref().is_some_and(|revision| !revision.is_saved.load(Ordering::Relaxed))
    }

    pub fn is_same_pattern(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.about, &other.about)
    }

    pub fn present(&self, now: Instant) -> Present<'_> {
        Present { world: &self.world, timeline: &self.timeline, now }
    }

    /// The world as the last edit left it.
    pub fn drawing(&self) -> &World {
        self.timeline.keyframe(u128::MAX)
    }

    /// What a catalog says of its entry is not true of a drawing made over it.
    pub fn pattern(&self, world: &World) -> Pattern {
        let is_drawn_over = self.entry.is_some() && self.revision.is_some();
        let about = if is_drawn_over { About::named(self.about.name()) } else { About::clone(&self.about) };
        Pattern { about, world: world.clone() }
    }

    /// The bytes that this keeps alive and `next` does not. It takes time in proportion, so it is a job's work.
    pub fn bytes_apart_from(&self, next: &Self) -> u64 {
        let dropped = self
            .timeline
            .keyframes()
            .filter(|own| !next.timeline.keyframes().any(|kept| Arc::ptr_eq(own, kept)));
        let earlier = dropped.map(|world| &**world).filter(|world| !world.is_clone_of(&self.world));
        earlier.chain([&self.world]).map(|world| world.grid().bytes_apart_from(next.world.grid())).sum()
    }
}
