//! The real terminal: its [`modes`], what it [`report`]s, its [`graphics`], and frames sent no faster than it
//! takes them ([`pace`]).
//!
//! Frames are written by a thread of their own, so a stalled terminal never holds up keys or signals.

#[cfg(unix)]
mod decoder;
mod encoder;
mod graphics;
mod modes;
mod pace;
mod report;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Builder;
use std::time::Instant;

use crossterm::QueueableCommand;
use crossterm::clipboard::CopyToClipboard;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

pub use self::encoder::Encoder;
pub use self::graphics::{Backdrop, Graphics};
use self::pace::Pace;
pub use self::report::{Answer, Cause, Report, Reporter};
pub use self::system::{can_suspend, die_of};

pub struct Screen {
    encoder: Encoder,
    writer: Sender<Vec<u8>>,
    /// Pieces handed to the writer and not yet written.
    unwritten: usize,
    pace: Pace,
    captures_mouse: bool,
    _modes: modes::Guard,
}

impl Screen {
    pub fn open(graphics: Graphics, report: &Reporter) -> io::Result<Self> {
        system::watch_signals(report.clone())?;
        let guard = modes::Guard::enter(report.clone())?;
        let keys = report.clone();
        Builder::new().name("keys".into()).spawn(move || {
            system::read_keys(&keys).ok();
            keys(Report::Stop(Cause::TerminalGone));
        })?;
        let (writer, pieces) = mpsc::channel();
        let written = report.clone();
        Builder::new().name("writer".into()).spawn(move || write_all(&pieces, &written))?;
        let encoder = Encoder::new(graphics);
        let mut screen = Self {
            encoder,
            writer,
            unwritten: 0,
            pace: Pace::default(),
            captures_mouse: false,
            _modes: guard,
        };
        screen.send(screen.encoder.pixels.questions().into());
        Ok(screen)
    }

    /// A character's size in pixels, if the terminal shows pictures.
    pub fn character(&self) -> Option<Size> {
        self.encoder.pixels.character()
    }

    /// Whether a frame drawn now would be shown without waiting behind others.
    pub fn is_ready(&self, now: Instant) -> bool {
        modes::is_active() && !self.is_behind(now)
    }

    pub fn is_behind(&self, now: Instant) -> bool {
        modes::is_active() && (self.unwritten > 0 || self.pace.blocked_until(now).is_some())
    }

    /// When [`Self::is_ready`] may change with no report.
    pub fn next_check(&self, now: Instant) -> Option<Instant> {
        self.pace.blocked_until(now)
    }

    pub fn draw(&mut self, buffer: Buffer, backdrop: Option<&Backdrop>, wants_mouse: bool) -> io::Result<()> {
        let mut bytes = self.encoder.frame(buffer, backdrop)?;
        if std::mem::replace(&mut self.captures_mouse, wants_mouse) != wants_mouse {
            modes::capture_mouse(wants_mouse, &mut bytes)?;
        }
        self.send(bytes);
        Ok(())
    }

    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut bytes = Vec::new();
        bytes.queue(CopyToClipboard::to_clipboard_from(text))?;
        self.send(bytes);
        Ok(())
    }

    pub fn hear(&mut self, report: &Report) -> io::Result<()> {
        match *report {
            Report::Written => self.unwritten = self.unwritten.saturating_sub(1),
            Report::Answer(Answer::Cursor) => self.pace.answered(),
            Report::Answer(answer) => self.encoder.pixels.hear(answer),
            Report::Continued => {
                modes::leave();
                modes::enter()?;
                self.captures_mouse = false;
                self.encoder.forget();
            }
            Report::Input(_) | Report::Suspend | Report::Stop(_) => {}
        }
        Ok(())
    }

    /// Takes the images away, before the screen is left.
    pub fn tidy(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.encoder.pixels.erase(&mut bytes)?;
        self.send(bytes);
        Ok(())
    }

    /// Stops the process, as Ctrl-Z would.
    pub fn suspend() -> io::Result<()> {
        modes::leave();
        system::suspend()
    }

    fn send(&mut self, mut bytes: Vec<u8>) {
        if bytes.is_empty() {
            return;
        }
        if self.pace.sent(bytes.len(), Instant::now()) {
            bytes.extend_from_slice(pace::QUESTION);
        }
        self.unwritten += 1;
        self.writer.send(bytes).ok();
    }
}

fn write_all(pieces: &Receiver<Vec<u8>>, report: &Reporter) {
    for piece in pieces {
        report(if modes::write(&piece).is_ok() {
            Report::Written
        } else {
            Report::Stop(Cause::TerminalGone)
        });
    }
}
