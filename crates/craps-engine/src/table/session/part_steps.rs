//! The usual step of a plan that is played in parts, in one lookup for each. Every entry is copied from
//! the parts' graphs, and any other step is left to them.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::counts::Counts;
use super::dice::{BATCH, Dice};
use super::score::{Score, Stretch};
use crate::Roll;
use crate::table::graph::{Graph, PositionId, RollKinds};
use crate::table::money::{Cents, MAX_WORTH};
use crate::table::play::{Betting, Settlement};

pub(super) const MOST_PARTS: usize = 8;
/// So few parts keep their rows in registers.
const FEW_PARTS: usize = 4;

/// One part's turn of betting.
pub(super) struct Turn {
    pub(super) betting: Betting,
    /// The most money that the part has up, or asks for, during it.
    pub(super) need: Cents,
    pub(super) next: PositionId,
}

pub(super) struct PartSteps {
    kinds: RollKinds,
    /// Each row's part and position. The first row is for a part that is not there, and does nothing.
    rows: IndexSet<(usize, PositionId), RandomState>,
    /// Each row has a place for each kind of roll.
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Step {
    need: Cents,
    profit: i32,
    /// Where the row that it leads to starts.
    next: u32,
    expected: i64,
    counts: Counts,
}

impl Step {
    const IDLE: Self = Self { need: 0, profit: 0, next: 0, expected: 0, counts: Counts::NONE };
    const UNKNOWN: Self = Self { need: MAX_WORTH + 1, ..Self::IDLE };

    /// `None` if its figures do not fit.
    fn new(settlement: &Settlement, turn: &Turn, next: usize) -> Option<Self> {
        Some(Self {
            need: turn.need,
            profit: settlement.profit.try_into().ok()?,
            next: next.try_into().ok()?,
            expected: Stretch::small_enough(turn.betting.expected)?,
            counts: Counts::of(settlement, &turn.betting)?,
        })
    }
}

impl PartSteps {
    pub(super) fn new(kinds: RollKinds) -> Self {
        let rows = IndexSet::from_iter([(MOST_PARTS, Graph::START)]);
        Self { kinds, rows, steps: vec![Step::IDLE; kinds.count()] }
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&*self.steps)
    }

    pub(super) fn add(
        &mut self,
        part: usize,
        (from, roll): (PositionId, Roll),
        settlement: &Settlement,
        turn: &Turn,
    ) {
        let place = self.make_row(part, from) + self.kinds.of(roll);
        if self.steps[place].need == Step::UNKNOWN.need {
            // Every part sees a seven-out, and it must count once.
            let is_seven_out = settlement.is_seven_out && part == 0;
            let next = self.make_row(part, turn.next);
            let step = Step::new(&Settlement { is_seven_out, ..*settlement }, turn, next);
            self.steps[place] = step.unwrap_or(Step::UNKNOWN);
        }
    }

    /// Returns where it starts.
    fn make_row(&mut self, part: usize, position: PositionId) -> usize {
        let (row, _) = self.rows.insert_full((part, position));
        self.steps.resize(self.rows.len() * self.kinds.count(), Step::UNKNOWN);
        row * self.kinds.count()
    }

    /// Takes the usual steps up to `last_roll`, and moves each part to where they lead.
    pub(super) fn follow(
        &mut self,
        positions: &mut [PositionId],
        last_roll: u64,
        dice: &mut Dice,
        score: &mut Score,
    ) {
        let mut rows = [0; MOST_PARTS];
        for (part, &position) in positions.iter().enumerate() {
            rows[part] = self.make_row(part, position);
        }
        match rows.first_chunk_mut::<FEW_PARTS>() {
            Some(few) if positions.len() <= FEW_PARTS => {
                while self.follow_a_stretch(few, last_roll, dice, score) {}
            }
            _ => while self.follow_a_stretch(&mut rows, last_roll, dice, score) {},
        }
        for (position, row) in positions.iter_mut().zip(rows) {
            (_, *position) = self.rows[self.kinds.rows_before(row)];
        }
    }

    /// Returns whether there may be more steps to take.
    #[inline(never)]
    fn follow_a_stretch<const PARTS: usize>(
        &self,
        rows: &mut [usize; PARTS],
        last_roll: u64,
        dice: &mut Dice,
        score: &mut Score,
    ) -> bool {
        // A stretch has room for a batch of steps, and each roll takes one for every part.
        let most_rolls = score.rolls_to_follow(last_roll).min((BATCH / PARTS) as u64) as usize;
        let (going_on, mut stretch) = (score.finish.worths_that_go_on(), Stretch::after(score));
        let (all_steps, mut at) = (&self.steps[..], *rows);
        for &kind in dice.coming_kinds(self.kinds).iter().take(most_rolls) {
            let steps = at.map(|row| &all_steps[row + usize::from(kind)]);
            let profit: Cents = steps.iter().map(|step| Cents::from(step.profit)).sum();
            let need: Cents = steps.iter().map(|step| step.need).sum();
            let counts = steps.iter().fold(Counts::NONE, |sum, step| sum + step.counts);
            let worth = stretch.worth + profit;
            if need > worth || !going_on.contain(worth) || stretch.is_ended_by(counts) {
                break;
            }
            stretch.add(profit, counts, steps.iter().map(|step| step.expected).sum());
            at = steps.map(|step| step.next as usize);
        }
        *rows = at;
        dice.skip(stretch.rolls);
        score.after_stretch(stretch);
        stretch.rolls == BATCH / PARTS
    }
}
