//! A row of chances for each position. The rows keep their room from one roll to a later one.

use crate::table::exact::strategy::Unsolved;
use crate::table::exact::strategy::budget::Budget;
use crate::table::exact::strategy::row::{Row, Run};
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

    /// `None` if there is no room for it yet.
    #[inline]
    pub(super) fn chance_mut(&mut self, position: PositionId, amount: i64) -> Option<&mut f64> {
        self.by_position.get_mut(position.index())?.chance_mut(amount)
    }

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
        self.reserve(position, run, budget)?;
        self.by_position[position.index()].add(run, factor, budget)
    }

    /// Makes room for a run that is not empty.
    #[inline]
    pub(super) fn reserve(
        &mut self,
        position: PositionId,
        run: Run,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if position.index() >= self.by_position.len() {
            self.make_room(position, budget)?;
        }
        let row = &mut self.by_position[position.index()];
        if row.is_empty() {
            self.listed.push(position);
        }
        row.reserve(run, budget)
    }

    #[cold]
    fn make_room(&mut self, position: PositionId, budget: &mut Budget) -> Result<(), Unsolved> {
        let missing = position.index() + 1 - self.by_position.len();
        budget.take_cells((CELLS_PER_ROW * missing) as u64)?;
        self.by_position.resize_with(position.index() + 1, Row::default);
        Ok(())
    }

    /// Sets every row to 0, given how many chances of each of the [`Self::positions`] were of use.
    pub(super) fn wipe(&mut self, used: Vec<usize>, budget: &mut Budget) {
        let mut used = used.into_iter();
        self.listed.retain(|position| {
            let row = &mut self.by_position[position.index()];
            row.wipe(used.next().unwrap_or(0), budget);
            !row.is_empty()
        });
        // This is the order of the graph's own memory.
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
