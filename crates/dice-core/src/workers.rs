//! How a bulk run is carried out.

use std::fmt;
use std::num::NonZeroUsize;
use std::thread;

/// How a bulk run is carried out. It never changes the result.
///
/// The default uses every core and reports no progress.
#[derive(Clone, Copy, Default)]
pub struct Workers<'a> {
    threads: Option<NonZeroUsize>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
}

impl<'a> Workers<'a> {
    /// Uses at most this many threads, and never more than there are cores. 0 means one for each.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Calls `progress`, from any thread, with the size of each piece of work that is finished.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// How many threads a run may use on this machine.
    pub fn thread_count(&self) -> usize {
        if self.threads == Some(NonZeroUsize::MIN) {
            // Asking the system for its cores takes longer than a short run.
            return 1;
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or(cores, |threads| cores.min(threads.get()))
    }

    /// Tells whoever follows the run that a piece of work of this size is finished.
    pub fn report_progress(&self, size: u64) {
        if let Some(progress) = self.progress {
            progress(size);
        }
    }
}

impl fmt::Debug for Workers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").field("threads", &self.threads).finish_non_exhaustive()
    }
}
