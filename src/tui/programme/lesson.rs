//! A lesson: steps of text, each with a pattern to try it on. `assets/lesson.toml` describes the format.

use std::path::Path;

use serde::Deserialize;

use crate::catalog::Catalog;
use crate::life::{Grid, Point, Rect, Rule, World};
use crate::pattern::{About, Error, Pattern, Reader, read_text};
use crate::text::printable;

pub struct Lesson {
    /// Never empty.
    steps: Vec<Step>,
    index: usize,
}

#[derive(Clone)]
pub struct Step {
    pub title: String,
    pub pattern: Pattern,
    pub mode: Mode,
    pub pointer: Option<Point>,
    text: String,
    answer: String,
    answer_at: u128,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Paused,
    Playing,
    Why,
    Edit,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    step: Vec<toml::Spanned<Written>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: String,
    text: String,
    pattern: Option<String>,
    #[serde(default)]
    mode: Mode,
    point: Option<[i64; 2]>,
    #[serde(default)]
    answer: String,
    answer_at: Option<u64>,
}

impl Lesson {
    /// The lesson in a file, or else the built-in one.
    pub fn open(path: Option<&Path>, catalog: &Catalog, reader: &Reader) -> Result<Self, Error> {
        match path {
            Some(path) => Self::parse(&read_text(path, reader.memory)?, catalog, reader)
                .map_err(|error| error.in_file(path)),
            None => Self::parse(include_str!("../../../assets/lesson.toml"), catalog, reader),
        }
    }

    fn parse(text: &str, catalog: &Catalog, reader: &Reader) -> Result<Self, Error> {
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let file: File = toml::from_str(text)
            .map_err(|error| Error::at(line(error.span().map_or(0, |span| span.start)), error.message()))?;
        let step = |step: toml::Spanned<Written>| {
            let line = line(step.span().start);
            step.into_inner()
                .load(catalog, reader)
                .map_err(|error| Error::at(line, format!("this step's pattern: {}", error.cause())))
        };
        let steps: Vec<Step> = file.step.into_iter().map(step).collect::<Result<_, _>>()?;
        if steps.is_empty() {
            Err(Error::new("a lesson needs a [[step]]"))
        } else {
            Ok(Self { steps, index: 0 })
        }
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.index]
    }

    /// Returns whether there is such a step.
    pub fn turn(&mut self, by: isize) -> bool {
        self.index
            .checked_add_signed(by)
            .filter(|&index| index < self.steps.len())
            .map(|index| self.index = index)
            .is_some()
    }

    pub fn title(&self) -> String {
        format!("{} of {}: {}", self.index + 1, self.steps.len(), self.step().title)
    }

    /// The step's text, and its answer once the user has stepped far enough to see it.
    pub fn text(&self, furthest: u128) -> String {
        let step = self.step();
        let is_answered = furthest >= step.pattern.world.generation().saturating_add(step.answer_at);
        format!("{}\n\n{}", step.text.trim(), if is_answered { step.answer.trim() } else { "" })
    }
}

impl Written {
    fn load(self, catalog: &Catalog, reader: &Reader) -> Result<Step, Error> {
        let title = printable(&self.title);
        let pattern = match (&self.pattern, self.pattern.as_ref().and_then(|name| catalog.find(name))) {
            (_, Some(index)) => catalog.entries()[index].load(reader)?.pattern,
            (Some(text), None) => reader.read(text.as_bytes(), "Life")?.pattern,
            (None, None) => Pattern {
                about: About::named("Your drawing"),
                world: World::new(&Grid::default(), Rule::life(), 0),
            },
        };
        let corner = pattern.world.bounds().map_or(Point::ORIGIN, Rect::corner);
        let pointer = self.point.map(|[row, column]| corner.offset(column, row));
        // A caption would give the answer away.
        let pattern = Pattern { about: About::named(pattern.about.name()), ..pattern };
        Ok(Step {
            title,
            pattern,
            mode: self.mode,
            pointer,
            text: self.text,
            answer: self.answer,
            answer_at: self.answer_at.unwrap_or(1).into(),
        })
    }
}
