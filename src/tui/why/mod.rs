//! Why each cell lives or dies: its count of neighbours and its fate, and a sentence on the one pointed at.

mod fate;
mod legend;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use self::fate::{Fate, Judge};
use super::camera::Camera;
use crate::life::{Point, Rect, World};
use crate::render::{Colouring, Styles, Viewport, clip, glyphs};

/// The columns that a cell needs for its count and a word.
pub const ROOM: usize = 6;
/// Past this range, counting for every cell on the screen would take too long.
const WIDEST_RANGE: i64 = 15;

pub struct Why {
    pub pointer: Option<Point>,
    /// To go back to.
    pub camera: Camera,
}

impl Why {
    pub fn legend_rows(world: &World, width: u16, styles: &Styles) -> u16 {
        legend::lines(world, None, width, styles).len() as u16
    }

    /// The rows under the board: a sentence, then what the words mean.
    pub fn legend(&self, world: &World, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        legend::lines(world, self.pointer, width, styles)
    }

    /// Writes over the cells within `limits`, where they are whole characters.
    pub fn draw(
        &self,
        world: &World,
        limits: Rect,
        viewport: Viewport,
        styles: &Styles,
        buffer: &mut Buffer,
    ) {
        let cells =
            viewport.window.dots.intersection(limits).filter(|_| viewport.zoom.has_whole_characters());
        let Some(cells) = cells.and_then(|cells| cells.intersection(world.rule().topology().area())) else {
            return;
        };
        let judge = Judge::new(world.rule());
        let colouring = Colouring::of(world.rule());
        let colours = styles.colours(&colouring);
        let neighbours = self.pointer.map(|cell| world.rule().neighbours(cell)).unwrap_or_default();
        let neighbours: Vec<Point> = neighbours.into_iter().filter(|&cell| cells.contains(cell)).collect();
        for cell in
            cells.points().filter(|&cell| world.rule().range() <= WIDEST_RANGE || Some(cell) == self.pointer)
        {
            let outlook = world.outlook(cell);
            let fate = judge.fate(outlook);
            let label = match (outlook.count, fate) {
                (_, Fate::Becomes) => format!("{}›{}", state_mark(outlook.state), state_mark(outlook.next)),
                (None, _) => state_mark(outlook.state).to_string(),
                (Some(0), Fate::StaysDead) => "·".into(),
                (_, Fate::Survives) if world.rule().is_one_dimensional() => String::new(),
                _ if world.rule().is_one_dimensional() => legend::row_above(world, cell),
                (Some(count), _) => count.to_string(),
            };
            let is_pointed_at = self.pointer == Some(cell);
            let is_lit = is_pointed_at || neighbours.contains(&cell);
            // Reversed, the ground under a dead cell would make it look alive.
            let has_tint = is_lit && styles.selection.bg.is_some();
            let ground = if has_tint { styles.base.patch(styles.selection) } else { styles.base };
            // While one cell is pointed at, the dead that have no say in it step back.
            let style = match fate {
                Fate::Becomes | Fate::Keeps if world.rule().colours().is_some() => {
                    let shown = if outlook.state == 0 { outlook.next } else { outlook.state };
                    let style = ground.fg(colours[usize::from(colouring.ink(shown).0)]).bold();
                    if outlook.state == 0 {
                        style
                    } else {
                        style.bg(styles.base.bg.unwrap_or_default()).reversed()
                    }
                }
                _ if fate.is_filled() => fate.style(styles),
                // Few of the sixteen colours can be read on grey.
                _ if is_lit && (fate == Fate::StaysDead || (has_tint && !styles.has_shades())) => {
                    ground.patch(styles.strong)
                }
                _ if is_lit => Style { bg: ground.bg, ..fate.style(styles) },
                _ if self.pointer.is_some() || label == "·" => ground.patch(styles.faint),
                _ => fate.style(styles),
            };
            let whole = viewport.characters(Rect::cell(cell));
            let gap = i64::from(whole.height() > 1);
            let area = clip(whole, viewport.area).intersection(buffer.area);
            Clear.render(area, buffer);
            buffer.set_style(area, ground);
            let face = clip(Rect { right: whole.right - gap, bottom: whole.bottom - gap, ..whole }, area);
            buffer.set_style(face, style);
            let is_bracketed = is_pointed_at && label.chars().count() + 2 <= face.width.into();
            write_on(
                face,
                [if is_bracketed { format!("[{label}]") } else { label }, fate.word().into()],
                buffer,
            );
        }
    }
}

fn state_mark(state: u8) -> char {
    if state == 0 { '·' } else { glyphs::letter(state) }
}

/// As many of the lines as fit whole, in the middle.
fn write_on(face: Area, lines: [String; 2], buffer: &mut Buffer) {
    let rows = face.rows().skip(usize::from(face.height.saturating_sub(2) / 2));
    for (line, row) in
        lines.map(Line::raw).into_iter().zip(rows).filter(|(line, row)| line.width() <= row.width.into())
    {
        line.centered().render(row, buffer);
    }
}
