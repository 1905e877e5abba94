//! The hardware that the engines may use.

use std::num::NonZero;
use std::sync::LazyLock;

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

/// One for the process, started when first needed. `None` if the system refuses the threads.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(*CORES).build().ok());

#[derive(Clone, Copy)]
pub struct Machine {
    pub simd: Level,
    /// The most pieces of work that an engine may run at once.
    pub threads: usize,
}

impl Machine {
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        Self {
            simd: super::simd::best_level(),
            threads: threads.map_or(*CORES, |threads| threads.get().min(*CORES)),
        }
    }

    pub fn pool_if(self, wanted: bool) -> Option<&'static ThreadPool> {
        if wanted && self.threads > 1 { POOL.as_ref() } else { None }
    }
}
