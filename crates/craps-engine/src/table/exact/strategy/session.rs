//! A whole session: the chance of each position and worth is carried forward a roll at a time.

use std::collections::BTreeMap;
use std::mem::take;

use super::budget::{TO_LOOK_UP, TO_VISIT_A_ROW};
use super::ends::{Ending, Ends, SessionOdds};
use super::row::Run;
use super::rows::Rows;
use super::walk::{Shortcut, Walk};
use super::{MAX_LEFT_OUT, NEGLIGIBLE, Unsolved};
use crate::Error;
use crate::table::graph::{Graph, PositionId};
use crate::table::money::{Cents, MAX_WORTH, check_worth};
use crate::table::play::{Appraiser, Fault, Worths};
use crate::table::record::SessionEnd;
use crate::table::session::{Finish, STALLED_ROLLS};

pub(super) fn solve(
    walk: &mut Walk,
    finish: Finish,
    appraiser: &Appraiser,
) -> Result<SessionOdds, Unsolved> {
    let mut negligible = NEGLIGIBLE;
    loop {
        let odds = Pass {
            walk,
            finish,
            appraiser,
            unit: 0,
            negligible,
            rolls: 0,
            last_advance: 0,
            ends: Ends::default(),
        }
        .run()?;
        if odds.left_out <= MAX_LEFT_OUT {
            return Ok(odds);
        }
        negligible /= 1_000.0;
    }
}

struct Pass<'w, 'a> {
    walk: &'w mut Walk<'a>,
    finish: Finish,
    appraiser: &'w Appraiser,
    /// The rows hold profits in this unit. It is 0 until some roll can have a profit.
    unit: Cents,
    negligible: f64,
    rolls: u64,
    /// The latest roll that could bring a session nearer to its end.
    last_advance: u64,
    ends: Ends,
}

/// The sessions that have had the same number of seven-outs, or all of them if those are not counted.
#[derive(Default)]
struct Layer {
    /// With their bets made, before the roll and after it.
    before: Rows,
    after: Rows,
    /// Those that the roll has been settled for, and that have yet to bet.
    settled: Rows,
}

impl Layer {
    fn rows(&mut self) -> [&mut Rows; 3] {
        [&mut self.before, &mut self.after, &mut self.settled]
    }
}

impl Pass<'_, '_> {
    fn run(mut self) -> Result<SessionOdds, Unsolved> {
        let mut first = Layer::default();
        first.settled.add(Graph::START, Run::certain(0), 1.0, &mut self.walk.budget)?;
        let mut layers = BTreeMap::from([(0, first)]);
        loop {
            for (&shooters, layer) in &mut layers {
                self.bet(layer, shooters)?;
                std::mem::swap(&mut layer.before, &mut layer.after);
            }
            layers.retain(|_, layer| {
                let is_live = !layer.before.positions().is_empty();
                if !is_live {
                    layer
                        .rows()
                        .into_iter()
                        .for_each(|rows| take(rows).release(&mut self.walk.budget));
                }
                is_live
            });
            let Some(&fewest) = layers.keys().next() else { return Ok(self.ends.into_odds()) };
            let by_shooters = fewest as f64 / self.finish.max_shooters as f64;
            let by_rolls = self.rolls as f64 / self.finish.max_rolls as f64;
            self.walk.budget.progress(self.rolls, by_rolls.max(by_shooters));

            if self.finish.is_open_ended && self.rolls - self.last_advance > STALLED_ROLLS {
                return Err(Error::Endless {
                    waits_for_shooters: self.finish.waits_for_shooters(),
                }
                .into());
            }

            self.learn_rolls(&mut layers)?;
            self.rolls += 1;
            for shooters in layers.keys().copied().collect::<Vec<u64>>() {
                self.roll(&mut layers, shooters)?;
            }
        }
    }

    /// Learns where the next roll can lead, and makes the unit fine enough for that.
    fn learn_rolls(&mut self, layers: &mut BTreeMap<u64, Layer>) -> Result<(), Unsolved> {
        for Layer { before, .. } in layers.values() {
            self.walk.budget.spend(TO_VISIT_A_ROW * (before.positions().len() as u64 + 10))?;
            for &position in before.positions() {
                if !self.walk.knows_rolls(position)
                    && !before.row(position).likely(self.negligible).0.chances.is_empty()
                {
                    self.walk.roll(position)?;
                }
            }
        }
        if self.unit > self.walk.unit {
            let times = self.unit / self.walk.unit;
            layers
                .values_mut()
                .flat_map(Layer::rows)
                .try_for_each(|rows| rows.refine(times, &mut self.walk.budget))?;
        }
        self.unit = self.walk.unit;
        Ok(())
    }

    /// Takes one layer through a roll.
    fn roll(&mut self, layers: &mut BTreeMap<u64, Layer>, shooters: u64) -> Result<(), Unsolved> {
        let mut layer = layers.remove(&shooters).unwrap_or_default();
        let mut before = take(&mut layer.before);
        let mut next_layer =
            self.finish.counts_shooters().then(|| layers.entry(shooters + 1).or_default());
        for place in 0..before.positions().len() {
            let from = before.positions()[place];
            let (run, unlikely) = before.row(from).likely(self.negligible);
            self.ends.left_out += unlikely;
            for branch in if run.chances.is_empty() { 0..0 } else { self.walk.roll(from)? } {
                let (layer, shooters) = match &mut next_layer {
                    Some(next) if self.walk.branches[branch].is_seven_out => {
                        (&mut **next, shooters + 1)
                    }
                    _ => (&mut layer, shooters),
                };
                self.follow(branch, run, layer, shooters)?;
            }
            before.wipe(from, run.chances.len(), &mut self.walk.budget);
        }
        before.tidy();
        layers.insert(shooters, Layer { before, ..layer });
        Ok(())
    }

