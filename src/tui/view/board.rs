//! The cells, at every zoom.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::why;
use crate::life::{Grid, Point, Raster, Rect, World};
use crate::tui::app::App;
use crate::tui::app::editor::Editor;
use crate::tui::camera::Aim;
use crate::tui::theme::{Ink, Styles, Theme};
use crate::tui::viewport::{Viewport, Zoom, clip};

/// The bit of a braille character for each of its dots, in reading order.
const BRAILLE: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

pub fn draw(app: &App, buffer: &mut Buffer, area: Area) {
    let (world, viewport, styles) = (app.world(), app.camera.viewport(), &app.styles);
    let surface = world.rule().topology().area();
    let limits = if let Aim::Frame(cells) = app.camera.aim() { cells } else { surface };
    let stamp = app.editor().and_then(|editor| Some((editor.stamp()?, editor.cursor)));
    let mut grid = stamp
        .and_then(|(stamp, _)| stamp.source)
        .map_or_else(|| world.grid().clone(), |area| world.grid().cleared(area));
    if limits != surface {
        grid = grid.cropped(limits);
    }
    // Ghosts would be mistaken for cells while editing.
    let previous = app.document.previous.as_ref().filter(|_| app.editor().is_none());
    let mut picture = Picture::new(&world.evolved(grid, world.generation()), previous, viewport, limits);
    picture.stamp = stamp.map(|(stamp, cursor)| {
        let by = cursor.scaled_down(viewport.zoom.scale());
        stamp.cells.raster(viewport.dots.offset(-by.x, -by.y), viewport.zoom.scale())
    });
    picture.draw(styles, buffer);
    if app.shows_why && stamp.is_none() {
        why::draw(world, viewport, limits, styles, buffer);
    }
    for edges in [limits, surface] {
        draw_edges(viewport.characters(edges).grown(1), area, styles, buffer);
    }
    if let Some(editor) = app.editor() {
        draw_cursor(editor, viewport, styles, buffer);
    }
}

/// A world as seen through a viewport.
pub struct Picture {
    viewport: Viewport,
    /// The dots beyond which nothing is drawn.
    limits: Rect,
    last_state: u8,
    present: Raster,
    previous: Option<Raster>,
    stamp: Option<Raster>,
}

impl Picture {
    pub fn new(world: &World, previous: Option<&World>, viewport: Viewport, limits: Rect) -> Self {
        let scale = viewport.zoom.scale();
        let raster = |grid: &Grid| grid.raster(viewport.dots, scale);
        Self {
            viewport,
            limits: limits.scaled_down(scale).offset(-viewport.dots.left, -viewport.dots.top),
            last_state: world.rule().last_state(),
            present: raster(world.grid()),
            previous: previous.filter(|_| scale == 0).map(|world| raster(world.grid())),
            stamp: None,
        }
    }

    /// `None` beyond the limits.
    fn ink(&self, column: usize, row: usize) -> Option<Ink> {
        if self.stamp.as_ref().is_some_and(|stamp| stamp.get(column, row) != 0) {
            return Some(Ink::Stamp);
        }
        let before = self.previous.as_ref().map(|raster| raster.get(column, row));
        let inside = self.limits.contains(Point::new(column as i64, row as i64));
        inside.then(|| {
            Ink::of(self.present.get(column, row), before, self.viewport.zoom.scale(), self.last_state)
        })
    }

    pub fn draw(&self, styles: &Styles, buffer: &mut Buffer) {
        let area = self.viewport.area;
        for position in area.intersection(buffer.area).positions() {
            let (x, y) = (usize::from(position.x - area.x), usize::from(position.y - area.y));
            let look = match self.viewport.zoom {
                Zoom::Squares(rows) => self.square(x, y, rows.into(), styles),
                Zoom::Halves => self.halves(x, y, styles),
                Zoom::Dots(_) => self.dots(x, y, styles),
            };
            if let Some((symbol, style)) = look {
                buffer[position].set_char(symbol).set_style(style);
            }
        }
    }

    /// One character of a square cell. Large ones leave a gap to their right and below.
    fn square(&self, x: usize, y: usize, rows: usize, styles: &Styles) -> Option<(char, Style)> {
        let ink = self.ink(x / (2 * rows), y / rows)?;
        let (column, row) = (x % (2 * rows), y % rows);
        let (is_last_column, is_last_row) = (rows > 1 && column == 2 * rows - 1, rows > 1 && row == rows - 1);
        let is_middle = (column, row) == (rows - 1, (rows - 1) / 2);
        let style = Style::new().fg(styles.ink(ink));
        match (ink, styles.theme) {
            (Ink::Dead | Ink::JustDead, Theme::Hearts) => is_middle.then_some(('‧', styles.faint)),
            (Ink::Dying(_), Theme::Hearts) => is_middle.then_some(('♡', style)),
            (_, Theme::Hearts) => is_middle.then_some(('♥', style)),
            (Ink::JustDead, _) if styles.is_painted => {
                (!is_last_column && !is_last_row).then_some(('░', style.fg(styles.ink(Ink::Dying(7)))))
            }
            (Ink::JustDead, _) => is_middle.then_some(('·', style)),
            (Ink::Dead, _) => is_middle.then_some(('·', styles.faint)),
            _ if is_last_column => None,
            (Ink::Dying(_) | Ink::Stamp, _) if !styles.is_painted => (!is_last_row).then_some(('▒', style)),
            (_, Theme::Ascii) if is_last_row => None,
            _ => Some((if is_last_row { '▀' } else { '█' }, style)),
        }
    }

