//! Keys, signals and job control on Unix.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::decoder::Decoder;
use super::modes;
use super::report::{Cause, Report, Reporter};

/// A signal that is repeated after this long ends the program at once. Sooner, it is an echo of the first.
const GRACE: Duration = Duration::from_secs(3);

/// Returns when the terminal is gone.
pub fn read_keys(report: &Reporter) -> io::Result<()> {
    let stdin = io::stdin();
    let stdout = io::stdout();
    // With a pattern piped in, the output is the only way to the terminal that macOS can wait on.
    let terminal = if stdin.is_terminal() { stdin.as_fd() } else { stdout.as_fd() };
    let mut terminal = File::from(terminal.try_clone_to_owned()?);
    let mut decoder = Decoder::default();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let patience = decoder.patience().and_then(|patience| patience.try_into().ok());
        let reports = match poll(&mut [PollFd::new(&terminal, PollFlags::IN)], patience.as_ref()) {
            Err(Errno::INTR) => continue,
            Ok(0) => decoder.give_up(),
            _ => match terminal.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return Ok(()),
                Ok(count) => decoder.feed(&buffer[..count]),
            },
        };
        reports.into_iter().for_each(&**report);
    }
}

pub fn watch_signals(report: Reporter) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
    let forward = move || {
        let mut first_stop = None;
        for signal in &mut signals {
            match signal {
                SIGWINCH => {
                    if let Ok((columns, rows)) = crossterm::terminal::size() {
                        report(Report::Input(Event::Resize(columns, rows)));
                    }
                }
                SIGCONT => report(Report::Continued),
                SIGTSTP if modes::is_active() => report(Report::Suspend),
                SIGTSTP => die_of(signal),
                _ if first_stop.get_or_insert_with(Instant::now).elapsed() < GRACE => {
                    report(Report::Stop(Cause::Signal(signal)));
                }
                _ => {
                    crossterm::terminal::disable_raw_mode().ok();
                    crate::pattern::remove_unfinished_files();
                    die_of(signal);
                }
            }
        }
    };
    std::thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

/// Does what the signal would have done had it not been caught.
pub fn die_of(signal: i32) {
    emulate_default_handler(signal).ok();
}

/// Whether there is a shell to go back to: one that has put us in a process group of our own.
pub fn can_suspend() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the whole group, since the shell waits for a wrapper script too. A signal that we catch would stop us later
/// than the wrapper, perhaps after the shell has let both go on.
pub fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}
