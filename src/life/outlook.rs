//! What is about to become of one cell, worked out from the grid without an engine.

use super::rule::aged;
use super::{Block, Family, Larger, Point, Rect, World};

/// States are the real ones, so under B0 the background may be alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub state: u8,
    pub next: u8,
    /// The count that the rule goes by, in the families that count.
    pub count: Option<i64>,
}

impl World {
    pub fn outlook(&self, cell: Point) -> Outlook {
        let rule = self.rule();
        let stored = self.grid().state(cell);
        let state =
            if rule.is_marked() { stored } else { stored ^ u8::from(rule.is_inverted(self.generation())) };
        let after = |lives| aged(state, lives, rule.last_state());
        let count = || Some(rule.count_neighbours(self.neighbourhood(cell)).into());
        let (next, count) = match rule.family() {
            Family::LifeLike(_) => (after(rule.lives(self.neighbourhood(cell))), count()),
            Family::History(_) | Family::Super(_) => (rule.next_state(self.states_around(cell)), count()),
            Family::File(_) => (rule.next_state(self.states_around(cell)), None),
            Family::Larger(larger) => {
                let count = self.wide_count(larger, cell);
                (after(larger.lives(state == 1, count)), Some(count))
            }
        };
        Outlook { state, next, count }
    }

    /// Which of the nine cells around `point` are really alive, as an index for [`super::Rule::lives`].
    pub fn neighbourhood(&self, point: Point) -> usize {
        let inverted = self.rule().is_inverted(self.generation());
        let is_stored = |state| if self.rule().is_marked() { state % 2 == 1 } else { state == 1 };
        self.states_around(point)
            .into_iter()
            .fold(0, |index, state| index << 1 | usize::from(is_stored(state) != inverted))
    }

    fn states_around(&self, point: Point) -> [u8; 9] {
        point
            .neighbourhood()
            .map(|near| self.rule().topology().resolve(near).map_or(0, |cell| self.grid().state(cell)))
    }

    fn wide_count(&self, larger: &Larger, cell: Point) -> i64 {
        let upside_down = self.rule().is_upside_down(cell);
        let mut sum = 0;
        for (part, shift) in self.rule().topology().unwrapped(Rect::cell(cell).grown(larger.range())) {
            self.grid().visit_blocks(part, &mut |corner, block| {
                for (at, state) in block.masked(&Block::mask(part.offset(-corner.x, -corner.y))).cells() {
                    let offset =
                        Point::new(corner.x + at.x + shift.x - cell.x, corner.y + at.y + shift.y - cell.y);
                    sum += larger.weight(upside_down, offset) * larger.state_weight(state);
                }
            });
        }
        if self.rule().is_inverted(self.generation()) {
            larger.count_among(1) - sum
        } else {
            larger.count_among(0) + sum
        }
    }
}
