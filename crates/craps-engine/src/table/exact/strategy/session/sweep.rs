//! Additions to rows, put off until they can be made in an order that suits the cache.
//!
//! Long runs are added all together, a stretch of amounts at a time, so that each part of a row is
//! fetched once. Single chances are added in a loop so short that many fetches overlap.

use super::rows::Rows;
use crate::table::exact::strategy::Unsolved;
use crate::table::exact::strategy::budget::{Budget, TO_VISIT_A_ROW};
use crate::table::exact::strategy::row::Run;
use crate::table::graph::PositionId;

/// So many chances of a few dozen rows fit the second-level cache.
const STRETCH: usize = 2048;
const MAX_SINGLES: usize = 512;

pub(super) struct Sweep<'l, 'r> {
    rows: &'l mut Rows,
    /// Each with its row and its factor.
    long_runs: Vec<(PositionId, Run<'r>, f64)>,
    /// Each chance with its row and its amount.
    singles: Vec<(PositionId, i64, f64)>,
}

impl<'l, 'r> Sweep<'l, 'r> {
    pub(super) fn new(rows: &'l mut Rows) -> Self {
        Self { rows, long_runs: Vec::new(), singles: Vec::new() }
    }

    /// As [`Rows::add`] does, by the time that this is closed.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        position: PositionId,
        run: Run<'r>,
        factor: f64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if let &[chance] = run.chances {
            self.singles.push((position, run.first, factor * chance));
            return if self.singles.len() < MAX_SINGLES {
                Ok(())
            } else {
                self.add_singles(budget)
            };
        }
        if run.chances.len() < 4 * STRETCH {
            return self.rows.add(position, run, factor, budget);
        }
        self.long_runs.push((position, run, factor));
        self.rows.reserve(position, run, budget)
    }

    pub(super) fn close(mut self, budget: &mut Budget) -> Result<(), Unsolved> {
        while let Some(first) = self.long_runs.iter().map(|(_, run, _)| run.first).min() {
            budget.spend(self.long_runs.len() as u64)?;
            for (position, run, factor) in &mut self.long_runs {
                let stretch;
                (stretch, *run) = run.split_at(first + STRETCH as i64);
                self.rows.add(*position, stretch, *factor, budget)?;
            }
            self.long_runs.retain(|(_, run, _)| !run.chances.is_empty());
        }
        self.add_singles(budget)
    }

    #[inline(never)]
    fn add_singles(&mut self, budget: &mut Budget) -> Result<(), Unsolved> {
        budget.spend(TO_VISIT_A_ROW * self.singles.len() as u64)?;
        for (position, amount, chance) in self.singles.drain(..) {
            match self.rows.chance_mut(position, amount) {
                Some(sum) => *sum += chance,
                None => self.rows.add(position, Run::certain(amount), chance, budget)?,
            }
        }
        Ok(())
    }
}
