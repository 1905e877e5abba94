//! Lines as they were before someone indented, quoted or fenced them.

use std::borrow::Cow;

/// What web pages and Markdown make of plain text, and what it was.
const ESCAPES: [(&str, &str); 9] = [
    ("<br>\n", "\n"),
    ("<br/>\n", "\n"),
    ("<br />\n", "\n"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("&nbsp;", " "),
    ("&gt;", ">"),
    ("\\$", "$"),
];

/// Markup that opens and closes a block of code. Matched in any case.
const FENCES: [(&str, &str); 5] =
    [("```", "```"), ("~~~", "~~~"), ("[code", "[/code]"), ("<pre", "</pre>"), ("<code", "</code>")];

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1, in the whole source.
    pub number: usize,
    /// Without indentation, quote marks or trailing space.
    pub text: &'a str,
    /// How many bytes were taken off the front.
    pub indent: usize,
}

/// The lines of a text, or of a part of one.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1 }
    }

    /// The inside of each fenced block.
    pub fn fenced(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let close = self.enter_fence()?;
            let end = find_markup(self.rest, close).unwrap_or(self.rest.len());
            let inside = Self { rest: &self.rest[..end], number: self.number };
            self.skip_bytes((end + close.len()).min(self.rest.len()));
            Some(inside)
        })
    }

    /// Moves past the next opening fence, and returns its closing one.
    fn enter_fence(&mut self) -> Option<&'static str> {
        // This is quick enough to run over a huge file that has no fence.
        memchr::memchr3(b'`', b'~', b'[', self.rest.as_bytes())
            .or_else(|| memchr::memchr(b'<', self.rest.as_bytes()))?;
        let (start, (open, close)) = self.rest.match_indices(['`', '~', '[', '<']).find_map(|(at, _)| {
            let fence =
                FENCES.into_iter().find(|(open, _)| starts_with_ignoring_case(&self.rest[at..], open))?;
            // Markup within a comment is part of the comment.
            let line = self.rest[..at].rsplit('\n').next().unwrap_or("").trim_start();
            (!line.starts_with(['#', '!'])).then_some((at, fence))
        })?;
        self.skip_bytes(start + open.len());
        let line = self.rest.lines().next().unwrap_or("");
        let tag_end = match open {
            "[code" => line.find(']').map(|end| end + 1),
            "<pre" | "<code" => line.find('>').map(|end| end + 1),
            _ => line
                .trim_start_matches(['`', '~'])
                .trim()
                .chars()
                .all(char::is_alphanumeric)
                .then_some(line.len()),
        };
        self.skip_bytes(tag_end.unwrap_or(0));
        if open == "<pre" && starts_with_ignoring_case(self.rest, "<code") {
            self.enter_fence()
        } else {
            Some(close)
        }
    }

    fn skip_bytes(&mut self, count: usize) {
        self.number += self.rest[..count].matches('\n').count();
        self.rest = &self.rest[count..];
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let raw = &self.rest[..end];
        self.rest = self.rest.get(end + 1..).unwrap_or("");
        self.number += 1;
        let text = raw.trim_start_matches([' ', '\t', '>']);
        let text = text.strip_prefix("//").map_or(text, str::trim_start);
        Some(Line { number: self.number - 1, text: text.trim_ascii_end(), indent: raw.len() - text.len() })
    }
}

pub fn unescaped(text: &str) -> Cow<'_, str> {
    let found = ESCAPES
        .into_iter()
        .filter(|(escape, _)| memchr::memmem::find(text.as_bytes(), escape.as_bytes()).is_some());
    found.fold(text.into(), |text, (escape, plain)| text.replace(escape, plain).into())
}

pub fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    strip_prefix_ignoring_case(text, prefix).is_some()
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

fn find_markup(text: &str, markup: &str) -> Option<usize> {
    text.match_indices(&markup[..1])
        .map(|(at, _)| at)
        .find(|&at| starts_with_ignoring_case(&text[at..], markup))
}
