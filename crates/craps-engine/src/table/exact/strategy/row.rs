//! The chances of a run of amounts. A move shifts all of them alike, which vectorises.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::{SmallVec, smallvec};

use super::Unsolved;
use super::budget::{Budget, TO_VISIT_A_ROW};

/// A shorter run is not worth choosing an instruction set for.
const LONG_RUN: usize = 16;

/// Amounts are counted in a unit that divides them all, so that few chances are 0.
#[derive(Default)]
pub(super) struct Row {
    first: i64,
    /// Very many rows hold a single chance.
    chances: SmallVec<[f64; 2]>,
}

/// Some of a row's chances, of which the first is for the amount `first`.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) first: i64,
    pub(super) chances: &'a [f64],
}

impl<'a> Run<'a> {
    pub(super) fn certain(amount: i64) -> Self {
        Self { first: amount, chances: &[1.0] }
    }

    /// The amount after its last.
    #[inline]
    pub(super) fn end(self) -> i64 {
        self.first + self.chances.len() as i64
    }

    #[inline]
    pub(super) fn shifted(self, by: i64) -> Self {
        Self { first: self.first + by, ..self }
    }

    /// The amounts below `amount`, and the rest.
    #[inline]
    pub(super) fn split_at(self, amount: i64) -> (Self, Self) {
        let place = amount.saturating_sub(self.first).clamp(0, self.chances.len() as i64);
        let (lower, higher) = self.chances.split_at(place as usize);
        (
            Self { first: self.first, chances: lower },
            Self { first: self.first + place, chances: higher },
        )
    }

    #[inline]
    pub(super) fn sum(self) -> f64 {
        self.chances.iter().sum()
    }

    pub(super) fn each(self) -> impl Iterator<Item = (i64, f64)> {
        (self.first..).zip(self.chances.iter().copied())
    }
}

impl Row {
    pub(super) fn is_empty(&self) -> bool {
        self.chances.is_empty()
    }

    /// Adds `factor` times the run's chances to those of the same amounts.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        run: Run,
        factor: f64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if run.chances.is_empty() {
            return Ok(());
        }
        budget.spend(TO_VISIT_A_ROW + run.chances.len() as u64)?;
        self.reserve(run, budget)?;
        let sums = &mut self.chances[(run.first - self.first) as usize..];
        if run.chances.len() < LONG_RUN {
            add_scaled(sums, run.chances, factor);
        } else {
            add_scaled_at(budget.level, sums, run.chances, factor);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn chance_mut(&mut self, amount: i64) -> Option<&mut f64> {
        self.chances.get_mut(usize::try_from(amount - self.first).ok()?)
    }

    #[inline]
    pub(super) fn reserve(&mut self, run: Run, budget: &mut Budget) -> Result<(), Unsolved> {
        if run.first < self.first || run.end() > self.all().end() {
            self.make_room(run.first..run.end(), budget)?;
        }
        Ok(())
    }

    /// A row that has had to grow is given some more, since it will likely have to again.
    #[cold]
    fn make_room(&mut self, amounts: Range<i64>, budget: &mut Budget) -> Result<(), Unsolved> {
        if self.is_empty() {
            self.first = amounts.start;
        }
        let (end, spare) = (self.all().end(), self.chances.len() as i64 / 8);
        let first = if amounts.start < self.first { amounts.start - spare } else { self.first };
        let end = if amounts.end > end { amounts.end + spare } else { end };
        let mut grown = Self::zeros(first..end, budget)?;
        grown.chances[(self.first - first) as usize..][..self.chances.len()]
            .copy_from_slice(&self.chances);
        std::mem::replace(self, grown).release(budget);
        Ok(())
    }

    pub(super) fn zeros(amounts: Range<i64>, budget: &mut Budget) -> Result<Self, Unsolved> {
        let length = budget.take_cells(amounts.end.abs_diff(amounts.start))?;
        Ok(Self { first: amounts.start, chances: smallvec![0.0; length] })
    }

    pub(super) fn release(self, budget: &mut Budget) {
        budget.return_cells(self.chances.len());
    }

    #[inline]
    pub(super) fn all(&self) -> Run<'_> {
        Run { first: self.first, chances: &self.chances }
    }

    /// All but the chances below `negligible` at its ends, and the sum of those.
    #[inline]
    pub(super) fn likely(&self, negligible: f64) -> (Run<'_>, f64) {
        let matters = |&chance: &f64| chance >= negligible;
        if let [only] = &self.chances[..]
            && matters(only)
        {
            return (self.all(), 0.0);
        }
        let end = self.chances.iter().rposition(matters).map_or(0, |last| last + 1);
        let (rest, above) = self.all().split_at(self.first + end as i64);
        let (below, likely) =
            rest.split_at(self.first + rest.chances.iter().position(matters).unwrap_or(0) as i64);
        (likely, below.sum() + above.sum())
    }

    /// Sets every chance to 0. The room is kept for the next roll, unless little of it was used.
    #[inline]
    pub(super) fn wipe(&mut self, used: usize, budget: &mut Budget) {
        if used * 3 < self.chances.len() {
            std::mem::take(self).release(budget);
        } else if let [only] = &mut self.chances[..] {
            *only = 0.0;
        } else {
            self.chances.fill(0.0);
        }
    }

    /// The same chances in a unit that is `times` finer.
    pub(super) fn refine(&mut self, times: i64, budget: &mut Budget) -> Result<(), Unsolved> {
        let last = self.all().end() - 1;
        let mut refined = Self::zeros(self.first * times..last * times + 1, budget)?;
        for (place, &chance) in self.chances.iter().enumerate() {
            refined.chances[place * times as usize] = chance;
        }
        std::mem::replace(self, refined).release(budget);
        Ok(())
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f64], chances: &[f64], factor: f64) {
    for (sum, chance) in sums.iter_mut().zip(chances) {
        *sum += factor * chance;
    }
}

fn add_scaled_at(level: Level, sums: &mut [f64], chances: &[f64], factor: f64) {
    dispatch!(level, _simd => add_scaled(sums, chances, factor));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_adds_the_same() {
        let chances: Vec<f64> = (1..300).map(|place| 1.0 / f64::from(place)).collect();
        let expected: Vec<f64> = chances.iter().map(|chance| 0.1 + chance * 0.3).collect();
        for level in dice_support::vector::every_level() {
            let mut sums = vec![0.1; chances.len()];
            add_scaled_at(level, &mut sums, &chances, 0.3);
            assert_eq!(sums, expected, "{level:?}");
        }
    }
}
