//! Bytes from the terminal to events, with its answers to our questions taken out first.
//!
//! An answer can arrive anywhere: after Esc, or in the middle of a paste. crossterm's own reader takes it for
//! keys or for pasted text there, so it gets no bytes on Unix.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Size;

use super::report::{Answer, Report};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long to wait for the rest of a sequence: after its first byte, which may be the Esc key, and after more.
const ESCAPE_WAIT: Duration = Duration::from_millis(25);
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
/// Nothing that we ask for is longer.
const LONGEST_ANSWER: usize = 256;

#[derive(Default)]
pub struct Decoder {
    /// What may yet turn out to be an answer.
    held: Vec<u8>,
    /// The start of an event.
    event: Vec<u8>,
    reports: Vec<Report>,
}

enum Verdict {
    Partial,
    Answer(Answer),
    Other,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Report> {
        for &byte in bytes {
            if byte == ESC && !self.held.starts_with(b"\x1b_G") {
                self.release();
            }
            self.held.push(byte);
            match judge(&self.held) {
                Verdict::Partial if self.held.len() < LONGEST_ANSWER => {}
                Verdict::Answer(answer) => {
                    self.held.clear();
                    // Only a paste is ever cut in two, and a stream of answers would keep Esc waiting for ever.
                    if !self.event.starts_with(PASTE_START) {
                        self.end_event();
                    }
                    self.reports.push(Report::Answer(answer));
                }
                _ => self.release(),
            }
        }
        std::mem::take(&mut self.reports)
    }

    /// How long to wait for more before calling [`Self::give_up`].
    pub fn patience(&self) -> Option<Duration> {
        match self.held.len().max(self.event.len()) {
            _ if self.event.starts_with(PASTE_START) => None,
            0 => None,
            1 => Some(ESCAPE_WAIT),
            _ => Some(SEQUENCE_WAIT),
        }
    }

    /// Takes it that what has come is all that will.
    pub fn give_up(&mut self) -> Vec<Report> {
        self.release();
        self.end_event();
        std::mem::take(&mut self.reports)
    }

    fn end_event(&mut self) {
        if std::mem::take(&mut self.event) == [ESC] {
            self.reports.push(Report::Input(Event::Key(KeyCode::Esc.into())));
        }
    }

    fn release(&mut self) {
        for byte in std::mem::take(&mut self.held) {
            self.take(byte);
        }
    }

    fn take(&mut self, byte: u8) {
        if self.event == [ESC] && byte == ESC {
            return self.reports.push(Report::Input(Event::Key(KeyCode::Esc.into())));
        }
        self.event.push(byte);
        let is_pasting = self.event.starts_with(PASTE_START) && !self.event.ends_with(PASTE_END);
        if is_pasting || self.event == [ESC] {
            return;
        }
        if let Some(outcome) = terminput::Event::parse_from(&self.event).transpose() {
            self.event.clear();
            let event = outcome.ok().and_then(|event| terminput_crossterm::to_crossterm(event).ok());
            self.reports.extend(event.map(Report::Input));
        }
    }
}

fn judge(bytes: &[u8]) -> Verdict {
    match bytes {
        [ESC, b'_', b'G', reply @ .., ESC, b'\\'] => Verdict::Answer(Answer::Kitty(reply.ends_with(b";OK"))),
        [ESC] | [ESC, b'[' | b'_'] | [ESC, b'_', b'G', ..] | [ESC, b'[', .., b'0'..=b'9' | b';' | b'?'] => {
            Verdict::Partial
        }
        [ESC, b'[', parameters @ .., last] => {
            answer(&String::from_utf8_lossy(parameters), *last).map_or(Verdict::Other, Verdict::Answer)
        }
        _ => Verdict::Other,
    }
}

fn answer(parameters: &str, last: u8) -> Option<Answer> {
    let numbers: Vec<u16> =
        parameters.trim_start_matches('?').split(';').map(|number| number.parse().unwrap_or(0)).collect();
    Some(match (parameters.starts_with('?'), &numbers[..], last) {
        (false, [_, _], b'R') => Answer::Cursor,
        (false, &[6, height, width], b't') => Answer::CharacterSize(Size::new(width, height)),
        (true, [_, features @ ..], b'c') => Answer::Sixel(features.contains(&4)),
        (true, &[1, 0, colours], b'S') => Answer::SixelColours(colours),
        // No key starts like this, and the parser of keys would wait for ever for its end.
        (true, ..) => Answer::Other,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reports for `bytes`, which are the same wherever a read cuts them in two.
    fn decode(bytes: &[u8]) -> Vec<Report> {
        let cut_at = |at: usize| {
            let mut decoder = Decoder::default();
            [decoder.feed(&bytes[..at]), decoder.feed(&bytes[at..]), decoder.give_up()].concat()
        };
        assert!((1..bytes.len()).all(|at| cut_at(at) == cut_at(0)));
        cut_at(0)
    }

    fn key(code: KeyCode) -> Report {
        Report::Input(Event::Key(code.into()))
    }

    #[test]
    fn an_answer_is_never_input() {
        let cursor = Report::Answer(Answer::Cursor);
        assert_eq!(decode(b"\x1b\x1b[24;80R"), [key(KeyCode::Esc), cursor.clone()]);
        assert_eq!(
            decode(b"\x1b[200~bo$2b\x1b[24;80Ro$3o!\x1b[20\x1b[1;1R1~n"),
            [
                cursor.clone(),
                cursor,
                Report::Input(Event::Paste("bo$2bo$3o!".into())),
                key(KeyCode::Char('n'))
            ]
        );
    }

    #[test]
    fn what_the_terminal_offers_is_understood() {
        let answers = [
            Answer::Kitty(true),
            Answer::SixelColours(16),
            Answer::CharacterSize(Size::new(10, 20)),
            Answer::Sixel(true),
        ];
        assert_eq!(
            decode(b"\x1b_Gi=1;OK\x1b\\\x1b[?1;0;16S\x1b[6;20;10t\x1b[?63;1;4c"),
            answers.map(Report::Answer)
        );
    }

    #[test]
    fn an_xterm_without_sixel_does_not_swallow_the_keys_after_its_refusal() {
        assert_eq!(decode(b"\x1b[?1;3Sq"), [Report::Answer(Answer::Other), key(KeyCode::Char('q'))]);
    }

    #[test]
    fn keys_are_keys() {
        let keys = [KeyCode::Char('ж'), KeyCode::Esc, KeyCode::Up, KeyCode::Delete, KeyCode::Esc];
        assert_eq!(decode("ж\x1b\x1b[A\x1b[3~\x1b".as_bytes()), keys.map(key));
    }
}
