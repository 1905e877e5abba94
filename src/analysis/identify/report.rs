//! The answer, as JSON and in plain words.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::life::Point;
use crate::text::{counted, grouped};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    #[serde(flatten)]
    pub(super) verdict: Verdict,
    /// The generation at which the search began.
    #[serde(skip)]
    pub(super) start: u128,
    /// The catalog entry that the pattern matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    /// The names of objects in the census, by apgcode.
    #[serde(rename = "names", skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) objects: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
        census: BTreeMap<String, u64>,
    },
    #[serde(rename = "linear growth")]
    LinearGrowth {
        period: usize,
    },
    Unknown {
        generation: u128,
    },
}

impl Identity {
    /// The period and the shift, if the pattern itself repeats.
    pub fn cycle(&self) -> Option<(usize, Point)> {
        match self.verdict {
            Verdict::StillLife { .. } => Some((1, Point::ORIGIN)),
            Verdict::Oscillator { period, .. } => Some((period, Point::ORIGIN)),
            Verdict::Spaceship { period, dx, dy, .. } => Some((period, Point::new(dx, dy))),
            _ => None,
        }
    }

    /// A paragraph or a row of the census in each string.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.verdict.sentence(self.start)];
        match &self.verdict {
            Verdict::StillLife { apgcode }
            | Verdict::Oscillator { apgcode, .. }
            | Verdict::Spaceship { apgcode, .. } => {
                lines.push(format!("Its apgcode is {apgcode}."));
            }
            Verdict::Settles { census, .. } => {
                let mut rows: Vec<_> = census.iter().collect();
                rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
                lines.extend(rows.into_iter().map(|(apgcode, &count)| match self.objects.get(apgcode) {
                    Some(name) => format!("{:>7}  {name} ({apgcode})", grouped(count)),
                    None => format!("{:>7}  {apgcode}", grouped(count)),
                }));
            }
            _ => {}
        }
        self.name.iter().map(|name| format!("This is the catalog's {name}.")).chain(lines).collect()
    }
}

impl Verdict {
    fn sentence(&self, start: u128) -> String {
        let generations = |period: &usize| counted(*period as u64, "generation");
        match self {
            Self::StillLife { .. } => "A still life: it never changes.".into(),
            Self::Oscillator { period, .. } => {
                format!("An oscillator with period {period}: it repeats every {}.", generations(period))
            }
            Self::Spaceship { period, dx, dy, speed, .. } => {
                let moves = [(dx, "left", "right"), (dy, "up", "down")]
                    .into_iter()
                    .filter(|(distance, ..)| **distance != 0);
                let moves = moves.map(|(&distance, back, on)| {
                    format!(
                        "{} {}",
                        counted(distance.unsigned_abs(), "cell"),
                        if distance < 0 { back } else { on }
                    )
                });
                let moves = moves.collect::<Vec<_>>().join(" and ");
                format!(
                    "A spaceship with period {period} and speed {speed}: it moves {moves} every {}.",
                    generations(period)
                )
            }
            Self::Dies { generation } => format!("It dies at generation {}.", grouped(*generation)),
            Self::Settles { generation, population, .. } => format!(
                "It {} generation {}, with {} that from then on only stay still, oscillate or fly away.",
                if *generation == start && start > 0 { "has already settled by" } else { "settles at" },
                grouped(*generation),
                counted(*population, "cell")
            ),
            Self::LinearGrowth { period } => format!(
                "It grows linearly with period {period}, like a gun, puffer or rake: its population rises by the same amount every {}.",
                generations(period)
            ),
            Self::Unknown { generation } => {
                format!(
                    "Unknown: by generation {} it had not died, repeated or settled, and the search met its limit.",
                    grouped(*generation)
                )
            }
        }
    }
}
