//! Playing a match, round by round or in bulk.

use std::iter;
use std::ops::ControlFlow;

use dice_core::{Error, RollStream, Rollable, Rolls, SCHEMA_VERSION, Seed, Workers, check_count};
use dice_support::pool::Pool;
use dice_support::vector::count_equal;
use fearless_simd::{Level, dispatch};

use crate::{Event, Tally, Winner, replay};

/// Rounds rolled at a time: few enough to stay in the first-level cache.
const CHUNK: usize = 2048;
const MAX_STAGES: u64 = 10_000;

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
        iter::once(start).chain(replay((0..rounds).map(move |_| rolls.roll().into())))
    }

    /// Plays every round in bulk, in constant memory, for the score that the events end on.
    pub fn play(&self, workers: Workers) -> Tally {
        self.play_in_stages(1, workers)[0]
    }

    /// Like [`Game::play`], but gives the running score at up to `stages` evenly spaced rounds,
    /// ending with the last. There are at most 10,000 stages.
    pub fn play_in_stages(&self, stages: u64, workers: Workers) -> Vec<Tally> {
        let stage_length = self.rounds.div_ceil(stages.clamp(1, MAX_STAGES));
        let stages = self.rounds.div_ceil(stage_length) as usize;
        let threads = if self.rolls.is_sequential() { 1 } else { workers.thread_count() };
        let states = Pool { count: self.rounds, block: RollStream::BLOCK_ROLLS, threads }.run(
            || (self.rolls.clone(), vec![Tally::default(); stages]),
            |(rolls, tallies), mut block| {
                rolls.seek(block.start);
                while !block.is_empty() {
                    let stage = block.start / stage_length;
                    let rounds = block.end.min((stage + 1) * stage_length) - block.start;
                    tallies[stage as usize]
                        .add(rounds, play_rounds(self.level, rolls, rounds as usize));
                    workers.report_progress(rounds);
                    block.start += rounds;
                }
                ControlFlow::Continue(())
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
fn play_rounds(level: Level, rolls: &mut Rolls<2>, rounds: usize) -> [u64; 2] {
    let (mut bytes, mut words) = ([[0_u8; CHUNK]; 2], [[0_i32; CHUNK]; 2]);
    let (mut winners, mut wins) = ([0; CHUNK], [0; 2]);
    for done in (0..rounds).step_by(CHUNK) {
        let size = CHUNK.min(rounds - done);
        let winners = &mut winners[..size];
        // Bytes are faster, and are refused before anything is rolled if a face does not fit one.
        if rolls.fill_u8(bytes.each_mut().map(|faces| &mut faces[..size])).is_ok() {
            dispatch!(level, _ => count_wins(&bytes[0], &bytes[1], winners, &mut wins));
        } else {
            rolls.fill(words.each_mut().map(|faces| &mut faces[..size]));
            dispatch!(level, _ => count_wins(&words[0], &words[1], winners, &mut wins));
        }
    }
    wins
}

#[inline(always)]
fn count_wins<F: Copy + Ord>(p1: &[F], p2: &[F], winners: &mut [u8], wins: &mut [u64; 2]) {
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
