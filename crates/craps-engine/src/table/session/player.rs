//! The two ways to take one session after another through their rolls.

use super::Session;
use super::dice::Dice;
use super::expected::LeftUp;
use super::score::Score;
use super::shortcuts::Shortcuts;
use crate::table::graph::{BetMove, Graph, PositionId, Seat};
use crate::table::play::Appraisals;
use crate::table::strategy::{Plan, Strategy};
use crate::{Error, Roll};

/// Learning a move costs several times as much as playing it, and some plans seldom repeat one.
/// So a graph may grow only with the rolls that have been played.
const FIRST_BYTES: u64 = 8 << 20;
const BYTES_PER_ROLL: u64 = 4;

pub(super) trait Player {
    /// Starts a session and makes its first bets.
    fn sit_down(&mut self) -> Result<(), Error>;

    /// Plays until the session ends or has had `last_roll` rolls.
    fn play_until(&mut self, last_roll: u64, dice: &mut Dice) -> Result<(), Error>;

    fn score(&self) -> &Score;

    /// What is on the table, once the session has ended.
    fn left_up(&mut self) -> LeftUp;

    /// How many turns a plan has had to work out since this was last asked.
    fn take_turns(&mut self) -> u64 {
        0
    }
}

/// Plays every roll at a real table.
pub(super) struct AtTable<'a, S> {
    /// Before its first bets.
    fresh: &'a Session<S>,
    session: Session<S>,
}

impl<'a, S: Clone> AtTable<'a, S> {
    pub(super) fn new(fresh: &'a Session<S>) -> Self {
        Self { fresh, session: fresh.clone() }
    }
}

impl<S: Strategy + Clone> Player for AtTable<'_, S> {
    fn sit_down(&mut self) -> Result<(), Error> {
        let appraisals = self.session.seat.appraisals.take();
        self.session = self.fresh.clone();
        self.session.seat.appraisals = appraisals;
        self.session.bet()
    }

    fn play_until(&mut self, last_roll: u64, dice: &mut Dice) -> Result<(), Error> {
        while self.session.score.is_before(last_roll) {
            self.session.roll(dice.roll(), |_| {})?;
        }
        Ok(())
    }

    fn score(&self) -> &Score {
        &self.session.score
    }

    fn left_up(&mut self) -> LeftUp {
        let Seat { table, appraisals, .. } = &mut self.session.seat;
        LeftUp::of([table.layout()], appraisals.as_mut())
    }
}

/// Looks a plan's moves up in its graph. While the graph has no room, a move that is not in it is
/// played at a real table, where play stays until a seven.
pub(super) struct FromMemory {
    pub(super) graph: Graph,
    shortcuts: Shortcuts,
    most_bytes: usize,
    /// The rolls of the sessions before this one.
    earlier_rolls: u64,
    fresh: Score,
    /// Its score is always the session's; its seat only while `position` is `None`.
    session: Session<Plan>,
    /// The moves that had to be played, and not looked up.
    turns: u64,
    /// Where the session is, with its bets made unless it has ended.
    position: Option<PositionId>,
}

impl FromMemory {
    pub(super) fn new(fresh: &Session<Plan>, most_bytes: usize) -> Self {
        let graph = Graph::new(fresh.seat.clone());
        Self {
            shortcuts: Shortcuts::new(graph.kinds, fresh.score.finish.worths_that_go_on()),
            graph,
            most_bytes,
            earlier_rolls: 0,
            fresh: fresh.score,
            session: fresh.clone(),
            turns: 0,
            position: None,
        }
    }

    pub(super) fn appraisals(&mut self) -> Option<&mut Appraisals> {
        self.session.seat.appraisals.as_mut()
    }