    /// Takes a run of sessions along a branch. Those that its shortcut holds for make their bets at
    /// once, which saves moving them twice.
    #[inline(always)]
    fn follow(
        &mut self,
        place: usize,
        run: Run,
        layer: &mut Layer,
        shooters: u64,
    ) -> Result<(), Unsolved> {
        let branch = &self.walk.branches[place];
        if (branch.units != 0 && !self.finish.waits_for_shooters())
            || (branch.is_seven_out && self.finish.counts_shooters())
        {
            self.last_advance = self.rolls;
        }
        let run = run.shifted(branch.units);
        let (poorest, richest) = (self.worth(run.first), self.worth(run.end() - 1));
        // A shortcut says nothing of the session's length, and would skip its end.
        if self.finish.for_length(self.rolls, shooters).is_some() {
            layer.settled.add(branch.next, run, branch.chance, &mut self.walk.budget)
        } else if branch.shortcut.worths.contain(poorest) && branch.shortcut.worths.contain(richest)
        {
            layer.after.add(branch.shortcut.next, run, branch.chance, &mut self.walk.budget)
        } else {
            self.follow_in_parts(place, run, layer)
        }
    }

    #[inline(never)]
    fn follow_in_parts(
        &mut self,
        place: usize,
        run: Run,
        layer: &mut Layer,
    ) -> Result<(), Unsolved> {
        let going_on = self.finish.worths_that_go_on();
        let richest = going_on.highest.min(self.worth(run.end() - 1));
        let branch = &self.walk.branches[place];
        if !branch.shortcut.worths.contain(richest)
            && let Some(bet) = self.walk.known_bet(branch.next, richest)
            && (bet.betting.end, bet.betting.fault) == (None, None)
        {
            self.walk.branches[place].shortcut =
                Shortcut { worths: bet.worths.and(going_on), next: bet.next };
        }
        let branch = self.walk.branches[place];
        let (poorer, rest) = self.split_above(run, branch.shortcut.worths.lowest - 1);
        let (usual, richer) = self.split_above(rest, branch.shortcut.worths.highest);
        let budget = &mut self.walk.budget;
        layer.after.add(branch.shortcut.next, usual, branch.chance, budget)?;
        layer.settled.add(branch.next, poorer, branch.chance, budget)?;
        layer.settled.add(branch.next, richer, branch.chance, budget)
    }

    /// Books the settled sessions that end here, and makes the bets of the others.
    fn bet(
        &mut self,
        Layer { settled, after, .. }: &mut Layer,
        shooters: u64,
    ) -> Result<(), Unsolved> {
        for place in 0..settled.positions().len() {
            let from = settled.positions()[place];
            let (mut rest, mut used) = (settled.row(from).all(), 0);
            self.walk.budget.spend(TO_VISIT_A_ROW + rest.chances.len() as u64)?;
            while let Some(&chance) = rest.chances.first() {
                if chance < self.negligible {
                    self.ends.left_out += chance;
                    rest = rest.split_at(rest.first + 1).1;
                    continue;
                }
                let (fate, highest) = self.fate(from, self.worth(rest.first), shooters)?;
                let alike;
                (alike, rest) = self.split_above(rest, highest);
                used += alike.chances.len();
                match fate {
                    Fate::Bets(next) => after.add(next, alike, 1.0, &mut self.walk.budget)?,
                    Fate::Ends(end) => {
                        let ending = Ending {
                            end,
                            rolls: self.rolls,
                            premium: self.appraiser.premium(self.walk.layout(from)),
                        };
                        let profits =
                            alike.each().map(|(units, chance)| (units * self.unit, chance));
                        self.ends.book(ending, profits, &mut self.walk.budget)?;
                    }
                    Fate::Fails(fault) => {
                        self.ends.fail(fault.after(Some(self.rolls)), alike.sum())?
                    }
                }
            }
            settled.wipe(from, used, &mut self.walk.budget);
        }
        settled.tidy();
        Ok(())
    }

    /// What becomes of a settled session of this worth, and the highest worth that shares its fate.
    fn fate(
        &mut self,
        from: PositionId,
        worth: Cents,
        shooters: u64,
    ) -> Result<(Fate, Cents), Unsolved> {
        check_worth(worth)?;
        // The goal and the stop-loss are not checked before the first roll.
        let going_on = if self.rolls == 0 { Worths::ALL } else { self.finish.worths_that_go_on() };
        if let Some(end) = self.finish.after_roll(worth).filter(|_| self.rolls > 0) {
            return Ok((
                Fate::Ends(end),
                if worth < going_on.lowest { going_on.lowest - 1 } else { MAX_WORTH },
            ));
        }
        self.walk.budget.spend(TO_LOOK_UP)?;
        let bet = self.walk.bet(from, worth)?;
        let end = self.finish.after_betting(&bet.betting, self.rolls, shooters).map(Fate::Ends);
        let fate = bet.betting.fault.map(Fate::Fails).or(end).unwrap_or(Fate::Bets(bet.next));
        Ok((fate, bet.worths.and(going_on).highest))
    }

    /// The sessions whose worth is at most this, and the others.
    #[inline]
    fn split_above<'r>(&self, run: Run<'r>, worth: Cents) -> (Run<'r>, Run<'r>) {
        let profit = worth - self.finish.bankroll;
        // With no unit yet, every session is even.
        let highest = profit.checked_div_euclid(self.unit).unwrap_or(profit.min(0));
        run.split_at(highest.saturating_add(1))
    }

    #[inline]
    fn worth(&self, units: i64) -> Cents {
        self.finish.bankroll + units * self.unit
    }
}

enum Fate {
    Bets(PositionId),
    Ends(SessionEnd),
    Fails(Fault),
}
