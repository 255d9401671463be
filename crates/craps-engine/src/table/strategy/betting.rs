//! Making the table match a strategy file before a roll. This is the definition of that, and is
//! kept plain: bulk runs get their speed from remembering its answers.

use smallvec::SmallVec;

use super::Memory;
use super::script::{Script, Section};
use super::wanted::{Wanted, wanted};
use crate::table::bet::Bet;
use crate::table::money::Cents;
use crate::table::play::{Fault, Table, Wager};

pub(super) fn match_table(
    script: &Script,
    memory: &mut Memory,
    table: &mut Table,
) -> Result<(), Fault> {
    let mut all_wanted: SmallVec<[Wanted; 8]> = SmallVec::new();
    for planned in &script.bets {
        all_wanted.push(wanted(&script.sections[planned.section], planned, memory, table)?);
    }
    let turn = Turn { script, memory, wanted: &all_wanted };
    turn.resize_standing_bets(table);
    turn.add_flat_bets(table);
    turn.set_odds(table);
    Ok(())
}

/// One turn of betting.
struct Turn<'a> {
    script: &'a Script,
    memory: &'a Memory,
    /// What is wanted on each of the script's bets, judged on the table as the roll left it.
    wanted: &'a [Wanted],
}

impl Turn<'_> {
    /// `None` if the file does not name the bet.
    #[inline(always)]
    fn wanted(&self, bet: Bet) -> Option<&Wanted> {
        Some(&self.wanted[self.script.place_of(bet)?])
    }

    /// Bets are lowered before any is raised, so that the one can pay for the other.
    fn resize_standing_bets(&self, table: &mut Table) {
        let maximum = table.house().largest_stake();
        let mut misfits: SmallVec<[(Wager, Cents); 4]> = SmallVec::new();
        for wager in
            table.wagers().iter().filter(|wager| wager.number().is_none() && !wager.is_locked())
        {
            let asked = self.wanted(wager.bet()).map(|wanted| wanted.stake);
            if let Some(asked) = asked.filter(|&asked| asked.min(maximum) != wager.stake()) {
                misfits.push((*wager, asked));
            }
        }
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
        for (planned, wanted) in self.script.bets.iter().zip(self.wanted) {
            let (bet, asked, section) =
                (planned.bet, wanted.stake, &self.script.sections[planned.section]);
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
            let Some((odds, number)) = wager.odds_bet().zip(wager.number()) else { continue };
            match self.wanted(wager.bet()).and_then(|wanted| wanted.odds) {
                Some(size) => {
                    let asked = size.behind(odds, number, wager.stake(), table.house());
                    if asked != wager.odds() {
                        table.make_odds_up_to(wager.spot(), asked);
                    }
                }
                None => self.set_named_odds(&wager, odds, table),
            }
        }
    }

    /// Odds that the file names as a bet of their own, such as `odds 6`.
    fn set_named_odds(&self, behind: &Wager, odds: Bet, table: &mut Table) {
        let Some((section, wanted)) = self.script.section_of(odds).zip(self.wanted(odds)) else {
            return;
        };
        if behind.odds() == 0 && !self.has_room(section, table) {
            return;
        }
        let has_changed = table.make_odds_up_to(behind.spot(), wanted.stake);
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
