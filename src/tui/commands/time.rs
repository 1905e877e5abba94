//! Commands about time.

use crate::life::World;
use crate::pattern::Pattern;
use crate::text::parse_count;
use crate::tui::actions::changing::{self, Change};
use crate::tui::actions::{editing, looking, time};
use crate::tui::app::App;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::document::Document;
use crate::tui::editor::{Edit, Editor};
use crate::tui::playback::{Speed, parse_rate};

pub fn play_or_pause(app: &mut App) {
    if app.editor.as_ref().and_then(Editor::stamp).is_some() {
        editing::attempt(app, Edit::place);
    } else if app.playback.is_playing() {
        app.playback.pause();
    } else {
        time::play(app);
    }
}

pub fn faster(app: &mut App) {
    app.playback.tempo.chosen = Some(time::speed(app).faster());
}

pub fn slower(app: &mut App) {
    app.playback.tempo.chosen = Some(time::speed(app).slower());
}

pub fn ask_generation(app: &mut App) {
    let prompt = Prompt::new(
        "Go to",
        "A generation such as 500 or 1e9, or a distance such as +100 or -100.",
        |app, text| {
            let present = app.world().generation();
            let target = match text.split_at_checked(1) {
                Some(("+", ahead)) => present.saturating_add(parse_count(ahead)?),
                Some(("-", back)) => present.saturating_sub(parse_count(back)?),
                _ => parse_count(text)?,
            };
            time::go_to(app, target);
            Ok(())
        },
    );
    prompt.ask(app);
}

pub fn ask_speed(app: &mut App) {
    let prompt = Prompt::new(
        "Speed",
        "Generations a second, such as 0.5, 30 or 1e6; or auto for the pattern's own.",
        |app, text| {
            app.playback.tempo.chosen =
                if text == "auto" { None } else { Some(Speed::of_rate(parse_rate(text)?)) };
            Ok(())
        },
    );
    prompt.ask(app);
}

pub fn ask_step_size(app: &mut App) {
    let advice = app.settings.keymap.fill("How many generations {step} and {back} go, such as 4 or 2^10.");
    let prompt = Prompt::new("Step size", advice, |app, text| {
        app.playback.step_size =
            Some(parse_count(text)?).filter(|&size| size > 0).ok_or("a step is at least 1")?;
        Ok(())
    });
    prompt.ask(app);
}

pub fn make_generation_zero(app: &mut App) {
    if app.world().rule().is_inverted(0) != app.world().rule().is_inverted(app.world().generation()) {
        return app
            .advise("This rule's background alternates, so generation 0 must be an even one; {step} steps.");
    }
    changing::in_job(app, |document, _| {
        let Pattern { about, world } = document.pattern(&document.world);
        let fresh = Document::new(
            Pattern { about, world: World::evolved(&world, world.grid().clone(), 0) },
            document.entry,
        );
        let revision = document.changed(world).revision;
        let change = Change::new(&document, Document { about: document.about.clone(), revision, ..fresh });
        Box::new(|app| {
            change.make(app);
            // The story that the camera follows counts from the old start.
            looking::hold_camera(app);
            looking::resume_story(app, true);
            app.advise("This is generation 0 now. {undo} brings back its past, and any later edits.");
        })
    });
}
