//! How long work is carried out.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;
use std::thread;

use dice_support::crew::Crew;

use crate::budget::take;
use crate::{Budget, Error};

/// How long work is carried out: its threads, its budget, and who follows it or may stop it. None
/// of these changes the result of work that finishes.
///
/// The default uses every core, reports no progress, shares no budget and is never stopped.
#[derive(Clone, Copy, Default)]
pub struct Workers<'a> {
    threads: Option<NonZeroUsize>,
    progress: Option<&'a (dyn Fn(u64) + Sync)>,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    budget: Option<&'a Budget>,
    crew: Option<&'a Crew>,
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

    /// Asks `stop` many times a second, from any thread. Once it says yes it must go on saying so.
    ///
    /// Work that can fail then fails with [`Error::Stopped`]. Work that cannot returns early, with
    /// totals that mean nothing.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Makes exact answers draw on this budget. Each still keeps to its own limit too.
    #[must_use]
    pub fn within(self, budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// For the web page, whose workers are no threads.
    #[doc(hidden)]
    #[must_use]
    pub fn in_crew(self, crew: Option<&'a Crew>) -> Self {
        Self { crew, ..self }
    }

    #[doc(hidden)]
    pub fn crew(&self) -> Option<&'a Crew> {
        self.crew
    }

    /// Whether the work has been asked to stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop()) || self.crew.and_then(Crew::pause).is_some()
    }

    /// Fails with [`Error::Stopped`] if the work has been asked to stop.
    pub fn go_on(&self) -> Result<(), Error> {
        if self.is_stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    /// Takes steps of work from the budget, unless it has too few or the work should stop.
    pub fn spend(&self, steps: u64) -> Result<(), Error> {
        self.go_on()?;
        self.budget.map_or(Ok(()), |budget| take(&budget.steps, steps))
    }

    /// Takes memory from the budget for good, for an answer that is kept.
    pub fn keep(&self, bytes: u64) -> Result<(), Error> {
        self.budget.map_or(Ok(()), |budget| take(&budget.bytes, bytes))
    }

    /// The steps of work that the budget still has.
    pub fn steps_left(&self) -> u64 {
        self.budget.map_or(u64::MAX, |budget| budget.steps.load(Ordering::Relaxed))
    }

    /// The memory that the budget still has, for work in hand.
    pub fn bytes_left(&self) -> u64 {
        self.budget.map_or(u64::MAX, |budget| budget.bytes.load(Ordering::Relaxed))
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
