//! A whole session: the chance of each position and worth is carried forward a roll at a time.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::budget::{TO_LOOK_UP, TO_VISIT_A_ROW};
use super::row::{Gatherer, Row, Rows};
use super::walk::Walk;
use super::{Distribution, MAX_LEFT_OUT, NEGLIGIBLE, Unsolved};
use crate::table::graph::{Graph, PositionId};
use crate::table::money::{Cents, NANOCENTS_PER_CENT, check_worth};
use crate::table::play::{Appraiser, Worths};
use crate::table::record::SessionEnd;
use crate::table::session::Finish;

/// How a session turns out. Money is in cents.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SessionOdds {
    /// The profit, with the bets that are up at their stake.
    pub profits: Distribution,
    /// Its mean with every bet at what it is really worth, as in
    /// [`ExpectedProfit`](crate::table::ExpectedProfit).
    pub expected_profit: f64,
    /// The mean number of rolls.
    pub mean_rolls: f64,
    /// The chance of the courses that were too unlikely to follow, which is at most 1e-9.
    pub left_out: f64,
    ended: [f64; SessionEnd::ALL.len()],
}

impl SessionOdds {
    /// The chance that it ends this way.
    pub fn ended(&self, end: SessionEnd) -> f64 {
        self.ended[end as usize]
    }
}

pub(super) fn solve(
    walk: &mut Walk,
    finish: Finish,
    appraiser: &Appraiser,
) -> Result<SessionOdds, Unsolved> {
    let mut negligible = NEGLIGIBLE;
    loop {
        let unit = walk.unit;
        let pass = Pass {
            walk,
            finish,
            appraiser,
            unit,
            negligible,
            rolls: 0,
            cells: 0,
            gatherer: Gatherer::default(),
            ends: Ends::default(),
        };
        match pass.run()? {
            Some(odds) if odds.left_out <= MAX_LEFT_OUT => return Ok(odds),
            Some(_) => negligible /= 1_000.0,
            None => {}
        }
    }
}

/// One try, in one unit of money.
struct Pass<'w, 'a> {
    walk: &'w mut Walk<'a>,
    finish: Finish,
    appraiser: &'w Appraiser,
    /// The rows hold profits in this unit.
    unit: Cents,
    negligible: f64,
    rolls: u64,
    /// How many chances have been gathered for this roll.
    cells: usize,
    gatherer: Gatherer,
    ends: Ends,
}

/// The sessions that are over. All but the profits are sums weighted by chance.
#[derive(Default)]
struct Ends {
    profits: HashMap<Cents, f64>,
    ended: [f64; SessionEnd::ALL.len()],
    premium: f64,
    rolls: f64,
    left_out: f64,
    /// The part of that in which a formula failed.
    failed: f64,
}

/// The sessions that go on, with their bets made, by their seven-outs if those are counted.
type Live = BTreeMap<u64, Rows>;

impl Pass<'_, '_> {
    /// `None` if a profit comes up that the unit does not divide.
    fn run(mut self) -> Result<Option<SessionOdds>, Unsolved> {
        let mut live = Live::from([(0, self.bet(vec![(Graph::START, Row::certain(0))], 0)?)]);
        while let Some((&fewest, &most)) = live.keys().next().zip(live.keys().next_back()) {
            (self.rolls, self.cells) = (self.rolls + 1, 0);
            let mut next = Live::new();
            for shooters in fewest..=most + u64::from(self.finish.counts_shooters()) {
                let Some(settled) = self.roll(&live, shooters)? else { return Ok(None) };
                let placed = self.bet(settled, shooters)?;
                next.extend((!placed.is_empty()).then_some((shooters, placed)));
            }
            live = next;
            let by_shooters = fewest as f64 / self.finish.max_shooters as f64;
            let by_rolls = self.rolls as f64 / self.finish.max_rolls as f64;
            self.walk.budget.progress(self.rolls, by_rolls.max(by_shooters));
        }
        let Ends { profits, ended, premium, rolls, left_out, .. } = self.ends;
        let profits = Distribution::new(profits);
        let expected_profit = profits.mean() + premium;
        Ok(Some(SessionOdds { profits, expected_profit, mean_rolls: rolls, left_out, ended }))
    }

