//! The period of a gun or puffer, which may be a multiple of its population's: one that fires two ways in
//! turn gains cells twice in each of its periods.

use crate::analysis::experiments::Experiments;
use crate::life::{Grid, Point, Rect, World};

/// How deep into a puffer to look, from each edge that advances.
const FRONT: i64 = 16;
/// A front with no more cells is a stray glider.
const GLIDER: u128 = 5;
/// The most periods of the population that one of the mechanism is taken to last.
const MOST_BEATS: usize = 8;

/// The first of a few multiples of `beat` after which the mechanism is as it is in `world`.
pub fn period(start: &World, world: &World, beat: usize, experiments: &mut Experiments) -> Option<usize> {
    let home = start.grid().bounds()?;
    let at_home = |world: &World| world.grid().cropped(home);
    // What a puffer leaves where it started is still, or blinks.
    let is_gun = at_home(&experiments.advance(world, 2)?) != at_home(world);
    let mut later = world.clone();
    for period in (1..=MOST_BEATS).map(|multiple| multiple * beat) {
        later = experiments.advance(&later, beat as u128)?;
        if if is_gun { at_home(&later) == at_home(world) } else { same_fronts(world.grid(), later.grid())? } {
            return Some(period);
        }
    }
    None
}

fn same_fronts(earlier: &Grid, later: &Grid) -> Option<bool> {
    let edges = |Rect { left, top, right, bottom }| [left, top, right, bottom];
    let before = edges(earlier.bounds()?);
    let after = edges(later.bounds()?);
    let front = |grid: &Grid, side: usize, edge: i64| {
        let strip = [
            Rect { right: edge + FRONT, ..Rect::PLANE },
            Rect { bottom: edge + FRONT, ..Rect::PLANE },
            Rect { left: edge - FRONT, ..Rect::PLANE },
            Rect { top: edge - FRONT, ..Rect::PLANE },
        ];
        grid.cropped(strip[side]).moved_to(Point::ORIGIN).ok().filter(|front| front.population() > GLIDER)
    };
    let fastest = (0..4)
        .filter(|&side| front(earlier, side, before[side]).is_some())
        .max_by_key(|&side| before[side].abs_diff(after[side]))?;
    Some(front(earlier, fastest, before[fastest]) == front(later, fastest, after[fastest]))
}
