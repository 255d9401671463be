//! The first half of a step: the sessions are taken through a roll.

use std::collections::BTreeMap;
use std::mem::take;

use super::Pass;
use super::layer::Layer;
use super::lone::Change;
use super::rows::Rows;
use super::sweep::Sweep;
use crate::table::exact::strategy::Unsolved;
use crate::table::exact::strategy::budget::TO_VISIT_A_ROW;
use crate::table::exact::strategy::row::Run;
use crate::table::exact::strategy::walk::Shortcut;

/// Where a roll takes sessions to, in one layer.
struct Arrivals<'l, 'r> {
    after: Sweep<'l, 'r>,
    settled: &'l mut Rows,
    /// Whether they have had all their rolls or shooters.
    are_over: bool,
}

impl Pass<'_, '_> {
    /// Learns where the next roll can lead, and makes the unit fine enough for that.
    pub(super) fn learn_rolls(
        &mut self,
        layers: &mut BTreeMap<u64, Layer>,
    ) -> Result<(), Unsolved> {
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
    pub(super) fn roll(
        &mut self,
        layers: &mut BTreeMap<u64, Layer>,
        shooters: u64,
    ) -> Result<(), Unsolved> {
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
}
