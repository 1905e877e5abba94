//! The cursor and what it holds, and what the mouse does with them.

use crossterm::event::{MouseButton, MouseEventKind};

use crate::life::{Grid, Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub struct Editor {
    pub cursor: Point,
    pub tool: Tool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tool {
    Pencil,
    /// The mouse is down, and paints this state. All that it draws is one step of undo.
    Stroke {
        state: u8,
        has_drawn: bool,
    },
    /// The rectangle from this corner to the cursor.
    Selection(Point),
    Stamp(Stamp),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// Relative to the cursor.
    pub cells: Grid,
    /// Where it was lifted from, which is cleared only when it is placed.
    pub source: Option<Rect>,
    /// What it was before each step forward.
    pub earlier: Vec<Grid>,
}

/// What is kept from one spell of editing to the next.
#[derive(Clone, Debug)]
pub struct Kit {
    pub clipboard: Option<Grid>,
    /// The state that is drawn.
    pub brush: u8,
    pub blend: Blend,
}

/// How a stamp meets the cells under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    Or,
    Copy,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// What the mouse asks for.
pub enum Gesture {
    Ignored,
    Moved,
    Place,
    /// A line from here to the cursor.
    Paint(Point),
}

impl Default for Kit {
    fn default() -> Self {
        Self { clipboard: None, brush: 1, blend: Blend::Or }
    }
}

impl Blend {
    pub fn next(self) -> Self {
        match self {
            Self::Or => Self::Copy,
            Self::Copy => Self::Xor,
            Self::Xor => Self::Or,
        }
    }

    /// Its name, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Or => ("or", "a stamp adds its cells"),
            Self::Copy => ("copy", "a stamp replaces all that is under its box"),
            Self::Xor => ("xor", "a stamp's cells cancel those under them"),
        }
    }
}

impl Editor {
    pub fn selection(&self) -> Option<Rect> {
        if let Tool::Selection(anchor) = self.tool { Some(Rect::spanning(anchor, self.cursor)) } else { None }
    }

    pub fn stamp(&self) -> Option<&Stamp> {
        if let Tool::Stamp(stamp) = &self.tool { Some(stamp) } else { None }
    }

    /// Drops the selection or the stamp, and returns whether there was one.
    pub fn let_go(&mut self) -> bool {
        matches!(std::mem::replace(&mut self.tool, Tool::Pencil), Tool::Selection(_) | Tool::Stamp(_))
    }

    /// A key in the middle of a stroke ends it, so that the rest cannot amend some other change.
    pub fn end_stroke(&mut self) {
        if let Tool::Stroke { .. } = self.tool {
            self.tool = Tool::Pencil;
        }
    }

    /// Follows the mouse to `cell`. `ink` is the state that a stroke of the left button would paint from there.
    pub fn follow(&mut self, kind: MouseEventKind, cell: Point, ink: u8) -> Gesture {
        let gesture = match (kind, &self.tool) {
            (MouseEventKind::Moved, Tool::Stamp(_)) | (MouseEventKind::Drag(_), Tool::Selection(_)) => {
                Gesture::Moved
            }
            (MouseEventKind::Down(_), Tool::Stamp(_)) => Gesture::Place,
            (MouseEventKind::Down(_), Tool::Selection(_)) => {
                self.tool = Tool::Selection(cell);
                Gesture::Moved
            }
            (MouseEventKind::Down(button), _) => {
                self.tool = Tool::Stroke {
                    state: if button == MouseButton::Left { ink } else { 0 },
                    has_drawn: false,
                };
                Gesture::Paint(cell)
            }
            (MouseEventKind::Drag(_), Tool::Stroke { .. }) => Gesture::Paint(self.cursor),
            (MouseEventKind::Up(_), Tool::Stroke { .. }) => {
                self.tool = Tool::Pencil;
                Gesture::Moved
            }
            _ => return Gesture::Ignored,
        };
        self.cursor = cell;
        gesture
    }
}
