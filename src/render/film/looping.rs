//! Finds a stretch of generations whose last leads straight back to the first.

use super::{Film, MOST_FRAMES};
use crate::analysis::repeats;
use crate::engine::{Cancel, Engine, Options};
use crate::life::{Memory, Point, Rect, World};
use crate::render::story::{Effort, Story};

/// The most generations of one block to spend on looking for a period.
const WORK: u64 = 2_000_000;
/// A gun or puffer runs this long first, so that its stream or trail reaches the edge of the picture.
const WARM_UP: u128 = 2400;
const LONGEST_MECHANISM: u64 = 1000;
/// The cells between the marks that slide past a ship.
const MARK_SPACING: u64 = 4;

pub fn find(first: &World, cells: Option<Rect>, options: Options) -> Option<Film> {
    let cancel = Cancel::default();
    let story = Story::of(first, cells, Effort::Full, options, &cancel);
    if story.spreads() {
        return None;
    }
    let mut engine = Engine::new(first, options);
    let generations = (WORK / first.grid().block_count().max(1)).min(MOST_FRAMES as u64);
    match repeats(first, generations as usize, options, &cancel) {
        // On a torus, keeping up with a ship would hide that it comes round again.
        Some((_, shift)) if shift != Point::ORIGIN && first.rule().topology().is_bounded() => None,
        Some((period, shift)) => film(first.clone(), cells, period as u64, shift, &mut engine),
        None if generations < LONGEST_MECHANISM => None,
        None => mechanism(first, &story, cells, &mut engine),
    }
}

/// What repeats within the picture, though the pattern as a whole grows.
fn mechanism(first: &World, story: &Story, cells: Option<Rect>, engine: &mut Engine) -> Option<Film> {
    let (shot, step, beat) = story.workings()?;
    let travelled = |beats: u64| Point::new(step.x * beats.cast_signed(), step.y * beats.cast_signed());
    let start = travelled(WARM_UP as u64 / beat);
    let cells = cells.unwrap_or(shot).offset(start.x, start.y);
    let warm = engine.advance(first, WARM_UP).ok()?;
    let wanted = warm.grid().cropped(cells.grown(1));
    let mut later = warm.clone();
    for beats in 1..=LONGEST_MECHANISM / beat {
        later = engine.advance(&later, beat.into()).ok()?;
        let shift = travelled(beats);
        let seen = later.grid().cropped(cells.grown(1).offset(shift.x, shift.y));
        if seen.translated(-shift.x, -shift.y, Memory::DEFAULT).ok()? == wanted {
            return film(warm, Some(cells), beats * beat, shift, engine);
        }
    }
    None
}

/// A ship's loop lasts until the marks are in step again too.
fn film(first: World, cells: Option<Rect>, period: u64, shift: Point, engine: &mut Engine) -> Option<Film> {
    let is_in_step = |laps: &u64| {
        [shift.x, shift.y].iter().all(|far| (far.unsigned_abs() * laps).is_multiple_of(MARK_SPACING))
    };
    let laps = (1..=MARK_SPACING).find(is_in_step)?;
    let frames = Some(u128::from(period * laps)).filter(|&frames| frames <= MOST_FRAMES)?;
    let pan = Point::new(shift.x * laps.cast_signed(), shift.y * laps.cast_signed());
    // In a loop, the last frame comes before the first.
    let last = engine.advance(&first, frames - 1).ok()?;
    let prelude = last.with_grid(&last.grid().translated(-pan.x, -pan.y, Memory::DEFAULT).ok()?);
    Some(Film {
        first,
        prelude: Some(prelude),
        frames,
        cells,
        pan,
        marks: (pan != Point::ORIGIN).then_some(MARK_SPACING),
    })
}
