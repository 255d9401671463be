//! Making the table match a strategy file before a roll. This is the definition of that, and is
//! kept plain: bulk runs get their speed from remembering its answers.

use super::Memory;
use super::script::{OddsRule, PlannedBet, Script, Section, Skip, When};
use crate::Point;
use crate::table::bet::Bet;
use crate::table::money::Cents;
use crate::table::play::{Table, Wager};

pub(super) fn match_table(script: &Script, memory: &Memory, table: &mut Table) {
    let wanted = |planned: &PlannedBet| wanted_stake(script, planned, memory, table);
    let turn = Turn { script, memory, stakes: script.bets().iter().map(wanted).collect() };
    turn.resize_standing_bets(table);
    turn.add_flat_bets(table);
    turn.set_odds(table);
}

/// What the file wants on a bet for the next roll, which is 0 if it is not wanted.
#[inline]
fn wanted_stake(script: &Script, planned: &PlannedBet, memory: &Memory, table: &Table) -> Cents {
    let section = &script.sections[planned.section];
    let point = table.phase().point();
    let is_its_time = match section.when {
        When::Always => true,
        When::Point => point.is_some(),
        When::ComeOut => point.is_none(),
    };
    let is_skipped = planned.bet.number().is_some_and(|number| match section.skip {
        None => false,
        Some(Skip::Point) => point == Some(number),
        Some(Skip::Covered) => is_covered(number, table),
    });
    if !is_its_time || is_skipped {
        return 0;
    }
    let step = planned.step.map_or(0, |slot| memory[slot] as usize);
    section.steps[step].in_column(planned.column)
}

fn is_covered(number: Point, table: &Table) -> bool {
    let covers = |wager: &Wager| {
        matches!(wager.bet(), Bet::Pass | Bet::Come) && wager.number() == Some(number)
    };
    table.wagers().iter().any(covers)
}

/// One turn of betting.
struct Turn<'a> {
    script: &'a Script,
    memory: &'a Memory,
    /// What is wanted on each of the script's bets, judged on the table as the roll left it.
    stakes: Vec<Cents>,
}

impl Turn<'_> {
    /// `None` if the file does not name the bet.
    #[inline]
    fn wanted(&self, bet: Bet) -> Option<Cents> {
        Some(self.stakes[self.script.place_of(bet)?])
    }

    /// Bets are lowered before any is raised, so that the one can pay for the other.
    fn resize_standing_bets(&self, table: &mut Table) {
        let maximum = table.house().maximum();
        let misfit = |wager: &Wager| {
            let asked = self.wanted(wager.bet())?;
            let is_free = wager.number().is_none() && !wager.is_locked();
            (is_free && asked.min(maximum) != wager.stake()).then_some((*wager, asked))
        };
        let misfits: Vec<(Wager, Cents)> = table.wagers().iter().filter_map(misfit).collect();
        for &(wager, asked) in &misfits {
            if asked == 0 {
                // It is up and not locked, so this cannot be refused.
                let _ = table.remove(wager.spot());
            } else if asked.min(maximum) < wager.stake() {
                table.make_up_to(wager.bet(), asked);
            }
        }
        for &(wager, asked) in &misfits {
            if asked.min(maximum) > wager.stake() {
                table.make_up_to(wager.bet(), asked);
            }
        }
    }

    fn add_flat_bets(&self, table: &mut Table) {
        for (&PlannedBet { bet, section, .. }, &asked) in
            self.script.bets().iter().zip(&self.stakes)
        {
            let section = &self.script.sections[section];
            let is_due = asked > 0 && !bet.is_odds() && table.is_open(bet) && !table.is_up(bet);
            if !is_due || !self.has_room(section, table) {
                continue;
            }
            let was_made = table.make_up_to(bet, asked);
            if was_made && let Some(working) = section.working {
                // It was just made, so it is on the table.
                let _ = table.set_working(bet, working);
            }
        }
    }

    /// The oldest bet is the first to get its odds.
    fn set_odds(&self, table: &mut Table) {
        for age in 0..table.wagers().len() {
            let wager = table.wagers()[age];
            let Some((odds, cap)) = wager.odds_bet().zip(table.odds_cap(&wager)) else { continue };
            match self.script.section_of(wager.bet()).and_then(|section| section.odds) {
                Some(rule) => {
                    let asked = match rule {
                        OddsRule::Max => cap,
                        OddsRule::Stake(multiple) => multiple.of(wager.stake()),
                        OddsRule::ToWin(multiple) => {
                            multiple.times(table.house().payout(odds).inverse()).of(wager.stake())
                        }
                    };
                    table.make_odds_up_to(wager.spot(), asked);
                }
                None => self.set_named_odds(&wager, odds, table),
            }
        }
    }

    /// Odds that the file names as a bet of their own, such as `odds 6`.
    fn set_named_odds(&self, behind: &Wager, odds: Bet, table: &mut Table) {
        let Some((section, asked)) = self.script.section_of(odds).zip(self.wanted(odds)) else {
            return;
        };
        if behind.odds() == 0 && !self.has_room(section, table) {
            return;
        }
        let has_changed = table.make_odds_up_to(behind.spot(), asked);
        if has_changed && let Some(working) = section.working {
            // The flat bet is still on the table.
            let _ = table.set_working(behind.spot(), working);
        }
    }

    /// Whether a section's `per_shooter` and `max` allow it another bet.
    fn has_room(&self, section: &Section, table: &Table) -> bool {
        let bets_up = || {
            let flat = table.wagers().iter().map(Wager::bet);
            let odds =
                table.wagers().iter().filter(|wager| wager.odds() > 0).flat_map(Wager::odds_bet);
            flat.chain(odds).filter(|bet| section.bets.contains(bet)).count() as u64
        };
        section.per_shooter.is_none_or(|limit| self.memory[limit.lost] < limit.most)
            && section.max.is_none_or(|most| bets_up() < most)
    }
}
