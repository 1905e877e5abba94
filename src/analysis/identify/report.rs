//! The answer, with everything that is told of it. Its JSON is part of the stable interface.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::fate::Fate;
use crate::analysis::Names;
use crate::analysis::census::Ash;
use crate::analysis::cycle::Cycle;
use crate::analysis::statistics::Statistics;
use crate::engine::Cancel;
use crate::life::{Point, World};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Identity {
    #[serde(flatten)]
    pub(super) verdict: Verdict,
    /// The generation at which the search began.
    #[serde(skip)]
    pub(super) start: u128,
    /// The catalog entry that the pattern matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    #[serde(flatten)]
    pub(super) census: Option<Census>,
    #[serde(flatten)]
    pub(super) statistics: Option<Statistics>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Verdict {
    #[serde(rename = "still life")]
    StillLife {
        apgcode: String,
    },
    Oscillator {
        period: usize,
        apgcode: String,
    },
    Spaceship {
        period: usize,
        dx: i64,
        dy: i64,
        speed: String,
        apgcode: String,
    },
    Dies {
        generation: u128,
    },
    Settles {
        generation: u128,
        population: u128,
    },
    #[serde(rename = "linear growth")]
    LinearGrowth {
        period: usize,
    },
    Unknown {
        generation: u128,
    },
}

/// Each kind of object, commonest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Census(pub Vec<Kind>);

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub apgcode: String,
    pub count: u64,
    pub name: Option<String>,
    pub description: String,
    pub period: usize,
    /// How many go each way; empty unless it is a ship.
    pub headings: BTreeMap<&'static str, u64>,
}

impl Identity {
    pub(super) fn new(world: &World, fate: &Fate, names: &Names, cancel: &Cancel) -> Self {
        let start = world.generation();
        let verdict = Verdict::of(fate, cancel).unwrap_or(Verdict::Unknown { generation: start });
        let mut identity = Self { verdict, start, name: None, census: None, statistics: None };
        if cancel.is_set() {
            return identity;
        }
        match fate {
            Fate::Repeats { cycle, ash } => {
                identity.name = names.of(world.rule(), &cycle.phases);
                identity.census = ash.objects().nth(1).map(|_| Census::of(ash, names));
                identity.statistics = Statistics::of(cycle, &fate.parts(), cancel);
            }
            Fate::Settles { ash, .. } => identity.census = Some(Census::of(ash, names)),
            _ => {}
        }
        identity.name = identity.name.or_else(|| names.of_world(world));
        identity
    }

    /// The period and the shift, if the pattern itself repeats.
    pub fn cycle(&self) -> Option<(usize, Point)> {
        match self.verdict {
            Verdict::StillLife { .. } => Some((1, Point::ORIGIN)),
            Verdict::Oscillator { period, .. } => Some((period, Point::ORIGIN)),
            Verdict::Spaceship { period, dx, dy, .. } => Some((period, Point::new(dx, dy))),
            _ => None,
        }
    }
}

impl Verdict {
    /// `None` if cancelled.
    pub(super) fn of(fate: &Fate, cancel: &Cancel) -> Option<Self> {
        Some(match *fate {
            Fate::Repeats { ref cycle, .. } => Self::of_cycle(cycle, cycle.apgcode(cancel)?),
            Fate::Dies { generation } => Self::Dies { generation },
            Fate::Settles { generation, population, .. } => Self::Settles { generation, population },
            Fate::Grows { period } => Self::LinearGrowth { period },
            Fate::Unknown { generation } => Self::Unknown { generation },
        })
    }

    fn of_cycle(cycle: &Cycle, apgcode: String) -> Self {
        match (cycle.period, cycle.shift) {
            (1, Point::ORIGIN) => Self::StillLife { apgcode },
            (period, Point::ORIGIN) => Self::Oscillator { period, apgcode },
            (period, Point { x: dx, y: dy }) => {
                Self::Spaceship { period, dx, dy, speed: cycle.speed(), apgcode }
            }
        }
    }
}

impl Census {
    fn of(ash: &Ash, names: &Names) -> Self {
        let mut kinds = BTreeMap::new();
        for object in ash.objects() {
            let cycle = &object.cycle;
            let kind = kinds.entry(&object.apgcode).or_insert_with(|| Kind {
                apgcode: object.apgcode.clone(),
                count: 0,
                name: names.of(&cycle.rule, &cycle.phases),
                description: cycle.description(),
                period: cycle.period,
                headings: BTreeMap::new(),
            });
            kind.count += 1;
            if let Some(heading) = cycle.heading() {
                *kind.headings.entry(heading).or_default() += 1;
            }
        }
        let mut kinds: Vec<Kind> = kinds.into_values().collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.count));
        Self(kinds)
    }

    fn by_apgcode<'a, T>(&'a self, fact: impl Fn(&'a Kind) -> Option<T>) -> BTreeMap<&'a str, T> {
        self.0.iter().filter_map(|kind| Some((kind.apgcode.as_str(), fact(kind)?))).collect()
    }
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("census", &self.by_apgcode(|kind| Some(kind.count)))?;
        let names = self.by_apgcode(|kind| kind.name.as_ref());
        if !names.is_empty() {
            fields.serialize_entry("names", &names)?;
        }
        let headings = self.by_apgcode(|kind| Some(&kind.headings).filter(|headings| !headings.is_empty()));
        if !headings.is_empty() {
            fields.serialize_entry("headings", &headings)?;
        }
        fields.end()
    }
}
