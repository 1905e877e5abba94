//! The only way in which the app changes: it starts, and then takes one event at a time.

use std::time::{Duration, Instant};

use crossterm::event::Event as Input;
use ratatui::layout::Size;

use super::actions::{editing, loading, looking, programme, time};
use super::app::App;
use super::camera::Aim;
use super::dialogs::search::Search;
use super::editor::Direction;
use super::input;
use super::jobs::Job;
use super::playback::News;
use super::programme::Programme;
use super::setup::{Opening, Setup};
use super::stored::{Store, recovery_notice};
use crate::life::Share;

/// How long input waits for a load, a save or a step that was asked for before it. Most take far less.
const KEEP_ORDER_FOR: Duration = Duration::from_millis(25);

/// How long an edit must have taken before a key that cancels it, or that needs no cells, goes ahead of it.
const SLOW_EDIT: Duration = Duration::from_millis(250);

pub enum Event {
    Input(Input),
    /// A character's size in pixels, if the terminal shows pictures.
    Graphics(Option<Size>),
    /// Time has passed, or a job has replied.
    Wake,
}

pub fn start(mut setup: Setup, size: Size, now: Instant) -> App {
    let warnings =
        [setup.config.mistakes.as_slice(), setup.catalog.warnings(), &setup.first.warnings].concat();
    let is_paused = setup.paused;
    let file = setup.file.take();
    let opening = std::mem::replace(&mut setup.opening, Opening::Plain);
    let mut app = App::new(setup, size, now);
    app.user.needs_welcome = matches!(opening, Opening::Welcome);
    app.lay_out();
    match (&app.programme, opening) {
        (_, Opening::Search(search)) => {
            app.open(Search::new(search, app.settings.options_for(Share::SideTask), now));
        }
        (Programme::Lesson(_), _) => programme::set_up_step(&mut app),
        _ if is_paused => {}
        _ => time::play(&mut app),
    }
    if let Programme::Zen(_) = app.programme {
        app.camera.set_aim(Aim::Frame(app.world().rule().topology().area()));
    }
    if let Some(path) = &file {
        loading::remember_file(&mut app, path);
    }
    let offer = offer_recovery(&mut app);
    if warnings.is_empty() {
        if let Some(offer) = offer {
            app.inform(offer);
        }
    } else {
        loading::warn(&mut app, &warnings.into_iter().chain(offer).collect::<Vec<_>>());
    }
    settle(&mut app);
    app
}

/// What to say of recovery files that no start has mentioned yet.
fn offer_recovery(app: &mut App) -> Option<String> {
    let paths = app.settings.store.as_ref().map(Store::take_unmentioned)?;
    app.user.recovered = Some(paths.last()?.clone());
    Some(format!("{} ({} opens it)", recovery_notice(&paths), app.settings.keymap.label("open")))
}

/// Returns whether the screen may have changed.
pub fn update(app: &mut App, event: Event, now: Instant) -> bool {
    app.now = now;
    let mut has_changed = take_replies(app);
    match event {
        Event::Input(resize @ Input::Resize(..)) => {
            has_changed = input::handle(app, resize);
            if let Programme::Zen(_) = app.programme {
                programme::turn(app, Direction::Forward);
            }
        }
        Event::Input(input) => app.pending.input.push_back(input),
        Event::Graphics(character) => {
            has_changed |= std::mem::replace(&mut app.stage.character, character) != character;
        }
        Event::Wake => {}
    }
    if has_changed {
        settle(app);
    }
    while let Some(input) = next_input(app) {
        has_changed |= input::handle(app, input);
        settle(app);
    }
    has_changed
        | programme::tick(app)
        | app.dialog.as_mut().is_some_and(|dialog| dialog.work(&mut app.jobs, now))
}

/// When the clock next matters. `None` while there is nothing to do but wait.
pub fn next_tick(app: &App) -> Option<Instant> {
    let dialog = app.dialog.as_ref().and_then(|dialog| dialog.next_tick());
    [app.playback.next_tick(), dialog, holds_until(app), edit_is_slow_from(app)].into_iter().flatten().min()
}

/// Until when input waits, so that it acts on the result of what came before. No frame is drawn meanwhile.
pub fn holds_until(app: &App) -> Option<Instant> {
    let pending = &app.pending;
    let is_catching_up = app.dialog.as_ref().is_some_and(|dialog| dialog.is_catching_up());
    let is_working =
        pending.load.is_some() || pending.edit.is_some() || !pending.saves.is_empty() || is_catching_up;
    let began = pending.since.filter(|_| is_working).max(app.playback.journey_began())?;
    Some(began + KEEP_ORDER_FOR).filter(|&until| until > app.now)
}

/// When the edit under way will count as slow, if it does not yet.
fn edit_is_slow_from(app: &App) -> Option<Instant> {
    let began = app.pending.since.filter(|_| app.pending.edit.is_some())?;
    Some(began + SLOW_EDIT).filter(|&from| from > app.now)
}

/// An edit holds up all but urgent keys for as long as it takes, and dialogs work meanwhile.
fn next_input(app: &mut App) -> Option<Input> {
    if holds_until(app).is_some() {
        return None;
    }
    if app.pending.edit.is_some() && app.dialog.is_none() {
        let latest = app.pending.input.back().filter(|_| edit_is_slow_from(app).is_none())?;
        let earlier = app.pending.input.len() - 1;
        input::is_urgent(app, latest, earlier > 0).then_some(())?;
        app.pending.input.drain(..earlier);
    }
    let input = app.pending.input.pop_front()?;
    if app.dialog.is_some() {
        app.pending.since = Some(app.now);
    }
    Some(input)
}

/// Returns whether there were any.
pub fn take_replies(app: &mut App) -> bool {
    let mut has_news = app.graph.as_mut().is_some_and(super::graph::Graph::poll) | app.forecast.poll();
    while let Some(news) = app.playback.poll(app.now) {
        has_news = true;
        if let News::Arrived(outcome) = news {
            let over = time::arrive(app, outcome);
            programme::watch(app, over);
        }
    }
    if let Some(telling) = app.director.poll() {
        has_news = true;
        looking::hear_story(app, telling);
    }
    loop {
        let saved =
            app.pending.saves.front().and_then(Job::poll).inspect(|_| drop(app.pending.saves.pop_front()));
        let Some(deed) = saved
            .or_else(|| Job::finish(&mut app.pending.edit))
            .or_else(|| Job::finish(&mut app.pending.load))
        else {
            return has_news;
        };
        has_news = true;
        deed(app);
    }
}

/// Brings all that follows from the state into line with it.
fn settle(app: &mut App) {
    app.lay_out();
    if let (Some(why), Some(editor)) = (&mut app.why, &app.editor) {
        why.pointer = Some(editor.cursor);
    }
    app.forecast.ask(editing::draft(app, Share::SideTask), &app.library.names, &mut app.jobs);
    if let Some(dialog) = &mut app.dialog {
        dialog.work(&mut app.jobs, app.now);
    }
}