    /// The sessions that the next roll leaves with this many seven-outs.
    fn roll(&mut self, live: &Live, shooters: u64) -> Result<Option<Rows>, Unsolved> {
        self.walk.budget.spend(4 * TO_VISIT_A_ROW)?;
        for (&earlier, rows) in live.range(shooters.saturating_sub(1)..=shooters) {
            for (from, row) in rows {
                let branches = self.walk.roll(*from)?;
                if self.walk.unit != self.unit {
                    return Ok(None);
                }
                for branch in &self.walk.branches[branches] {
                    if earlier + u64::from(branch.is_seven_out && self.finish.counts_shooters())
                        == shooters
                    {
                        let first = row.first + branch.profit.checked_div(self.unit).unwrap_or(0);
                        let (cells, budget) = (&mut self.cells, &mut self.walk.budget);
                        self.gatherer.row(branch.next).add(
                            first,
                            &row.chances,
                            branch.chance,
                            cells,
                            budget,
                        )?;
                    }
                }
            }
        }
        Ok(Some(self.gatherer.take()))
    }

    /// Books the sessions that end here, and returns the others with their bets made.
    fn bet(&mut self, settled: Rows, shooters: u64) -> Result<Rows, Unsolved> {
        for (from, row) in settled {
            let mut place = 0;
            while let Some(&chance) = row.chances.get(place) {
                if chance < self.negligible {
                    self.ends.left_out += chance;
                    place += 1;
                } else {
                    place += self.bet_alike(
                        from,
                        row.first + place as i64,
                        &row.chances[place..],
                        shooters,
                    )?;
                }
            }
            self.cells -= row.chances.len().min(self.cells);
        }
        let mut placed = self.gatherer.take();
        self.ends.left_out +=
            placed.iter_mut().map(|(_, row)| row.trim(self.negligible)).sum::<f64>();
        placed.retain(|(_, row)| !row.chances.is_empty());
        Ok(placed)
    }

    /// Deals with the first of these chances and those after it that fare alike, and says how many.
    fn bet_alike(
        &mut self,
        from: PositionId,
        first: i64,
        chances: &[f64],
        shooters: u64,
    ) -> Result<usize, Unsolved> {
        let worth = self.finish.bankroll + first * self.unit;
        check_worth(worth)?;
        let up_to = |highest: Cents| {
            let more = (highest - worth).checked_div(self.unit).unwrap_or(0);
            &chances[..=(chances.len() - 1).min(more as usize)]
        };
        let going_on = if self.rolls == 0 { Worths::ALL } else { self.finish.worths_that_go_on() };
        if let Some(end) = self.finish.after_roll(worth).filter(|_| self.rolls > 0) {
            let alike =
                if end == SessionEnd::WinGoal { chances } else { up_to(going_on.lowest - 1) };
            return self.book(end, from, first, alike);
        }
        self.walk.budget.spend(TO_LOOK_UP)?;
        let bet = self.walk.bet(from, worth)?;
        let alike = up_to(bet.worths.highest.min(going_on.highest));
        if let Some(fault) = bet.betting.fault {
            let chance: f64 = alike.iter().sum();
            (self.ends.left_out, self.ends.failed) =
                (self.ends.left_out + chance, self.ends.failed + chance);
            if self.ends.failed > MAX_LEFT_OUT / 2.0 {
                return Err(fault.after(Some(self.rolls)).into());
            }
        } else if let Some(end) = self.finish.after_betting(&bet.betting, self.rolls, shooters) {
            self.book(end, from, first, alike)?;
        } else {
            self.gatherer.row(bet.next).add(
                first,
                alike,
                1.0,
                &mut self.cells,
                &mut self.walk.budget,
            )?;
        }
        Ok(alike.len())
    }

    /// Counts sessions as over, in the position that their last roll left. Returns how many chances.
    fn book(
        &mut self,
        end: SessionEnd,
        position: PositionId,
        first: i64,
        chances: &[f64],
    ) -> Result<usize, Unsolved> {
        for (units, &chance) in (first..).zip(chances).filter(|&(_, &chance)| chance > 0.0) {
            *self.ends.profits.entry(units * self.unit).or_default() += chance;
        }
        self.walk.budget.spend(TO_VISIT_A_ROW + TO_LOOK_UP * chances.len() as u64)?;
        // An entry of the map takes the room of four chances.
        self.walk.budget.check_cells(4 * self.ends.profits.len())?;
        let chance: f64 = chances.iter().sum();
        let premium =
            self.appraiser.premium(self.walk.layout(position)) as f64 / NANOCENTS_PER_CENT;
        self.ends.ended[end as usize] += chance;
        self.ends.premium += chance * premium;
        self.ends.rolls += chance * self.rolls as f64;
        Ok(chances.len())
    }
}
