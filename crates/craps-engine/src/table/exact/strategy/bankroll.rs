//! The bankroll that a session needs, for every bankroll at once.
//!
//! What the rest of a session needs, at some moment, is the more of two amounts: what the bets now
//! cost, and what is needed after the roll less the roll's profit. So its chances are carried
//! backward from the end, through the moments that a first pass finds likely.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::budget::TO_LOOK_UP;
use super::row::Row;
use super::walk::{Branch, Walk};
use super::{Distribution, MAX_LEFT_OUT, NEGLIGIBLE, Unsolved};
use crate::table::graph::{Graph, PositionId};
use crate::table::money::Cents;
use crate::table::session::Finish;

/// Only percentiles are wanted, so the rows can be cut shorter than a session's.
const UNLIKELY_NEED: f64 = 1e-15;

/// Where a session stands before it bets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    position: PositionId,
    /// The seven-outs so far, if they are counted.
    shooters: u32,
}

const START: Moment = Moment { position: Graph::START, shooters: 0 };

impl Moment {
    /// `None` if the session ends there, after this many rolls.
    fn after(self, branch: &Branch, rolls: u64, finish: &Finish) -> Option<Self> {
        let shooters = self.shooters + u32::from(branch.is_seven_out && finish.counts_shooters());
        finish
            .for_length(rolls, shooters.into())
            .is_none()
            .then_some(Self { position: branch.next, shooters })
    }
}

pub(super) fn solve(walk: &mut Walk, finish: Finish) -> Result<Distribution, Unsolved> {
    let (moments, unit) = likely_moments(walk, &finish)?;
    let mut later: HashMap<Moment, Row> = HashMap::default();
    for (rolls, likely) in moments.iter().enumerate().rev() {
        let (mut needs, mut cells) = (HashMap::default(), 0);
        for &moment in likely {
            let bet = walk.bet_with_unlimited_cash(moment.position)?;
            let (cost, mut need) = (bet.worths.lowest / unit, Row::default());
            for branch in walk.roll(bet.next)? {
                let (branch, budget) = (walk.branches[branch], &mut walk.budget);
                match moment.after(&branch, rolls as u64 + 1, &finish).map(|next| later.get(&next))
                {
                    None => need.add(cost, &[1.0], branch.chance, &mut cells, budget)?,
                    Some(Some(Row { first, chances })) => {
                        need.add(
                            first - branch.profit / unit,
                            chances,
                            branch.chance,
                            &mut cells,
                            budget,
                        )?;
                    }
                    // It was too unlikely to follow.
                    Some(None) => {}
                }
            }
            need.raise_to(cost);
            need.trim(UNLIKELY_NEED);
            if !need.chances.is_empty() {
                needs.insert(moment, need);
            }
        }
        later = needs;
        let done = moments.len() - rolls;
        walk.budget.progress(done as u64, done as f64 / moments.len() as f64);
    }
    let need = later.remove(&START).unwrap_or_default();
    walk.budget.require(need.chances.iter().sum::<f64>() >= 1.0 - MAX_LEFT_OUT)?;
    Ok(Distribution::new((need.first..).map(|units| units * unit).zip(need.chances)))
}

/// The moments after each number of rolls, and a unit that divides their costs and profits.
fn likely_moments(walk: &mut Walk, finish: &Finish) -> Result<(Vec<Vec<Moment>>, Cents), Unsolved> {
    let mut chances: IndexMap<Moment, f64, RandomState> = [(START, 1.0)].into_iter().collect();
    let (mut moments, mut count) = (Vec::new(), 0);
    let (mut unit, mut failed) = (0, 0.0);
    while !chances.is_empty() {
        let rolls = moments.len() as u64;
        let (mut likely, mut next) = (Vec::new(), IndexMap::default());
        for (moment, chance) in chances.into_iter().filter(|&(_, chance)| chance >= NEGLIGIBLE) {
            let bet = walk.bet_with_unlimited_cash(moment.position)?;
            if let Some(fault) = bet.betting.fault {
                failed += chance;
                if failed > MAX_LEFT_OUT {
                    return Err(fault.after(Some(rolls)).into());
                }
                continue;
            }
            let branches = walk.roll(bet.next)?;
            walk.budget.spend(TO_LOOK_UP * (2 * branches.len() + 4) as u64)?;
            for branch in &walk.branches[branches] {
                if let Some(after) = moment.after(branch, rolls + 1, finish) {
                    *next.entry(after).or_default() += chance * branch.chance;
                }
            }
            unit = num_integer::gcd(unit, bet.worths.lowest);
            likely.push(moment);
        }
        // A list of moments takes as much room as four of them.
        count += likely.len() + 4;
        walk.budget.check_cells(count)?;
        walk.budget.progress(0, 0.0);
        moments.push(likely);
        chances = next;
    }
    Ok((moments, num_integer::gcd(unit, walk.unit).max(1)))
}
