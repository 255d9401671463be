//! The two ways to take one session after another through their rolls.

use dice_core::Rolls;

use super::Session;
use super::score::Score;
use crate::table::graph::{Graph, PositionId};
use crate::table::strategy::{Plan, Strategy};
use crate::{Error, Roll};

pub(super) trait Player {
    /// Starts a session and makes its first bets.
    fn sit_down(&mut self);

    /// Plays until the session ends or has had `last_roll` rolls.
    fn play_until(&mut self, last_roll: u64, dice: &mut Rolls<2>) -> Result<(), Error>;

    fn score(&self) -> &Score;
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
    fn sit_down(&mut self) {
        self.session = self.fresh.clone();
        self.session.bet();
    }

    fn play_until(&mut self, last_roll: u64, dice: &mut Rolls<2>) -> Result<(), Error> {
        while self.session.score.is_before(last_roll) {
            self.session.roll(Roll::thrown(dice.roll()), |_| {})?;
        }
        Ok(())
    }

    fn score(&self) -> &Score {
        &self.session.score
    }
}

/// Looks a plan's moves up in its graph. Once the graph is full, a move that is not in it is played
/// at a real table, and so are the rest of that shooter's.
pub(super) struct FromMemory {
    graph: Graph,
    most_bytes: usize,
    fresh: Score,
    /// Its score is always the session's; its seat only while `position` is `None`.
    session: Session<Plan>,
    /// Where the session is, with its bets made.
    position: Option<PositionId>,
}

impl FromMemory {
    pub(super) fn new(fresh: &Session<Plan>, most_bytes: usize) -> Self {
        Self {
            graph: Graph::new(fresh.seat.clone()),
            most_bytes,
            fresh: fresh.score,
            session: fresh.clone(),
            position: None,
        }
    }

    /// Plays for as long as the moves are known.
    fn follow(
        &mut self,
        mut position: PositionId,
        last_roll: u64,
        dice: &mut Rolls<2>,
    ) -> Result<(), Error> {
        // A copy can stay in registers.
        let mut score = self.session.score;
        while score.is_before(last_roll) {
            let roll = Roll::thrown(dice.roll());
            let Some(rolled) = self.graph.known_roll(position, roll) else {
                self.session.score = score;
                return self.roll_unknown(position, roll);
            };
            score.after_roll(rolled.settlement)?;
            if score.ended.is_some() {
                break;
            }
            let Some(bet) = self.graph.known_bet(rolled.next, score.worth) else {
                self.session.score = score;
                self.bet_from(rolled.next);
                return Ok(());
            };
            score.after_betting(bet.betting);
            position = bet.next;
        }
        (self.session.score, self.position) = (score, Some(position));
        Ok(())
    }

    fn roll_unknown(&mut self, from: PositionId, roll: Roll) -> Result<(), Error> {
        if !self.has_room() {
            self.go_to_table(from);
            return self.session.roll(roll, |_| {});
        }
        let rolled = self.graph.learn_roll(from, self.session.score.worth, roll)?;
        self.session.score.after_roll(rolled.settlement)?;
        if self.session.ended().is_none() {
            self.bet_from(rolled.next);
        }
        Ok(())
    }

    fn bet_from(&mut self, from: PositionId) {
        let worth = self.session.score.worth;
        let bet = match self.graph.known_bet(from, worth) {
            Some(&known) => known,
            None if self.has_room() => self.graph.learn_bet(from, worth),
            None => {
                self.go_to_table(from);
                return self.session.bet();
            }
        };
        self.session.score.after_betting(bet.betting);
        self.position = Some(bet.next);
    }

    fn has_room(&self) -> bool {
        self.graph.size() < self.most_bytes
    }

    fn go_to_table(&mut self, position: PositionId) {
        self.session.seat.take_up(self.graph.position(position), self.session.score.worth);
        self.position = None;
    }

    fn roll_at_table(&mut self, roll: Roll) -> Result<(), Error> {
        self.session.roll(roll, |_| {})?;
        // A seven clears most of the table, so it is the likeliest way back to a known position.
        if roll.total() == 7 {
            self.position = self.graph.find(&self.session.seat.position());
        }
        Ok(())
    }
}

impl Player for FromMemory {
    fn sit_down(&mut self) {
        self.session.score = self.fresh;
        self.bet_from(Graph::START);
    }

    fn play_until(&mut self, last_roll: u64, dice: &mut Rolls<2>) -> Result<(), Error> {
        while self.session.score.is_before(last_roll) {
            match self.position {
                Some(position) => self.follow(position, last_roll, dice)?,
                None => self.roll_at_table(Roll::thrown(dice.roll()))?,
            }
        }
        Ok(())
    }

    fn score(&self) -> &Score {
        &self.session.score
    }
}

#[cfg(test)]
mod tests {
    use dice_core::{Die, Seed};

    use super::*;
    use crate::game::shooter;
    use crate::table::graph::Seat;
    use crate::table::{House, Limits, Summary, Table};

    #[test]
    fn a_graph_that_fills_up_changes_no_result() {
        let (house, limits) = (House::default(), Limits::default());
        let toml =
            "[[bet]]\non = ['fire', 'pass', 'come']\nsteps = [5, 20, 40]\nlose = 1\nodds = 10";
        let strategy = Plan::from_toml(toml, &house).unwrap();
        let table = Table::new(&house, limits.bankroll_cents).unwrap();
        let fresh = Session { seat: Seat { table, strategy }, score: Score::new(limits).unwrap() };
        let play = |player: &mut dyn Player| {
            let mut dice = shooter(&Die::default(), &Die::default(), Seed::new(1)).unwrap();
            let mut summary = Summary::default();
            for session in 0..300 {
                dice.start_set(session);
                player.sit_down();
                player.play_until(u64::MAX, &mut dice).unwrap();
                summary.add(player.score());
            }
            summary
        };
        let expected = play(&mut AtTable::new(&fresh));
        for most_bytes in [0, 5_000, 500_000] {
            let mut player = FromMemory::new(&fresh, most_bytes);
            assert_eq!(play(&mut player), expected);
            assert!(!player.has_room() && player.graph.size() < most_bytes + 5_000);
        }
    }
}
