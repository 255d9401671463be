//! Playing a match, round by round or in bulk.

use std::iter;

use dice_core::internal::{BLOCK_ROLLS, Face, Rolls, Split, check_count, count_equal};
use dice_core::{Error, Rollable, SCHEMA_VERSION, Seed, Workers};
use fearless_simd::{Level, dispatch};

use crate::{Event, Tally, Winner};

/// Rounds rolled at a time: few enough to stay in the first-level cache.
const CHUNK: usize = 2048;

/// A match between two dice. It plays out the same every time it is asked.
#[derive(Clone, Debug)]
pub struct Game {
    rolls: Rolls<2>,
    rounds: u64,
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
        let rolls = Rolls::for_game([p1.as_ref(), p2.as_ref()], seed)?;
        Ok(Self { rolls, rounds: check_count(rounds)?, level: Level::new() })
    }

    /// The match as events, each made when it is asked for.
    pub fn events(&self) -> impl Iterator<Item = Event> + use<> {
        let (mut rolls, rounds) = (self.rolls.clone(), self.rounds);
        let [p1, p2] = rolls.dice().clone();
        let start = Event::Start {
            schema_version: SCHEMA_VERSION,
            command: "duel".into(),
            seed: rolls.seed(),
            p1,
            p2,
            rounds,
        };
        let mut tally = Tally::default();
        let play = (1..=rounds + 1).map(move |round| {
            if round > rounds {
                return Event::End { tally, winner: tally.winner() };
            }
            let [p1, p2] = rolls.roll();
            let winner = Winner::of(p1, p2);
            tally.add(1, [Winner::P1, Winner::P2].map(|player| u64::from(winner == player)));
            Event::Round { p1, p2, round, winner }
        });
        iter::once(start).chain(play)
    }

    /// Plays every round in bulk, in constant memory, for the score that the events end on.
    pub fn play(&self, workers: Workers) -> Tally {
        self.play_in_stages(1, workers)[0]
    }

    /// The running score at up to `stages` evenly spaced rounds, ending with the last.
    #[doc(hidden)]
    pub fn play_in_stages(&self, stages: u64, workers: Workers) -> Vec<Tally> {
        let stage_length = self.rounds.div_ceil(stages.max(1));
        let stages = self.rounds.div_ceil(stage_length) as usize;
        let fit_bytes = self
            .rolls
            .dice()
            .iter()
            .map(Rollable::face_range)
            .all(|faces| *faces.start() >= 0 && *faces.end() <= u8::MAX.into());
        let play = if fit_bytes { play_rounds::<u8> } else { play_rounds::<i32> };
        let split = Split {
            count: self.rounds,
            block: BLOCK_ROLLS,
            sequential: self.rolls.is_sequential(),
        };
        let states = workers.run(
            split,
            || (self.rolls.clone(), vec![Tally::default(); stages]),
            |(rolls, tallies), mut block| {
                rolls.seek(block.start);
                while !block.is_empty() {
                    let stage = block.start / stage_length;
                    let rounds = block.end.min((stage + 1) * stage_length) - block.start;
                    tallies[stage as usize].add(rounds, play(self.level, rolls, rounds as usize));
                    block.start += rounds;
                }
                true
            },
        );
        let mut running = Tally::default();
        let after = |stage: usize| {
            for Tally { rounds, wins, .. } in states.iter().map(|(_, tallies)| tallies[stage]) {
                running.add(rounds, [wins.p1, wins.p2]);
            }
            running
        };
        (0..stages).map(after).collect()
    }
}

/// Each player's wins in the next `rounds` rounds.
fn play_rounds<F: Face>(level: Level, rolls: &mut Rolls<2>, rounds: usize) -> [u64; 2] {
    let (mut p1, mut p2, mut winners) = ([F::default(); CHUNK], [F::default(); CHUNK], [0; CHUNK]);
    let mut wins = [0; 2];
    for done in (0..rounds).step_by(CHUNK) {
        let size = CHUNK.min(rounds - done);
        rolls.fill([&mut p1[..size], &mut p2[..size]]);
        dispatch!(level, _ => count_wins(&p1, &p2, &mut winners[..size], &mut wins));
    }
    wins
}

#[inline(always)]
fn count_wins<F: Face>(p1: &[F], p2: &[F], winners: &mut [u8], wins: &mut [u64; 2]) {
    for ((winner, &p1), &p2) in winners.iter_mut().zip(p1).zip(p2) {
        *winner = Winner::of(p1, p2) as u8;
    }
    count_equal(winners, Winner::P1 as u8, wins);
}

#[cfg(test)]
mod tests {
    use dice_core::Die;

    use super::*;

    #[test]
    fn the_portable_path_scores_what_the_widest_one_does() {
        for sides in [8, 300] {
            let widest =
                Game::new(&Die::default(), &Die::new(sides).unwrap(), 9_999, Seed::new(1)).unwrap();
            let portable = Game { level: Level::baseline(), ..widest.clone() };
            assert_eq!(portable.play(Workers::default()), widest.play(Workers::default()));
        }
    }
}
