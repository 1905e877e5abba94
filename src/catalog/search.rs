//! Finding entries and rules by name: exactly, as the user types, or despite a slip.

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::{Catalog, Entry};
use crate::life::{NamedRule, Rule};
use crate::text::{key, likeness, nearest};

/// The least fuzzy score for each letter typed. Letters scattered through a long name are rarely what was meant.
const CLOSE_SCORE: usize = 18;
/// How like a name a query must be, when nothing matches it.
const SLIP: f64 = 0.85;

impl Catalog {
    /// The index of the entry with this name, or failing that, this alias.
    pub fn find(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        let named = self.entries.iter().position(|entry| key(entry.name()) == wanted);
        let by_alias = |key: fn(&str) -> String| {
            let wanted = key(name);
            self.entries.iter().rposition(|entry| entry.names().any(|alias| key(alias) == wanted))
        };
        // An apostrophe is awkward in a shell.
        named.or_else(|| by_alias(key)).or_else(|| by_alias(|name| key(name).replace(['\'', '’'], "")))
    }

    /// The indices of the entries that `query` suggests, best first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut buffer = Vec::new();
        let wanted = key(query);
        let words = query.trim().to_lowercase();
        let mut rank = |entry: &Entry| {
            let fuzzy = entry
                .names()
                .filter_map(|name| pattern.score(Utf32Str::new(name, &mut buffer), &mut matcher))
                .max();
            let has_name = |test: &dyn Fn(&str) -> bool| entry.names().any(|name| test(&key(name)));
            let facts =
                format!("{} {} {}", entry.category(), entry.behaviour(), entry.credit()).to_lowercase();
            let has_period = entry.facts().period.is_some_and(|period| wanted == format!("p{period}"));
            let described =
                entry.facts().description.as_ref().is_some_and(|text| text.to_lowercase().contains(&words));
            let close = fuzzy.is_some_and(|score| score as usize >= wanted.chars().count() * CLOSE_SCORE);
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
            self.nearest(query, SLIP)
        } else {
            ranked.into_iter().map(|(_, index)| index).collect()
        }
    }

    /// The indices of up to three entries whose names are at least `least` (0 to 1) like `name`.
    pub fn nearest(&self, name: &str, least: f64) -> Vec<usize> {
        let score = |entry: &Entry| entry.names().map(|known| likeness(known, name)).fold(0.0, f64::max);
        let mut scored: Vec<(f64, usize)> =
            self.entries.iter().map(score).zip(0..).filter(|&(score, _)| score >= least).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(3).map(|(_, index)| index).collect()
    }
}

/// The named rules that `query` suggests, by name, notation or description, best first. All, if it is empty.
pub fn search_rules(query: &str) -> Vec<&'static NamedRule> {
    let names =
        |rule: &'static NamedRule| std::iter::once(&rule.name).chain(&rule.aliases).map(String::as_str);
    let wanted = key(query);
    let spelling = query.parse::<Rule>().map(|rule| rule.family().to_string());
    let rank = |rule: &'static NamedRule| {
        let tiers = [
            spelling.as_ref() == Ok(&rule.rule),
            names(rule).any(|name| key(name).starts_with(&wanted)),
            names(rule).any(|name| key(name).contains(&wanted)),
            key(&rule.rule).contains(&wanted),
            rule.description.to_lowercase().contains(&query.trim().to_lowercase()),
        ];
        tiers.iter().position(|&matches| matches)
    };
    let mut found: Vec<_> = Rule::named().iter().filter(|rule| rank(rule).is_some()).collect();
    found.sort_by_cached_key(|rule| rank(rule));
    if found.is_empty() {
        let guess = nearest(query, Rule::named().iter().flat_map(names));
        found.extend(Rule::named().iter().find(|rule| names(rule).any(|name| Some(name) == guess)));
    }
    found
}
