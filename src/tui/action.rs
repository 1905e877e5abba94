//! The one table of what keys do. It drives key handling, the hint bar and the help, and a test holds the
//! manual to it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::life::Orientation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    PlayPause,
    Step(Direction),
    GoTo,
    Faster,
    Slower,
    Restart,
    /// Pans, or moves the editor's cursor.
    Move {
        dx: i64,
        dy: i64,
        far: bool,
    },
    ZoomIn,
    ZoomOut,
    Fit,
    Track,
    Theme,
    Pick,
    Browse(Direction),
    Open,
    Save,
    Copy,
    Rule,
    Soup,
    Blank,
    Undo,
    Redo,
    Why,
    Identify,
    Graph,
    About,
    Edit,
    InEditor(EditAction),
    Help,
    Cancel,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditAction {
    Toggle,
    Select,
    SelectAll,
    Cut,
    Clear,
    Lift,
    Paste,
    Turn(Orientation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// A row of the help.
pub struct Binding {
    pub label: &'static str,
    pub meaning: &'static str,
    keys: &'static [(KeyCode, Action)],
}

/// A heading of the help, with its rows.
pub struct Group {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

const fn bind(label: &'static str, meaning: &'static str, keys: &'static [(KeyCode, Action)]) -> Binding {
    Binding { label, meaning, keys }
}

const fn step(dx: i64, dy: i64) -> Action {
    Action::Move { dx, dy, far: false }
}

const fn leap(dx: i64, dy: i64) -> Action {
    Action::Move { dx, dy, far: true }
}

/// Ctrl and a letter is written as its control character.
const CTRL_C: KeyCode = KeyCode::Char('\x03');
const CTRL_Z: KeyCode = KeyCode::Char('\x1a');

#[rustfmt::skip]
#[allow(clippy::enum_glob_use, reason = "the table names every variant")]
pub const GROUPS: [Group; 6] = {
    use Action::*;
    use Direction::{Back, Forward};
    use EditAction::*;
    use KeyCode::{BackTab, Backspace, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up};
    [
        Group { title: "Time", bindings: &[
            bind("Space Enter", "play, pause", &[(Char(' '), PlayPause), (Enter, PlayPause)]),
            bind("n .", "step forward", &[(Char('n'), Step(Forward)), (Char('.'), Step(Forward))]),
            bind("b ,", "step back", &[(Char('b'), Step(Back)), (Char(','), Step(Back))]),
            bind("+ -", "faster, slower", &[(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)]),
            bind("g", "go to a generation", &[(Char('g'), GoTo)]),
            bind("r", "restart", &[(Char('r'), Restart)]),
        ] },
        Group { title: "Patterns", bindings: &[
            bind("/", "choose by name", &[(Char('/'), Pick)]),
            bind("Tab Shift-Tab", "next, previous", &[(Tab, Browse(Forward)), (BackTab, Browse(Back))]),
            bind("o s", "open, save", &[(Char('o'), Open), (Char('s'), Save)]),
            bind("y", "copy RLE (paste loads)", &[(Char('y'), Copy)]),
            bind("S N", "new soup, empty grid", &[(Char('S'), Soup), (Char('N'), Blank)]),
            bind("R", "change the rule", &[(Char('R'), Rule)]),
            bind("u U", "undo, redo", &[(Char('u'), Undo), (Char('U'), Redo)]),
        ] },
        Group { title: "Understand", bindings: &[
            bind("w", "why cells live or die", &[(Char('w'), Why)]),
            bind("i", "identify the pattern", &[(Char('i'), Identify)]),
            bind("p", "population graph", &[(Char('p'), Graph)]),
            bind("a", "author and comments", &[(Char('a'), About)]),
        ] },
        Group { title: "View", bindings: &[
            bind("arrows hjkl", "pan (or drag)", &[
                (Left, step(-1, 0)), (Down, step(0, 1)), (Up, step(0, -1)), (Right, step(1, 0)),
                (Char('h'), step(-1, 0)), (Char('j'), step(0, 1)), (Char('k'), step(0, -1)), (Char('l'), step(1, 0)),
            ]),
            bind("HJKL", "pan far", &[
                (Char('H'), leap(-1, 0)), (Char('J'), leap(0, 1)), (Char('K'), leap(0, -1)), (Char('L'), leap(1, 0)),
            ]),
            bind("] [", "zoom in, out (or wheel)", &[(Char(']'), ZoomIn), (Char('['), ZoomOut)]),
            bind("f t", "fit, track", &[(Char('f'), Fit), (Char('t'), Track)]),
            bind("c", "next theme", &[(Char('c'), Theme)]),
        ] },
        Group { title: "Edit", bindings: &[
            bind("e", "start or stop editing", &[(Char('e'), Edit)]),
            bind("Space", "toggle a cell, stamp", &[(Char(' '), InEditor(Toggle))]),
            bind("v V", "select, select all", &[(Char('v'), InEditor(Select)), (Char('V'), InEditor(SelectAll))]),
            bind("x y P", "cut, copy, paste", &[(Char('x'), InEditor(Cut)), (Char('P'), InEditor(Paste))]),
            bind("d m", "clear, move", &[
                (Char('d'), InEditor(Clear)), (Delete, InEditor(Clear)), (Backspace, InEditor(Clear)),
                (Char('m'), InEditor(Lift)),
            ]),
            bind("z X Y", "rotate, flip x, flip y", &[
                (Char('z'), InEditor(Turn(Orientation::CLOCKWISE))),
                (Char('X'), InEditor(Turn(Orientation::FLIP_ACROSS))),
                (Char('Y'), InEditor(Turn(Orientation::FLIP_DOWN))),
            ]),
            bind("/", "choose a stamp", &[]),
        ] },
        Group { title: "Program", bindings: &[
            bind("? Esc", "help, close or cancel", &[(Char('?'), Help), (Esc, Cancel)]),
            bind("q Ctrl-C", "quit", &[(Char('q'), Quit), (CTRL_C, Quit)]),
            bind("Ctrl-Z", "suspend", &[(CTRL_Z, Suspend)]),
        ] },
    ]
};

fn keys() -> impl Iterator<Item = (KeyCode, Action)> {
    GROUPS.iter().flat_map(|group| group.bindings).flat_map(|binding| binding.keys).copied()
}

impl Action {
    /// While editing, the editor's meaning of a key comes first.
    pub fn of(key: KeyEvent, editing: bool) -> Option<Self> {
        let code = match (key.code, key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT)) {
            (KeyCode::Char(letter @ 'a'..='z'), KeyModifiers::CONTROL) => {
                KeyCode::Char((letter as u8 & 0x1f).into())
            }
            (code, _) => code,
        };
        let actions = keys().filter(|&(key, _)| key == code).map(|(_, action)| action);
        actions.filter(|action| editing || !matches!(action, Self::InEditor(_))).last()
    }

    /// The first key for this action, as the hint bar writes it.
    pub fn key_name(self) -> String {
        keys().find(|&(_, action)| action == self).map_or_else(String::new, |(key, _)| key.to_string())
    }
}
