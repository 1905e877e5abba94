//! Finding entries by name: exactly, as the user types, or despite a slip.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::{Catalog, Entry};

/// A name without its case, spaces, hyphens and underscores.
pub fn key(name: &str) -> String {
    name.chars()
        .filter(|&c| !c.is_whitespace() && c != '-' && c != '_')
        .flat_map(char::to_lowercase)
        .collect()
}

fn names(entry: &Entry) -> impl Iterator<Item = &str> {
    std::iter::once(entry.name()).chain(entry.facts().aliases.iter().map(String::as_str))
}

impl Catalog {
    /// The index of the entry with this name, or failing that, this alias.
    pub fn find(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        let named = self.entries.iter().position(|entry| key(entry.name()) == wanted);
        named
            .or_else(|| self.entries.iter().rposition(|entry| names(entry).any(|alias| key(alias) == wanted)))
    }

    /// The indices of the entries that `query` suggests, best first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        let (wanted, words) = (key(query), query.trim().to_lowercase());
        let mut rank = |entry: &Entry| {
            let fuzzy = names(entry)
                .filter_map(|name| pattern.score(Utf32Str::new(name, &mut buffer), &mut matcher))
                .max();
            let has_name = |test: &dyn Fn(&str) -> bool| names(entry).any(|name| test(&key(name)));
            let facts =
                format!("{} {} {}", entry.category(), entry.behaviour(), entry.credit()).to_lowercase();
            let has_period = entry.facts().period.is_some_and(|period| wanted == format!("p{period}"));
            let described =
                entry.facts().description.as_ref().is_some_and(|text| text.to_lowercase().contains(&words));
            // Letters scattered through a long name are rarely what was meant.
            let close = fuzzy.is_some_and(|score| score as usize >= wanted.chars().count() * 18);
            let tiers = [
                has_name(&|name| name == wanted),
                has_name(&|name| name.contains(&wanted)),
                has_period || facts.contains(&words),
                close,
                described,
            ];
            Some((tiers.iter().position(|&matches| matches)?, std::cmp::Reverse(fuzzy)))
        };
        let mut ranked: Vec<_> = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((rank(entry)?, index)))
            .collect();
        ranked.sort_unstable();
        if ranked.is_empty() {
            self.nearest(query, 0.85)
        } else {
            ranked.into_iter().map(|(_, index)| index).collect()
        }
    }

    /// The indices of up to three entries whose names are at least `likeness` (0 to 1) like `name`.
    pub fn nearest(&self, name: &str, likeness: f64) -> Vec<usize> {
        let wanted: String = key(name).chars().take(100).collect();
        let score =
            |entry| names(entry).map(|name| strsim::jaro_winkler(&key(name), &wanted)).fold(0.0, f64::max);
        let mut scored: Vec<(f64, usize)> =
            self.entries.iter().map(score).zip(0..).filter(|&(score, _)| score >= likeness).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(3).map(|(_, index)| index).collect()
    }
}
