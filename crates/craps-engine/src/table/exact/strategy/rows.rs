//! A row of chances for each position. The rows keep their room from one roll to a later one.

use super::Unsolved;
use super::budget::Budget;
use super::row::{Row, Run};
use crate::table::graph::PositionId;

const CELLS_PER_ROW: usize = size_of::<Row>() / size_of::<f64>();

#[derive(Default)]
pub(super) struct Rows {
    by_position: Vec<Row>,
    /// The positions whose rows are not empty.
    listed: Vec<PositionId>,
}

impl Rows {
    pub(super) fn positions(&self) -> &[PositionId] {
        &self.listed
    }

    #[inline]
    pub(super) fn row(&self, position: PositionId) -> &Row {
        &self.by_position[position.index()]
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        position: PositionId,
        run: Run,
        factor: f64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if run.chances.is_empty() {
            return Ok(());
        }
        if position.index() >= self.by_position.len() {
            self.make_room(position, budget)?;
        }
        let row = &mut self.by_position[position.index()];
        if row.is_empty() {
            self.listed.push(position);
        }
        row.add(run, factor, budget)
    }

    #[cold]
    fn make_room(&mut self, position: PositionId, budget: &mut Budget) -> Result<(), Unsolved> {
        let missing = position.index() + 1 - self.by_position.len();
        budget.take_cells((CELLS_PER_ROW * missing) as u64)?;
        self.by_position.resize_with(position.index() + 1, Row::default);
        Ok(())
    }

    /// Sets a row to 0, given how many of its chances were of use.
    #[inline]
    pub(super) fn wipe(&mut self, position: PositionId, used: usize, budget: &mut Budget) {
        self.by_position[position.index()].wipe(used, budget);
    }

    /// Call it when the rows have been wiped. Their order is that of the graph's own memory.
    pub(super) fn tidy(&mut self) {
        self.listed.retain(|position| !self.by_position[position.index()].is_empty());
        self.listed.sort_by_key(|position| position.index());
    }

    /// The same chances in a unit that is `times` finer.
    pub(super) fn refine(&mut self, times: i64, budget: &mut Budget) -> Result<(), Unsolved> {
        self.listed
            .iter()
            .try_for_each(|position| self.by_position[position.index()].refine(times, budget))
    }

    pub(super) fn release(self, budget: &mut Budget) {
        budget.return_cells(CELLS_PER_ROW * self.by_position.len());
        self.by_position.into_iter().for_each(|row| row.release(budget));
    }
}
