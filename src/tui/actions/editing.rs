//! Into and out of the editor, and its edits as jobs.

use super::changing::{self, Change};
use super::looking;
use crate::life::{Grid, Point, Share, World};
use crate::pattern::{About, Pattern, to_rle};
use crate::text::counted;
use crate::tui::app::{App, Deed, Effect};
use crate::tui::camera::Aim;
use crate::tui::document::Document;
use crate::tui::editor::{Edit, Editor, Refusal, Tool};
use crate::tui::programme::Programme;

/// The columns that the cursor needs.
const ROOM: usize = 2;
/// In base64 this is 100,000 bytes, past which many terminals drop a copy without a word.
const CLIPBOARD_BYTES: usize = 74_994;

pub fn start(app: &mut App) {
    app.playback.pause();
    if !matches!(app.programme, Programme::Lesson(_)) {
        app.programme = Programme::Endless;
    }
    app.lay_out();
    looking::hold_camera(app);
    let was_directed = app.camera.awaits_direction();
    app.camera.approach(ROOM, app.document.world.grid());
    if was_directed {
        app.camera.set_aim(Aim::Waiting);
    }
    let cursor = app.world().rule().topology().area().clamp(app.camera.viewport().cells().centre());
    app.camera.reveal(cursor);
    app.editor = Some(Editor { cursor, tool: Tool::Pencil });
}

pub fn stop(app: &mut App) {
    if app.editor.take().is_some() {
        looking::resume_story(app, true);
    }
}

pub fn move_cursor(app: &mut App, to: Point) {
    if let Some(editor) = &mut app.editor {
        editor.cursor = app.document.world.rule().topology().area().clamp(to);
        app.camera.reveal(editor.cursor);
    }
}

/// A copy of what an edit works on, while editing.
pub fn draft(app: &App, share: Share) -> Option<Edit> {
    Some(Edit::new(
        app.world().clone(),
        app.editor.clone()?,
        app.kit.clone(),
        app.settings.options_for(share),
    ))
}

/// For an edit that cannot fail.
pub fn apply(app: &mut App, operation: impl FnOnce(&mut Edit) + Send + 'static) {
    attempt(app, |edit| {
        operation(edit);
        Ok(())
    });
}

pub fn attempt(app: &mut App, operation: impl FnOnce(&mut Edit) -> Result<(), Refusal> + Send + 'static) {
    let Some(mut edit) = draft(app, Share::Edit) else { return };
    app.playback.pause();
    changing::in_job(app, move |document, _| {
        if let Err(refusal) = operation(&mut edit) {
            return Box::new(move |app| app.complain(app.settings.keymap.fill(&refusal.to_string())));
        }
        let change = (edit.world != document.world)
            .then(|| Change::new(&document, document.edited(edit.world.clone())));
        let copy = edit.copied.take().map(|cells| copy_out(&document, cells));
        Box::new(move |app| {
            if let Some(copy) = copy {
                copy(app);
            }
            finish(app, edit, change);
        })
    });
}

fn finish(app: &mut App, mut edit: Edit, change: Option<Change>) {
    match (change, &mut edit.editor.tool) {
        (None, _) => {}
        (Some(change), Tool::Stroke { has_drawn: true, .. }) => change.amend(app),
        (Some(change), tool) => {
            if let Tool::Stroke { has_drawn, .. } = tool {
                *has_drawn = true;
            }
            change.make(app);
        }
    }
    app.editor = Some(edit.editor);
    app.kit = edit.kit;
    if edit.has_clipped {
        app.complain(
            app.settings.keymap.fill("Some cells fell outside the grid or its states; {undo} undoes it."),
        );
    }
}

/// What commands work on: the selection if there is one, and otherwise the whole world.
pub fn subject(app: &App) -> World {
    let world = app.world();
    let selection = app.editor.as_ref().and_then(Editor::selection);
    selection
        .map_or_else(|| world.clone(), |area| world.evolved(world.grid().cropped(area), world.generation()))
}

pub fn copy(app: &mut App) {
    let cells = subject(app).grid().clone();
    changing::in_job(app, move |document, _| copy_out(&document, cells));
}

/// Copies both to the editor's own clipboard and to the user's.
fn copy_out(document: &Document, cells: Grid) -> Deed {
    let is_whole = cells == *document.world.grid();
    let about =
        if is_whole { document.pattern(&document.world).about.without_comments() } else { About::default() };
    let world = document.world.with_grid(&cells);
    let count = counted(world.population(), "cell");
    let rle = to_rle(&Pattern { about, world }, CLIPBOARD_BYTES);
    Box::new(move |app| {
        app.kit.clipboard = Some(cells);
        match rle {
            Some(rle) => {
                app.effects.push(Effect::Copy(rle));
                app.inform(format!("Copied {count} as RLE, if your terminal allows it (OSC 52)."));
            }
            None => {
                app.complain(app.settings.keymap.fill(
                    "The pattern is too large for the terminal's clipboard; {save} saves it to a file.",
                ));
            }
        }
    })
}
