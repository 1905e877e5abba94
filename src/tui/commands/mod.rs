//! The one table of commands. It feeds the keys, the palette, the hints, the help and `--print-config`, and a
//! test holds the manual to it.

mod edit;
mod files;
mod program;
mod study;
mod time;
mod view;

use super::actions::{changing, editing, loading, looking, programme, time::restart, time::step};
use super::app::{App, Effect};
use super::dialogs::{help, palette::Palette, picker::Picker, rules::Rules};
use super::editor::Direction::{Back, Forward};
use super::editor::Edit;
use super::keymap::{Group, Keymap, Spec};
use crate::life::Orientation;

struct Command {
    spec: Spec,
    run: fn(&mut App),
}

const fn row(
    group: Group,
    name: &'static str,
    keys: &'static str,
    help: &'static str,
    run: fn(&mut App),
) -> Command {
    Command { spec: Spec { name, help, group, keys, family: None, synonyms: "" }, run }
}

impl Command {
    const fn of(mut self, family: &'static str) -> Self {
        self.spec.family = Some(family);
        self
    }

    const fn also(mut self, synonyms: &'static str) -> Self {
        self.spec.synonyms = synonyms;
        self
    }
}

/// The names are in users' `config.toml` files, so they stay.
#[rustfmt::skip]
const COMMANDS: &[Command] = {
    use Group::{Edit as Editing, Patterns, Program, Time, Understand, View};
    &[
        row(Time, "play", "space enter", "play, pause", time::play_or_pause).also("run stop"),
        row(Time, "step", "n .", "step forward", |app| step(app, Forward)),
        row(Time, "back", "b ,", "step back", |app| step(app, Back)),
        row(Time, "faster", "+ =", "play faster", time::faster).of("faster, slower"),
        row(Time, "slower", "-", "play slower", time::slower).of("faster, slower"),
        row(Time, "generation", "g", "go to a generation", time::ask_generation).also("jump skip"),
        row(Time, "restart", "r", "restart", restart).also("rewind reset"),
        row(Time, "speed", "", "set the generations a second", time::ask_speed).also("fps rate"),
        row(Time, "step-size", "", "set how far a step goes", time::ask_step_size),
        row(Time, "generation-zero", "", "make this generation 0", time::make_generation_zero),

        row(Patterns, "choose", "/", "choose by name", |app| { let picker = Picker::new(app); app.open(picker); }).also("search library catalog"),
        row(Patterns, "next", "tab", "show the next pattern", |app| programme::turn(app, Forward)).of("next, previous"),
        row(Patterns, "previous", "shift-tab", "show the previous pattern", |app| programme::turn(app, Back)).of("next, previous"),
        row(Patterns, "open", "o", "open a file", files::ask_open).of("open, save").also("load import"),
        row(Patterns, "save", "s", "save the pattern, or a picture of it", files::ask_save).of("open, save").also("export write gif png screenshot"),
        row(Patterns, "copy", "y", "copy RLE (paste loads)", editing::copy).also("clipboard"),
        row(Patterns, "soup", "S", "start a new random soup", loading::soup).of("new soup, empty grid"),
        row(Patterns, "blank", "N", "draw on an empty grid", loading::blank).of("new soup, empty grid").also("new clear"),
        row(Patterns, "rule", "R", "change the rule", |app| app.open(Rules::new(app))),
        row(Patterns, "undo", "u", "undo the last change", changing::undo).of("undo, redo"),
        row(Patterns, "redo", "U", "redo what was undone", changing::redo).of("undo, redo"),

        row(Understand, "why", "w", "why cells live or die", study::toggle_why),
        row(Understand, "identify", "i", "identify the pattern", study::identify).also("statistics census apgcode"),
        row(Understand, "graph", "p", "population graph", study::toggle_graph).also("chart plot"),
        row(Understand, "about", "a", "author and comments", study::about).also("info"),
        row(Understand, "envelope", "E", "envelope on, off", study::toggle_envelope).also("history trail"),
        row(Understand, "learn", "T", "take the lesson", programme::start_lesson).also("tutorial"),
        row(Understand, "periods", "", "map the period of each cell", study::periods),

        row(View, "left", "left h", "pan or point left", |app| view::nudge(app, -1, 0)).of("pan (or drag)"),
        row(View, "down", "down j", "pan or point down", |app| view::nudge(app, 0, 1)).of("pan (or drag)"),
        row(View, "up", "up k", "pan or point up", |app| view::nudge(app, 0, -1)).of("pan (or drag)"),
        row(View, "right", "right l", "pan or point right", |app| view::nudge(app, 1, 0)).of("pan (or drag)"),
        row(View, "far-left", "H", "pan far to the left", |app| view::leap(app, -1, 0)).of("pan far"),
        row(View, "far-down", "J", "pan far down", |app| view::leap(app, 0, 1)).of("pan far"),
        row(View, "far-up", "K", "pan far up", |app| view::leap(app, 0, -1)).of("pan far"),
        row(View, "far-right", "L", "pan far to the right", |app| view::leap(app, 1, 0)).of("pan far"),
        row(View, "zoom-in", "]", "zoom in", |app| view::zoom(app, -1)).of("zoom in, out (or wheel)"),
        row(View, "zoom-out", "[", "zoom out", |app| view::zoom(app, 1)).of("zoom in, out (or wheel)"),
        row(View, "fit", "f", "fit the pattern, and follow it", looking::fit).of("fit, track").also("centre center"),
        row(View, "track", "t", "keep every cell in view", view::toggle_tracking).of("fit, track"),
        row(View, "next-theme", "c", "next theme", view::next_theme),
        row(View, "theme", "", "choose the colours by name", view::ask_theme).also("colors"),
        row(View, "zoom", "", "set the zoom", view::ask_zoom),
        row(View, "position", "", "go to x, y", view::ask_position),
        row(View, "mouse", "", "mouse on, or off to select text", view::toggle_mouse),

        row(Program, "edit", "e", "start or stop editing", edit::toggle_editing).also("draw"),
        row(Program, "palette", ":", "find a command", |app| app.open(Palette::new(&app.settings.keymap, run))),
        row(Program, "help", "?", "show the help", |app| app.open(help::page())).of("help, close or cancel").also("keys"),
        row(Program, "cancel", "esc", "close or cancel", program::cancel).of("help, close or cancel"),
        row(Program, "quit", "q ctrl-c", "quit", program::quit).also("exit leave"),
        row(Program, "suspend", "ctrl-z", "suspend", |app| app.effects.push(Effect::Suspend)),

        row(Editing, "toggle", "space", "toggle a cell, stamp", |app| editing::attempt(app, Edit::toggle)),
        row(Editing, "select", "v", "start or drop a selection", edit::toggle_selection).of("select, select all"),
        row(Editing, "select-all", "V", "select every cell", |app| editing::apply(app, Edit::select_all)).of("select, select all"),
        row(Editing, "cut", "x", "cut the selection", |app| editing::attempt(app, Edit::cut)).of("cut, paste"),
        row(Editing, "paste", "P", "paste the last cut, copy or stamp", |app| editing::attempt(app, Edit::paste)).of("cut, paste"),
        row(Editing, "clear", "d del backspace", "clear the selection", |app| editing::apply(app, Edit::clear)).of("clear, move").also("delete erase"),
        row(Editing, "move", "m", "move the selection", |app| editing::attempt(app, Edit::lift)).of("clear, move"),
        row(Editing, "rotate", "z", "rotate clockwise", |app| edit::turn(app, Orientation::CLOCKWISE)).of("rotate, flip x, flip y").also("turn"),
        row(Editing, "flip-x", "X", "flip left to right", |app| edit::turn(app, Orientation::FLIP_ACROSS)).of("rotate, flip x, flip y"),
        row(Editing, "flip-y", "Y", "flip top to bottom", |app| edit::turn(app, Orientation::FLIP_DOWN)).of("rotate, flip x, flip y"),
        row(Editing, "advance", ">", "step the stamp or selection alone", |app| edit::step_alone(app, Forward)).of("step it alone, back"),
        row(Editing, "rewind", "<", "step the stamp or selection back", |app| edit::step_alone(app, Back)).of("step it alone, back"),
        row(Editing, "brush", "B", "choose a state", edit::choose_brush),
        row(Editing, "paste-mode", "", "next paste mode: or, copy, xor", edit::next_blend),
        row(Editing, "fill", "", "fill the selection at random", edit::ask_fill),
        row(Editing, "invert", "", "invert the selection", |app| editing::attempt(app, Edit::invert)),
        row(Editing, "clear-outside", "", "clear outside the selection", |app| editing::attempt(app, Edit::clear_outside)),
        row(Editing, "shrink", "", "shrink the selection to its cells", |app| editing::attempt(app, Edit::shrink)),
    ]
};

pub fn default_keymap() -> Keymap {
    Keymap::new(COMMANDS.iter().map(|command| command.spec).collect())
}

/// One of the editor's commands starts it first.
pub fn run(app: &mut App, name: &str) {
    for command in COMMANDS.iter().filter(|command| command.spec.name == name) {
        if command.spec.group == Group::Edit && app.editor.is_none() {
            editing::start(app);
        }
        (command.run)(app);
    }
}
