//! Keeps frames from piling up on the way to a slow terminal.
//!
//! SSH takes megabytes without blocking, and a key's effect would wait behind them all. So after every few
//! kilobytes we ask where the cursor is, and draw nothing more until the answer shows that they have arrived.

use std::io;
use std::time::{Duration, Instant};

use super::modes;

const BYTES_BETWEEN_QUESTIONS: usize = 2048;
/// How long to wait on a terminal that has answered before, and on one that may never.
const PATIENCE: Duration = Duration::from_secs(5);
const FIRST_PATIENCE: Duration = Duration::from_millis(200);
/// An answer goes unseen if it arrives together with a key. Then we ask again, after twice the
/// usual time for an answer, and at least this long.
const REPEAT_AFTER: Duration = Duration::from_millis(15);

#[derive(Default)]
pub struct Pace {
    /// Bytes sent since the last question; `None` before the first.
    unconfirmed: Option<usize>,
    waiting: Option<Wait>,
    /// How long the last answer took.
    round_trip: Option<Duration>,
    /// Answers in crossterm's queue, which only a new question takes out.
    unread: usize,
}

struct Wait {
    asked: Instant,
    in_doubt: bool,
    given_up: bool,
}

pub struct Question {
    takes_old_answer: bool,
}

impl Question {
    pub fn ask(self) -> io::Result<()> {
        if self.takes_old_answer && modes::is_active() {
            // This sends the same request, and returns at once with the answer before.
            crossterm::cursor::position().ok();
            return Ok(());
        }
        modes::write(b"\x1b[6n")
    }
}

impl Pace {
    pub fn sent(&mut self, bytes: usize) {
        self.unconfirmed = self.unconfirmed.map(|sent| sent + bytes);
    }

    /// The question to send now, if one is due. Only on Unix can the answer be seen.
    pub fn question(&mut self, now: Instant) -> Option<Question> {
        let due = match &self.waiting {
            Some(wait) => wait.in_doubt && now >= wait.asked + self.patience(wait),
            None => self.unconfirmed.is_none_or(|sent| sent >= BYTES_BETWEEN_QUESTIONS),
        };
        (due && cfg!(unix)).then(|| {
            (self.unconfirmed, self.waiting) =
                (Some(0), Some(Wait { asked: now, in_doubt: false, given_up: false }));
            let takes_old_answer = self.unread > 0;
            self.unread = self.unread.saturating_sub(1);
            Question { takes_old_answer }
        })
    }

    pub fn answered(&mut self, now: Instant) {
        if let Some(wait) = self.waiting.take() {
            self.round_trip = Some((now - wait.asked).min(PATIENCE / 2));
        }
        self.unread += 1;
    }

    pub fn doubt(&mut self) {
        if let Some(wait) = &mut self.waiting {
            wait.in_doubt = self.round_trip.is_some();
        }
    }

    pub fn has_room(&mut self, now: Instant) -> bool {
        let expired = self.next_check().is_some_and(|deadline| now >= deadline);
        let first_frame = self.round_trip.is_none() && self.unconfirmed == Some(0);
        self.waiting.as_mut().is_none_or(|wait| {
            wait.given_up |= expired;
            wait.given_up || first_frame
        })
    }

    /// When to stop waiting for the answer, or to ask again.
    pub fn next_check(&self) -> Option<Instant> {
        let wait = self.waiting.as_ref().filter(|wait| !wait.given_up)?;
        Some(wait.asked + self.patience(wait))
    }

    fn patience(&self, wait: &Wait) -> Duration {
        match self.round_trip {
            None => FIRST_PATIENCE,
            Some(usual) if wait.in_doubt => REPEAT_AFTER.max(usual * 2),
            Some(_) => PATIENCE,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_answer_lost_among_keys_is_asked_for_again() {
        let (mut pace, start, ms) = (Pace::default(), Instant::now(), Duration::from_millis);
        pace.question(start);
        pace.answered(start + ms(100));
        pace.sent(BYTES_BETWEEN_QUESTIONS);
        assert!(pace.question(start + ms(100)).is_some() && !pace.has_room(start + ms(101)));
        pace.doubt();
        assert_eq!([299, 300].map(|at| pace.question(start + ms(at)).is_some()), [false, true]);
    }

    #[test]
    fn a_terminal_that_never_answers_is_not_waited_for() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        pace.question(start);
        pace.sent(100_000);
        assert!(pace.has_room(start + FIRST_PATIENCE));
        pace.doubt();
        assert!(pace.question(start + PATIENCE).is_none() && pace.has_room(start + PATIENCE));
    }
}
