//! One pattern of a catalog. Its cells are read only when they are wanted.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::life::{Grid, Memory, Point};
use crate::pattern::format::{Draft, Placement, read_runs, rle};
use crate::pattern::unwrap::Lines;
use crate::pattern::{About, Error, Loaded, Reader};
use crate::text::{grouped, printable};

#[derive(Clone, Debug)]
pub struct Entry {
    name: String,
    facts: Facts,
    cells: Cells,
}

/// What a catalog says about a pattern. All of its text is safe to show.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Facts {
    pub aliases: Vec<String>,
    pub category: Option<String>,
    pub description: Option<String>,
    pub discoverer: Option<String>,
    pub year: Option<i32>,
    pub growth: Option<Growth>,
    pub period: Option<u64>,
    pub speed: Option<String>,
    pub lifespan: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Growth {
    Linear,
    Quadratic,
    Replicator,
}

#[derive(Clone, Debug)]
pub(super) enum Cells {
    File(PathBuf),
    Inline { shape: Shape, rule: Option<String>, position: Option<Point>, generation: u128, line: usize },
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Points(Vec<Point>),
    Rle(String),
}

impl Entry {
    pub(super) fn new(name: &str, facts: Facts, cells: Cells) -> Self {
        Self { name: printable(name), facts, cells }
    }

    pub(super) fn of_file(name: &str, category: &str, path: &Path) -> Self {
        let category = Some(if category.is_empty() { "files".into() } else { printable(category) });
        Self::new(name, Facts { category, ..Facts::default() }, Cells::File(path.to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub fn category(&self) -> &str {
        self.facts.category.as_deref().unwrap_or("uncategorised")
    }

    /// Whether loading it means reading a file, which may be slow.
    pub fn is_file(&self) -> bool {
        matches!(self.cells, Cells::File(_))
    }

    /// What the pattern does, in a few words; empty if the catalog does not say.
    pub fn behaviour(&self) -> String {
        match self.facts {
            Facts { speed: Some(ref speed), .. } => speed.clone(),
            Facts { growth: Some(Growth::Quadratic), .. } => "quadratic growth".into(),
            Facts { growth: Some(Growth::Replicator), .. } => "replicates".into(),
            Facts { period: Some(1), growth: None, .. } => "still".into(),
            Facts { period: Some(period), .. } => format!("period {}", grouped(period)),
            Facts { lifespan: Some(lifespan), .. } => format!("lifespan {}", grouped(lifespan)),
            _ => String::new(),
        }
    }

    /// Who found it and when; empty if the catalog does not say.
    pub fn credit(&self) -> String {
        let parts = [self.facts.discoverer.clone(), self.facts.year.map(|year| year.to_string())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub fn load(&self, reader: &Reader) -> Result<Loaded, Error> {
        match &self.cells {
            Cells::File(path) => reader.open(path),
            Cells::Inline { .. } => self
                .draft(reader.memory)
                .and_then(|draft| reader.finish(draft).map_err(|error| self.blame(&error))),
        }
    }

    pub(super) fn draft(&self, memory: Memory) -> Result<Draft, Error> {
        let Cells::Inline { shape, rule, position, generation, line } = &self.cells else {
            return Ok(Draft::default());
        };
        let mut draft = shape.draft(memory).map_err(|error| self.blame(&error))?;
        if let Some(position) = position {
            draft.grid = draft
                .grid
                .translated(position.x, position.y, memory)
                .map_err(|limit| self.blame(&limit.into()))?;
            draft.placement = Placement::Fixed;
        }
        draft.about = About::named(&self.name);
        draft.about.set_author(&self.credit());
        self.facts
            .description
            .iter()
            .flat_map(|text| text.split('\n'))
            .for_each(|text| draft.about.add_comment(text));
        draft.rule = rule.clone().map(|rule| (rule, *line)).or(draft.rule);
        draft.generation = draft.generation.max(*generation);
        Ok(draft)
    }

    /// `error`, told as being about this entry.
    fn blame(&self, error: &Error) -> Error {
        let line = if let Cells::Inline { line, .. } = self.cells { line } else { 0 };
        Error::at(line, format!("pattern {:?}: {}", self.name, error.cause()))
    }
}

impl Shape {
    fn draft(&self, memory: Memory) -> Result<Draft, Error> {
        let mut draft = Draft::default();
        match self {
            Self::Points(points) => {
                (draft.grid, ()) = Grid::build(memory, |builder| {
                    points.iter().try_for_each(|&point| builder.row(point, 1, 1))
                })?;
            }
            Self::Rle(text) => match Lines::new(text).find(|line| rle::is_header(line.text)) {
                Some(header) => draft = rle::read(&Lines::new(text), header.number, memory)?,
                None => drop(read_runs(&Lines::new(text), Point::ORIGIN, memory, &mut draft)?),
            },
        }
        Ok(draft)
    }
}
