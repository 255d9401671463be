//! How much an exact answer may cost. Work is counted and not timed, so that what is in reach does
//! not depend on the machine.

use dice_core::Workers;
use fearless_simd::Level;

use super::Unsolved;

/// In steps. One is a multiply-add in a long row, which takes up to a nanosecond.
pub(super) const LONG_RUN: u64 = 800_000_000;
pub(super) const BANKROLL: u64 = 2_000_000_000;
pub(super) const SESSION: u64 = 7_000_000_000;

/// The steps that other things count for.
pub(super) const TO_LEARN_A_MOVE: u64 = 1_500;
pub(super) const TO_VISIT_A_ROW: u64 = 40;
const TO_ALLOCATE: u64 = 250;
pub(super) const TO_LOOK_UP: u64 = 70;

const GRAPH_BYTES: usize = 450 << 20;
/// The chances that may be held at once, of 8 bytes each.
const CELLS: u64 = 40 << 20;

const PROGRESS_STEPS: f64 = 1_000.0;

pub(super) struct Budget<'a> {
    steps: u64,
    spent: u64,
    cells: u64,
    /// The widest instruction set to spend it with.
    pub(super) level: Level,
    workers: Workers<'a>,
    reported: u64,
    /// How far the work has come, for the message if it goes no further.
    rolls: u64,
    pub(super) has_cents: bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(steps: u64, workers: Workers<'a>) -> Self {
        Self {
            steps,
            spent: 0,
            cells: 0,
            level: Level::new(),
            workers,
            reported: 0,
            rolls: 0,
            has_cents: false,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Unsolved> {
        self.spent += steps;
        self.require(self.spent <= self.steps)
    }

    pub(super) fn check_graph(&self, bytes: usize) -> Result<(), Unsolved> {
        self.require(bytes <= GRAPH_BYTES)
    }

    /// Books room for so many chances, and the work of making it.
    pub(super) fn take_cells(&mut self, cells: u64) -> Result<usize, Unsolved> {
        self.cells = self.cells.saturating_add(cells);
        self.require(self.cells <= CELLS)?;
        self.spend(TO_ALLOCATE + 2 * cells)?;
        Ok(cells as usize)
    }

    pub(super) fn return_cells(&mut self, cells: usize) {
        self.cells -= cells as u64;
    }

    pub(super) fn return_all_cells(&mut self) {
        self.cells = 0;
    }

    /// Notes that so many rolls have been followed, which is at least this share of the work.
    pub(super) fn progress(&mut self, rolls: u64, share: f64) {
        self.rolls = rolls;
        let done = (share.max(self.spent as f64 / self.steps as f64) * PROGRESS_STEPS) as u64;
        if done > self.reported {
            self.workers.report_progress(done - std::mem::replace(&mut self.reported, done));
        }
    }

    #[inline]
    pub(super) fn require(&self, is_within: bool) -> Result<(), Unsolved> {
        let Self { rolls, has_cents, .. } = *self;
        if is_within { Ok(()) } else { Err(Unsolved::OverBudget { rolls, has_cents }) }
    }
}

/// However the work ends, its progress is then complete.
impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.spent = 0;
        self.progress(self.rolls, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_run_out_for_good_and_room_can_be_given_back() {
        let mut budget = Budget::new(10, Workers::default());
        assert_eq!([6, 4, 1].map(|steps| budget.spend(steps).is_ok()), [true, true, false]);

        let mut budget = Budget::new(SESSION, Workers::default());
        assert!(budget.take_cells(CELLS).is_ok());
        budget.return_cells(2);
        assert_eq!([2, 1].map(|cells| budget.take_cells(cells).is_ok()), [true, false]);
        budget.return_all_cells();
        assert!(budget.take_cells(CELLS).is_ok());
        assert!(budget.check_graph(GRAPH_BYTES + 1).is_err());
    }
}
