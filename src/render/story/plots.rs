//! Makes a story of the looks at a pattern that does not repeat.

use super::parts::Parts;
use super::{Plot, Shot, Story, Velocity};
use crate::life::{Grid, Point, Rect, World};

/// The oldest that a pattern is looked at.
pub const OLDEST: u64 = 100_000;
/// Each look is later than the last by this part of its age.
pub const LOOKS_APART: u64 = 8;
/// If the work runs out before this age, there is no telling.
const YOUNGEST_PUFFER: u64 = 1000;
/// The least speed of a puffer, and the largest denominator that it can have.
const SLOWEST_PUFFER: f64 = 1.0 / 16.0;
const SLOWEST_FRACTION: u64 = 12;
/// What widens faster than this is a breeder, whose whole wedge is the sight.
const FASTEST_WIDENING: f64 = 1.0 / 20.0;
/// The least and the most of a puffer's trail to show, across and down. A screen is wider than it is tall.
const TRAIL: [(u64, u64); 2] = [(70, 150), (36, 76)];
/// How far an endless story goes: until it is this many cells wide or has come this far, and for at least so long.
const FAR: u64 = 150;
const SHORTEST_ENDLESS: u64 = 200;
/// A look is news if the size or the population differs by this part from all before it.
const NEWS: u128 = 8;

/// The pattern at one age.
pub struct Look {
    pub age: u64,
    pub grid: Grid,
    pub parts: Parts,
    /// Whether it is best seen cell by cell, as when its middle is crowded and keeps changing.
    pub is_lace: bool,
}

/// Keeps the head in view, with as much of the trail as shows what it leaves.
pub fn puffer(start: &World, first: Rect, looks: &[Look], velocity: Velocity) -> Story {
    let busy = || looks.iter().filter_map(|look| Some(velocity.undo(look.parts.busy?, look.age)));
    let front = busy().fold(first, Rect::union).grown(2);
    let girth = busy().map(|cells| cells.width().min(cells.height())).max().unwrap_or(0);
    let span = |shift: i64, (low, high): (i64, i64), (first_low, first_high): (i64, i64), (least, most)| {
        let own = first_high - first_low;
        let trail = (girth * 3).clamp(least, most).cast_signed().max(own * 3 / 2);
        let side = (trail - own).max(0) / 2;
        match shift.signum() {
            1 => (high - trail, high),
            -1 => (low, low + trail),
            _ => (first_low - side, first_high + side),
        }
    };
    let (left, right) =
        span(velocity.shift.x, (front.left, front.right), (first.left, first.right), TRAIL[0]);
    let (top, bottom) =
        span(velocity.shift.y, (front.top, front.bottom), (first.top, first.bottom), TRAIL[1]);
    let speed = velocity.shift.x.unsigned_abs().max(velocity.shift.y.unsigned_abs());
    let length = (FAR * velocity.period / speed).max(SHORTEST_ENDLESS);
    let mut story = Story { velocity, ..Story::new(start, first, Plot::GoesOn, length) };
    for look in looks {
        let cells = look.grid.bounds().map(|bounds| velocity.undo(bounds, look.age));
        story.widen(
            look.age,
            cells.and_then(|cells| cells.intersection(Rect { left, top, right, bottom })).unwrap_or(first),
        );
    }
    story
}

/// Keeps to what stays, with a little room to see the ships leave.
pub fn stationary(start: &World, first: Rect, looks: &[Look]) -> Story {
    let mut story = Story::new(start, first, Plot::GoesOn, 0);
    let mut populations = start.population()..=start.population();
    for look in looks {
        let Parts { core, core_population, .. } = look.parts;
        let before = story.shot(u128::MAX);
        let leaving = core.and_then(|core| look.grid.cropped(core.grown(room_to_leave(core))).bounds());
        story.widen(look.age, leaving.map_or(first, |cells| cells.grown(1)));
        let usual =
            populations.start() - populations.start() / NEWS..=populations.end() + populations.end() / NEWS;
        let leeway = (before.width().max(before.height()) / NEWS as u64).cast_signed();
        let is_news =
            !before.grown(leeway).encloses(story.shot(u128::MAX)) || !usual.contains(&core_population);
        populations = core_population.min(*populations.start())..=core_population.max(*populations.end());
        if is_news {
            story.length = look.age;
        }
    }
    story.shots.remove(0);
    story.shots.extend(looks.is_empty().then_some(Shot { until: 0, cells: first }));
    let busy = looks.iter().rposition(|look| look.parts.busy.is_some());
    if let Some(quiet) = looks.get(busy.map_or(0, |busy| busy + 1)) {
        return Story { plot: Plot::Settles, length: quiet.age, ..story };
    }
    story.length = story.length.max(SHORTEST_ENDLESS);
    match looks.last() {
        Some(last) => spreading(story, last),
        None => story,
    }
}

