//! The chances of a run of amounts. A move shifts all of them alike, which vectorises.

use super::Unsolved;
use super::budget::{Budget, TO_VISIT_A_ROW};
use crate::table::graph::PositionId;

/// Amounts are counted in a unit that divides them all, so that few chances are 0.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) first: i64,
    pub(super) chances: Vec<f64>,
}

impl Row {
    pub(super) fn certain(amount: i64) -> Self {
        Self { first: amount, chances: vec![1.0] }
    }

    /// Adds `factor` times these chances, of which the first is for the amount `first`. `cells` counts
    /// the chances that this row and its fellows hold.
    #[inline]
    pub(super) fn add(
        &mut self,
        first: i64,
        chances: &[f64],
        factor: f64,
        cells: &mut usize,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if self.chances.is_empty() {
            self.first = first;
        }
        let length = self.chances.len();
        let before = (self.first - first).max(0) as usize;
        let start = (first - self.first).max(0) as usize;
        let needed = (before + length).max(start + chances.len());
        *cells += needed - length;
        budget.check_cells(*cells)?;
        let moved = if before > 0 { length / 2 } else { 0 };
        budget.spend(TO_VISIT_A_ROW + (chances.len() + (needed - length) / 2 + moved) as u64)?;

        self.chances.resize(needed, 0.0);
        if before > 0 {
            self.chances.copy_within(..length, before);
            self.chances[..before.min(length)].fill(0.0);
            self.first = first;
        }
        for (sum, chance) in self.chances[start..].iter_mut().zip(chances) {
            *sum += factor * chance;
        }
        Ok(())
    }

    /// Drops the chances below `negligible` at both ends, and returns their sum.
    pub(super) fn trim(&mut self, negligible: f64) -> f64 {
        let matters = |&chance: &f64| chance >= negligible;
        let end = self.chances.iter().rposition(matters).map_or(0, |last| last + 1);
        let above: f64 = self.chances.drain(end..).sum();
        let start = self.chances.iter().position(matters).unwrap_or(0);
        self.first += start as i64;
        above + self.chances.drain(..start).sum::<f64>()
    }

    /// Counts every lower amount as `least`.
    pub(super) fn raise_to(&mut self, least: i64) {
        if self.first < least && !self.chances.is_empty() {
            let lower = ((least - self.first) as usize).min(self.chances.len() - 1);
            let sum: f64 = self.chances.drain(..lower).sum();
            self.chances[0] += sum;
            self.first = least;
        }
    }
}

/// A row for each position that has any chance, in the order that they were reached.
pub(super) type Rows = Vec<(PositionId, Row)>;

/// Gathers chances into [`Rows`].
#[derive(Default)]
pub(super) struct Gatherer {
    rows: Rows,
    /// By position: where its row is, if what is there is indeed its row.
    places: Vec<u32>,
}

impl Gatherer {
    #[inline]
    pub(super) fn row(&mut self, position: PositionId) -> &mut Row {
        if self.places.len() <= position.index() {
            self.places.resize(position.index() + 1, 0);
        }
        let place = &mut self.places[position.index()];
        if self.rows.get(*place as usize).is_none_or(|&(owner, _)| owner != position) {
            *place = self.rows.len() as u32;
            self.rows.push((position, Row::default()));
        }
        &mut self.rows[*place as usize].1
    }

    /// Hands over the rows, and starts again.
    pub(super) fn take(&mut self) -> Rows {
        let room = Vec::with_capacity(self.rows.len());
        std::mem::replace(&mut self.rows, room)
    }
}
