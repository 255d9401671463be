//! The usual step, in one lookup: a roll and the betting after it, when the cash covers every bet
//! and the session goes on. Every entry is copied from the graph, and any other step is left to it.

use super::dice::{BATCH, Dice};
use super::score::{Score, Stretch};
use crate::Roll;
use crate::table::graph::{BetMove, PositionId, RollKinds, RollMove};
use crate::table::money::Cents;
use crate::table::play::Worths;

/// A whole batch of steps must not overflow a [`Stretch`].
const MAX_EXPECTED: u64 = i64::MAX as u64 / BATCH as u64;

pub(super) struct Shortcuts {
    kinds: RollKinds,
    /// For each position, a row with a place for each kind of roll.
    rows: Vec<Shortcut>,
}

/// Small, so that many stay in the cache. A step whose figures do not fit has no shortcut.
#[derive(Clone, Copy)]
struct Shortcut {
    /// The least worth, after the roll, at which it holds.
    needs: Cents,
    expected: i64,
    profit: i32,
    staked: u32,
    /// Where the next position's row starts.
    next_row: u32,
    made: u8,
    refused: u8,
    is_seven_out: bool,
}

const NO_SHORTCUT: Shortcut = Shortcut {
    needs: Cents::MAX,
    expected: 0,
    profit: 0,
    staked: 0,
    next_row: 0,
    made: 0,
    refused: 0,
    is_seven_out: false,
};

impl Shortcuts {
    pub(super) fn new(kinds: RollKinds) -> Self {
        Self { kinds, rows: Vec::new() }
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&*self.rows)
    }

    /// Keeps this step, if it is a usual one.
    #[inline]
    pub(super) fn add(&mut self, from: PositionId, roll: Roll, rolled: RollMove, bet: BetMove) {
        if bet.worths.highest != Worths::ALL.highest
            || bet.betting.end.is_some()
            || bet.betting.fault.is_some()
            || bet.betting.expected.unsigned_abs() > MAX_EXPECTED.into()
        {
            return;
        }
        let row = self.kinds.count();
        let shortcut = || {
            Some(Shortcut {
                needs: bet.worths.lowest,
                expected: bet.betting.expected as i64,
                profit: rolled.settlement.profit.try_into().ok()?,
                staked: rolled.settlement.staked.try_into().ok()?,
                next_row: (bet.next.index() * row).try_into().ok()?,
                made: bet.betting.made.try_into().ok()?,
                refused: bet.betting.refused.try_into().ok()?,
                is_seven_out: rolled.settlement.is_seven_out,
            })
        };
        let length = (from.index() + 1) * row;
        if self.rows.len() < length {
            self.rows.resize(length, NO_SHORTCUT);
        }
        self.rows[from.index() * row + self.kinds.of(roll)] = shortcut().unwrap_or(NO_SHORTCUT);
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
        let [first, second] = dice.coming();
        let faces = first.iter().zip(second).take(most_rolls.min(first.len() as u64) as usize);
        let going_on = score.finish.worths_that_go_on();
        let (mut row, mut stretch) = (from.index() * self.kinds.count(), Stretch::after(score));
        for (&first, &second) in faces {
            let Some(step) = self.rows.get(row + self.kinds.of_faces(first, second)) else { break };
            let worth = stretch.worth + Cents::from(step.profit);
            let shooters_left = stretch.shooters_left - u64::from(step.is_seven_out);
            if worth < step.needs || !going_on.contain(worth) || shooters_left == 0 {
                break;
            }
            stretch.shooters_left = shooters_left;
            stretch.add(worth, step.staked, step.made, step.refused, step.expected);
            row = step.next_row as usize;
        }
        dice.skip(stretch.rolls as usize);
        score.after_stretch(stretch);
        PositionId::at(row / self.kinds.count())
    }
}
