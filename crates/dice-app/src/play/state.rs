//! All of a game that an order can change. An undo goes back to an earlier one.

use craps_engine::Roll;
use craps_engine::table::{Dollars, Event, Session, SessionRolls, Strategy, Table, Wager};

use super::coach::Coach;
use super::felt::standing;
use super::history::History;
use crate::prelude::*;

/// What the events call the user's strategy.
pub(super) const NAME: &str = "play";

#[derive(Clone)]
pub(super) struct State {
    pub(super) dice: SessionRolls,
    pub(super) coach: Option<Coach>,
    /// As the last roll left it.
    pub(super) session: Session<ByHand>,
    /// The session's table, with the orders that have come since.
    pub(super) table: Table,
    /// The bets that were up for the last roll.
    pub(super) last_bets: Vec<Wager>,
    pub(super) history: History,
}

/// The user bets through [`Session::bet_by_hand`], so the strategy has nothing to do.
#[derive(Clone)]
pub(super) struct ByHand;

impl Strategy for ByHand {
    fn bet(&mut self, _: &mut Table) {}
}

impl State {
    pub(super) fn new(
        session: Session<ByHand>,
        dice: SessionRolls,
        coach: Option<Coach>,
    ) -> Outcome<Self> {
        let (table, (last_bets, history)) = (session.table().clone(), Default::default());
        let mut state = Self { dice, coach, session, table, last_bets, history };
        state.ask_the_coach()?;
        Ok(state)
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.ended().is_some()
    }

    /// Plays real dice, or else the seed's, and gives the events.
    pub(super) fn roll(&mut self, real: Option<Roll>) -> Outcome<Vec<Event>> {
        let (roll, mut events) = (real.unwrap_or_else(|| self.dice.throw()), Vec::new());
        self.last_bets = self.table.wagers().to_vec();
        self.session.bet_by_hand(|table| table.clone_from(&self.table)).blame(NAME)?;
        self.session.roll(roll, |new| events = new.to_vec()).blame(NAME)?;
        self.table.clone_from(self.session.table());
        self.history.hear(&events);
        self.coach.iter_mut().for_each(|coach| coach.hear(&events));
        self.ask_the_coach()?;
        Ok(events)
    }

    fn ask_the_coach(&mut self) -> Outcome {
        let is_over = self.is_over();
        self.coach.iter_mut().filter(|_| !is_over).try_for_each(|coach| coach.consider(&self.table))
    }

    /// The session so far, in sentences.
    pub(super) fn so_far(&self) -> String {
        let (rolls, staked) = (counted(self.history.rolls, "roll"), Dollars(self.history.staked));
        let profit = standing(self.session.profit());
        format!(
            "After {rolls} you are {profit}, and bets of {staked} have been settled. {}",
            self.luck_and_edge()
        )
    }

    /// The two add up to the profit, to the cent.
    pub(super) fn luck_and_edge(&self) -> String {
        let expected = self.session.expected_profit().unwrap_or(0.0).round() as i64;
        let edge = match expected {
            1.. => format!("Your edge has earned you {}", Dollars(expected)),
            _ => format!("The house's edge has cost you {}", Dollars(-expected)),
        };
        let has_bets_up = !self.session.table().wagers().is_empty();
        let up = if has_bets_up { " Bets still up count at their stake." } else { "" };
        match self.session.profit() - expected {
            luck @ 0.. => format!("{edge}, and luck has brought you {}.{up}", Dollars(luck)),
            luck => format!("{edge}, and luck has cost you {}.{up}", Dollars(-luck)),
        }
    }
}
