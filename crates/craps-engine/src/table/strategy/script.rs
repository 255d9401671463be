//! What a strategy file says, once it has been read. Nothing here changes during play.

use super::memory::Slot;
use crate::table::bet::{BET_INDEXES, Bet};
use crate::table::money::{Cents, Ratio};

#[derive(Debug)]
pub(super) struct Script {
    pub(super) sections: Vec<Section>,
    /// In the file's order. No bet is there twice.
    bets: Vec<PlannedBet>,
    /// Each bet's place in `bets`, by its index.
    places: [Option<u8>; BET_INDEXES],
    pub(super) progressions: Vec<Progression>,
}

/// One `[[bet]]` of a file.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub(super) bets: Vec<Bet>,
    /// A lone `amount` is a single step.
    pub(super) steps: Vec<Amounts>,
    pub(super) odds: Option<OddsRule>,
    pub(super) working: Option<bool>,
    pub(super) when: When,
    pub(super) skip: Option<Skip>,
    pub(super) max: Option<u64>,
    pub(super) per_shooter: Option<LossLimit>,
}

/// One of the bets that a section names.
#[derive(Debug)]
pub(super) struct PlannedBet {
    pub(super) bet: Bet,
    pub(super) section: usize,
    /// Its place among the section's names.
    pub(super) column: usize,
    /// Where its step is kept, if the section has several.
    pub(super) step: Option<Slot>,
}

#[derive(Debug)]
pub(super) enum Amounts {
    ForAll(Cents),
    ForEach(Vec<Cents>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OddsRule {
    Max,
    /// A multiple of the flat bet.
    Stake(Ratio),
    /// As much as wins a multiple of the flat bet.
    ToWin(Ratio),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum When {
    #[default]
    Always,
    Point,
    ComeOut,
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
#[derive(Debug)]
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

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    By(i32),
    Reset,
}

impl Default for Move {
    fn default() -> Self {
        Self::By(0)
    }
}

impl Script {
    pub(super) fn new() -> Self {
        let places = [None; BET_INDEXES];
        Self { sections: Vec::new(), bets: Vec::new(), places, progressions: Vec::new() }
    }

    /// The bet must not have been added before.
    pub(super) fn add_bet(&mut self, planned: PlannedBet) {
        self.places[planned.bet.index()] = Some(self.bets.len() as u8);
        self.bets.push(planned);
    }

    pub(super) fn bets(&self) -> &[PlannedBet] {
        &self.bets
    }

    /// The bet's place in [`Self::bets`], if the file names it.
    #[inline]
    pub(super) fn place_of(&self, bet: Bet) -> Option<usize> {
        self.places[bet.index()].map(usize::from)
    }

    #[inline]
    pub(super) fn section_of(&self, bet: Bet) -> Option<&Section> {
        Some(&self.sections[self.bets[self.place_of(bet)?].section])
    }
}

impl Amounts {
    pub(super) fn in_column(&self, column: usize) -> Cents {
        match self {
            Self::ForAll(amount) => *amount,
            Self::ForEach(amounts) => amounts[column],
        }
    }
}

impl Progression {
    /// The step that follows a roll on which the bets came to `net`.
    pub(super) fn after(&self, step: i64, net: Cents, seven_out: bool) -> i64 {
        let by_result = match net {
            1.. => self.moves.win,
            0 => Move::By(0),
            _ => self.moves.lose,
        };
        match self.moves.seven_out.filter(|_| seven_out).unwrap_or(by_result) {
            Move::Reset => 0,
            Move::By(distance) => match (step + i64::from(distance)).max(0) {
                next if next < self.steps => next,
                _ if self.moves.reset_at_end => 0,
                _ => self.steps - 1,
            },
        }
    }
}
