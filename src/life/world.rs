//! A moment in a pattern's life.

use super::{Grid, Point, Rect, Rule};

/// A grid, the rule that it lives by, and its generation. Cheap to clone.
///
/// Every cell is on the rule's surface and in one of its states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    grid: Grid,
    rule: Rule,
    generation: u128,
}

impl World {
    /// Drops whatever cells the rule has no place or no state for.
    pub fn new(grid: &Grid, rule: Rule, generation: u128) -> Self {
        let mut grid = grid.cropped(rule.topology().area());
        if grid.highest_state() > rule.last_state() {
            grid = grid.with_states(|state| if state > rule.last_state() { 0 } else { state });
        }
        Self { grid, rule, generation }
    }

    /// This world at a later time. For engines, whose results need no checking.
    pub fn evolved(&self, grid: Grid, generation: u128) -> Self {
        Self { grid, rule: self.rule.clone(), generation }
    }

    pub fn with_grid(&self, grid: &Grid) -> Self {
        Self::new(grid, self.rule.clone(), self.generation)
    }

    /// The same cells under another rule, centred on its surface if they would otherwise be cut.
    pub fn with_rule(&self, rule: Rule) -> Self {
        let overhanging = self.grid.bounds().filter(|&bounds| !rule.topology().area().encloses(bounds));
        let centred = overhanging.and_then(|bounds| {
            self.grid.moved_to(Rect::centred(Point::ORIGIN, bounds.width(), bounds.height()).corner()).ok()
        });
        Self::new(centred.as_ref().unwrap_or(&self.grid), rule, self.generation)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    pub fn population(&self) -> u128 {
        self.grid.population()
    }

    /// Whether the two are clones of one world: a quick test that implies equality.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.grid.is_clone_of(&other.grid) && self.generation == other.generation && self.rule == other.rule
    }

    /// Which of the nine cells around `point` are really alive, as an index for [`Rule::lives`].
    pub fn neighbourhood(&self, point: Point) -> usize {
        let inverted = self.rule.is_inverted(self.generation);
        point.neighbourhood().into_iter().fold(0, |index, point| {
            let stored = self.rule.topology().resolve(point).is_some_and(|cell| self.grid.state(cell) == 1);
            index << 1 | usize::from(stored != inverted)
        })
    }
}
