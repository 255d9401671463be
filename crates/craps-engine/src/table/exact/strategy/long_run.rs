//! Endless play with unlimited cash: the chance of each position is carried forward until it settles.

use std::ops::Range;

use super::walk::Walk;
use super::{MAX_LEFT_OUT, NEGLIGIBLE, Unsolved};
use crate::table::graph::PositionId;
use crate::table::money::{Cents, MAX_AMOUNT};
use crate::table::play::Fault;

/// The share of each chance that stays where it is at each step. It does not change where the chances
/// settle, but lets them settle for a plan that goes round in a fixed number of rolls.
const STAYS: f64 = 0.125;
/// They have settled when a step moves less than this share of the money on the table.
const SETTLED: f64 = 1e-12;
/// The work of following one branch.
const STEPS_PER_BRANCH: u64 = 2;
/// How many of the positions too unlikely to follow are looked at, for the most on the table.
const MAX_UNLIKELY: usize = 50_000;

/// The averages of endless play with unlimited cash, in cents.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LongRun {
    /// The mean profit of a roll.
    pub profit_per_roll: f64,
    /// The mean profit from one seven-out to the next. `None` if these dice never seven out.
    pub profit_per_shooter: Option<f64>,
    /// The mean of the stakes and their prepaid vig, at a roll.
    pub mean_on_table: f64,
    /// The most that they can come to. `None` if they keep growing.
    pub most_on_table: Option<Cents>,
    /// Whether every position was seen. If not, the most is that of the likeliest.
    pub saw_every_position: bool,
}

/// The betting in a position, and the roll after it.
#[derive(Clone)]
struct Turn {
    on_table: Cents,
    branches: Range<usize>,
}

struct Chain<'w, 'a> {
    walk: &'w mut Walk<'a>,
    /// By position, as a roll leaves it.
    turns: Vec<Option<Turn>>,
    /// The same positions, in the order that they were learnt.
    known: Vec<PositionId>,
}

pub(super) fn solve(walk: &mut Walk) -> Result<LongRun, Unsolved> {
    let mut chain = Chain { walk, turns: Vec::new(), known: Vec::new() };
    let chances = chain.settle()?;
    let [mut profit, mut seven_outs, mut on_table] = [0.0; 3];
    for (turn, chance) in chain.turns.iter().zip(chances) {
        let Some(turn) = turn else { continue };
        on_table += chance * turn.on_table as f64;
        for branch in &chain.walk.branches[turn.branches.clone()] {
            profit += chance * branch.chance * branch.profit as f64;
            seven_outs += chance * branch.chance * f64::from(branch.is_seven_out);
        }
    }
    let most_if_likely = chain.most_on_table();
    let saw_every_position = chain.learn_the_rest();
    let most = chain.most_on_table();
    // A stake that only the program's own limit holds back has no most of its own.
    let has_most = most < MAX_AMOUNT && (saw_every_position || most == most_if_likely);
    Ok(LongRun {
        profit_per_roll: profit,
        profit_per_shooter: (seven_outs > 0.0).then(|| profit / seven_outs),
        mean_on_table: on_table,
        most_on_table: has_most.then_some(most),
        saw_every_position,
    })
}

impl Chain<'_, '_> {
    /// The share of the rolls after which each position comes up.
    fn settle(&mut self) -> Result<Vec<f64>, Unsolved> {
        let (mut chances, mut next) = (vec![1.0], Vec::new());
        let mut failed = 0.0;
        for rolls in 0.. {
            for (index, chance) in chances.iter_mut().enumerate() {
                if *chance < NEGLIGIBLE {
                    *chance = 0.0;
                } else if let Err(fault) = self.learn(PositionId::at(index))? {
                    failed += std::mem::take(chance);
                    if failed > MAX_LEFT_OUT {
                        return Err(fault.after(None).into());
                    }
                }
            }
            chances.resize(self.walk.position_count(), 0.0);
            self.step(&chances, &mut next)?;
            self.walk.budget.progress(rolls, 0.0);
            if self.has_settled(&chances, &next) {
                break;
            }
            std::mem::swap(&mut chances, &mut next);
        }
        Ok(chances)
    }

    fn step(&mut self, chances: &[f64], next: &mut Vec<f64>) -> Result<(), Unsolved> {
        next.clear();
        next.extend(chances.iter().map(|chance| STAYS * chance));
        let mut followed = 0;
        for (turn, &chance) in self.turns.iter().zip(chances).filter(|&(_, &chance)| chance > 0.0) {
            let Some(turn) = turn else { continue };
            for branch in &self.walk.branches[turn.branches.clone()] {
                next[branch.next.index()] += (1.0 - STAYS) * chance * branch.chance;
            }
            followed += turn.branches.len();
        }
        self.walk.budget.spend(STEPS_PER_BRANCH * (followed + 3 * chances.len() + 20) as u64)
    }

    fn has_settled(&self, before: &[f64], after: &[f64]) -> bool {
        let (mut moved, mut all) = (0.0, 0.0);
        for (index, (before, after)) in before.iter().zip(after).enumerate() {
            let weight =
                100.0 + self.turn(PositionId::at(index)).map_or(0.0, |turn| turn.on_table as f64);
            moved += weight * (after - before).abs();
            all += weight * before;
        }
        moved <= SETTLED * all
    }

    fn turn(&self, position: PositionId) -> Option<&Turn> {
        self.turns.get(position.index())?.as_ref()
    }

    /// The inner error is a formula's, which matters only if the position is likely enough.
    fn learn(&mut self, position: PositionId) -> Result<Result<(), Fault>, Unsolved> {
        if self.turn(position).is_some() {
            return Ok(Ok(()));
        }
        let bet = self.walk.bet_with_unlimited_cash(position)?;
        if let Some(fault) = bet.betting.fault {
            return Ok(Err(fault));
        }
        let turn = Turn {
            on_table: self.walk.layout(bet.next).outlay(),
            branches: self.walk.roll(bet.next)?,
        };
        self.turns.resize(self.walk.position_count(), None);
        self.turns[position.index()] = Some(turn);
        self.known.push(position);
        Ok(Ok(()))
    }

    /// Goes on to the positions that were too unlikely to follow. Returns whether they came to an end.
    fn learn_the_rest(&mut self) -> bool {
        let most = self.known.len() + MAX_UNLIKELY;
        for place in 0..most {
            let Some(&position) = self.known.get(place) else { return true };
            for branch in self.turn(position).map_or(0..0, |turn| turn.branches.clone()) {
                if !matches!(self.learn(self.walk.branches[branch].next), Ok(Ok(()))) {
                    return false;
                }
            }
        }
        false
    }

    fn most_on_table(&self) -> Cents {
        self.turns.iter().flatten().map(|turn| turn.on_table).max().unwrap_or(0)
    }
}
