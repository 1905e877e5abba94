//! Editing: a cursor, strokes of the mouse, a selection, and stamps.

use crossterm::event::{MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::history::Revision;
use super::{App, Mode, Programme};
use crate::life::{Grid, Limit, Orientation, Point, Rect};
use crate::tui::action::EditAction;

/// How many times further the cursor goes with a capital letter.
const FAR: i64 = 8;

pub struct Editor {
    pub cursor: Point,
    tool: Tool,
}

enum Tool {
    Pencil,
    /// The mouse is down, and paints this state.
    Stroke(u8),
    /// The rectangle from this corner to the cursor.
    Selection(Point),
    Stamp(Stamp),
}

pub struct Stamp {
    /// Relative to the cursor.
    pub cells: Grid,
    /// Where it was lifted from, which is cleared only when it is placed.
    pub source: Option<Rect>,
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
}

/// `cells` with the middle of their bounds at the origin.
fn centred(cells: &Grid) -> Result<Grid, Limit> {
    let corner =
        cells.bounds().map(|bounds| Rect::centred(Point::ORIGIN, bounds.width(), bounds.height()).corner());
    cells.moved_to(corner.unwrap_or_default())
}

fn shifted(cells: &Grid, by: Point) -> Result<Grid, Limit> {
    cells.moved_to(cells.bounds().map_or(by, |bounds| bounds.corner().offset(by.x, by.y)))
}

/// The cells of a straight line with no gaps, both ends included.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let steps = dx.abs().max(dy.abs()).max(1);
    let along = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from.offset(along(dx, step), along(dy, step)))
}

impl App {
    pub(super) fn start_editing(&mut self) {
        self.playback.pause();
        self.playback.programme = Programme::Endless;
        self.camera.approach(self.document.world.grid());
        let cursor = self.world().rule().topology().area().clamp(self.camera.viewport().cells().centre());
        self.camera.reveal(cursor);
        self.mode = Mode::Edit(Editor { cursor, tool: Tool::Pencil });
    }

    fn set_tool(&mut self, tool: Tool) {
        if let Mode::Edit(editor) = &mut self.mode {
            editor.tool = tool;
        }
    }

    fn set_cursor(&mut self, cell: Point) {
        if let Mode::Edit(editor) = &mut self.mode {
            editor.cursor = self.document.world.rule().topology().area().clamp(cell);
        }
    }

    pub(super) fn move_cursor(&mut self, dx: i64, dy: i64, far: bool) {
        let Some(editor) = self.editor() else { return };
        let (stride, times) = (self.camera.viewport().cells_per_character(), if far { FAR } else { 1 });
        // Half blocks and braille still show single cells, so the cursor must reach each.
        let stride = if self.camera.viewport().zoom.scale() == 0 { 1 } else { stride.x };
        self.set_cursor(
            editor.cursor.offset((dx * times).saturating_mul(stride), (dy * times).saturating_mul(stride)),
        );
        if let Mode::Edit(editor) = &self.mode {
            self.camera.reveal(editor.cursor);
        }
    }

    /// Makes an edit that undo takes back.
    fn draw(&mut self, grid: &Grid) {
        let world = self.world().with_grid(grid);
        if world.population() < grid.population() {
            self.complain("Some cells fell outside the grid or its states; u undoes it.");
        }
        if world != *self.world() {
            self.change(self.document.edited(world, Revision::unsaved()));
        }
    }

    pub(super) fn edit(&mut self, action: EditAction) {
        if let Err(limit) = self.try_edit(action) {
            self.complain(limit);
        }
    }

    fn try_edit(&mut self, action: EditAction) -> Result<(), Limit> {
        let Mode::Edit(editor) = &mut self.mode else { return Ok(()) };
        let (cursor, grid) = (editor.cursor, self.document.world.grid().clone());
        match (action, editor.selection(), &mut editor.tool) {
            (EditAction::Toggle, _, Tool::Stamp(_)) => self.place_stamp(),
            (EditAction::Toggle, ..) => {
                self.draw(&grid.with_cells([(cursor, u8::from(grid.state(cursor) == 0))]));
            }
            (EditAction::Select, selection, tool) => {
                *tool = selection.map_or(Tool::Selection(cursor), |_| Tool::Pencil);
            }
            (EditAction::SelectAll, ..) => self.select(grid.bounds().unwrap_or(Rect::cell(cursor))),
            (EditAction::Paste, ..) => match self.clipboard.clone() {
                Some(cells) => self.hold(&cells),
                None => self.inform("Nothing has been cut or copied yet."),
            },
            (EditAction::Turn(orientation), _, Tool::Stamp(stamp)) => {
                stamp.cells = centred(&stamp.cells.oriented(orientation))?;
            }
            (EditAction::Turn(orientation), Some(area), _) => self.turn(area, orientation)?,
            (EditAction::Cut | EditAction::Clear, Some(area), tool) => {
                *tool = Tool::Pencil;
                if action == EditAction::Cut {
                    self.copy_cells(&grid.cropped(area));
                }
                self.draw(&grid.cleared(area));
            }
            (EditAction::Clear, None, _) => self.draw(&grid.with_cells([(cursor, 0)])),
            (EditAction::Lift, Some(area), _) => {
                let cells = grid.cropped(area);
                self.set_cursor(cells.bounds().map_or(cursor, Rect::centre));
                self.set_tool(Tool::Stamp(Stamp { cells: centred(&cells)?, source: Some(area) }));
            }
            (_, None, _) => {
                self.inform("Select something first: v, then move the cursor; or V for everything.");
            }
        }
        Ok(())
    }

