//! The cells, and what is drawn over them.

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;
use ratatui::widgets::{Block, Borders, Widget};

use crate::life::Rect;
use crate::render::{Image, Scene, Styles, Unit, Viewport, clip, glyphs};
use crate::tui::app::App;
use crate::tui::camera::Aim;
use crate::tui::editor::Editor;
use crate::tui::terminal::Backdrop;

pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Backdrop> {
    let styles = &app.stage.styles;
    let viewport = Some(app.camera.viewport()).filter(|viewport| !viewport.area.is_empty())?;
    let scene = scene(app);
    let picture = scene.through(viewport.window);
    glyphs::draw(&picture, viewport, styles, buffer);
    if let Some(why) = app.why.as_ref().filter(|_| scene.stamp.is_none()) {
        why.draw(app.world(), scene.limits, viewport, styles, buffer);
    }
    for edges in [scene.limits, app.world().rule().topology().area()] {
        draw_edges(edges, viewport, styles, buffer);
    }
    if let Some(editor) = &app.editor {
        draw_selection(editor, viewport, styles, buffer);
        draw_cursor(editor, viewport, styles, buffer);
    }
    matches!(viewport.zoom.unit, Unit::Pixel(_))
        .then(|| Backdrop { area: viewport.area, image: Image::paint(&picture, styles.image_palette()) })
}

fn scene(app: &App) -> Scene {
    // An afterglow would be in the way while editing.
    let previous = app.document.previous.as_ref().filter(|_| app.editor.is_none());
    let mut scene = Scene { marks: app.camera.marks(), ..Scene::new(app.world(), previous) };
    if let Aim::Frame(cells) = app.camera.aim() {
        scene.limits = *cells;
    }
    let Some(editor) = &app.editor else { return scene };
    scene.selection = editor.selection();
    if let Some(stamp) = editor.stamp() {
        scene.grid = stamp.source.map_or(scene.grid.clone(), |area| scene.grid.cleared(area));
        scene.stamp = Some((stamp.cells.clone(), editor.cursor));
    }
    scene
}

/// Draws whichever sides of a line around `cells` are in view.
fn draw_edges(cells: Rect, viewport: Viewport, styles: &Styles, buffer: &mut Buffer) {
    let outline = viewport.characters(cells).grown(1);
    let visible = clip(outline, viewport.area);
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
    Block::new().borders(borders).border_style(styles.dim).render(visible, buffer);
}

/// An image has the selection in it already.
fn draw_selection(editor: &Editor, viewport: Viewport, styles: &Styles, buffer: &mut Buffer) {
    let Some(selection) = editor.selection().filter(|_| !matches!(viewport.zoom.unit, Unit::Pixel(_))) else {
        return;
    };
    for position in viewport.area_of(selection).intersection(buffer.area).positions() {
        let cell = &mut buffer[position];
        // Reversed, a full block would look dead.
        if styles.selection.add_modifier.contains(Modifier::REVERSED) && matches!(cell.symbol(), "█" | "▀")
        {
            cell.set_char('#');
        }
        if Some(cell.bg) == styles.base.bg {
            cell.set_style(styles.selection);
        }
    }
}

/// The cursor is a pair of brackets, so that it shows without colour and leaves its cell readable.
fn draw_cursor(editor: &Editor, viewport: Viewport, styles: &Styles, buffer: &mut Buffer) {
    let area = viewport.area_of(Rect::cell(editor.cursor)).intersection(buffer.area);
    let right = area.right().saturating_sub(if area.width > 2 { 2 } else { 1 });
    for y in area.top()..area.bottom() - u16::from(area.height > 1) {
        for (x, bracket) in [(area.left(), '['), (right, if area.width == 1 { '+' } else { ']' })] {
            let cell = &mut buffer[(x, y)];
            let is_lit = !matches!(cell.symbol(), " " | "·" | "‧" | glyphs::PIXELS);
            cell.set_style(styles.base).set_char(bracket).set_style(if is_lit {
                styles.accent.not_dim().reversed()
            } else {
                styles.accent.not_dim()
            });
        }
    }
}
