//! Moves the programme on: by the clock, or at the user's word.

use super::changing::Change;
use super::{editing, loading, looking, time};
use crate::life::Limit;
use crate::pattern::Reader;
use crate::text::grouped;
use crate::tui::app::{App, Effect, Ending};
use crate::tui::camera::Aim;
use crate::tui::document::Document;
use crate::tui::editor::Direction;
use crate::tui::programme::{Lesson, Mode, Programme, Zen};

/// Asks for the next frame if one is due, or else goes on from a pattern that has had its time.
pub fn tick(app: &mut App) -> bool {
    let is_busy = app.pending.load.is_some() || app.pending.edit.is_some();
    if !app.playback.tick(app.document.present(app.now)) || is_busy {
        return false;
    }
    match end(app).saturating_sub(app.world().generation()) {
        0 => finish_pattern(app),
        left => {
            app.playback.next_frame(left, app.document.present(app.now), &mut app.jobs);
            return false;
        }
    }
    true
}

/// The generation at which the programme is done with this pattern.
fn end(app: &App) -> u128 {
    match app.programme {
        Programme::For(length) | Programme::All(length) => {
            app.document.timeline.start().generation().saturating_add(length)
        }
        Programme::Tour(_) => app.playback.tempo.pace.curtain(),
        Programme::Endless | Programme::Zen(_) | Programme::Lesson(_) => u128::MAX,
    }
}

fn finish_pattern(app: &mut App) {
    let has_more = app.document.entry.is_some_and(|entry| entry + 1 < app.library.catalog.entries().len());
    let reason = match app.programme {
        Programme::Tour(_) => return turn(app, Direction::Forward),
        Programme::All(_) if has_more => return turn(app, Direction::Forward),
        Programme::All(_) | Programme::For(_) if !app.user.is_present => {
            app.playback.pause();
            return app.effects.push(Effect::End(Ending::Finished));
        }
        Programme::All(_) => "That was the last of the tour.".into(),
        Programme::For(length) => format!("Paused after {} generations.", grouped(length)),
        _ => Limit::Generation.to_string(),
    };
    app.playback.pause();
    app.programme = Programme::Endless;
    app.inform(reason);
}

/// Reacts to a frame of play. `over` says why there is nothing more to see, if that is so.
pub fn watch(app: &mut App, over: Option<&'static str>) {
    match (&mut app.programme, over) {
        (Programme::Zen(zen), _) => {
            if app.playback.is_playing() && zen.has_seen_enough(&app.document.world) {
                turn(app, Direction::Forward);
            }
        }
        // A programme left alone must still come to its end.
        (Programme::All(_) | Programme::Tour(_), _) | (_, None) => {}
        (Programme::For(_), _) if !app.user.is_present => {}
        (_, Some(reason)) => app.playback.rest_because(reason),
    }
}

/// To the next or the previous pattern, whatever that means in this programme.
pub fn turn(app: &mut App, direction: Direction) {
    match &mut app.programme {
        Programme::Lesson(lesson) => match direction {
            Direction::Forward if lesson.turn(1) => set_up_step(app),
            Direction::Back if lesson.turn(-1) => set_up_step(app),
            Direction::Back => app.inform("This is the first step."),
            Direction::Forward => {
                app.programme = Programme::Endless;
                editing::stop(app);
                app.advise("The lesson is over. {choose} chooses a pattern, and {help} shows every key.");
            }
        },
        Programme::Zen(_) => {
            let (soup, rule) =
                Zen::soup(app.stage.size, app.settings.reader.rule.as_ref(), loading::random_seed());
            app.camera.set_aim(Aim::Frame(rule.topology().area()));
            loading::show(app, move |reader, _| {
                Ok((Reader { rule: Some(rule), ..reader.clone() }.soup(soup)?, None))
            });
        }
        Programme::Tour(stops) => {
            let stops = stops.clone();
            loading::browse(app, stops, direction);
        }
        _ => loading::browse(app, (0..app.library.catalog.entries().len()).collect(), direction),
    }
}

pub fn start_lesson(app: &mut App) {
    let built_in = || Lesson::open(None, &app.library.stamps, &Reader::default());
    match app.user.lesson.take().map_or_else(built_in, Ok) {
        Ok(lesson) => {
            app.programme = Programme::Lesson(lesson);
            set_up_step(app);
        }
        Err(error) => app.complain(error),
    }
}

pub fn set_up_step(app: &mut App) {
    let Programme::Lesson(lesson) = &app.programme else { return };
    let step = lesson.step().clone();
    looking::close_why(app);
    app.editor = None;
    app.playback.pause();
    Change::new(&app.document, Document::new(step.pattern, None)).make(app);
    match step.mode {
        Mode::Paused => looking::stand_still(app),
        Mode::Playing => time::play(app),
        Mode::Why => looking::open_why(app),
        Mode::Edit => editing::start(app),
    }
    app.why.iter_mut().for_each(|why| why.pointer = step.pointer);
}