    fn select(&mut self, area: Rect) {
        let anchor = self.world().rule().topology().area().clamp(area.corner());
        self.set_tool(Tool::Selection(anchor));
        self.set_cursor(Point::new(area.right, area.bottom));
    }

    /// Turns or flips the selected cells about their middle.
    fn turn(&mut self, area: Rect, orientation: Orientation) -> Result<(), Limit> {
        let grid = self.world().grid().clone();
        // Rounding towards zero makes two quarter turns cancel, so that four bring the cells home.
        let slide = if orientation.transpose {
            ((i128::from(area.width()) - i128::from(area.height())) / 2) as i64
        } else {
            0
        };
        let far_corner = Point::new(area.right, area.bottom);
        let image = Rect::spanning(orientation.apply(area.corner(), -1), orientation.apply(far_corner, -1));
        let target = Rect::sized(area.corner().offset(slide, -slide), image.width(), image.height());
        let by = Point::new(target.left.saturating_sub(image.left), target.top.saturating_sub(image.top));
        let cells = shifted(&grid.cropped(area).oriented(orientation), by)?;
        self.draw(&grid.cleared(area).overlaid(&cells));
        self.select(target);
        Ok(())
    }

    /// Takes `cells` as the stamp.
    pub(super) fn hold(&mut self, cells: &Grid) {
        match centred(cells) {
            Ok(cells) => self.set_tool(Tool::Stamp(Stamp { cells, source: None })),
            Err(limit) => self.complain(limit),
        }
    }

    pub(super) fn place_stamp(&mut self) {
        let Some((cursor, stamp)) = self.editor().and_then(|editor| Some((editor.cursor, editor.stamp()?)))
        else {
            return;
        };
        let base = stamp
            .source
            .map_or_else(|| self.world().grid().clone(), |area| self.world().grid().cleared(area));
        match shifted(&stamp.cells, cursor) {
            Ok(cells) => {
                if stamp.source.is_none() {
                    self.clipboard = Some(cells.clone());
                }
                self.set_tool(Tool::Pencil);
                self.draw(&base.overlaid(&cells));
            }
            Err(limit) => self.complain(limit),
        }
    }

    /// Returns whether anything changed.
    pub(super) fn edit_with_mouse(&mut self, kind: MouseEventKind, position: Position) -> bool {
        let (viewport, Some(editor)) = (self.camera.viewport(), self.editor()) else { return false };
        let on_board = viewport.area.contains(position);
        let (from, cell) =
            (viewport.cells().clamp(editor.cursor), viewport.cells().clamp(viewport.cell_at(position)));
        let cell = self.world().rule().topology().area().clamp(cell);
        match (kind, &editor.tool) {
            (MouseEventKind::Down(_), _) if !on_board => return false,
            (MouseEventKind::Moved, Tool::Stamp(_)) | (MouseEventKind::Drag(_), Tool::Selection(_)) => {}
            (MouseEventKind::Down(_), Tool::Stamp(_)) => {
                self.set_cursor(cell);
                self.place_stamp();
            }
            (MouseEventKind::Down(_), Tool::Selection(_)) => self.set_tool(Tool::Selection(cell)),
            (MouseEventKind::Down(_), _) if viewport.zoom.scale() > 0 => self.inform("Zoom in to draw: ]"),
            (MouseEventKind::Down(button), _) => {
                let state = u8::from(button == MouseButton::Left && self.world().grid().state(cell) == 0);
                // The stroke is one step of undo, which its later cells amend.
                self.change(self.document.clone());
                self.set_tool(Tool::Stroke(state));
                self.paint(cell, cell, state);
            }
            (MouseEventKind::Drag(_), &Tool::Stroke(state)) if viewport.zoom.scale() == 0 => {
                self.paint(from, viewport.cells().clamp(cell), state);
            }
            (MouseEventKind::Up(_), Tool::Stroke(_)) => self.set_tool(Tool::Pencil),
            _ => return false,
        }
        self.set_cursor(cell);
        true
    }

    fn paint(&mut self, from: Point, to: Point, state: u8) {
        let world =
            self.world().with_grid(&self.world().grid().with_cells(line(from, to).map(|cell| (cell, state))));
        if world != *self.world() {
            self.document = self.document.edited(world, Revision::unsaved());
            self.after_change(false);
        }
    }

    /// A key in the middle of a stroke ends it, so that the rest cannot amend some other change.
    pub(super) fn end_stroke(&mut self) {
        if self.editor().is_some_and(|editor| matches!(editor.tool, Tool::Stroke(_))) {
            self.set_tool(Tool::Pencil);
        }
    }
}
