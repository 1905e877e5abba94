//! Patterns that come back exactly, in place or moved.

use super::{Verdict, gcd};
use crate::engine::{Cancel, Engine, Interrupt, Options};
use crate::life::{Point, World};
use crate::pattern::apgcode;

/// The most cells, over all phases, for which phases are kept and an apgcode is worked out.
const MOST_CELLS: u128 = 2_000_000;

pub struct Cycle {
    pub period: usize,
    /// How far it moves in a period.
    pub shift: Point,
    /// Empty if there would be too many cells.
    pub phases: Vec<World>,
    pub apgcode: String,
}

/// How far `later` is `earlier` moved, if it is that and will go on as `earlier` did.
pub fn recurrence(earlier: &World, later: &World) -> Option<Point> {
    let (from, to) = (earlier.grid().bounds()?, later.grid().bounds()?);
    let (rule, shift) = (earlier.rule(), Point::new(to.left - from.left, to.top - from.top));
    let possible = (earlier.population(), from.width(), from.height())
        == (later.population(), to.width(), to.height())
        && rule.is_inverted(earlier.generation()) == rule.is_inverted(later.generation())
        && (shift == Point::ORIGIN || rule.topology().is_uniform());
    (possible && earlier.grid().moved_to(to.corner()).ok()? == *later.grid()).then_some(shift)
}

/// An engine for experiments. Each gives `None` if it is cancelled or meets a limit.
pub struct Lab<'a> {
    engine: Engine,
    cancel: &'a Cancel,
}

impl<'a> Lab<'a> {
    pub fn new(world: &World, options: Options, cancel: &'a Cancel) -> Self {
        Self { engine: Engine::new(world, options), cancel }
    }

    pub fn advance(&mut self, world: &World, generations: u128) -> Option<World> {
        self.engine.load(world);
        let interrupt = Interrupt { cancel: Some(self.cancel), deadline: None };
        self.engine.run(world.generation().checked_add(generations)?, interrupt).ok()?;
        self.engine.world().ok().filter(|_| !self.cancel.is_set())
    }

    /// `world` and each generation after it.
    pub fn evolution(&mut self, world: &World) -> impl Iterator<Item = World> {
        std::iter::successors(Some(world.clone()), |world| self.advance(world, 1))
    }

    /// The period and shift with which `world` first comes back, if that is within `longest` generations.
    pub fn period(&mut self, world: &World, longest: usize) -> Option<(usize, Point)> {
        let mut later = self
            .evolution(world)
            .enumerate()
            .skip(1)
            .take(longest)
            .take_while(|(_, later)| later.population() > 0);
        later.find_map(|(period, later)| Some((period, recurrence(world, &later)?)))
    }

    pub fn describe(&mut self, world: &World, period: usize, shift: Point) -> Option<Cycle> {
        let kind = match (period, shift) {
            (1, Point::ORIGIN) => format!("s{}", world.population()),
            (_, Point::ORIGIN) => format!("p{period}"),
            _ => format!("q{period}"),
        };
        if world.population().saturating_mul(period as u128) > MOST_CELLS {
            return Some(Cycle { period, shift, phases: Vec::new(), apgcode: format!("ov_{kind}") });
        }
        let phases: Vec<World> = self.evolution(world).take(period).collect();
        let symmetries = world.rule().symmetries();
        // Under an alternating rule, a code stands for an even generation.
        let codable = phases.iter().filter(|phase| !world.rule().alternates() || phase.generation() % 2 == 0);
        let codes = codable.flat_map(|phase| {
            symmetries.iter().map(|&symmetry| apgcode::encode(&phase.grid().oriented(symmetry)))
        });
        let code = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).filter(|_| phases.len() == period)?;
        Some(Cycle { period, shift, phases, apgcode: format!("x{kind}_{code}") })
    }
}

impl Cycle {
    pub fn verdict(&self) -> Verdict {
        let (period, apgcode) = (self.period, self.apgcode.clone());
        match (period, self.shift) {
            (1, Point::ORIGIN) => Verdict::StillLife { apgcode },
            (_, Point::ORIGIN) => Verdict::Oscillator { period, apgcode },
            (_, Point { x: dx, y: dy }) => {
                Verdict::Spaceship { period, dx, dy, speed: self.speed(), apgcode }
            }
        }
    }

    fn speed(&self) -> String {
        let (across, down, period) =
            (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs(), self.period as u64);
        let divisor = gcd(gcd(across, down), period);
        let [far, near, period] = [across.max(down), across.min(down), period].map(|number| number / divisor);
        let per = if period == 1 { "c".to_owned() } else { format!("c/{period}") };
        let times = if far == 1 { String::new() } else { far.to_string() };
        match near {
            0 => format!("{times}{per} orthogonal"),
            _ if near == far => format!("{times}{per} diagonal"),
            _ => format!("({far},{near}){per} oblique"),
        }
    }
}
