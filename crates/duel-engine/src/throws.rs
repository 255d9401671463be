//! Counting whose roll is higher in many throws, before any rule for ties.

use std::ops::{ControlFlow, Range};

use dice_core::{ExpressionRolls, RollStream, Workers};
use dice_support::pool::Pool;
use dice_support::vector::count_equal;
use fearless_simd::{Level, dispatch};

use crate::{ByPlayer, Tally, Ties, Winner};

/// Throws rolled at a time: few enough to stay in the first-level cache.
pub(crate) const CHUNK: usize = 2048;

/// The tally of each stage of these throws, which start with a block.
pub(crate) fn in_parallel(
    level: Level,
    rolls: &ExpressionRolls<2>,
    throws: Range<u64>,
    stage_length: u64,
    workers: Workers,
) -> Vec<Tally> {
    let count = throws.end - throws.start;
    let stages = count.div_ceil(stage_length) as usize;
    let threads = if rolls.is_sequential() { 1 } else { workers.thread_count() };
    let states = Pool { count, block: RollStream::BLOCK_ROLLS, threads }.run(
        || (rolls.clone(), vec![Tally::default(); stages]),
        |(rolls, tallies), mut block| {
            rolls.seek(throws.start + block.start);
            while !block.is_empty() {
                let stage = block.start / stage_length;
                let size = block.end.min((stage + 1) * stage_length) - block.start;
                let tally = &mut tallies[stage as usize];
                *tally = tally.after(count_next(level, rolls, size as usize), Ties::None);
                workers.report_progress(size);
                block.start += size;
            }
            ControlFlow::Continue(())
        },
    );
    let of_all_threads = |stage: usize| {
        states
            .iter()
            .fold(Tally::default(), |sum, (_, tallies)| sum.after(tallies[stage], Ties::None))
    };
    (0..stages).map(of_all_threads).collect()
}

fn count_next(level: Level, rolls: &mut ExpressionRolls<2>, throws: usize) -> Tally {
    let (mut bytes, mut words) = ([[0_u8; CHUNK]; 2], [[0_i32; CHUNK]; 2]);
    let (mut winners, mut wins) = ([0; CHUNK], [0; 2]);
    for done in (0..throws).step_by(CHUNK) {
        let size = CHUNK.min(throws - done);
        let winners = &mut winners[..size];
        // Bytes are faster, and are refused before anything is rolled if a face does not fit one.
        if rolls.fill_u8(bytes.each_mut().map(|faces| &mut faces[..size])).is_ok() {
            dispatch!(level, _ => count_wins(&bytes[0], &bytes[1], winners, &mut wins));
        } else {
            rolls.fill(words.each_mut().map(|faces| &mut faces[..size]));
            dispatch!(level, _ => count_wins(&words[0], &words[1], winners, &mut wins));
        }
    }
    let ([p1, p2], rounds) = (wins, throws as u64);
    Tally { rounds, wins: ByPlayer { p1, p2 }, ties: rounds - p1 - p2 }
}

#[inline(always)]
fn count_wins<F: Copy + Ord>(p1: &[F], p2: &[F], winners: &mut [u8], wins: &mut [u64; 2]) {
    for ((winner, &p1), &p2) in winners.iter_mut().zip(p1).zip(p2) {
        *winner = Winner::of(p1, p2) as u8;
    }
    count_equal(winners, Winner::P1 as u8, wins);
}