    fn halves(&self, x: usize, y: usize, styles: &Styles) -> Option<(char, Style)> {
        // Without shades of colour, a cell that has just died would pass for a live one.
        let shown = |ink: &Ink| *ink > Ink::JustDead || (*ink == Ink::JustDead && styles.is_painted);
        let colour = |ink| Style::new().fg(styles.ink(ink));
        Some(match [2 * y, 2 * y + 1].map(|row| self.ink(x, row).filter(shown)) {
            [None, None] => return None,
            [Some(upper), None] => ('▀', colour(upper)),
            [None, Some(lower)] => ('▄', colour(lower)),
            [Some(upper), Some(lower)] if upper == lower || !styles.is_painted => {
                ('█', colour(upper.max(lower)))
            }
            [Some(upper), Some(lower)] if upper > lower => ('▀', colour(upper).bg(styles.ink(lower))),
            [Some(upper), Some(lower)] => ('▄', colour(lower).bg(styles.ink(upper))),
        })
    }

    /// A character has one colour, so it takes that of its liveliest dot.
    fn dots(&self, x: usize, y: usize, styles: &Styles) -> Option<(char, Style)> {
        let (mut bits, mut best) = (0, (0, 0, 0));
        for (index, bit) in BRAILLE.into_iter().enumerate() {
            let (column, row) = (2 * x + index % 2, 4 * y + index / 2);
            let dot = self.present.get(column, row);
            let liveliness = match &self.stamp {
                Some(stamp) if stamp.get(column, row) != 0 => 256,
                _ if self.viewport.zoom.scale() == 0 => dot.wrapping_neg().into(),
                _ => u16::from(dot),
            };
            bits |= if liveliness > 0 { bit } else { 0 };
            best = if liveliness > best.0 { (liveliness, column, row) } else { best };
        }
        let ink = (bits != 0).then(|| self.ink(best.1, best.2))??;
        Some((char::from_u32(0x2800 + bits)?, Style::new().fg(styles.ink(ink))))
    }
}

/// Draws whichever sides of `outline` are within `area`.
fn draw_edges(outline: Rect, area: Area, styles: &Styles, buffer: &mut Buffer) {
    let visible = clip(outline, area);
    let sides = [
        (Borders::LEFT, outline.left == i64::from(visible.left())),
        (Borders::TOP, outline.top == i64::from(visible.top())),
        (Borders::RIGHT, outline.right == i64::from(visible.right()) - 1),
        (Borders::BOTTOM, outline.bottom == i64::from(visible.bottom()) - 1),
    ];
    let borders = sides
        .into_iter()
        .filter(|&(_, shown)| shown)
        .fold(Borders::NONE, |borders, (side, _)| borders | side);
    Block::new()
        .borders(borders)
        .border_type(BorderType::Plain)
        .border_style(styles.dim)
        .render(visible, buffer);
}

/// The cursor is a pair of brackets, so that it shows without colour and leaves its cell readable.
fn draw_cursor(editor: &Editor, viewport: Viewport, styles: &Styles, buffer: &mut Buffer) {
    if let Some(selection) = editor.selection() {
        for position in viewport.area_of(selection).intersection(buffer.area).positions() {
            let cell = &mut buffer[position];
            // Reversed, a full block would look dead.
            if styles.selection.add_modifier.contains(Modifier::REVERSED)
                && matches!(cell.symbol(), "█" | "▀")
            {
                cell.set_char('#');
            }
            cell.set_style(styles.selection);
        }
    }
    let area = viewport.area_of(Rect::cell(editor.cursor)).intersection(buffer.area);
    let right = area.right().saturating_sub(if area.width > 2 { 2 } else { 1 });
    for y in area.top()..area.bottom() - u16::from(area.height > 1) {
        for (x, bracket) in [(area.left(), '['), (right, if area.width == 1 { '+' } else { ']' })] {
            let cell = &mut buffer[Position::new(x, y)];
            let is_lit = !matches!(cell.symbol(), " " | "·" | "‧");
            cell.set_char(bracket).set_style(if is_lit {
                styles.accent.not_dim().reversed()
            } else {
                styles.accent.not_dim()
            });
        }
    }
}
