//! What Ctrl-C does to a command that is writing a file.

/// From now on, a signal that ends the process first removes any half-written file.
#[cfg(unix)]
pub fn leave_no_unfinished_file() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup`, which takes the terminal away, a hang-up must stay ignored.
    let hang_up = std::io::stderr().is_terminal().then_some(SIGHUP);
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
    else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            crate::pattern::remove_unfinished_files();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
}

#[cfg(not(unix))]
pub fn leave_no_unfinished_file() {}
