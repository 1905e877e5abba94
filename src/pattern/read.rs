//! Tells a text's format by its content, and makes what the parser finds into a pattern.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::format::{Draft, Placement, apgcode, lif, macrocell, mcell, plaintext, rle};
use super::unwrap::{Lines, starts_with_ignoring_case, strip_prefix_ignoring_case, unescaped};
use super::{About, Error, Pattern, decode};
use crate::catalog;
use crate::life::{Memory, Point, Rect, Rule, Soup, Topology, World};
use crate::text::counted;

/// How patterns are to be read.
#[derive(Clone, Debug)]
pub struct Reader {
    /// Used in place of each pattern's own.
    pub rule: Option<Rule>,
    pub memory: Memory,
}

/// A pattern, and whatever the user should know about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded {
    pub pattern: Pattern,
    pub warnings: Vec<String>,
}

impl Default for Reader {
    fn default() -> Self {
        Self { rule: None, memory: Memory::DEFAULT }
    }
}

impl Reader {
    pub fn open(&self, path: &Path) -> Result<Loaded, Error> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        self.parse(&read_text(path)?, stem(&file_name)).map_err(|error| error.in_file(path))
    }

    /// `name` is for a pattern that does not give its own.
    pub fn read(&self, source: impl Read, name: &str) -> Result<Loaded, Error> {
        self.parse(&decode::read(source, None)?, name)
    }

    /// A random pattern, whose name and comment say how to make it again.
    pub fn soup(&self, soup: Soup) -> Result<Loaded, Error> {
        let Soup { width, height, density, seed } = soup;
        let mut about = About::named(&format!("Soup {width}x{height}, seed {seed}"));
        about.add_comment(&format!("Made by --soup {width}x{height} --density {density} --seed {seed}"));
        self.finish(Draft {
            about,
            grid: soup.grid(self.memory)?,
            placement: Placement::Fixed,
            ..Draft::default()
        })
    }

    fn parse(&self, text: &str, name: &str) -> Result<Loaded, Error> {
        let start = text.trim_start();
        if start.is_empty() {
            return Err(Error::new("there is no pattern here: it is empty"));
        }
        if ["<!doctype", "<html", "<?xml", "<head"].iter().any(|tag| starts_with_ignoring_case(start, tag)) {
            return Err(Error::new(
                "this is a web page (HTML), not a pattern; save or copy the pattern's own text",
            ));
        }
        let text = unescaped(text);
        let regions = || Lines::new(&text).fenced().chain([Lines::new(&text)]);
        let mut draft = regions()
            .find_map(|lines| self.parse_declared(&lines))
            .or_else(|| regions().find_map(|lines| self.parse_bare(&lines)))
            .unwrap_or_else(|| Err(Error::new(NO_PATTERN)))?;
        if draft.about.name().is_empty() {
            draft.about.set_name(name);
        }
        self.finish(draft)
    }

    /// Parses a format that announces itself. The first to do so counts.
    fn parse_declared(&self, lines: &Lines) -> Option<Result<Draft, Error>> {
        let mut rest = lines.clone();
        loop {
            let line = rest.next()?;
            let starts = |prefix| starts_with_ignoring_case(line.text, prefix);
            let draft = if starts("[M2]") {
                macrocell::read(rest, self.memory)
            } else if starts("#Life 1.05") {
                lif::read_blocks(&rest, self.memory)
            } else if starts("#Life 1.06") {
                lif::read_points(&rest, self.memory)
            } else if starts("#MCell") {
                mcell::read(&rest, self.memory)
            } else if catalog::is_cells_line(line.text) {
                catalog::first_draft(lines.clone(), self.memory)
            } else if rle::is_header(line.text) {
                rle::read(lines, line.number, self.memory)
            } else {
                continue;
            };
            return Some(draft);
        }
    }

    /// Parses a pattern that has no header, and so must look like nothing else.
    fn parse_bare(&self, lines: &Lines) -> Option<Result<Draft, Error>> {
        rle::read_bare(lines, self.memory)
            .or_else(|| {
                lines
                    .clone()
                    .find_map(|line| apgcode::read(line.text.trim_end_matches(['.', ',']), self.memory))
            })
            .or_else(|| lif::has_blocks(lines).then(|| lif::read_blocks(lines, self.memory)))
            .or_else(|| plaintext::read(lines, self.memory))
    }

    /// Settles the rule, and fits the cells to it.
    pub fn finish(&self, draft: Draft) -> Result<Loaded, Error> {
        let Draft { about, mut grid, rule, generation, placement, highest, mut warnings } = draft;
        let (rule_text, rule_line) = rule.unwrap_or_default();
        let without_history = strip_history(&rule_text);
        let rule = match (&self.rule, without_history.as_ref().unwrap_or(&rule_text).as_str()) {
            (Some(rule), _) => rule.clone(),
            (None, "") => Rule::life(),
            (None, text) => text.parse().map_err(|error| Error::at(rule_line, error))?,
        };
        if without_history.is_some() {
            if !grid.with_states(|state| u8::from(state == 6)).is_empty() {
                warnings.push(
                    "LifeHistory's state 6 (a wall) is read as empty, so the pattern may run differently"
                        .into(),
                );
            }
            grid = grid.with_states(|state| state % 2);
        } else if let (state, line) = highest
            && state > rule.last_state()
            && self.rule.is_none()
        {
            return Err(Error::at(
                line,
                format!("a cell is in state {state}, which the rule {rule} does not have"),
            ));
        }

        let (topology, before) = (rule.topology(), grid.population());
        let world = match placement {
            Placement::Sized(width, height) if topology.is_bounded() => {
                let (area, centred) = (topology.area(), Rect::centred(Point::ORIGIN, width, height));
                let edge = |start: i64| if start == Rect::PLANE.left { 0 } else { start };
                let fits = width > 0 && height > 0 && area.encloses(centred);
                let corner =
                    if fits { centred.corner() } else { Point::new(edge(area.left), edge(area.top)) };
                World::new(&grid.translated(corner.x, corner.y, self.memory)?, rule, generation)
            }
            Placement::Fixed if self.rule.is_none() => World::new(&grid, rule, generation),
            _ => World::new(&grid, rule.clone().on(Topology::default()), generation).with_rule(rule),
        };
        if world.population() < before {
            let lost = counted(before - world.population(), "cell");
            warnings.push(format!("clipped {lost} outside the grid or the states of {}", world.rule()));
        }
        Ok(Loaded { pattern: Pattern { about, world }, warnings })
    }
}

const NO_PATTERN: &str = "found no pattern in any known format (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, apgcode, TOML)";

pub fn read_text(path: &Path) -> Result<String, Error> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        decode::read(file, Some(size))
    };
    read().map_err(|error| error.in_file(path))
}

/// A file's name without its ending, zipped or not.
pub fn stem(file_name: &str) -> &str {
    let unzipped = file_name.strip_suffix(".gz").unwrap_or(file_name);
    unzipped.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(unzipped)
}

/// `LifeHistory:T9,9` as `Life:T9,9`; `None` for a rule that keeps no history.
fn strip_history(rule: &str) -> Option<String> {
    let at = rule.to_ascii_lowercase().find("history")?;
    let suffix = strip_prefix_ignoring_case(&rule[at..], "history")?;
    (at > 0 && (suffix.is_empty() || suffix.starts_with(':'))).then(|| format!("{}{suffix}", &rule[..at]))
}
