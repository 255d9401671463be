//! The usual step, in one lookup: a roll and the betting after it, when the session goes on. Every entry
//! is copied from the graph, and any other step is left to it.

use super::counts::Counts;
use super::dice::Dice;
use super::score::{Score, Stretch};
use crate::Roll;
use crate::table::graph::{BetMove, PositionId, RollKinds, RollMove};
use crate::table::money::Cents;
use crate::table::play::Worths;

const NO_ROW: usize = usize::MAX;

pub(super) struct Shortcuts {
    kinds: RollKinds,
    going_on: Worths,
    /// For each position that a shortcut starts or ends in, a row with a place for each kind of roll.
    steps: Vec<Shortcut>,
    /// Where the row that each step leads to starts. The next lookup waits for this alone, so it is kept
    /// apart, where more of it stays in the cache.
    next_rows: Vec<u32>,
    /// Where each position's row starts, and each row's position.
    rows: Vec<usize>,
    positions: Vec<PositionId>,
}

/// A step whose figures do not fit has no shortcut.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Shortcut {
    /// It holds if the roll leaves a worth from `lowest` to `lowest + span`.
    lowest: Cents,
    span: u32,
    profit: i32,
    expected: i64,
    counts: Counts,
}

impl Shortcut {
    const NONE: Self =
        Self { lowest: Cents::MIN, span: 0, profit: 0, expected: 0, counts: Counts::NONE };

    /// For as many of the `worths` as fit, around the `worth` that the roll has left this time.
    fn new(rolled: &RollMove, bet: &BetMove, worths: Worths, worth: Cents) -> Option<Self> {
        // A fault needs no test: it has stopped the run by now.
        let BetMove { betting, .. } = bet;
        if betting.end.is_some() {
            return None;
        }
        let lowest = worths.lowest.max(worth - Cents::from(i32::MAX));
        Some(Self {
            lowest,
            span: (worths.highest - lowest).try_into().unwrap_or(u32::MAX),
            profit: rolled.settlement.profit.try_into().ok()?,
            expected: Stretch::small_enough(betting.expected)?,
            counts: Counts::of(&rolled.settlement, betting)?,
        })
    }

    #[inline]
    fn holds_at(&self, worth: Cents) -> bool {
        worth.wrapping_sub(self.lowest) as u64 <= self.span.into()
    }
}

impl Shortcuts {
    pub(super) fn new(kinds: RollKinds, going_on: Worths) -> Self {
        let (steps, next_rows, rows, positions) = Default::default();
        Self { kinds, going_on, steps, next_rows, rows, positions }
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&*self.steps) + size_of_val(&*self.next_rows) + size_of_val(&*self.rows)
    }

    /// Offers a step that has just left a session with this worth. Of those for the same roll, the one for
    /// the richest is kept, since that is the usual one.
    #[inline]
    pub(super) fn add(
        &mut self,
        (from, roll): (PositionId, Roll),
        (rolled, bet): (&RollMove, &BetMove),
        worth: Cents,
    ) {
        let place = self.make_row(from) + self.kinds.of(roll);
        if bet.worths.highest >= self.steps[place].lowest
            && !self.steps[place].holds_at(worth)
            && let Some(step) = Shortcut::new(rolled, bet, bet.worths.and(self.going_on), worth)
        {
            self.next_rows[place] = self.make_row(bet.next) as u32;
            self.steps[place] = step;
        }
    }

    #[inline]
    fn row(&self, position: PositionId) -> Option<usize> {
        self.rows.get(position.index()).copied().filter(|&row| row != NO_ROW)
    }

    #[inline(always)]
    fn make_row(&mut self, position: PositionId) -> usize {
        self.row(position).unwrap_or_else(|| {
            let (start, end) = (self.steps.len(), self.steps.len() + self.kinds.count());
            self.rows.resize(self.rows.len().max(position.index() + 1), NO_ROW);
            self.rows[position.index()] = start;
            self.positions.push(position);
            self.steps.resize(end, Shortcut::NONE);
            self.next_rows.resize(end, 0);
            start
        })
    }

    /// Takes up to `most_rolls` usual steps, and returns where they lead.
    #[inline(never)]
    pub(super) fn follow(
        &self,
        from: PositionId,
        most_rolls: u64,
        dice: &mut Dice,
        score: &mut Score,
    ) -> PositionId {
        let Some(mut row) = self.row(from) else { return from };
        let kinds = dice.coming_kinds(self.kinds);
        let kinds = &kinds[..most_rolls.min(kinds.len() as u64) as usize];
        let (next_rows, mut stretch) = (&self.next_rows[..self.steps.len()], Stretch::after(score));
        for &kind in kinds {
            let place = row + usize::from(kind);
            let step = &self.steps[place];
            let profit = Cents::from(step.profit);
            if !step.holds_at(stretch.worth + profit) || stretch.is_ended_by(step.counts) {
                break;
            }
            stretch.add(profit, step.counts, step.expected);
            row = next_rows[place] as usize;
        }
        dice.skip(stretch.rolls);
        score.after_stretch(stretch);
        self.positions[self.kinds.rows_before(row)]
    }
}
