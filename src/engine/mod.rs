//! Engines: disposable accelerators that load a world, advance it, and hand a new one back.
//!
//! [`tiles`] is best on chaos and [`hashlife`] on whatever repeats; both run the same [`kernel`]s. [`Engine`]
//! is the one way in. Left to choose, it runs one as the leader, and now and then gives the other a trial on
//! the side, when the [`referee`] allows. A challenger that proves faster takes over.

mod auto;
mod hashlife;
mod kernel;
#[allow(dead_code)] // PENDING
mod range;
mod referee;
mod simd;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::auto::Engine;
#[cfg(feature = "unstable-bench")]
pub use self::kernel::bare;
pub(crate) use self::simd::dispatch;
#[allow(unused_imports)] // PENDING
use self::stepper::Stepper;
use crate::life::Memory;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Measure both, and switch as the pattern changes
    #[default]
    Auto,
    /// Step only the areas that are changing; best on chaos
    Tiles,
    /// Remember every result; best on whatever repeats
    #[value(name = "hashlife")]
    HashLife,
}

/// How to run. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub algorithm: Algorithm,
    /// `None` for every core.
    pub threads: Option<NonZero<usize>>,
    pub memory: Memory,
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Auto, threads: None, memory: Memory::DEFAULT }
    }
}

/// Asks a run on another thread to stop.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When a run should return early.
#[derive(Clone, Copy, Default)]
pub struct Interrupt<'a> {
    pub cancel: Option<&'a Cancel>,
    pub deadline: Option<Instant>,
}

impl Interrupt<'_> {
    pub fn is_due(self) -> bool {
        self.cancel.is_some_and(Cancel::is_set)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// This interrupt, due at `deadline` at the latest.
    pub fn by(self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))), ..self }
    }
}

/// The hardware that the engines may use.
#[derive(Clone)]
struct Machine {
    simd: Level,
    threads: usize,
    /// Started when first needed; `None` inside if the system refuses the threads.
    pool: Arc<OnceLock<Option<Arc<ThreadPool>>>>,
}

impl Machine {
    fn new(threads: Option<NonZero<usize>>) -> Self {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        Self {
            simd: Level::new(),
            threads: threads.map_or(cores, |threads| threads.get().min(cores)),
            pool: Arc::default(),
        }
    }

    fn pool_if(&self, wanted: bool) -> Option<Arc<ThreadPool>> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok().map(Arc::new);
        wanted.then(|| self.pool.get_or_init(start).clone()).flatten()
    }
}
