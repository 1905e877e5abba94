//! Playing and stepping, and what happens when a generation arrives.

use super::{editing, looking};
use crate::life::Limit;
use crate::tui::app::App;
use crate::tui::camera::Aim;
use crate::tui::editor::Direction;
use crate::tui::playback::{Reached, Speed};
use crate::tui::programme::Programme;

pub fn play(app: &mut App) {
    editing::stop(app);
    if matches!(app.programme, Programme::Lesson(_)) && *app.camera.aim() == Aim::Free && app.why.is_none() {
        app.camera.set_aim(Aim::Waiting);
        looking::resume_story(app, false);
    }
    app.playback.play(app.document.present(app.now));
}

pub fn speed(app: &App) -> Speed {
    app.playback.tempo.speed(app.world().generation())
}

pub fn go_to(app: &mut App, target: u128) {
    let start = app.document.timeline.start().generation();
    app.playback.go_to(target.max(start), app.document.present(app.now), &mut app.jobs);
}

pub fn step(app: &mut App, direction: Direction) {
    let from = app.playback.destination(app.document.present(app.now));
    let size = app.playback.step_size;
    match direction {
        Direction::Forward if from == u128::MAX => app.complain(Limit::Generation),
        Direction::Forward => go_to(app, from.saturating_add(size)),
        Direction::Back if from > app.document.timeline.start().generation() => {
            go_to(app, from.saturating_sub(size));
        }
        Direction::Back if app.playback.journey_began().is_some() => {}
        Direction::Back => {
            app.playback.pause();
            app.inform("This is the start.");
        }
    }
}

pub fn restart(app: &mut App) {
    app.document.world = app.document.timeline.start().clone();
    app.document.previous = None;
    app.playback.start_over(app.document.present(app.now));
}

/// Returns why there is nothing more to see, if play has come to that.
pub fn arrive(app: &mut App, outcome: Result<Reached, Limit>) -> Option<&'static str> {
    let Reached { world, previous, is_frozen } = outcome.map_err(|limit| stop_at(app, limit)).ok()?;
    let generation = world.generation();
    let has_jumped = generation > app.document.furthest.saturating_add(1) && !app.playback.is_playing();
    let is_dead = world.population() == 0 && !world.rule().is_inverted(1);
    app.graph.iter_mut().for_each(|graph| graph.record(&world));
    app.document.world = world;
    app.document.previous = previous;
    app.document.furthest = app.document.furthest.max(generation);
    app.playback.carry_on(app.document.present(app.now), &mut app.jobs);
    if has_jumped && app.graph.is_some() {
        looking::open_graph(app);
    }
    let is_over = app.playback.is_playing()
        && (is_dead || is_frozen)
        && !app.document.timeline.has_edits_after(generation);
    is_over.then_some(if is_dead { "Everything is dead." } else { "Nothing changes any more." })
}

fn stop_at(app: &mut App, limit: Limit) {
    let speed = speed(app);
    let was_racing = app.playback.is_playing() && speed.stride > 1;
    app.playback.pause();
    if was_racing {
        app.playback.tempo.chosen = Some(Speed { stride: 1, ..speed });
    }
    app.complain(format!("Stopped{}: {limit}.", if was_racing { " and slowed" } else { "" }));
}
