//! The real terminal: its [`modes`], its [`input`], and frames sent no faster than it takes them ([`pace`]).
//!
//! Frames are written by a thread of their own, so a stalled terminal never holds up keys or signals.

mod input;
mod modes;
mod pace;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::QueueableCommand;
use crossterm::clipboard::CopyToClipboard;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

use self::pace::{Pace, Question};
use super::Message;

/// News about the terminal itself.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has answers and job control"))]
pub enum Report {
    /// The last frame has left the process.
    Written,
    /// The terminal has answered a [`Question`].
    Answered,
    /// Keys came, and an answer among them would have gone unseen.
    MayHaveAnswered,
    /// The process was stopped and goes on, so the screen and the modes may have been changed.
    Continued,
}

enum Output {
    Bytes(Vec<u8>),
    Question(Question),
}

/// Collects a frame, to be sent in one piece.
#[derive(Clone, Default)]
struct Outbox(Rc<RefCell<Vec<u8>>>);

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Screen {
    terminal: Terminal<CrosstermBackend<Outbox>>,
    outbox: Outbox,
    writer: Sender<Output>,
    /// Pieces handed to the writer and not yet written.
    unwritten: usize,
    pace: Pace,
    _modes: modes::Guard,
}

impl Screen {
    pub fn open(messages: &Sender<Message>) -> io::Result<Self> {
        input::watch_signals(messages.clone())?;
        let modes = modes::Guard::enter(messages.clone())?;
        input::watch_keys(messages.clone())?;
        let (writer, outputs) = mpsc::channel();
        let messages = messages.clone();
        std::thread::Builder::new().name("writer".into()).spawn(move || write_all(&outputs, &messages))?;
        let outbox = Outbox::default();
        let terminal = Terminal::new(CrosstermBackend::new(outbox.clone()))?;
        let mut screen =
            Self { terminal, outbox, writer, unwritten: 0, pace: Pace::default(), _modes: modes };
        screen.ask_if_due(Instant::now());
        Ok(screen)
    }

    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    /// Whether a frame drawn now would be shown without waiting behind others.
    pub fn is_ready(&mut self, now: Instant) -> bool {
        self.ask_if_due(now);
        self.unwritten == 0 && self.pace.has_room(now)
    }

    /// When [`Self::is_ready`] may change with no message.
    pub fn next_check(&self) -> Option<Instant> {
        self.pace.next_check()
    }

    pub fn draw(&mut self, view: impl FnOnce(&mut Frame), now: Instant) -> io::Result<()> {
        self.terminal.draw(view)?;
        self.send();
        self.ask_if_due(now);
        Ok(())
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        self.outbox.queue(CopyToClipboard::to_clipboard_from(text))?;
        self.send();
        Ok(())
    }

    /// Returns whether the screen must be drawn again.
    pub fn hear(&mut self, report: Report) -> io::Result<bool> {
        match report {
            Report::Written => self.unwritten = self.unwritten.saturating_sub(1),
            Report::Answered => self.pace.answered(Instant::now()),
            Report::MayHaveAnswered => self.pace.doubt(),
            Report::Continued => {
                modes::leave();
                modes::enter()?;
                // Unlike `clear`, this does not ask the terminal anything.
                self.terminal.resize(self.size()?.into())?;
            }
        }
        Ok(matches!(report, Report::Continued))
    }

    /// Stops the process, as Ctrl-Z would. Returns the messages that arrived meanwhile.
    pub fn suspend(&mut self, messages: &Receiver<Message>) -> io::Result<Vec<Message>> {
        let others = self.await_answer(messages);
        modes::leave();
        input::stop_process()?;
        Ok(others.into_iter().chain([Message::Terminal(Report::Continued)]).collect())
    }

    pub fn close(mut self, messages: &Receiver<Message>) {
        self.await_answer(messages);
    }

    /// An answer that came after the modes were undone would land in the user's shell.
    fn await_answer(&mut self, messages: &Receiver<Message>) -> Vec<Message> {
        let (limit, mut others) = (Instant::now() + Duration::from_secs(1), Vec::new());
        while let Some(wait) =
            self.pace.next_check().and_then(|due| due.min(limit).checked_duration_since(Instant::now()))
        {
            match messages.recv_timeout(wait) {
                Ok(Message::Terminal(Report::Answered)) => self.pace.answered(Instant::now()),
                Ok(Message::Terminal(Report::MayHaveAnswered)) => self.pace.doubt(),
                other => others.extend(other),
            }
        }
        others
    }

    fn send(&mut self) {
        let bytes = self.outbox.0.take();
        self.pace.sent(bytes.len());
        self.unwritten += 1;
        self.writer.send(Output::Bytes(bytes)).ok();
    }

    fn ask_if_due(&mut self, now: Instant) {
        if let Some(question) = self.pace.question(now) {
            self.writer.send(Output::Question(question)).ok();
        }
    }
}

fn write_all(outputs: &Receiver<Output>, messages: &Sender<Message>) {
    for output in outputs {
        let outcome = match output {
            Output::Bytes(bytes) => {
                modes::write(&bytes).map(|()| drop(messages.send(Message::Terminal(Report::Written))))
            }
            Output::Question(question) => question.ask(),
        };
        if outcome.is_err() {
            messages.send(Message::Stop).ok();
        }
    }
}
