//! What is about to happen to a cell, in the terms of its rule.

use ratatui::style::Style;

use crate::life::{Family, Outlook, Rule};
use crate::render::{Ink, Styles};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Born,
    Survives,
    Lonely,
    Crowded,
    /// Dies with neither too few neighbours nor too many, as some rules have it.
    Unlucky,
    Fading,
    StaysDead,
    /// Under a rule that does not count: the cell changes its state, or keeps one that is not 0.
    Becomes,
    Keeps,
}

impl Fate {
    /// At most five letters, to fit in a cell.
    pub fn word(self) -> &'static str {
        match self {
            Self::Born => "born",
            Self::Survives => "lives",
            Self::Lonely => "alone",
            Self::Crowded => "crowd",
            Self::Unlucky => "dies",
            Self::Fading => "fades",
            Self::StaysDead | Self::Becomes | Self::Keeps => "",
        }
    }

    /// Whether the cell is drawn solid, as one that is alive now.
    pub fn is_filled(self) -> bool {
        !matches!(self, Self::Born | Self::Fading | Self::StaysDead)
    }

    /// Solid cells are reversed, which needs no colour.
    pub fn style(self, styles: &Styles) -> Style {
        let colour = match self {
            Self::Born | Self::Becomes => styles.inked(Ink::NEWBORN),
            Self::Survives | Self::Keeps => styles.inked(Ink::SURVIVING),
            Self::Lonely | Self::Unlucky | Self::Fading => styles.dying(),
            Self::Crowded => styles.inked(Ink::STAMP),
            Self::StaysDead => return styles.base.patch(styles.dim),
        };
        let style = styles.base.patch(colour).bold();
        if self.is_filled() { style.reversed() } else { style }
    }
}

/// A run of neighbour counts, and whether they decide alone or only in some arrangements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub least: i64,
    pub most: i64,
    pub always: bool,
}

pub struct Judge {
    is_marked: bool,
    pub birth: Vec<Counts>,
    pub survival: Vec<Counts>,
}

impl Judge {
    pub fn new(rule: &Rule) -> Self {
        Self { is_marked: rule.is_marked(), birth: counts(rule, false), survival: counts(rule, true) }
    }

    pub fn fate(&self, Outlook { state, next, count }: Outlook) -> Fate {
        let lives = |state: u8| if self.is_marked { state % 2 == 1 } else { state == 1 };
        match (count, lives(state), lives(next)) {
            (None, ..) if state != next => Fate::Becomes,
            (None, ..) if state != 0 => Fate::Keeps,
            (Some(_), true, true) => Fate::Survives,
            (Some(count), true, false) => self.death(count),
            (Some(_), false, true) => Fate::Born,
            (Some(_), ..) if state > 1 && !self.is_marked => Fate::Fading,
            _ => Fate::StaysDead,
        }
    }

    fn death(&self, count: i64) -> Fate {
        match (self.survival.first(), self.survival.last()) {
            (Some(fewest), _) if count < fewest.least => Fate::Lonely,
            (_, Some(most)) if count > most.most => Fate::Crowded,
            _ => Fate::Unlucky,
        }
    }
}

/// With which counts a live (or dead) cell can be alive next, from the least.
fn counts(rule: &Rule, alive: bool) -> Vec<Counts> {
    if let Family::Larger(larger) = rule.family() {
        return larger
            .counts(alive)
            .iter()
            .map(|run| Counts { least: *run.start(), most: *run.end(), always: true })
            .collect();
    }
    let counts = rule.counts(alive);
    let runs = counts.chunk_by(|&(count, always), &next| always && next == (count + 1, true));
    runs.map(|run| Counts { least: run[0].0.into(), most: run[run.len() - 1].0.into(), always: run[0].1 })
        .collect()
}
