//! What a strategy file says, once it has been read. Nothing here changes during play.

use std::sync::Arc;

use super::figures::Figures;
use super::formula::{Context, Formula, Number};
use super::memory::Slot;
use crate::table::bet::Bet;
use crate::table::goal::BestPlay;
use crate::table::money::Cents;
use crate::table::play::Fault;

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    pub(super) sections: Vec<Section>,
    /// In place of any sections and rules.
    pub(super) best_play: Option<Arc<BestPlay>>,
    /// In the file's order. No bet is there twice.
    pub(super) bets: Vec<PlannedBet>,
    /// Each bet's place in `bets`, by its index.
    pub(super) places: Vec<Option<u8>>,
    pub(super) names_odds: bool,
    /// Whether any may be open at some come-outs and not at others.
    pub(super) tells_come_outs_apart: bool,
    pub(super) progressions: Vec<Progression>,
    pub(super) rules: Vec<Rule>,
    pub(super) figures: Figures,
    /// Where the last roll is noted, if there are rules to run after it; and a seven-out, if there
    /// are figures for it to clear.
    pub(super) has_rolled: Option<Slot>,
    pub(super) has_sevened_out: Option<Slot>,
    pub(super) settings: Vec<String>,
    /// Whether any formula reads the money, and whether that of an amount does.
    pub(super) reads_money: bool,
    pub(super) stakes_by_money: bool,
    /// Whether any formula reads the stakes or the results of bets, other than its own hits.
    pub(super) reads_bets: bool,
    /// How many terms of formulas, and numbers of the memory, one turn may have to go through.
    pub(super) terms: u64,
}

/// One `[[bet]]` of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Section {
    /// Where it starts in the file.
    pub(super) line: u32,
    pub(super) bets: Vec<Bet>,
    /// A lone `amount` is a single step.
    pub(super) steps: Vec<Amounts>,
    /// With `cancel`, the steps are the list to start from, and this is its place in the memory.
    pub(super) cancel: Option<usize>,
    pub(super) odds: Option<OddsRule>,
    pub(super) working: Option<bool>,
    pub(super) when: When,
    pub(super) skip: Option<Skip>,
    pub(super) max: Option<u64>,
    pub(super) per_shooter: Option<LossLimit>,
}

/// One of the bets that a section names.
#[derive(Clone, Debug)]
pub(super) struct PlannedBet {
    pub(super) bet: Bet,
    pub(super) section: usize,
    /// Its place among the section's names.
    pub(super) column: usize,
    /// Where its step is kept, if the section has several.
    pub(super) step: Option<Slot>,
    /// Where its hits are kept, if the section reads them.
    pub(super) hits: Option<Slot>,
}

