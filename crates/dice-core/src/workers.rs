//! Sharing a bulk run among threads.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use crate::{Error, MAX_COUNT};

/// How a bulk run is carried out. It never changes the result.
///
/// The default uses every core and reports no progress.
#[derive(Clone, Copy, Default)]
pub struct Workers<'a> {
    threads: Option<NonZeroUsize>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

/// A run of `count` items, cut into blocks.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The number of rounds, games, rolls or sessions.
    pub count: u64,
    /// How many of them a thread takes at a time.
    pub block: u64,
    /// Whether one thread must do the blocks in order.
    pub sequential: bool,
}

impl<'a> Workers<'a> {
    /// Uses at most this many threads. 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Calls `progress`, from any thread, with the size of each piece of work that is finished.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Gives each thread a state from `start`, hands every block to one of them, and returns the
    /// states. A block for which `work` returns false stops the run.
    #[doc(hidden)]
    pub fn run<S: Send>(
        &self,
        split: Split,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<u64>) -> bool + Sync,
    ) -> Vec<S> {
        let blocks = split.count.div_ceil(split.block);
        let next_block = AtomicU64::new(0);
        let worker = || {
            let mut state = start();
            loop {
                let block = next_block.fetch_add(1, Ordering::Relaxed);
                if block >= blocks {
                    return state;
                }
                let first = block * split.block;
                let size = split.block.min(split.count - first);
                if !work(&mut state, first..first + size) {
                    next_block.fetch_max(blocks, Ordering::Relaxed);
                }
                if let Some(progress) = self.progress {
                    progress(size);
                }
            }
        };
        if split.sequential || blocks <= 1 {
            return vec![worker()];
        }
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let threads = blocks.min(threads.map_or(1, |threads| threads.get() as u64));
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut states = vec![worker()];
            for helper in helpers {
                states.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            states
        })
    }
}

impl fmt::Debug for Workers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Passes a number of rounds, games or rolls that is within the limits.
pub fn check_count(count: u64) -> Result<u64, Error> {
    (1..=MAX_COUNT).contains(&count).then_some(count).ok_or(Error::Count)
}
