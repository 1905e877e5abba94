//! Putting another document in place of the present one, and taking that back.

use std::sync::Arc;

use super::looking;
use crate::engine::Cancel;
use crate::life::{Rule, World};
use crate::pattern::{Pattern, Reader};
use crate::text::counted;
use crate::tui::app::{App, Deed};
use crate::tui::camera::Aim;
use crate::tui::director::staged_speed;
use crate::tui::document::Document;
use crate::tui::history::State;
use crate::tui::jobs::Lane;

/// A document, and what it costs to keep the one before it. Working that out is a job's work.
pub struct Change {
    next: Document,
    bytes: u64,
}

impl Change {
    pub fn new(present: &Document, next: Document) -> Self {
        Self { bytes: present.bytes_apart_from(&next), next }
    }

    /// Makes it so, in a way that undo takes back.
    pub fn make(self, app: &mut App) {
        app.history.remember(state(app), self.bytes);
        self.amend(app);
    }

    /// Makes it so, as a part of the change before.
    pub fn amend(self, app: &mut App) {
        let before = std::mem::replace(&mut app.document, self.next);
        let present = app.world().generation();
        if !before.is_same_pattern(&app.document) {
            introduce(app);
        } else if before.timeline.has_edits_after(present) {
            app.advise("The edits at later generations were dropped; {undo} brings them back.");
        }
        refresh(app);
    }
}

fn state(app: &App) -> State {
    let camera = app.why.as_ref().map_or(&app.camera, |why| &why.camera).clone();
    State { document: app.document.clone(), camera, editor: app.editor.clone() }
}

/// Runs `task` on a copy of the document. Until its deed is done, input that would change the document waits.
pub fn in_job(app: &mut App, task: impl FnOnce(Document, &Cancel) -> Deed + Send + 'static) {
    let document = app.document.clone();
    app.pending.load = None;
    app.pending.since = Some(app.now);
    app.pending.edit = Some(app.jobs.start(Lane::Edit, move |cancel| task(document, cancel)));
}

/// Drops all that was worked out for the document before.
pub fn refresh(app: &mut App) {
    app.playback.start_over(app.document.present(app.now));
    if app.graph.is_some() {
        looking::open_graph(app);
    }
}

/// Gives the camera and the speed back to the director, for a new pattern.
fn introduce(app: &mut App) {
    let had_why = looking::close_why(app);
    let story = retell(app);
    if !matches!(app.camera.aim(), Aim::Frame(_)) {
        app.camera.set_aim(Aim::Directed(Arc::new(story)));
    }
    app.lay_out();
    if had_why {
        looking::open_why(app);
    }
}

fn retell(app: &mut App) -> crate::render::Story {
    let Document { about, timeline, .. } = &app.document;
    let pattern = Pattern { about: (**about).clone(), world: timeline.keyframe(u128::MAX).as_ref().clone() };
    let tempo = &mut app.playback.tempo;
    tempo.chosen = None;
    tempo.staged = staged_speed(about.staging());
    let story = app.director.introduce(pattern, &mut app.jobs);
    tempo.pace = story.pace();
    story
}

pub fn undo(app: &mut App) {
    match app.history.undo(state(app)) {
        Some(earlier) => restore(app, earlier),
        None => app.inform("Nothing to undo."),
    }
}

pub fn redo(app: &mut App) {
    match app.history.redo(state(app)) {
        Some(later) => restore(app, later),
        None => app.inform("Nothing to redo."),
    }
}

fn restore(app: &mut App, state: State) {
    app.pending.load = None;
    let before = std::mem::replace(&mut app.document, state.document);
    if !before.is_same_pattern(&app.document) {
        app.why = None;
        app.camera = state.camera;
        app.editor = state.editor;
        retell(app);
    } else if app.editor.is_none() {
        looking::hold_camera(app);
        looking::resume_story(app, true);
    }
    if app.editor.is_some() {
        app.playback.pause();
    }
    refresh(app);
}

/// Changes to the rule that `find` gives, which may have to be read from a file.
pub fn set_rule(app: &mut App, find: impl FnOnce(&Reader, &Rule) -> Result<Rule, String> + Send + 'static) {
    let reader = app.settings.reader.clone();
    in_job(app, move |document, _| {
        let world = match find(&reader, document.world.rule()) {
            Ok(rule) => document.world.with_rule(rule),
            Err(cause) => return Box::new(move |app| app.complain(cause)),
        };
        let before = document.world.clone();
        let change = Change::new(&document, document.changed(world));
        Box::new(move |app| {
            // Patterns chosen from now on go back to their own rules.
            app.settings.reader.rule = None;
            change.make(app);
            after_new_rule(app, &before);
        })
    });
}

fn after_new_rule(app: &mut App, before: &World) {
    if app.world().rule().topology() != before.rule().topology() && app.editor.is_none() {
        introduce(app);
    } else if app.editor.is_none() {
        looking::hold_camera(app);
        looking::resume_story(app, true);
    }
    if before.rule().is_marked() && !app.world().rule().is_marked() {
        app.advise("The envelope and any marks are gone; {undo} brings them back.");
    }
    let lost = before.population().saturating_sub(app.world().population());
    if lost > 0 {
        app.complain(format!(
            "The new rule has no place for {}; {} undoes it.",
            counted(lost, "cell"),
            app.settings.keymap.label("undo")
        ));
    }
}
