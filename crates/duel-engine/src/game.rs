//! Playing a match, round by round or in bulk.

use std::iter;

use dice_core::{
    Error, Expression, ExpressionRolls, MAX_COUNT, RollStream, Rollable, SCHEMA_VERSION, Seed,
    Workers, check_count,
};
use fearless_simd::Level;

use crate::event::{Throw, narrate};
use crate::throws::{CHUNK, in_parallel};
use crate::{ByPlayer, Event, Length, Odds, Tally, Ties, Winner};

const MAX_STAGES: u64 = 10_000;
const TRIAL_THROWS: u32 = 2_000;
const BLOCK: u64 = RollStream::BLOCK_ROLLS;

/// A match between two dice or expressions. It plays out the same every time it is asked.
#[derive(Clone, Debug)]
pub struct Game {
    rolls: ExpressionRolls<2>,
    length: Length,
    ties: Ties,
    level: Level,
}

impl Game {
    /// A match of 1 to 10^15 rounds. Player 1 rolls stream 0 of the seed, and player 2 stream 1.
    pub fn new(
        p1: &impl Rollable,
        p2: &impl Rollable,
        rounds: u64,
        seed: Seed,
    ) -> Result<Self, Error> {
        let [p1, p2] = [p1.as_ref(), p2.as_ref()].map(|die| Expression::from(die.clone()));
        Self::with_rules(&p1, &p2, Length::Rounds(rounds), Ties::None, seed)
    }

    /// A match of any two rolls. One that ties would keep from ending within 10^15 throws is refused;
    /// where the odds are out of reach, so is one whose first 2,000 throws all tie.
    ///
    /// ```
    /// use dice_core::{Seed, Workers};
    /// use duel_engine::{Game, Length, Ties};
    ///
    /// let (p1, p2) = ("2d20kh1".parse()?, "d20+3".parse()?);
    /// let game = Game::with_rules(&p1, &p2, Length::FirstTo(3), Ties::Reroll, Seed::new(6))?;
    /// let score = game.play(Workers::default());
    /// assert_eq!((score.wins.p1.max(score.wins.p2), score.ties), (3, 0));
    /// # Ok::<(), dice_core::Error>(())
    /// ```
    pub fn with_rules(
        p1: &Expression,
        p2: &Expression,
        length: Length,
        ties: Ties,
        seed: Seed,
    ) -> Result<Self, Error> {
        let rolls = ExpressionRolls::for_game([p1, p2], seed)?;
        let fewest = check_count(length.fewest_left(&Tally::default()))?;
        let after_a_tie =
            Tally::default().after(Tally { rounds: 1, ties: 1, ..Tally::default() }, ties);
        if length.fewest_left(&after_a_tie) == fewest {
            let could_not_end = match Odds::of_expressions(p1, p2, Ties::None) {
                Ok(odds) => fewest as f64 > odds.chance_of_no_tie() * MAX_COUNT as f64,
                Err(_) => {
                    let mut trial = rolls.clone();
                    (0..TRIAL_THROWS)
                        .map(|_| trial.roll())
                        .all(|[p1, p2]| Winner::of(p1, p2) == Winner::Tie)
                }
            };
            if could_not_end {
                return Err(Error::OnlyTies);
            }
        }
        Ok(Self { rolls, length, ties, level: Level::new() })
    }

    /// The match as events, each made when it is asked for. A tie that is rerolled has none.
    pub fn events(&self) -> impl Iterator<Item = Event> + use<> {
        let mut rolls = self.rolls.clone();
        let shows_dice = rolls.expressions().iter().any(|expression| expression.as_die().is_none());
        let throw = move || -> Throw {
            if !shows_dice {
                return (rolls.roll().into(), None);
            }
            let [(first, p1), (second, p2)] = rolls.roll_and_show();
            ((first, second), Some(Box::new(ByPlayer { p1, p2 })))
        };
        iter::once(self.start()).chain(narrate(iter::repeat_with(throw), self.length, self.ties))
    }

    /// Plays every round in bulk, in constant memory, for the score that the events end on. Progress
    /// is counted in throws.
    pub fn play(&self, workers: Workers) -> Tally {
        self.play_in_stages(1, workers)[0]
    }

    /// Like [`Game::play`], but gives the running score at up to `stages` evenly spaced throws,
    /// ending with the last. There are at most 10,000 stages.
    pub fn play_in_stages(&self, stages: u64, workers: Workers) -> Vec<Tally> {
        let throws = match (self.length, self.ties.settle(Winner::Tie)) {
            (Length::Rounds(rounds), Some(_)) => rounds,
            _ => match self.play_to_the_end(workers) {
                (score, _) if stages <= 1 => return vec![score],
                (_, throws) => throws,
            },
        };
        let stage_length = throws.div_ceil(stages.clamp(1, MAX_STAGES));
        let mut score = Tally::default();
        let after = |stage: Tally| {
            score = score.after(stage, self.ties);
            score
        };
        in_parallel(self.level, &self.rolls, 0..throws, stage_length, workers)
            .into_iter()
            .map(after)
            .collect()
    }

    /// The score and the number of throws, where that is not known in advance.
    fn play_to_the_end(&self, workers: Workers) -> (Tally, u64) {
        let (mut rolls, mut score, mut thrown) = (self.rolls.clone(), Tally::default(), 0);
        let mut totals = [[0; CHUNK]; 2];
        loop {
            // Whole blocks that cannot pass the end are shared among the threads.
            let safe = self.length.fewest_left(&score) / BLOCK * BLOCK;
            if safe > 0 && !rolls.is_sequential() {
                score = score.after(
                    in_parallel(self.level, &rolls, thrown..thrown + safe, safe, workers)[0],
                    self.ties,
                );
                thrown += safe;
                continue;
            }
            rolls.seek(thrown);
            for _ in 0..BLOCK / CHUNK as u64 {
                rolls.fill(totals.each_mut().map(|totals| &mut totals[..]));
                for (p1, p2) in totals[0].iter().zip(&totals[1]) {
                    if self.length.fewest_left(&score) == 0 {
                        return (score, thrown);
                    }
                    self.ties
                        .settle(Winner::of(p1, p2))
                        .into_iter()
                        .for_each(|winner| score.add(winner, 1));
                    thrown += 1;
                }
            }
            workers.report_progress(BLOCK);
        }
    }

    fn start(&self) -> Event {
        let (schema_version, command, seed) = (SCHEMA_VERSION, "duel".into(), self.rolls.seed());
        let [p1, p2] = self.rolls.expressions().clone();
        match (p1.as_die().cloned(), p2.as_die().cloned(), self.length, self.ties) {
            (Some(p1), Some(p2), Length::Rounds(rounds), Ties::None) => {
                Event::Start { schema_version, command, seed, p1, p2, rounds }
            }
            (.., length, tie_rule) => {
                Event::MatchStart { schema_version, command, seed, p1, p2, length, tie_rule }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use dice_core::Die;

    use super::*;

    #[test]
    fn every_level_scores_the_same() {
        for sides in [8, 300] {
            let widest =
                Game::new(&Die::default(), &Die::new(sides).unwrap(), 9_999, Seed::new(1)).unwrap();
            for level in dice_support::vector::every_level() {
                let game = Game { level, ..widest.clone() };
                assert_eq!(game.play(Workers::default()), widest.play(Workers::default()));
            }
        }
    }
}
