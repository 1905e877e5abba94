//! The event loop, which joins the app to the terminal and to the workers.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::Event as Input;

use super::app::{App, Effect, Ending};
use super::jobs::Workers;
use super::setup::Setup;
use super::stored::recovery_notice;
use super::terminal::{self, Answer, Cause, Report, Reporter, Screen};
use super::update::{self, Event};
use super::view;

/// How long to wait for the terminal to catch up before leaving it.
const PARTING_WAIT: Duration = Duration::from_secs(1);
/// The number of the signal that the loss of a terminal stands for, on every Unix.
const HANG_UP: i32 = 1;

/// How a session ended, once the terminal is the user's again.
#[must_use]
pub struct Parting {
    /// To be left on the ordinary screen.
    pub text: String,
    pub failures: Vec<String>,
    signal: Option<i32>,
}

impl Parting {
    /// Ends the process by the signal that ended the session, if one did, so that its parent learns of it.
    pub fn obey_signal(&self) {
        self.signal.into_iter().for_each(terminal::die_of);
    }
}

/// Why the loop has stopped.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    App(Ending),
    Outside(Cause),
}

struct Session {
    app: App,
    screen: Screen,
    workers: Workers,
    /// `None` is a job's reply. With this one channel, the loop has one thing to wait on.
    reports: Receiver<Option<Report>>,
    needs_drawing: bool,
}

/// Runs until the user quits or the programme ends.
pub fn run(setup: Setup) -> io::Result<Parting> {
    let (sender, reports) = mpsc::channel();
    let waker = sender.clone();
    let workers = Workers::new(move || drop(waker.send(None)));
    let reporter: Reporter = Arc::new(move |report| drop(sender.send(Some(report))));
    let screen = Screen::open(setup.config.graphics, &reporter)?;
    let mut app = update::start(setup, crossterm::terminal::size()?.into(), Instant::now());
    update::update(&mut app, Event::Graphics(screen.character()), Instant::now());
    let mut session = Session { app, screen, workers, reports, needs_drawing: true };
    let stop = catch_unwind(AssertUnwindSafe(|| session.serve())).unwrap_or(Ok(Stop::Outside(Cause::Panic)));
    Ok(session.end(stop))
}

impl Session {
    fn serve(&mut self) -> io::Result<Stop> {
        loop {
            self.app.jobs.take().into_iter().try_for_each(|work| self.workers.submit(work))?;
            for effect in std::mem::take(&mut self.app.effects) {
                match effect {
                    Effect::Copy(text) => self.screen.copy(&text)?,
                    Effect::Suspend => self.suspend()?,
                    Effect::End(ending) => return Ok(Stop::App(ending)),
                }
            }
            // Whatever has piled up is taken in before anything is drawn.
            let report = self.reports.try_recv().or_else(|_| self.draw_and_wait())?;
            if let Some(Report::Stop(cause)) = report {
                return Ok(Stop::Outside(cause));
            }
            self.take(report)?;
        }
    }

    fn draw_and_wait(&mut self) -> io::Result<Option<Report>> {
        let now = Instant::now();
        if self.screen.is_ready(now)
            && update::holds_until(&self.app).is_none()
            && std::mem::take(&mut self.needs_drawing)
        {
            let (buffer, backdrop) = view::draw(&self.app);
            self.screen.draw(buffer, backdrop.as_ref(), self.app.settings.mouse)?;
        }
        let deadline = update::next_tick(&self.app).into_iter().chain(self.screen.next_check(now)).min();
        Ok(match deadline {
            Some(deadline) => {
                self.reports.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok().flatten()
            }
            None => self.reports.recv().ok().flatten(),
        })
    }

    fn take(&mut self, report: Option<Report>) -> io::Result<()> {
        report.iter().try_for_each(|report| self.screen.hear(report))?;
        let events = match report {
            Some(Report::Input(resize @ Input::Resize(..))) => {
                vec![Event::Graphics(self.screen.character()), Event::Input(resize)]
            }
            Some(Report::Input(input)) => vec![Event::Input(input)],
            Some(Report::Answer(answer)) if answer != Answer::Cursor => {
                vec![Event::Graphics(self.screen.character())]
            }
            Some(Report::Continued) => {
                let (columns, rows) = crossterm::terminal::size()?;
                vec![Event::Input(Input::Resize(columns, rows))]
            }
            Some(Report::Suspend) => return self.suspend(),
            _ => vec![Event::Wake],
        };
        for event in events {
            self.needs_drawing |= update::update(&mut self.app, event, Instant::now());
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        if !terminal::can_suspend() {
            self.app.inform("There is no shell to suspend to.");
            self.needs_drawing = true;
            return Ok(());
        }
        self.tidy()?;
        Screen::suspend()
    }

    /// Takes the images away, and waits for the terminal: an answer that came later would land in the user's shell.
    fn tidy(&mut self) -> io::Result<()> {
        self.screen.tidy()?;
        let limit = Instant::now() + PARTING_WAIT;
        while self.screen.is_behind(Instant::now()) {
            let deadline = self.screen.next_check(Instant::now()).map_or(limit, |check| check.min(limit));
            match self.reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Some(report @ (Report::Written | Report::Answer(_)))) => self.screen.hear(&report)?,
                Ok(Some(Report::Stop(Cause::TerminalGone))) | Err(_) => break,
                Ok(_) => {}
            }
        }
        Ok(())
    }

    fn end(mut self, stop: io::Result<Stop>) -> Parting {
        let (stop, mut failures) = match stop {
            Ok(stop @ Stop::Outside(Cause::Panic)) => (stop, vec!["the view broke down".to_owned()]),
            Ok(stop) => (stop, Vec::new()),
            Err(error) => {
                (Stop::App(Ending::Interrupted), vec![format!("the full-screen view failed: {error}")])
            }
        };
        let was_asked = matches!(stop, Stop::App(Ending::Quit | Ending::Finished));
        // The drawings come first, away from a terminal that may have stalled.
        let drawings = if was_asked { Vec::new() } else { self.app.unsaved() };
        let store = self.app.settings.store.clone();
        let rescue = std::thread::spawn(move || store.map(|store| store.recover(drawings)));
        self.tidy().ok();
        let Self { mut app, mut workers, screen, .. } = self;
        drop(screen);
        let mut recovered = rescue.join().ok().flatten().unwrap_or_default();
        app.jobs.take().into_iter().for_each(|work| drop(workers.submit(work)));
        workers.finish_saving();
        failures.extend(app.pending.failure.take());
        while let Some(deed) = app.pending.saves.pop_front().and_then(|job| job.poll()) {
            deed(&mut app);
            failures.extend(app.pending.failure.take());
        }
        if let Some(store) = app.settings.store.as_ref().filter(|_| was_asked && !failures.is_empty()) {
            recovered = store.recover(app.unsaved());
        }
        let paths: Vec<_> = recovered
            .into_iter()
            .filter_map(|outcome| outcome.map_err(|error| failures.push(error.to_string())).ok())
            .collect();
        let text = match stop {
            _ if !paths.is_empty() => recovery_notice(&paths),
            Stop::App(Ending::Finished) => {
                update::update(&mut app, Event::Graphics(None), Instant::now());
                view::as_text(&app)
            }
            _ => String::new(),
        };
        let signal = match stop {
            Stop::Outside(Cause::Signal(signal)) => Some(signal),
            Stop::Outside(Cause::TerminalGone) => Some(HANG_UP),
            _ => None,
        };
        Parting { text, failures, signal }
    }
}
