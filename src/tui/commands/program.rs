//! Backing out, and leaving.

use super::files;
use crate::tui::actions::{changing, editing, looking};
use crate::tui::app::{App, Effect, Ending};
use crate::tui::dialogs::question::Question;
use crate::tui::programme::Programme;

/// Backs out of the innermost thing going on.
pub fn cancel(app: &mut App) {
    let was_working = app.pending.load.take().is_some() | app.pending.edit.take().is_some();
    if was_working || app.playback.journey_began().is_some() {
        app.pending.input.clear();
        changing::refresh(app);
        return app.inform("Cancelled.");
    }
    if let Some(editor) = &mut app.editor {
        if !editor.let_go() {
            editing::stop(app);
        }
    } else if looking::close_why(app) || app.graph.take().is_some() {
        // Closing it was all that there was to do.
    } else if let Programme::Lesson(_) = app.programme {
        app.end_programme();
    } else if app.parked.is_some() {
        app.playback.pause();
        app.dialog = app.parked.take();
    }
}

pub fn quit(app: &mut App) {
    let question = if app.document.is_unsaved() {
        Question::new("Quit?", "Lose the unsaved edits? y, n, or s to save").answer(
            's',
            "save",
            files::ask_save_drawing,
        )
    } else if app.unsaved().is_empty() {
        return app.effects.push(Effect::End(Ending::Quit));
    } else {
        let text = "An earlier pattern has unsaved edits. y quits and loses them; n goes back, and then {undo} finds them.";
        Question::new("Quit?", &app.settings.keymap.fill(text))
    };
    let question = question.answer('y', "quit", |app| app.effects.push(Effect::End(Ending::Quit)));
    app.open(question.on_interrupt(|app| app.effects.push(Effect::End(Ending::Interrupted))));
}
