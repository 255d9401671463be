//! Choosing between a plan's parts and the whole of it. Either gives the same sessions.

use super::Session;
use super::dice::Dice;
use super::expected::LeftUp;
use super::parts::Parts;
use super::player::{FromMemory, Player};
use super::score::Score;
use crate::Error;
use crate::table::strategy::Plan;

/// After so many sessions, parts that combine in only a few ways are dropped. One lookup in the whole
/// is then quicker than one in each part.
const TRIAL_SESSIONS: u64 = 64;
const FEW_COMBINATIONS: f64 = 1_000.0;
/// A session may have to be played again, so a longer one is left to the whole.
const MOST_ROLLS: u64 = 1 << 16;
/// The parts are dropped once they have failed this many more sessions than they have finished.
const PATIENCE: i64 = 50;

/// Plays in parts while it can. If the cash then runs short, the whole plan plays the session again.
pub(super) struct InParts {
    whole: FromMemory,
    parts: Option<Parts>,
    fresh: Score,
    /// The session's, while it is played in parts.
    score: Option<Score>,
    patience: i64,
    sessions: u64,
}

impl InParts {
    pub(super) fn new(fresh: &Session<Plan>, most_bytes: usize) -> Self {
        let whole = FromMemory::new(fresh, most_bytes);
        let parts = Parts::new(&fresh.seat, whole.graph.kinds, most_bytes / 4);
        Self { whole, parts, fresh: fresh.score, score: None, patience: PATIENCE, sessions: 0 }
    }

    /// `None` if the parts cannot get there.
    fn play_apart(&mut self, last_roll: u64, dice: &mut Dice) -> Option<()> {
        let (parts, score) = self.parts.as_mut().zip(self.score.as_mut())?;
        while score.is_before(last_roll) {
            if score.rolls > MOST_ROLLS || parts.is_full() {
                return None;
            }
            parts.advance(last_roll, dice, score)?;
        }
        Some(())
    }
}

impl Player for InParts {
    fn sit_down(&mut self) -> Result<(), Error> {
        self.patience += i64::from(self.score.take().is_some());
        self.sessions += 1;
        self.parts.take_if(|parts| {
            let are_few =
                self.sessions == TRIAL_SESSIONS && parts.combinations() < FEW_COMBINATIONS;
            are_few || self.patience < 0 || parts.is_full()
        });
        if let Some(parts) = &mut self.parts {
            let mut score = self.fresh;
            self.score = parts.sit_down(&mut score).map(|()| score);
        }
        if self.score.is_some() { Ok(()) } else { self.whole.sit_down() }
    }

    fn play_until(&mut self, last_roll: u64, dice: &mut Dice) -> Result<(), Error> {
        if self.score.is_some() {
            if self.play_apart(last_roll, dice).is_some() {
                return Ok(());
            }
            (self.score, self.patience) = (None, self.patience - 1);
            dice.start_again();
            self.whole.sit_down()?;
        }
        self.whole.play_until(last_roll, dice)
    }

    fn score(&self) -> &Score {
        self.score.as_ref().unwrap_or(self.whole.score())
    }

    fn left_up(&mut self) -> LeftUp {
        match self.parts.as_ref().filter(|_| self.score.is_some()) {
            Some(parts) => LeftUp::of(parts.layouts(), self.whole.appraisals()),
            None => self.whole.left_up(),
        }
    }

    fn take_turns(&mut self) -> u64 {
        self.whole.take_turns()
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{fair_dice, fresh_session};
    use super::*;
    use crate::table::Limits;

    /// The whole plan gives the same results, so they cannot show that the parts were used.
    #[test]
    fn parts_are_kept_only_while_they_are_of_use() {
        let pressed = "[[bet]]\non = ['place 4', 'place 5', 'place 9', 'place 10']\neach = true\nwin = 1\nlose = 'reset'\nsteps = ";
        let (long, short) = ("[5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60]", "[5, 10]");
        for (steps, dollars, most_bytes, are_kept) in [
            (long, 100_000, 1 << 26, true),
            (long, 100_000, 1 << 10, false),
            (long, 30, 1 << 26, false),
            (short, 100_000, 1 << 26, false),
        ] {
            let limits = Limits { bankroll_cents: 100 * dollars, ..Limits::default() };
            let fresh = fresh_session(&format!("{pressed}{steps}"), limits);
            let mut dice = fair_dice();
            let mut player = InParts::new(&fresh, most_bytes);
            for session in 0..200 {
                dice.start_session(session);
                player.sit_down().unwrap();
                player.play_until(u64::MAX, &mut dice).unwrap();
            }
            assert_eq!(player.score.is_some(), are_kept, "{steps}, ${dollars}, {most_bytes} bytes");
        }
    }
}
