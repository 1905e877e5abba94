//! The camera's owner, and the components that explain the board.

use std::sync::Arc;

use crate::life::{Family, Share};
use crate::render::Story;
use crate::tui::app::App;
use crate::tui::camera::Aim;
use crate::tui::director::Telling;
use crate::tui::graph::Graph;
use crate::tui::why::{self, Why};

/// Gives the camera a story. The editor holds it still, and the why view has put it aside.
pub fn direct(app: &mut App, story: Story) {
    let camera = app.why.as_mut().map_or(&mut app.camera, |why| &mut why.camera);
    if camera.awaits_direction() && app.editor.is_none() {
        camera.set_aim(Aim::Directed(Arc::new(story)));
    }
}

pub fn hear_story(app: &mut App, Telling { story, sets_pace }: Telling) {
    if sets_pace {
        app.playback.tempo.pace = story.pace();
    }
    direct(app, story);
}

/// Has the director go on from the present, with what is in view.
pub fn resume_story(app: &mut App, sets_pace: bool) {
    let view = app.camera.viewport().cells();
    app.director.resume(app.document.world.clone(), view, sets_pace, &mut app.jobs);
}

/// Stops the camera where it is until the next story, unless the user has taken it.
pub fn hold_camera(app: &mut App) {
    if matches!(app.camera.aim(), Aim::Directed(_) | Aim::Escorting(_)) {
        app.camera.set_aim(Aim::Waiting);
    }
}

/// Keeps the camera from following a ship, so that its steps can be seen.
pub fn stand_still(app: &mut App) {
    const ROOM: i64 = 2;
    if let Aim::Directed(story) = app.camera.aim()
        && story.travels()
        && let Some(bounds) = app.world().bounds()
    {
        app.camera.show(bounds.grown(ROOM));
        app.camera.set_aim(Aim::Free);
    }
}

pub fn fit(app: &mut App) {
    let bounds = app.world().grid().bounds().unwrap_or(app.camera.viewport().cells());
    app.camera.set_aim(Aim::Waiting);
    app.camera.show(bounds.grown(1));
    // A story that is still on its way is needed for its pace.
    resume_story(app, app.director.is_busy());
}

pub fn open_why(app: &mut App) {
    app.playback.pause();
    app.why = Some(Why { pointer: None, camera: app.camera.clone() });
    app.lay_out();
    let world = &app.document.world;
    // Under a rule table most cells may be wire or sheath, and state 1 is as a rule what moves.
    let in_view = || world.grid().cropped(app.camera.viewport().cells());
    let moving = matches!(world.rule().family(), Family::File(_))
        .then(|| in_view().with_states(|state| u8::from(state == 1)))
        .filter(|cells| !cells.is_empty());
    app.camera.approach(why::ROOM, &moving.unwrap_or_else(|| world.living()));
}

/// Returns whether it was open.
pub fn close_why(app: &mut App) -> bool {
    let Some(why) = app.why.take() else { return false };
    app.camera = why.camera;
    if let Some(editor) = &app.editor {
        app.camera.reveal(editor.cursor);
    }
    true
}

pub fn open_graph(app: &mut App) {
    app.graph = Some(Graph::new(&app.document, app.settings.options_for(Share::SideTask), &mut app.jobs));
}