/// How far from the `core` a ship is still shown.
fn room_to_leave(core: Rect) -> i64 {
    const ROOM: i64 = 8;
    // A larger mess has room enough within it.
    if core.width().max(core.height()) < 100 { ROOM } else { 0 }
}

/// Whether all has been quiet for so long that no ship is likely to hit anything.
pub fn has_settled(looks: &[Look]) -> bool {
    let busy = looks.iter().rfind(|look| look.parts.busy.is_some()).map_or(0, |look| look.age);
    let side = looks[0].grid.bounds().map_or(0, |cells| cells.width().max(cells.height()));
    looks[looks.len() - 1].age > (busy * 2).max(side.saturating_mul(8)).max(SHORTEST_ENDLESS)
}

/// The speed of a front that has gone one way from the start.
pub fn puffer_velocity(looks: &[Look]) -> Option<Velocity> {
    let late = looks.last().filter(|late| late.age >= YOUNGEST_PUFFER && !has_settled(looks))?;
    let early = looks.iter().find(|look| look.age >= late.age / 4)?;
    let start = looks[0].grid.bounds()?;
    let [from, to] = [early.parts.core?, late.parts.core?];
    let along = |[start, from, to]: [(i64, i64); 3]| {
        let speed = |from: i64, to: i64| (to - from) as f64 / (late.age - early.age) as f64;
        let is_steady = |speed: f64, start: i64, to: i64| {
            ((to - start) as f64 / late.age as f64 / speed - 1.0).abs() < 0.3
        };
        match [speed(from.0, to.0), speed(from.1, to.1)] {
            [low, high] if high > SLOWEST_PUFFER && -low < high / 4.0 && is_steady(high, start.1, to.1) => {
                Some(high)
            }
            [low, high] if -low > SLOWEST_PUFFER && high < -low / 4.0 && is_steady(low, start.0, to.0) => {
                Some(low)
            }
            [low, high] => (high - low < FASTEST_WIDENING).then_some(0.0),
        }
    };
    let rects = [start, from, to];
    let speeds = [
        along(rects.map(|cells| (cells.left, cells.right)))?,
        along(rects.map(|cells| (cells.top, cells.bottom)))?,
    ];
    let slower = speeds[0].abs().min(speeds[1].abs());
    let faster = speeds[0].abs().max(speeds[1].abs());
    // No puffer goes so slightly askew: it is a wedge with one straight side.
    (slower == 0.0 || slower > faster / 3.0).then_some(())?;
    let error = |period: u64| {
        speeds.map(|speed| speed * period as f64).map(|far| (far - far.round()).abs() / period as f64)
    };
    let total = |period: &u64| error(*period).iter().sum::<f64>();
    let period = (1..=SLOWEST_FRACTION).min_by(|a, b| total(a).total_cmp(&total(b)))?;
    let [x, y] = speeds.map(|speed| (speed * period as f64).round() as i64);
    Some(Velocity { shift: Point::new(x, y), period }).filter(|velocity| velocity.shift != Point::ORIGIN)
}

/// If the shots were still growing at the `last` look, they go on growing at that rate.
fn spreading(mut story: Story, last: &Look) -> Story {
    let side = |cells: Rect| cells.width().max(cells.height());
    let first = story.shot(0);
    let half_way = story.shot(story.start + u128::from(last.age / 2));
    let end = story.shot(u128::MAX);
    if side(end) < side(half_way).saturating_add(side(half_way) / 4) {
        return story;
    }
    let mut age = last.age;
    while let Some(later) = age.checked_add(age / LOOKS_APART + 1) {
        age = later;
        let halves = (age - last.age) as f64 / (last.age / 2) as f64;
        let edge = |from: i64, to: i64| to.saturating_add(((to - from) as f64 * halves) as i64);
        let near = Point::new(edge(half_way.left, end.left), edge(half_way.top, end.top));
        let far = Point::new(edge(half_way.right, end.right), edge(half_way.bottom, end.bottom));
        story.widen(age, Rect::spanning(Rect::PLANE.clamp(near), Rect::PLANE.clamp(far)));
    }
    let is_far = |cells: Rect| side(cells) >= FAR.max(side(first).saturating_mul(4));
    let is_wide = |cells: Rect| cells.width().min(cells.height()) / 4 >= first.width().min(first.height());
    let widens = is_wide(story.shot(u128::MAX));
    let far = story.shots.iter().find(|shot| is_far(shot.cells) && (is_wide(shot.cells) || !widens));
    let length = far.map_or(last.age, |shot| shot.until).clamp(SHORTEST_ENDLESS, OLDEST);
    Story { plot: if last.is_lace { Plot::Weaves } else { Plot::Spreads }, length, ..story }
}
