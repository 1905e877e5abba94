//! Which keys matter now.

use crate::tui::app::App;
use crate::tui::programme::Programme;
use crate::tui::widgets::{Hint, Hints};

/// The names of some commands, and what their keys do. In order of importance, but for the last two.
type List = Vec<(&'static str, &'static str)>;

pub fn hints(app: &App) -> Hints {
    let keymap = &app.settings.keymap;
    // A key that means something else while editing is not shown for what it does otherwise.
    let key = |name| {
        keymap
            .keys(name)
            .find(|&key| keymap.find(key, app.editor.is_some()).is_some_and(|spec| spec.name == name))
    };
    let hint = |(names, meaning): (&'static str, &str)| {
        let keys: Vec<_> = names.split(' ').filter_map(key).collect();
        (!keys.is_empty()).then(|| Hint::new(&keys, meaning))
    };
    let hints = app
        .dialog
        .as_ref()
        .map_or_else(|| commands(app).into_iter().filter_map(hint).collect(), |dialog| dialog.hints());
    Hints::new(hints, app.stage.size.width)
}

fn commands(app: &App) -> List {
    let play = ("play", if app.playback.is_playing() { "pause" } else { "play" });
    let help = ("help", "help");
    let quit = ("quit", "quit");
    let cancel = ("cancel", "cancel");
    let is_busy =
        app.playback.progress().is_some() || app.pending.load.is_some() || app.pending.edit.is_some();
    let brush = (app.world().rule().last_state() > 1).then_some(("brush", "state"));
    match &app.editor {
        _ if is_busy => vec![cancel, help],
        Some(editor) if editor.stamp().is_some() => {
            vec![
                ("toggle", "place"),
                ("rotate", "rotate"),
                ("flip-x flip-y", "flip"),
                ("advance rewind", "phase"),
                ("palette", "more"),
                cancel,
                help,
            ]
        }
        Some(editor) if editor.selection().is_some() => {
            let edits = [
                ("cut", "cut"),
                ("copy", "copy"),
                ("clear", "clear"),
                ("move", "move"),
                ("rotate", "rotate"),
                ("palette", "more"),
            ];
            edits
                .into_iter()
                .chain([
                    ("flip-x flip-y", "flip"),
                    ("advance rewind", "step"),
                    ("identify", "identify"),
                    cancel,
                    help,
                ])
                .collect()
        }
        Some(_) if matches!(app.programme, Programme::Lesson(_)) => {
            vec![
                ("toggle", "toggle"),
                ("step", "step"),
                ("play", "run"),
                ("undo", "undo"),
                ("next", "next step"),
                help,
                quit,
            ]
        }
        Some(_) => {
            let first = [("toggle", "toggle"), ("play", "run")].into_iter().chain(brush);
            let rest = [
                ("blank", "empty grid"),
                ("select", "select"),
                ("choose", "stamp"),
                ("undo", "undo"),
                ("save", "save"),
                ("paste", "paste"),
            ];
            first.chain(rest).chain([("cancel", "done"), help]).collect()
        }
        None if matches!(app.programme, Programme::Lesson(_)) => {
            vec![
                ("next", "next step"),
                ("previous", "back"),
                ("step", "step"),
                play,
                ("why", "why"),
                help,
                quit,
            ]
        }
        None if app.why.is_some() => {
            vec![
                ("left down up right", "point"),
                ("step", "step"),
                ("back", "back"),
                play,
                ("why", "close"),
                ("zoom-in zoom-out", "zoom"),
                help,
                quit,
            ]
        }
        None => {
            let first = app.parked.as_ref().map(|_| ("cancel", "back to the table")).into_iter();
            let usual = [
                play,
                ("step", "step"),
                ("choose", "patterns"),
                ("next", "next"),
                ("faster slower", "speed"),
                ("why", "why"),
            ];
            let more =
                [("palette", "commands"), ("back", "back"), ("zoom-in zoom-out", "zoom"), ("edit", "edit")];
            first.chain(usual).chain(more).chain([help, quit]).collect()
        }
    }
}
