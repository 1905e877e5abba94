//! Which keys matter now.

use crate::tui::app::App;
use crate::tui::editor::Editor;
use crate::tui::programme::Programme;
use crate::tui::widgets::{Hint, Hints};

/// The names of some commands, and what their keys do. In order of importance, but for the last two.
type List = Vec<Item>;
type Item = (&'static str, &'static str);

const STEP: Item = ("step", "step");
const NEXT_STEP: Item = ("next", "next step");
const CANCEL: Item = ("cancel", "cancel");
const HELP: Item = ("help", "help");
const QUIT: Item = ("quit", "quit");

pub fn hints(app: &App) -> Hints {
    let keymap = app.keymap();
    let key = |name| keymap.keys(name).next();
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
    let is_busy =
        app.playback.progress().is_some() || app.pending.load.is_some() || app.pending.edit.is_some();
    match &app.editor {
        _ if is_busy => vec![CANCEL, HELP],
        Some(editor) => while_editing(app, editor),
        None => while_watching(app),
    }
}

fn while_editing(app: &App, editor: &Editor) -> List {
    let flip = ("flip-x flip-y", "flip");
    let rotate = ("rotate", "rotate");
    let more = ("palette", "more");
    let toggle = ("toggle", "toggle");
    let run = ("play", "run");
    let undo = ("undo", "undo");
    if editor.stamp().is_some() {
        vec![("toggle", "place"), rotate, flip, ("advance rewind", "phase"), more, CANCEL, HELP]
    } else if editor.selection().is_some() {
        let edits = [("cut", "cut"), ("copy", "copy"), ("clear", "clear"), ("move", "move"), rotate, more];
        let rest = [flip, ("advance rewind", "step"), ("identify", "identify"), CANCEL, HELP];
        edits.into_iter().chain(rest).collect()
    } else if matches!(app.programme, Programme::Lesson(_)) {
        vec![toggle, STEP, run, undo, NEXT_STEP, HELP, QUIT]
    } else {
        let brush = (app.world().rule().last_state() > 1).then_some(("brush", "state"));
        let tools = [("blank", "empty grid"), ("select", "select"), ("choose", "stamp"), undo];
        let rest = [("save", "save"), ("paste", "paste"), ("cancel", "done"), HELP];
        [toggle, run].into_iter().chain(brush).chain(tools).chain(rest).collect()
    }
}

fn while_watching(app: &App) -> List {
    let play = ("play", if app.playback.is_playing() { "pause" } else { "play" });
    let back = ("back", "back");
    let why = ("why", "why");
    let zoom = ("zoom-in zoom-out", "zoom");
    if matches!(app.programme, Programme::Lesson(_)) {
        vec![NEXT_STEP, ("previous", "back"), STEP, play, why, HELP, QUIT]
    } else if app.why.is_some() {
        vec![("left down up right", "point"), STEP, back, play, ("why", "close"), zoom, HELP, QUIT]
    } else {
        let first = app.parked.as_ref().map(|_| ("cancel", "back to the table"));
        let usual = [play, STEP, ("choose", "patterns"), ("next", "next"), ("faster slower", "speed"), why];
        let more = [("palette", "commands"), back, zoom, ("edit", "edit"), HELP, QUIT];
        first.into_iter().chain(usual).chain(more).collect()
    }
}
