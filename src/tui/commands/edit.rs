//! Commands of the editor.

use crate::life::Orientation;
use crate::tui::actions::{editing, loading};
use crate::tui::app::App;
use crate::tui::dialogs::brush::Brush;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::editor::{Direction, Editor, Refusal, Tool};

pub fn toggle_editing(app: &mut App) {
    if app.editor.is_some() { editing::stop(app) } else { editing::start(app) }
}

pub fn toggle_selection(app: &mut App) {
    if let Some(editor) = &mut app.editor {
        editor.tool = editor.selection().map_or(Tool::Selection(editor.cursor), |_| Tool::Pencil);
    }
}

pub fn turn(app: &mut App, orientation: Orientation) {
    editing::attempt(app, move |edit| edit.turn(orientation));
}

pub fn step_alone(app: &mut App, direction: Direction) {
    editing::attempt(app, move |edit| edit.step_alone(direction));
}

pub fn choose_brush(app: &mut App) {
    app.open(Brush::new(app.world().rule().clone(), app.kit.brush));
}

pub fn next_blend(app: &mut App) {
    app.kit.blend = app.kit.blend.next();
    let (name, meaning) = app.kit.blend.words();
    app.inform(format!("Paste mode {name}: {meaning}."));
}

pub fn ask_fill(app: &mut App) {
    if app.editor.as_ref().and_then(Editor::selection).is_none() {
        return app.advise(&Refusal::NoSelection.to_string());
    }
    let prompt = Prompt::new("Fill at random", "The percentage of cells to make alive.", |app, text| {
        let percent =
            text.trim_end_matches('%').trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
        let percent: f64 = percent.ok_or("expected a number from 0 to 100")?;
        editing::attempt(app, move |edit| edit.fill_at_random(percent / 100.0, loading::random_seed()));
        Ok(())
    });
    prompt.ask_with(app, "50", None);
}
