//! The answer in plain words: in full, or in one short line.

use super::report::{Census, Identity, Kind, Verdict};
use crate::analysis::statistics::Statistics;
use crate::text::{counted, grouped};

/// How many kinds of object the short line names.
const BRIEF_KINDS: usize = 3;

impl Identity {
    /// A paragraph or a row of a table in each string.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.name.iter().map(|name| format!("This is the catalog's {name}.")).collect();
        lines.push(self.verdict.sentence(self.start));
        if let Verdict::StillLife { apgcode }
        | Verdict::Oscillator { apgcode, .. }
        | Verdict::Spaceship { apgcode, .. } = &self.verdict
        {
            lines.push(format!("Its apgcode is {apgcode}."));
            lines.extend(self.census.iter().map(|_| "It is made of separate objects:".to_owned()));
        }
        lines.extend(self.kinds().iter().map(Kind::row));
        lines.extend(self.statistics.iter().flat_map(Statistics::lines));
        lines
    }

    /// One short line, such as `settles at 32: 1 Pond`.
    pub fn brief(&self) -> String {
        let fate = match &self.verdict {
            Verdict::StillLife { .. } => "still".to_owned(),
            Verdict::Oscillator { period, .. } => format!("period {}", grouped(*period as u64)),
            Verdict::Spaceship { speed, .. } => format!("flies at {speed}"),
            Verdict::Dies { generation } => return format!("dies at {}", grouped(*generation)),
            Verdict::Settles { generation, .. } if *generation == self.start => "nothing meets".to_owned(),
            Verdict::Settles { generation, .. } => format!("settles at {}", grouped(*generation)),
            Verdict::LinearGrowth { period } => {
                return format!("grows with period {}", grouped(*period as u64));
            }
            Verdict::Unknown { generation } => return format!("still changing at {}", grouped(*generation)),
        };
        match self.census.as_ref().and_then(Census::brief).or_else(|| self.name.clone()) {
            Some(objects) => format!("{fate}: {objects}"),
            None => fate,
        }
    }

    /// The same for a pattern that is `original` with something added, such as an eater.
    pub fn brief_against(&self, original: &Self) -> String {
        let Verdict::LinearGrowth { period } = original.verdict else { return self.brief() };
        let oscillators = self.kinds().iter().filter(|kind| kind.headings.is_empty()).map(|kind| kind.period);
        let mut periods = oscillators.chain(self.cycle().map(|(period, _)| period));
        match periods.find(|&own| own > 1 && own.is_multiple_of(period)) {
            Some(period) => format!("period {}: the stream is eaten", grouped(period as u64)),
            None => self.brief(),
        }
    }

    fn kinds(&self) -> &[Kind] {
        self.census.as_ref().map_or(&[], |census| &census.0)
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
                let moves = [(*dx, "left", "right"), (*dy, "up", "down")].into_iter();
                let moves = moves.filter(|&(distance, ..)| distance != 0).map(|(distance, back, on)| {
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
            Self::Settles { generation, population } => format!(
                "It {} generation {}, with {} that from then on only stay still, oscillate or fly away.",
                if *generation == start && start > 0 { "has already settled by" } else { "settles at" },
                grouped(*generation),
                counted(*population, "cell")
            ),
            Self::LinearGrowth { period } => format!(
                "It grows linearly with period {period}, like a gun, puffer or rake: its population rises by the \
                 same amount every {}.",
                generations(period)
            ),
            Self::Unknown { generation } => format!(
                "Unknown: by generation {} it had not died, repeated or settled, and the search met its limit.",
                grouped(*generation)
            ),
        }
    }
}

impl Census {
    fn brief(&self) -> Option<String> {
        let (named, others) = self.0.split_at(self.0.len().min(BRIEF_KINDS));
        let mut items: Vec<String> = named.iter().map(Kind::brief).collect();
        if !others.is_empty() {
            items.push(format!("{} more", grouped(others.iter().map(|kind| kind.count).sum::<u64>())));
        }
        (!items.is_empty()).then(|| items.join(", "))
    }
}

impl Kind {
    fn brief(&self) -> String {
        match &self.name {
            Some(name) => format!("{} {name}", grouped(self.count)),
            None if self.count == 1 => format!("one {}", self.description),
            None => format!("{} x {}", grouped(self.count), self.description),
        }
    }

    fn row(&self) -> String {
        let headings = self.headings.iter().map(|(heading, &count)| format!("{} {heading}", grouped(count)));
        let headings = headings.collect::<Vec<_>>().join(", ");
        let colon = if headings.is_empty() { "" } else { ": " };
        let name = self.name.as_ref().filter(|&name| *name != self.apgcode).unwrap_or(&self.description);
        format!("{:>7}  {name} ({}){colon}{headings}", grouped(self.count), self.apgcode)
    }
}

impl Statistics {
    fn lines(&self) -> Vec<String> {
        let number = |count: usize| grouped(count as u64);
        let percent = |share: f64| format!("{:.1}%", share * 100.0);
        let mut rows = Vec::new();
        rows.extend(self.populations.iter().map(|range| {
            match [range.min_population, range.max_population] {
                [least, most] if least == most => ("Population", number(least), "live cells"),
                [least, most] => (
                    "Population",
                    format!("{} to {}", number(least), number(most)),
                    "live cells, fewest to most",
                ),
            }
        }));
        let size = format!("{} by {}", grouped(self.bounding_box.width), grouped(self.bounding_box.height));
        rows.push(("Box", size, "the width and height that hold it"));
        if self.heat > 0.0 {
            rows.push((
                "Heat",
                format!("{:.1}", self.heat),
                "births plus deaths in a generation, on average",
            ));
            rows.extend(
                self.modulus.map(|time| ("Mod", number(time), "generations until it recurs, even if turned")),
            );
        }
        if let Some(rotor) = &self.rotor {
            rows.extend([
                ("Rotor", number(rotor.cells), "cells that change"),
                ("Stator", number(rotor.stator), "cells that are always alive"),
                ("Volatility", percent(rotor.volatility), "the share of its cells that change"),
                (
                    "  strict",
                    percent(rotor.strict_volatility),
                    "the share that take the full period to repeat",
                ),
            ]);
        }
        let width = rows.iter().map(|(_, value, _)| value.len()).max().unwrap_or(0);
        let rows =
            rows.into_iter().map(|(name, value, meaning)| format!("{name:<10}  {value:<width$}  {meaning}"));
        let rules = self.rules.iter().flat_map(|rules| {
            [
                "It works the same in these isotropic rules, and in all between them:".to_owned(),
                format!("Least       {}", rules.min_rule),
                format!("Greatest    {}", rules.max_rule),
            ]
        });
        std::iter::once(String::new()).chain(rows).chain(rules).collect()
    }
}
