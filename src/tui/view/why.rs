//! Why each cell lives or dies: its count of neighbours and its fate, and a legend in the rule's own terms.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::life::{Rect, Rule, World};
use crate::tui::app::App;
use crate::tui::theme::{Ink, Styles};
use crate::tui::viewport::Viewport;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Born,
    Survives,
    Lonely,
    Crowded,
    /// Dies with neither too few neighbours nor too many, as some rules have it.
    Unlucky,
    Fading,
    StaysDead,
}

impl Fate {
    /// A live cell that does not survive, given the counts with which one can.
    fn death(count: u32, survival: &[(u32, bool)]) -> Self {
        match (survival.first(), survival.last()) {
            (Some(&(fewest, _)), _) if count < fewest => Self::Lonely,
            (_, Some(&(most, _))) if count > most => Self::Crowded,
            _ => Self::Unlucky,
        }
    }

    /// Its sign, a word for large cells, and the legend's phrase.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Born => ("+", "born", "is born"),
            Self::Survives => ("=", "lives", "survives"),
            Self::Lonely => ("-", "lonely", "dies of loneliness"),
            Self::Crowded => ("x", "crowded", "dies of crowding"),
            Self::Unlucky => ("!", "dies", "dies"),
            Self::Fading => ("~", "fades", "is fading"),
            Self::StaysDead => (" ", "", ""),
        }
    }

    /// Cells alive now are reversed, which needs no colour.
    fn style(self, styles: &Styles) -> Style {
        let coloured = |ink| styles.base.fg(styles.ink(ink)).bold();
        match self {
            Self::Born => coloured(Ink::Newborn),
            Self::Survives => coloured(Ink::Surviving).reversed(),
            Self::Lonely | Self::Unlucky => coloured(Ink::Dying(7)).reversed(),
            Self::Crowded => coloured(Ink::Stamp).reversed(),
            Self::Fading => coloured(Ink::Dying(7)),
            Self::StaysDead => styles.base.patch(styles.dim),
        }
    }
}

pub fn draw(world: &World, viewport: Viewport, limits: Rect, styles: &Styles, buffer: &mut Buffer) {
    let (rule, survival) = (world.rule(), world.rule().counts(true));
    let Some(cells) =
        viewport.dots.intersection(limits).and_then(|cells| cells.intersection(rule.topology().area()))
    else {
        return;
    };
    let states = world.grid().raster(cells, 0);
    for (cell, index) in cells.points().zip(0..) {
        let neighbourhood = world.neighbourhood(cell);
        let count = rule.count_neighbours(neighbourhood);
        let fate = match (neighbourhood & Rule::CENTRE != 0, rule.lives(neighbourhood)) {
            _ if states.get(index % cells.width() as usize, index / cells.width() as usize) > 1 => {
                Fate::Fading
            }
            (true, true) => Fate::Survives,
            (true, false) => Fate::death(count, &survival),
            (false, true) => Fate::Born,
            (false, false) => Fate::StaysDead,
        };
        let area = viewport.area_of(Rect::cell(cell)).intersection(buffer.area);
        let gap = u16::from(area.height > 1);
        let face = Area { width: area.width.saturating_sub(gap), height: area.height - gap, ..area };
        Clear.render(area, buffer);
        buffer.set_style(area, styles.base);
        buffer.set_style(face, fate.style(styles));
        let (sign, word, _) = fate.names();
        let first = match (count, fate) {
            (0, Fate::StaysDead) => Span::styled("·", styles.faint),
            (_, Fate::StaysDead) => Span::raw(count.to_string()),
            _ => Span::raw(format!("{count}{sign}")),
        };
        let word = if usize::from(face.width) >= word.len() { word } else { Fate::Unlucky.names().1 };
        let lines = [first, Span::raw(word)];
        for (line, row) in
            lines.into_iter().zip(face.rows().skip(usize::from(face.height.saturating_sub(1) / 2)))
        {
            Line::from(line).centered().render(row, buffer);
        }
    }
}

/// The legend, in as many lines as the screen's width makes it.
pub fn legend(app: &App) -> Vec<Line<'static>> {
    let (rule, styles) = (app.world().rule(), &app.styles);
    let (birth, survival) = (rule.counts(false), rule.counts(true));
    let deaths = |fate| -> Vec<(u32, bool)> {
        let fatal = (0..=rule.count_neighbours(511)).filter(|&count| !survival.contains(&(count, true)));
        fatal
            .filter(|&count| Fate::death(count, &survival) == fate)
            .map(|count| (count, !survival.contains(&(count, false))))
            .collect()
    };
    let deaths = [Fate::Lonely, Fate::Crowded, Fate::Unlucky].map(|fate| (fate, deaths(fate)));
    let fates = [(Fate::Born, birth.clone()), (Fate::Survives, survival.clone())].into_iter().chain(deaths);
    let key = |fate: Fate, text: String| {
        vec![Span::styled(format!("{} ", fate.names().0), fate.style(styles)), Span::raw(text)]
    };
    let mut items = vec![vec![Span::styled("Numbers count live neighbours.", styles.dim)]];
    items.extend(
        fates
            .filter(|(_, counts)| !counts.is_empty())
            .map(|(fate, counts)| key(fate, format!(" {} with {}", fate.names().2, spell(&counts)))),
    );
    items.extend((rule.last_state() > 1).then(|| key(Fate::Fading, format!(" {}", Fate::Fading.names().2))));
    if birth.iter().chain(&survival).any(|&(_, always)| !always) {
        items.push(vec![Span::styled("* in some arrangements", styles.dim)]);
    }
    if app.size.width < 40 {
        let brief = |fate: Fate| key(fate, format!("{} ", fate.names().1));
        let rows = [[Fate::Born, Fate::Survives], [Fate::Lonely, Fate::Crowded]];
        return rows.map(|row| row.into_iter().flat_map(brief).collect()).into();
    }
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        let width: usize = item.iter().map(Span::width).sum();
        match lines.last_mut().filter(|line| line.width() + 3 + width <= app.size.width.into()) {
            Some(line) => line.spans.extend([Span::raw("   ")].into_iter().chain(item)),
            None => lines.push([Span::raw(" ")].into_iter().chain(item).collect()),
        }
    }
    lines
}

/// Counts such as `2 or 3` and `4-8`, with a star on those that hold only in some arrangements.
fn spell(counts: &[(u32, bool)]) -> String {
    let one = |&(count, always): &(u32, bool)| format!("{count}{}", if always { "" } else { "*" });
    let mut parts: Vec<String> = counts
        .chunk_by(|a, b| a.0 + 1 == b.0 && a.1 && b.1)
        .flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{}-{}", first.0, last.0)],
            _ => run.iter().map(one).collect(),
        })
        .collect();
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} or {last}", parts.join(", ")) }
}