    /// Takes the usual steps as shortcuts, and then, short of `last_roll`, one step of any kind.
    fn advance(&mut self, from: PositionId, last_roll: u64, dice: &mut Dice) -> Result<(), Error> {
        let score = &mut self.session.score;
        let from = self.shortcuts.follow(from, score.rolls_to_follow(last_roll), dice, score);
        if score.rolls == last_roll {
            self.position = Some(from);
            return Ok(());
        }

        let (roll, worth) = (dice.roll(), score.worth);
        let rolled = match self.graph.known_roll(from, roll) {
            Some(&known) => known,
            None if self.has_room() => {
                self.turns += 1;
                self.graph.learn_roll(from, worth, roll)?
            }
            None => {
                self.go_to_table(from);
                return self.roll_at_table(roll);
            }
        };
        self.session.score.after_roll(rolled.settlement)?;
        self.position = Some(rolled.next);
        if self.session.ended().is_none()
            && let Some(bet) = self.bet_from(rolled.next)?
        {
            self.shortcuts.add((from, roll), (&rolled, &bet), self.session.score.worth);
        }
        Ok(())
    }

    /// Returns the move, unless it had to be played at the table.
    #[inline]
    fn bet_from(&mut self, from: PositionId) -> Result<Option<BetMove>, Error> {
        let worth = self.session.score.worth;
        let bet = match self.graph.known_bet(from, worth) {
            Some(&known) => known,
            None if self.has_room() => {
                self.turns += 1;
                self.graph.learn_bet(from, worth)
            }
            None => {
                self.turns += 1;
                self.go_to_table(from);
                return self.session.bet().map(|()| None);
            }
        };
        self.session.score.after_betting(bet.betting)?;
        self.position = Some(bet.next);
        Ok(Some(bet))
    }

    fn has_room(&self) -> bool {
        let earned = FIRST_BYTES + BYTES_PER_ROLL * (self.earlier_rolls + self.session.score.rolls);
        ((self.graph.size + self.shortcuts.size()) as u64) < earned.min(self.most_bytes as u64)
    }

    fn go_to_table(&mut self, position: PositionId) {
        self.session.seat.take_up(self.graph.position(position), self.session.score.worth);
        self.position = None;
    }

    fn roll_at_table(&mut self, roll: Roll) -> Result<(), Error> {
        self.turns += 1;
        self.session.roll(roll, |_| {})?;
        // A seven clears most of the table, so it is the likeliest way back to a known position.
        if roll.total() == 7 {
            self.position = self.graph.find(&mut self.session.seat);
        }
        Ok(())
    }
}

impl Player for FromMemory {
    fn sit_down(&mut self) -> Result<(), Error> {
        self.earlier_rolls += std::mem::replace(&mut self.session.score, self.fresh).rolls;
        self.bet_from(Graph::START).map(drop)
    }

    fn play_until(&mut self, last_roll: u64, dice: &mut Dice) -> Result<(), Error> {
        while self.session.score.is_before(last_roll) {
            match self.position {
                Some(position) => self.advance(position, last_roll, dice)?,
                None => self.roll_at_table(dice.roll())?,
            }
        }
        Ok(())
    }

    fn score(&self) -> &Score {
        &self.session.score
    }

    fn left_up(&mut self) -> LeftUp {
        let Seat { table, appraisals, .. } = &mut self.session.seat;
        let layout = self.position.map_or(table.layout(), |at| &self.graph.position(at).layout);
        LeftUp::of([layout], appraisals.as_mut())
    }

    fn take_turns(&mut self) -> u64 {
        std::mem::take(&mut self.turns)
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{fair_dice, fresh_session};
    use super::*;
    use crate::table::{Limits, Summary};

    #[test]
    fn a_graph_that_fills_up_changes_no_result() {
        let toml =
            "[[bet]]\non = ['fire', 'pass', 'come']\nsteps = [5, 20, 40]\nlose = 1\nodds = 10";
        let fresh = fresh_session(toml, Limits::default());
        let play = |player: &mut dyn Player| {
            let mut dice = fair_dice();
            let mut summary = Summary::default();
            for session in 0..300 {
                dice.start_session(session);
                player.sit_down().unwrap();
                player.play_until(u64::MAX, &mut dice).unwrap();
                summary.add(player.score());
            }
            summary
        };
        let expected = play(&mut AtTable::new(&fresh));
        for most_bytes in [0, 5_000, 500_000] {
            let mut player = FromMemory::new(&fresh, most_bytes);
            assert_eq!(play(&mut player), expected);
            assert!(!player.has_room() && player.graph.size < most_bytes + 5_000);
        }
    }
}
