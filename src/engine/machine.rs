//! The hardware that the engines may use.

use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a thread that is done stays awake for the others.
const PATIENCE: Duration = Duration::from_micros(200);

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

/// Works on all the `pieces` at once, on the pool that the caller is in.
///
/// Waking a thread takes about as long as a generation, so the first to finish wait a little without sleeping.
pub fn in_parallel<T: Send>(pieces: &mut [T], work: impl Fn(&mut T) + Sync) {
    let unfinished = AtomicUsize::new(pieces.len());
    pieces.par_iter_mut().for_each(|piece| {
        work(piece);
        unfinished.fetch_sub(1, Ordering::Relaxed);
        let finished = Instant::now();
        while unfinished.load(Ordering::Relaxed) > 0 && finished.elapsed() < PATIENCE {
            // Takes a piece that no other thread has started.
            rayon::yield_local();
        }
    });
}
