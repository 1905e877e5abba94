//! Reads the many spellings of a rule.

use std::str::FromStr;
use std::sync::Arc;

use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};
use base64::engine::{DecodePaddingMode, Engine};

use super::{Rule, Table, isotropic};
use crate::life::Topology;

/// Well-known rules. A name matches by its letters and digits alone, in any case.
const NAMES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Replicator", "B1357/S1357"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Fireworks", "2/13/21"),
    ("Bloomerang", "234/34678/24"),
    ("Lava", "12345/45678/8"),
];

/// Golly ignores the padding and the spare bits at the end of a MAP.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

const UNKNOWN: &str = "lifescope runs rules such as B36/S23, B2-a/S12, 345/2/4, MAP and HighLife, \
                       but not rule tables or other families";

/// A rule that cannot be read, or cannot be run.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the rule {text:?}: {reason}")]
pub struct RuleError {
    text: String,
    reason: String,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text).map_err(|reason| RuleError { text: text.trim().chars().take(120).collect(), reason })
    }
}

impl Rule {
    /// The rule's well-known name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        NAMES.iter().find(|(_, spelling)| **spelling == *self.spelling).map(|(name, _)| *name)
    }
}

fn parse(text: &str) -> Result<Rule, String> {
    let text: String = text.split_whitespace().collect();
    let (body, topology) = match text.split_once(':') {
        Some((body, grid)) => (body, grid.parse()?),
        None => (text.as_str(), Topology::default()),
    };
    let key = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = key(body);
    let body = NAMES.iter().find(|(name, _)| key(name) == wanted).map_or(body, |(_, spelling)| spelling);
    let rule = match body.split_at_checked(3) {
        Some((start, rest)) if start.eq_ignore_ascii_case("map") => parse_map(rest)?,
        _ => parse_counts(&body.to_lowercase())?,
    };
    if rule.states > 2 && rule.table[0] {
        return Err("a Generations rule cannot have B0".into());
    }
    Ok(rule.on(topology))
}

fn new_rule(table: &Table, neighbours: usize, states: u16, spelling: &str) -> Rule {
    Rule {
        table: Arc::new(*table),
        neighbours,
        states,
        spelling: spelling.into(),
        topology: Topology::default(),
    }
}

fn parse_states(text: &str) -> Result<u16, String> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| "the number of states must be from 2 to 256".into())
}

/// Reads what follows `MAP`: the table in base64, then perhaps a slash and the number of states.
fn parse_map(text: &str) -> Result<Rule, String> {
    // A slash is also a base64 digit, so only the length tells where the table ends.
    let (neighbours, digits, rest) = [(Rule::MOORE, 86), (Rule::HEXAGONAL, 22), (Rule::VON_NEUMANN, 6)]
        .into_iter()
        .find_map(|(neighbours, length)| {
            let (digits, rest) = text.split_at_checked(length)?;
            let rest = rest.trim_start_matches('=');
            (rest.is_empty() || rest.starts_with('/')).then_some((neighbours, digits, rest))
        })
        .ok_or("MAP takes 86, 22 or 6 base64 digits")?;
    let bytes =
        BASE64.decode(digits).ok().filter(|_| !digits.contains('=')).ok_or("MAP takes base64 digits")?;
    let table = std::array::from_fn(|index| {
        let used = (0..9).rev().filter(|bit| (neighbours | Rule::CENTRE) >> bit & 1 == 1);
        let position = used.fold(0, |position, bit| position << 1 | index >> bit & 1);
        bytes[position / 8] << (position % 8) & 0x80 != 0
    });
    let states = rest.strip_prefix('/').map_or(Ok(2), parse_states)?;
    let suffix = if states > 2 { format!("/{states}") } else { String::new() };
    Ok(new_rule(&table, neighbours, states, &format!("MAP{}{suffix}", BASE64.encode(bytes))))
}

/// Reads a rule given by its conditions for birth and survival. `text` is in lower case.
fn parse_counts(text: &str) -> Result<Rule, String> {
    if text.starts_with('r') && text.contains(',') {
        return Err("Larger than Life rules are not supported".into());
    }
    // No spelling of a rule that we run starts with a word.
    let is_word = text.chars().take_while(char::is_ascii_alphabetic).count() > 2 || text.starts_with('w');
    if is_word || !text.contains(|c: char| c.is_ascii_digit() || c == '/') {
        return Err(UNKNOWN.into());
    }
    let (neighbours, suffix) = match (text.contains('h'), text.contains('v')) {
        (true, _) => (Rule::HEXAGONAL, "H"),
        (_, true) => (Rule::VON_NEUMANN, "V"),
        _ => (Rule::MOORE, ""),
    };
    let text = text.replacen(&suffix.to_lowercase(), "", 1);
    let [survival, birth, states] = fields(&text).ok_or(UNKNOWN)?;
    let states = states.map_or(Ok(2), parse_states)?;
    let survival = isotropic::parse(survival.unwrap_or(""), neighbours)?;
    let birth = isotropic::parse(birth.unwrap_or(""), neighbours)?;
    let table = std::array::from_fn(|index| {
        if index & Rule::CENTRE == 0 { birth[index] } else { survival[index ^ Rule::CENTRE] }
    });
    let [survival, birth] = [survival, birth].map(|conditions| isotropic::spell(&conditions, neighbours));
    let spelling = match states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        _ => format!("{survival}/{birth}/{states}{suffix}"),
    };
    Ok(new_rule(&table, neighbours, states, &spelling))
}

/// Splits a rule into survival, birth and states. Parts without a letter fill the gaps in that order.
fn fields(text: &str) -> Option<[Option<&str>; 3]> {
    let mut fields = [None; 3];
    let mut unlabelled = Vec::new();
    let label = |part: &str| ["s", "b", "g", "c"].iter().position(|label| part.starts_with(label));
    for mut part in text.split(['/', '_']) {
        if label(part).is_none() {
            unlabelled.push(part);
        }
        while let Some(field) = label(part) {
            let end = part[1..].find(['s', 'b', 'g']).map_or(part.len(), |end| end + 1);
            if fields[field.min(2)].replace(&part[1..end]).is_some() {
                return None;
            }
            part = &part[end..];
        }
    }
    if fields == [None; 3] && unlabelled.len() < 2 {
        return None;
    }
    for part in unlabelled {
        *fields.iter_mut().find(|field| field.is_none())? = Some(part);
    }
    Some(fields)
}
