//! A whole session: the chance of each position and worth is carried forward a roll at a time.

use std::collections::BTreeMap;
use std::mem::take;

use super::budget::{TO_LOOK_UP, TO_VISIT_A_ROW};
use super::ends::{Ending, Ends, SessionOdds};
use super::layer::Layer;
use super::lone::{Change, Lone, Onward};
use super::row::Run;
use super::rows::Rows;
use super::sweep::Sweep;
use super::walk::{Shortcut, Walk};
use super::{MAX_LEFT_OUT, Unsolved};
use crate::Error;
use crate::table::graph::{Graph, PositionId};
use crate::table::money::{Cents, MAX_WORTH, check_worth};
use crate::table::play::{Appraiser, Fault, Worths};
use crate::table::record::SessionEnd;
use crate::table::session::{Finish, STALLED_ROLLS};

/// A smaller chance is not followed, unless all such come to too much.
const FIRST_NEGLIGIBLE: f64 = 1e-15;

pub(super) fn solve(
    walk: &mut Walk,
    finish: Finish,
    appraiser: &Appraiser,
) -> Result<SessionOdds, Unsolved> {
    let mut negligible = FIRST_NEGLIGIBLE;
    loop {
        let odds = Pass {
            walk,
            finish,
            appraiser,
            unit: 0,
            negligible,
            rolls: 0,
            last_advance: 0,
            lone: Lone::default(),
            ends: Ends::default(),
        }
        .run()?;
        if let Some(odds) = odds {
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
    lone: Lone,
    ends: Ends,
}

/// Where a roll takes sessions to, in one layer.
struct Arrivals<'l, 'r> {
    after: Sweep<'l, 'r>,
    settled: &'l mut Rows,
    /// Whether they have had all their rolls or shooters.
    are_over: bool,
}

impl Pass<'_, '_> {
    /// `None` as soon as too much has been left out.
    fn run(mut self) -> Result<Option<SessionOdds>, Unsolved> {
        let mut first = Layer::default();
        first.settled.add(Graph::START, Run::certain(0), 1.0, &mut self.walk.budget)?;
        let mut layers = BTreeMap::from([(0, first)]);
        loop {
            for (&shooters, layer) in &mut layers {
                self.bet_at_landings(layer, shooters)?;
                self.bet(layer, shooters)?;
                std::mem::swap(&mut layer.before, &mut layer.after);
            }
            let has_lost_too_much = self.ends.left_out > MAX_LEFT_OUT;
            layers.retain(|_, layer| {
                let is_live = !has_lost_too_much && layer.is_live();
                if !is_live {
                    take(layer).release(&mut self.walk.budget);
                }
                is_live
            });
            let Some(&fewest) = layers.keys().next() else {
                return Ok((!has_lost_too_much).then(|| self.ends.into_odds()));
            };
            let by_shooters = fewest as f64 / self.finish.max_shooters as f64;
            let by_rolls = self.rolls as f64 / self.finish.max_rolls as f64;
            self.walk.budget.progress(self.rolls, by_rolls.max(by_shooters));

            if self.finish.is_open_ended && self.rolls - self.last_advance > STALLED_ROLLS {
                return Err(Error::Endless {
                    waits_for_shooters: self.finish.waits_for_shooters(),
                }
                .into());
            }

            self.rolls += 1;
            self.learn_rolls(&mut layers)?;
            for shooters in layers.keys().copied().collect::<Vec<u64>>() {
                self.roll(&mut layers, shooters)?;
            }
        }
    }

    /// Learns where the next roll can lead, and makes the unit fine enough for that.
    fn learn_rolls(&mut self, layers: &mut BTreeMap<u64, Layer>) -> Result<(), Unsolved> {
        for Layer { before, lone, .. } in layers.values_mut() {
            let (unlikely, change) = self.lone.learn_rolls(lone, self.negligible, self.walk)?;
            self.ends.left_out += unlikely;
            self.note(change);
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
            self.lone.forget_onwards();
            layers
                .values_mut()
                .flat_map(Layer::rows)
                .try_for_each(|rows| rows.refine(times, &mut self.walk.budget))?;
        }
        self.unit = self.walk.unit;
        Ok(())
    }

    /// Notes whether this roll could bring a session nearer to its end.
    fn note(&mut self, Change { money, seven_out }: Change) {
        if (money && !self.finish.waits_for_shooters())
            || (seven_out && self.finish.counts_shooters())
        {
            self.last_advance = self.rolls;
        }
    }

    /// Takes one layer through a roll.
    fn roll(&mut self, layers: &mut BTreeMap<u64, Layer>, shooters: u64) -> Result<(), Unsolved> {
        let mut layer = layers.remove(&shooters).unwrap_or_default();
        let budget = &mut self.walk.budget;
        self.lone.roll(&layer.lone, false, &mut layer.landed, budget)?;
        let after_a_seven_out = match self.finish.counts_shooters() {
            true => &mut layers.entry(shooters + 1).or_default().landed,
            false => &mut layer.landed,
        };
        self.lone.roll(&layer.lone, true, after_a_seven_out, budget)?;
        layer.lone.wipe();

        let mut before = take(&mut layer.before);
        let mut here = self.arrivals(&mut layer, shooters);
        let mut next = (self.finish.counts_shooters())
            .then(|| self.arrivals(layers.entry(shooters + 1).or_default(), shooters + 1));
        let (mut used, mut change) =
            (Vec::with_capacity(before.positions().len()), Change::default());
        for &from in before.positions() {
            let (run, unlikely) = before.row(from).likely(self.negligible);
            self.ends.left_out += unlikely;
            used.push(run.chances.len());
            for place in if run.chances.is_empty() { 0..0 } else { self.walk.roll(from)? } {
                let branch = &self.walk.branches[place];
                change.money |= branch.units != 0;
                change.seven_out |= branch.is_seven_out;
                let arrivals = match &mut next {
                    Some(next) if branch.is_seven_out => next,
                    _ => &mut here,
                };
                self.follow(place, run, arrivals)?;
            }
        }
        self.note(change);
        for arrivals in [Some(here), next].into_iter().flatten() {
            arrivals.after.close(&mut self.walk.budget)?;
        }
        before.wipe(used, &mut self.walk.budget);
        layers.insert(shooters, Layer { before, ..layer });
        Ok(())
    }

    fn arrivals<'l, 'r>(&self, layer: &'l mut Layer, shooters: u64) -> Arrivals<'l, 'r> {
        Arrivals {
            after: Sweep::new(&mut layer.after),
            settled: &mut layer.settled,
            are_over: self.finish.for_length(self.rolls, shooters).is_some(),
        }
    }

    /// Takes a run of sessions along a branch. Those that its shortcut holds for make their bets at
    /// once, which saves moving them twice.
    #[inline(always)]
    fn follow<'r>(
        &mut self,
        place: usize,
        run: Run<'r>,
        to: &mut Arrivals<'_, 'r>,
    ) -> Result<(), Unsolved> {
        let branch = &self.walk.branches[place];
        let run = run.shifted(branch.units);
        let (poorest, richest) = (self.worth(run.first), self.worth(run.end() - 1));
        let Shortcut { worths, next } = branch.shortcut;
        // A shortcut says nothing of the session's length, and would skip its end.
        if !to.are_over && worths.lowest <= poorest && richest <= worths.highest {
            to.after.add(next, run, branch.chance, &mut self.walk.budget)
        } else {
            self.follow_in_parts(place, run, to)
        }
    }

    #[inline(never)]
    fn follow_in_parts<'r>(
        &mut self,
        place: usize,
        run: Run<'r>,
        to: &mut Arrivals<'_, 'r>,
    ) -> Result<(), Unsolved> {
        let going_on = self.finish.worths_that_go_on();
        let richest = going_on.highest.min(self.worth(run.end() - 1));
        let branch = &self.walk.branches[place];
        if to.are_over {
            return to.settled.add(branch.next, run, branch.chance, &mut self.walk.budget);
        }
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
        to.after.add(branch.shortcut.next, usual, branch.chance, budget)?;
        to.settled.add(branch.next, poorer, branch.chance, budget)?;
        to.settled.add(branch.next, richer, branch.chance, budget)
    }

    /// Makes the bets of the sessions that have come from lone states. Those that may end are left to
    /// [`Self::bet`].
    fn bet_at_landings(&mut self, layer: &mut Layer, shooters: u64) -> Result<(), Unsolved> {
        let are_over = self.finish.for_length(self.rolls, shooters).is_some();
        let mut after = Sweep::new(&mut layer.after);
        for (landing, chance) in layer.landed.drain(&mut self.walk.budget)? {
            let ((from, worth), mut onward) = self.lone.landing(landing);
            if let Onward::Unknown = onward {
                if chance < self.negligible {
                    self.ends.left_out += chance;
                    continue;
                }
                onward = match self.fate(from, worth, shooters)?.0 {
                    Fate::Bets(next) => Onward::Row(next, self.units(worth)),
                    Fate::BetsAlone(state) => Onward::State(state),
                    Fate::Ends(_) | Fate::Fails(_) => Onward::Unknown,
                };
                self.lone.remember(landing, onward);
            }
            match if are_over { Onward::Unknown } else { onward } {
                Onward::State(state) => layer.lone.add(state, chance, &mut self.walk.budget)?,
                Onward::Row(next, units) => {
                    after.add(next, Run::certain(units), chance, &mut self.walk.budget)?
                }
                Onward::Unknown => layer.settled.add(
                    from,
                    Run::certain(self.units(worth)),
                    chance,
                    &mut self.walk.budget,
                )?,
            }
        }
        after.close(&mut self.walk.budget)
    }

    /// Books the settled sessions that end here, and makes the bets of the others.
    fn bet(
        &mut self,
        Layer { settled, after, lone, .. }: &mut Layer,
        shooters: u64,
    ) -> Result<(), Unsolved> {
        let mut all_used = Vec::with_capacity(settled.positions().len());
        for &from in settled.positions() {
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
                    Fate::BetsAlone(state) => {
                        lone.add(state, alike.sum(), &mut self.walk.budget)?
                    }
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
            all_used.push(used);
        }
        settled.wipe(all_used, &mut self.walk.budget);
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
        let fate = match bet.betting.fault.map(Fate::Fails).or(end) {
            Some(fate) => fate,
            None if bet.worths.lowest < bet.worths.highest => Fate::Bets(bet.next),
            None => (self.lone.state(bet.next, worth, &mut self.walk.budget)?)
                .map_or(Fate::Bets(bet.next), Fate::BetsAlone),
        };
        Ok((fate, bet.worths.and(going_on).highest))
    }

    /// The sessions whose worth is at most this, and the others.
    #[inline]
    fn split_above<'r>(&self, run: Run<'r>, worth: Cents) -> (Run<'r>, Run<'r>) {
        // Most runs lie wholly on one side, which takes no division to see.
        if worth < self.worth(run.first) {
            return run.split_at(run.first);
        } else if worth >= self.worth(run.end() - 1) {
            return run.split_at(run.end());
        }
        run.split_at((worth - self.finish.bankroll).div_euclid(self.unit) + 1)
    }

    /// With no unit yet, every session is even.
    fn units(&self, worth: Cents) -> i64 {
        (worth - self.finish.bankroll).checked_div(self.unit).unwrap_or(0)
    }

    #[inline]
    fn worth(&self, units: i64) -> Cents {
        self.finish.bankroll + units * self.unit
    }
}

enum Fate {
    Bets(PositionId),
    /// Its bets lead to this lone state.
    BetsAlone(u32),
    Ends(SessionEnd),
    Fails(Fault),
}