/// One `[[after]]` of a file.
#[derive(Clone, Debug, Default)]
pub(super) struct Rule {
    pub(super) when: When,
    pub(super) set: Vec<(Slot, Formula)>,
    pub(super) stops: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Amounts {
    ForAll(Amount),
    ForEach(Vec<Amount>),
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    Fixed(Cents),
    Formula(Arc<Formula>),
}

/// Its multiple is a formula in the script, and a number once that has been worked out.
#[derive(Clone, Copy, Debug)]
pub(super) enum OddsRule<Multiple = Formula> {
    Max,
    /// A multiple of the flat bet.
    Stake(Multiple),
    /// As much as wins a multiple of the flat bet.
    ToWin(Multiple),
}

#[derive(Clone, Debug, Default)]
pub(super) enum When {
    #[default]
    Always,
    Point,
    ComeOut,
    Formula(Formula),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Skip {
    Point,
    Covered,
}

/// How many of a section's bets may lose under one shooter, and where the losses are counted.
#[derive(Clone, Copy, Debug)]
pub(super) struct LossLimit {
    pub(super) most: i64,
    pub(super) lost: Slot,
}

/// A place in a section's steps, moved by the results of these bets.
#[derive(Clone, Debug)]
pub(super) struct Progression {
    pub(super) bets: Vec<Bet>,
    pub(super) step: Slot,
    pub(super) steps: i64,
    pub(super) moves: Moves,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moves {
    pub(super) win: Move,
    pub(super) lose: Move,
    pub(super) seven_out: Option<Move>,
    pub(super) reset_at_end: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Move {
    #[default]
    Stay,
    By(i32),
    Reset,
}

impl Script {
    /// The bet must not have been added before.
    pub(super) fn add_bet(&mut self, planned: PlannedBet) {
        self.places.resize(self.places.len().max(planned.bet.index() + 1), None);
        self.places[planned.bet.index()] = Some(self.bets.len() as u8);
        self.names_odds |= planned.bet.is_odds();
        self.tells_come_outs_apart |= planned.bet.terms().opening.tells_come_outs_apart();
        self.bets.push(planned);
    }

    /// The bet's place in [`Self::bets`], if the file names it.
    #[inline]
    pub(super) fn place_of(&self, bet: Bet) -> Option<usize> {
        self.places.get(bet.index())?.map(usize::from)
    }

    #[inline]
    pub(super) fn section_of(&self, bet: Bet) -> Option<&Section> {
        Some(&self.sections[self.bets[self.place_of(bet)?].section])
    }
}

impl Section {
    /// Whether the stake that it wants on a bet is always the same, or none.
    pub(super) fn has_one_stake(&self) -> bool {
        let is_steady =
            |amount: &Amount| !matches!(amount, Amount::Formula(formula) if formula.can_change);
        match &self.steps[..] {
            _ if self.cancel.is_some() => false,
            [Amounts::ForAll(amount)] => is_steady(amount),
            [Amounts::ForEach(amounts)] => amounts.iter().all(is_steady),
            _ => false,
        }
    }
}

impl Amounts {
    /// The stake for the bet in this column, where 0 is no bet.
    #[inline]
    pub(super) fn stake(&self, column: usize, context: &mut Context) -> Result<Cents, Fault> {
        let amount = match self {
            Self::ForAll(amount) => amount,
            Self::ForEach(amounts) => &amounts[column],
        };
        match amount {
            Amount::Fixed(cents) => Ok(*cents),
            Amount::Formula(formula) => Ok(formula.hundredths(context)?.max(0)),
        }
    }
}

impl OddsRule {
    pub(super) fn worked_out(&self, context: &mut Context) -> Result<OddsRule<Number>, Fault> {
        Ok(match self {
            Self::Max => OddsRule::Max,
            Self::Stake(formula) => OddsRule::Stake(formula.value(context)?),
            Self::ToWin(formula) => OddsRule::ToWin(formula.value(context)?),
        })
    }

    pub(super) fn can_change(&self) -> bool {
        matches!(self, Self::Stake(formula) | Self::ToWin(formula) if formula.can_change)
    }
}

impl When {
    #[inline]
    pub(super) fn holds(&self, context: &mut Context) -> Result<bool, Fault> {
        Ok(match self {
            Self::Always => true,
            Self::Point => context.table.phase().point().is_some(),
            Self::ComeOut => context.table.phase().point().is_none(),
            Self::Formula(formula) => formula.value(context)?.is_true(),
        })
    }
}

impl Progression {
    /// The step that follows a roll on which the bets came to `net`.
    pub(super) fn after(&self, step: i64, net: Cents, seven_out: bool) -> i64 {
        let by_result = match net {
            1.. => self.moves.win,
            0 => Move::Stay,
            _ => self.moves.lose,
        };
        match self.moves.seven_out.filter(|_| seven_out).unwrap_or(by_result) {
            Move::Stay => step,
            Move::Reset => 0,
            Move::By(distance) => match (step + i64::from(distance)).max(0) {
                next if next < self.steps => next,
                _ if self.moves.reset_at_end => 0,
                _ => self.steps - 1,
            },
        }
    }
}
