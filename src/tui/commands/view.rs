//! Commands about where to look, and how it looks.

use ratatui::layout::Rect as Area;

use crate::life::{Point, Rect};
use crate::render::{Styles, Theme};
use crate::tui::actions::editing;
use crate::tui::app::App;
use crate::tui::camera::Aim;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::playback::parse_rate;

/// A pan goes this part of the view's size, and a far one that part.
const NEAR_PARTS: u64 = 12;
const FAR_PARTS: u64 = 2;
/// How many times further the cursor goes when it goes far.
const FAR_STEPS: i64 = 8;

/// Moves the editor's cursor or the why view's pointer, and otherwise pans.
pub fn nudge(app: &mut App, dx: i64, dy: i64) {
    let view = app.camera.viewport().cells();
    match &mut app.why {
        _ if app.editor.is_some() => move_cursor(app, dx, dy),
        Some(why) => {
            let first = || app.document.world.living().cell_near(view.centre()).unwrap_or(view.centre());
            let pointer = why.pointer.map_or_else(first, |cell| view.clamp(cell).offset(dx, dy));
            let pointer = app.document.world.rule().topology().area().clamp(pointer);
            why.pointer = Some(pointer);
            app.camera.reveal(pointer);
        }
        None => pan(app, dx, dy, NEAR_PARTS),
    }
}

pub fn leap(app: &mut App, dx: i64, dy: i64) {
    if app.editor.is_some() {
        move_cursor(app, dx * FAR_STEPS, dy * FAR_STEPS);
    } else {
        pan(app, dx, dy, FAR_PARTS);
    }
}

fn pan(app: &mut App, dx: i64, dy: i64, parts: u64) {
    let view = app.camera.viewport().cells();
    let stride = |size: u64| (size / parts).max(1) as i64;
    app.camera.pan(Point::new(dx * stride(view.width()), dy * stride(view.height())));
}

/// While single cells show, the cursor must reach each. Further out it goes by characters.
fn move_cursor(app: &mut App, dx: i64, dy: i64) {
    let Some(editor) = &app.editor else { return };
    let zoom = app.camera.viewport().zoom;
    let stride = if zoom.scale == 0 { 1 } else { zoom.magnification().recip() as i64 };
    editing::move_cursor(app, editor.cursor.offset(dx.saturating_mul(stride), dy.saturating_mul(stride)));
}

/// Zooms out by `steps`, or in if they are negative, about the editor's cursor.
pub fn zoom(app: &mut App, steps: isize) {
    let cursor = app.editor.as_ref().map(|editor| app.camera.viewport().area_of(Rect::cell(editor.cursor)));
    app.camera.zoom_by(steps, cursor.filter(|area| !area.is_empty()).map(Area::as_position));
}

pub fn ask_zoom(app: &mut App) {
    let prompt = Prompt::new(
        "Zoom",
        "The columns that a cell takes, such as 2; or a part of one, such as 1/8.",
        |app, text| {
            app.camera.magnify(parse_rate(&text.replace(':', "/"))?);
            Ok(())
        },
    );
    prompt.ask(app);
}

pub fn ask_position(app: &mut App) {
    let prompt = Prompt::new(
        "Go to x, y",
        "A column and a row, such as 100, -20. Rows count downwards.",
        |app, text| {
            let numbers: Result<Vec<i64>, _> =
                text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect();
            let Ok(&[x, y]) = numbers.as_deref() else {
                return Err("expected two whole numbers, such as 100, -20".into());
            };
            let cell = Some(Point::new(x, y))
                .filter(|&cell| Rect::PLANE.contains(cell))
                .ok_or("coordinates are limited to +/-2^62")?;
            app.camera.look_at(cell);
            editing::move_cursor(app, cell);
            Ok(())
        },
    );
    prompt.ask(app);
}

pub fn toggle_tracking(app: &mut App) {
    let was_tracking = *app.camera.aim() == Aim::Track;
    app.camera.set_aim(if was_tracking { Aim::Free } else { Aim::Track });
    app.inform(if was_tracking {
        "No longer tracking."
    } else {
        "Tracking: the whole pattern stays in view."
    });
}

pub fn next_theme(app: &mut App) {
    let themes = &app.settings.themes;
    let present = themes.iter().position(|theme| *theme == app.stage.styles.theme).unwrap_or(0);
    set_theme(app, themes[(present + 1) % themes.len()].clone());
}

pub fn ask_theme(app: &mut App) {
    let names: Vec<&str> = app.settings.themes.iter().map(|theme| theme.name.as_str()).collect();
    let prompt = Prompt::new("Theme", format!("One of {}.", names.join(", ")), |app, text| {
        let themes = &app.settings.themes;
        let theme =
            Theme::find(themes, text).or_else(|| themes.iter().find(|theme| theme.name.starts_with(text)));
        set_theme(app, theme.ok_or_else(|| format!("no theme is named {text:?}"))?.clone());
        Ok(())
    });
    prompt.ask(app);
}

fn set_theme(app: &mut App, theme: Theme) {
    app.inform(format!("Theme: {}", theme.name));
    app.stage.styles = Styles::new(theme, app.stage.colours);
}

pub fn toggle_mouse(app: &mut App) {
    app.settings.mouse = !app.settings.mouse;
    app.inform(if app.settings.mouse {
        "The mouse is on."
    } else {
        "The mouse is the terminal's, so that text can be selected."
    });
}
