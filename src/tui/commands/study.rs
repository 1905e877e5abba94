//! Commands that explain a pattern.

use std::sync::Arc;

use crate::life::{Share, World};
use crate::text::grouped;
use crate::tui::actions::{changing, editing, looking};
use crate::tui::app::App;
use crate::tui::dialogs::page::{Body, Page};
use crate::tui::dialogs::periods::Periods;
use crate::tui::editor::Editor;
use crate::tui::jobs::Lane;

/// In blocks.
const LARGEST_SUBJECT: u64 = 20_000;

pub fn toggle_why(app: &mut App) {
    if !looking::close_why(app) {
        looking::open_why(app);
    }
}

pub fn toggle_graph(app: &mut App) {
    if app.graph.take().is_none() {
        looking::open_graph(app);
    }
}

pub fn toggle_envelope(app: &mut App) {
    let was_on = app.world().rule().is_marked();
    if !was_on {
        app.inform("Cells that have been alive now leave a trace.");
    }
    changing::set_rule(app, move |_, rule| {
        if was_on {
            Ok(rule.plain())
        } else {
            rule.with_history().ok_or_else(|| format!("{rule} cannot have an envelope."))
        }
    });
}

/// What has grown too large to examine is the same pattern as the one that it grew from.
fn subject(app: &App) -> World {
    let world = editing::subject(app);
    let is_whole = app.editor.as_ref().and_then(Editor::selection).is_none();
    if is_whole && world.grid().block_count() > LARGEST_SUBJECT {
        World::clone(app.document.timeline.keyframe(world.generation()))
    } else {
        world
    }
}

pub fn identify(app: &mut App) {
    let world = subject(app);
    let names = Arc::clone(&app.library.names);
    let options = app.settings.options_for(Share::SideTask);
    let job =
        app.jobs.start(Lane::Dialog, move |cancel| names.identify(&world, None, options, cancel).lines());
    let is_selection = app.editor.as_ref().and_then(Editor::selection).is_some();
    app.open(Page::new(
        if is_selection { "Identify the selection" } else { "Identify" },
        "identify",
        Body::Pending(job),
    ));
}

pub fn periods(app: &mut App) {
    let periods = Periods::new(subject(app), app);
    app.open(periods);
}

pub fn about(app: &mut App) {
    let about = &app.document.about;
    let size = app.world().bounds().map(|cells| {
        format!(
            "Size: {} by {} cells, from ({}, {})",
            grouped(cells.width()),
            grouped(cells.height()),
            cells.left,
            cells.top
        )
    });
    let author = (!about.author().is_empty()).then(|| format!("Author: {}", about.author()));
    let gap = about.comments().first().map(|_| String::new());
    let facts = [
        Some(format!("Name: {}", about.name())),
        author,
        Some(format!("Rule: {}", app.world().rule())),
        size,
        gap,
    ];
    let paragraphs = facts.into_iter().flatten().chain(about.comments().iter().cloned()).collect();
    app.open(Page::new("About", "about", Body::Paragraphs(paragraphs)));
}
