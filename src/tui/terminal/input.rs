//! Threads that turn keys and signals into messages.

use std::io;
use std::sync::mpsc::Sender;

use crossterm::event;

pub use self::system::{stop_process, watch_signals};
use crate::tui::Message;
use crate::tui::app::Event;

pub fn watch_keys(messages: Sender<Message>) -> io::Result<()> {
    let forward = move || {
        system::read_keys(&messages).ok();
        messages.send(Message::Stop).ok();
    };
    std::thread::Builder::new().name("keys".into()).spawn(forward).map(drop)
}

fn forward_event(messages: &Sender<Message>) -> io::Result<()> {
    messages.send(Message::App(Event::Input(event::read()?))).map_err(|_| io::ErrorKind::BrokenPipe.into())
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, AsRawFd};
    use std::sync::mpsc::Sender;
    use std::time::Duration;

    use crossterm::event;
    use filedescriptor::{POLLERR, POLLHUP, POLLIN, pollfd};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;

    use super::{Event, Message, forward_event};
    use crate::tui::terminal::Report;

    /// How long the main thread gets to end things properly after a signal.
    const GRACE: Duration = Duration::from_secs(3);

    /// Waits on the terminal itself, because crossterm would hide both a hang-up and the cursor's position.
    pub fn read_keys(messages: &Sender<Message>) -> io::Result<()> {
        let stdin = io::stdin();
        let terminal = if stdin.is_terminal() {
            stdin.as_fd().try_clone_to_owned()?
        } else {
            File::open("/dev/tty")?.into()
        };
        loop {
            let mut watched = [pollfd { fd: terminal.as_raw_fd(), events: POLLIN, revents: 0 }];
            match filedescriptor::poll(&mut watched, None) {
                Err(filedescriptor::Error::Poll(error)) if error.kind() == io::ErrorKind::Interrupted => {
                    continue;
                }
                Ok(_) if watched[0].revents & (POLLHUP | POLLERR) == 0 => {}
                _ => return Ok(()),
            }
            let mut events = 0;
            // With no timeout at all, crossterm does not look.
            while event::poll(Duration::from_millis(1))? {
                forward_event(messages)?;
                events += 1;
            }
            // Sent last, since crossterm swallows an answer that comes at any time in that loop.
            let report = if events == 0 { Report::Answered } else { Report::MayHaveAnswered };
            messages.send(Message::Terminal(report)).ok();
        }
    }

    pub fn watch_signals(messages: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGWINCH])?;
        let forward = move || {
            for signal in &mut signals {
                let message = match (signal, crossterm::terminal::size()) {
                    (SIGCONT, _) => Message::Terminal(Report::Continued),
                    (SIGWINCH, Ok((columns, rows))) => {
                        Message::App(Event::Input(event::Event::Resize(columns, rows)))
                    }
                    (SIGWINCH, Err(_)) => continue,
                    _ => {
                        messages.send(Message::Stop).ok();
                        std::thread::sleep(GRACE);
                        crossterm::terminal::disable_raw_mode().ok();
                        signal_hook::low_level::exit(1);
                    }
                };
                messages.send(message).ok();
            }
        };
        std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
    }

    pub fn stop_process() -> io::Result<()> {
        signal_hook::low_level::raise(SIGTSTP)
    }
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "the same signatures as on Unix")]
mod system {
    use super::{Message, Sender, forward_event, io};

    pub fn read_keys(messages: &Sender<Message>) -> io::Result<()> {
        loop {
            forward_event(messages)?;
        }
    }

    pub fn watch_signals(_: Sender<Message>) -> io::Result<()> {
        Ok(())
    }

    pub fn stop_process() -> io::Result<()> {
        Ok(())
    }
}
