//! Remembered moves, for playing a strategy file in bulk.
//!
//! While the cash covers every bet, what a roll does depends only on the bets that are up and the
//! plan's place in its progressions. So each such move is played once, on a real table, and then
//! looked up. A roll that might run short of cash or end the session is left to the real table,
//! as is the rest of that session.

use std::collections::HashMap;

use dice_core::Rolls;

use super::sessions::{Dealer, RealTable};
use super::stage::Stage;
use super::table::MAX_WORTH;
use super::{Cents, Plan, Session, Strategy, Table, Wager};
use crate::{Error, Phase, Roll};

/// Bounds the memory. A plan that has more positions plays the rest on the real table.
const MAX_POSITIONS: usize = 2048;
/// More than all bets at their limit.
const ENDLESS_CASH: Cents = 1 << 50;

/// All that decides what happens next, apart from the cash.
type Key = (Phase, Stage, Vec<Wager>, Vec<u64>);

pub(super) struct Shortcut {
    /// The table and the plan just before a roll. The first is the start of a session.
    positions: Vec<(Table, Plan)>,
    numbers: HashMap<Key, usize>,
    /// For each position, by pair of faces.
    moves: Vec<[Option<Move>; 36]>,
    /// Where the current session is, while its own table is not kept up to date.
    position: Option<usize>,
}

/// A roll, and the betting after it.
#[derive(Clone, Copy)]
struct Move {
    next: usize,
    profit: Cents,
    staked: Cents,
    made: u32,
    refused: u32,
    /// With this much worth after the roll, no bet is short of cash.
    needs: Cents,
}

impl Dealer<Plan> for Shortcut {
    fn play_until(
        &mut self,
        last_roll: u64,
        session: &mut Session<Plan>,
        rolls: &mut Rolls<2>,
    ) -> Result<(), Error> {
        if session.rolls == 0 {
            // A bankroll that covered the first bets leaves the session at the first position.
            self.position = (session.table.ledger.refused_for_cash == 0).then_some(0);
        }
        let (lowest, highest) = session.worths_that_go_on();
        while let Some(position) = self.position.filter(|_| session.rolls < last_roll) {
            let (faces, worth, is_last) =
                (rolls.roll(), session.table.worth(), session.is_last_roll());
            let is_safe = |step: &Move| {
                !is_last
                    && (lowest.max(step.needs)..=highest.min(MAX_WORTH))
                        .contains(&(worth + step.profit))
            };
            let step = self.look_up(position, faces).filter(is_safe);
            self.position = step.map(|step| step.next);
            if let Some(step) = step {
                let ledger = &mut session.table.ledger;
                ledger.worth += step.profit;
                ledger.staked += i128::from(step.staked);
                ledger.made += u64::from(step.made);
                ledger.refused += u64::from(step.refused);
                session.count_roll();
            } else {
                let (table, plan) = &self.positions[position];
                session.table.take_bets_of(table);
                session.strategy.clone_from(plan);
                session.roll(Roll::thrown(faces), |_| {})?;
            }
        }
        RealTable.play_until(last_roll, session, rolls)
    }
}

impl Shortcut {
    pub(super) fn new(empty: &Table, plan: &Plan) -> Self {
        let (mut table, mut plan) = (empty.clone(), plan.clone());
        (table.ledger.cash, table.ledger.worth) = (ENDLESS_CASH, ENDLESS_CASH);
        plan.bet(&mut table);
        let mut shortcut = Self {
            positions: Vec::new(),
            numbers: HashMap::new(),
            moves: Vec::new(),
            position: None,
        };
        shortcut.number(table, plan);
        shortcut
    }

    #[inline]
    fn look_up(&mut self, position: usize, faces: [i32; 2]) -> Option<Move> {
        let pair = (6 * faces[0] + faces[1] - 7) as usize;
        if self.moves[position][pair].is_none() {
            self.moves[position][pair] = self.learn(position, Roll::thrown(faces));
        }
        self.moves[position][pair]
    }

    #[cold]
    fn learn(&mut self, position: usize, roll: Roll) -> Option<Move> {
        let (mut table, mut plan) = self.positions[position].clone();
        let outlay = table.outlay();
        let ledger = &mut table.ledger;
        (ledger.cash, ledger.worth) = (ENDLESS_CASH - outlay, ENDLESS_CASH);
        (ledger.staked, ledger.made, ledger.refused) = (0, 0, 0);
        plan.settled(table.roll(roll).ok()?);
        // Odds are reduced only after flat bets are added, so they may briefly need cash as well.
        let old_odds: Cents = table.wagers().iter().map(Wager::odds).sum();
        plan.bet(&mut table);
        Some(Move {
            profit: table.worth() - ENDLESS_CASH,
            staked: table.ledger.staked as Cents,
            made: table.ledger.made as u32,
            refused: table.ledger.refused as u32,
            needs: table.outlay() + old_odds,
            next: self.number(table, plan)?,
        })
    }

    fn number(&mut self, table: Table, plan: Plan) -> Option<usize> {
        let key = (table.phase(), table.stage, table.wagers().to_vec(), plan.memory());
        if !self.numbers.contains_key(&key) && self.positions.len() < MAX_POSITIONS {
            self.numbers.insert(key.clone(), self.positions.len());
            self.positions.push((table, plan));
            self.moves.push([None; 36]);
        }
        self.numbers.get(&key).copied()
    }
}
