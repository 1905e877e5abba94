//! The full-screen view, and the only module that knows the terminal.
//!
//! [`App`] holds all state, and changes it only in `update`. The [`view`] draws from `&App`. Slow work goes to
//! the [`worker`] as effects and comes back as events, so this loop has one thing to wait on.

mod action;
mod app;
#[cfg(feature = "unstable-bench")]
pub mod bench;
mod camera;
pub mod playback;
mod recovery;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod ticker;
mod view;
mod viewport;
mod worker;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

pub use app::{Programme, Setup};
pub use theme::{ColourDepth, Ink, Theme};
pub use ticker::{Speed, Ticker};

use self::app::{App, Effect, Ending, Event};
use self::terminal::{Report, Screen};
use self::worker::Worker;

/// Everything that the loop waits for.
enum Message {
    App(Event),
    Terminal(Report),
    /// The terminal is gone, or a signal asked for the end.
    Stop,
}

/// Runs until the user quits or the programme ends. Returns what is to be left on the ordinary screen.
pub fn run(setup: Setup) -> io::Result<String> {
    let (sender, messages) = mpsc::channel();
    let mut worker = Worker::start(&setup, sender.clone())?;
    let mut screen = Screen::open(&sender)?;
    let mut app = App::new(setup, screen.size()?, Instant::now());
    app.offer_recovery(recovery::take_unmentioned());
    let ending = serve(&mut app, &mut screen, &mut worker, &messages);
    // The drawings come first: a terminal that has stalled may hold up all the rest.
    let recovered = if matches!(ending, Ok(Ending::Quit | Ending::Finished)) {
        Ok(String::new())
    } else {
        recovery::save(&app.unsaved())
    };
    screen.close(&messages);
    worker.finish_saving();
    match ending? {
        Ending::Finished => Ok(view::last_frame(&app)),
        Ending::Quit | Ending::Interrupted => recovered.map_err(io::Error::other),
    }
}

fn serve(
    app: &mut App,
    screen: &mut Screen,
    worker: &mut Worker,
    messages: &Receiver<Message>,
) -> io::Result<Ending> {
    let (mut typed, mut postponed) = (VecDeque::new(), VecDeque::new());
    let mut changed = true;
    loop {
        for effect in app.take_effects() {
            match effect {
                Effect::Work(work) => worker.submit(work)?,
                Effect::Copy(text) => screen.copy(&text)?,
                Effect::Suspend => postponed.extend(screen.suspend(messages)?),
                Effect::End(ending) => return Ok(ending),
            }
        }
        let now = Instant::now();
        let held = app.holds_input_until().filter(|&until| until > now);
        if held.is_none()
            && let Some(event) = typed.pop_front()
        {
            changed |= app.update(event, now);
            continue;
        }
        // Whatever has piled up is taken in before anything is drawn.
        let mut message = postponed.pop_front().or_else(|| messages.try_recv().ok());
        if message.is_none() {
            if screen.is_ready(now) && held.is_none() && std::mem::take(&mut changed) {
                screen.draw(|frame| view::draw(app, frame), now)?;
            }
            message = match [app.next_tick(), held, screen.next_check()].into_iter().flatten().min() {
                Some(deadline) => {
                    messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                }
                None => messages.recv().ok(),
            };
        }
        let now = Instant::now();
        match message {
            Some(Message::Stop) => return Ok(Ending::Interrupted),
            Some(Message::Terminal(report)) => changed |= screen.hear(report)?,
            Some(Message::App(event @ Event::Input(_))) => typed.push_back(event),
            Some(Message::App(event)) => changed |= app.update(event, now),
            None => {}
        }
        changed |= app.update(Event::Clock, now);
    }
}
