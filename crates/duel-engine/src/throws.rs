//! Counting whose roll is higher in many throws, before any rule for ties.

use std::ops::{ControlFlow, Range};

use dice_core::{ExpressionRolls, RollStream, Workers};
use dice_support::blocks::Blocks;
use dice_support::crew::Crew;
use dice_support::vector::{Aligned, sum_of};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::{ByPlayer, Tally, Ties, Winner};

/// Throws rolled at a time: few enough to stay in the first-level cache.
pub(crate) const CHUNK: usize = 4096;
/// Wins are counted in this many bytes side by side, which a chunk must not overflow.
const LANES: usize = 64;
/// Less work than this is not worth starting a crew for.
const LONG_RUN_STEPS: u64 = 4_000_000_000;

/// The tally of each stage of these throws, which start with a block. It is cut short if `workers` are stopped.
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
    let is_long =
        !rolls.is_sequential() && count.saturating_mul(rolls.steps_per_roll()) >= LONG_RUN_STEPS;
    let of_threads = Crew::run(
        workers.crew().filter(|_| is_long),
        Blocks { count, block: RollStream::BLOCK_ROLLS, threads },
        || (rolls.clone(), vec![Tally::default(); stages]),
        |(rolls, tallies), mut block| {
            rolls.seek(throws.start + block.start);
            while !block.is_empty() {
                if workers.is_stopped() {
                    return ControlFlow::Break(());
                }
                let stage = block.start / stage_length;
                let next_poll = (block.start + 1).next_multiple_of(rolls.rolls_per_poll());
                let size = block.end.min(next_poll).min((stage + 1) * stage_length) - block.start;
                let tally = &mut tallies[stage as usize];
                *tally = tally.after(count_next(level, rolls, size as usize, workers), Ties::None);
                workers.report_progress(size);
                block.start += size;
            }
            ControlFlow::Continue(())
        },
        |(_, tallies)| tallies,
    );
    let of_all_threads = |stage: usize| {
        let tallies = of_threads.iter().map(|tallies| tallies[stage]);
        tallies.fold(Tally::default(), |sum, tally| sum.after(tally, Ties::None))
    };
    (0..stages).map(of_all_threads).collect()
}

fn count_next(
    level: Level,
    rolls: &mut ExpressionRolls<2>,
    throws: usize,
    workers: Workers,
) -> Tally {
    let Aligned(bytes) = &mut Aligned([[0_u8; CHUNK]; 2]);
    let Aligned(words) = &mut Aligned([[0_i32; CHUNK]; 2]);
    // A throw that is long enough to need stopping midway gains nothing from bytes.
    let (mut wins, is_quick) = ([0; 2], rolls.rolls_per_poll() > 1);
    for done in (0..throws).step_by(CHUNK) {
        let size = CHUNK.min(throws - done);
        // Bytes are faster, and are refused before anything is rolled if a face does not fit one.
        if is_quick && rolls.fill_u8(bytes.each_mut().map(|faces| &mut faces[..size])).is_ok() {
            dispatch!(level, simd => count_wins(simd, bytes, size, &mut wins));
        } else if rolls.fill_with(words.each_mut().map(|faces| &mut faces[..size]), workers).is_ok()
        {
            dispatch!(level, simd => count_wins(simd, words, size, &mut wins));
        }
    }
    let ([p1, p2], rounds) = (wins, throws as u64);
    Tally { rounds, wins: ByPlayer { p1, p2 }, ties: rounds - p1 - p2 }
}

/// Adds each player's wins in the first `throws` of a chunk.
#[inline(always)]
fn count_wins<F: Copy + Ord + Default>(
    simd: impl Simd,
    [p1, p2]: &mut [[F; CHUNK]; 2],
    throws: usize,
    wins: &mut [u64; 2],
) {
    // The rest of the chunk is made ties.
    p1[throws..].fill(F::default());
    p2[throws..].fill(F::default());
    let mut counters = [u8x64::splat(simd, 0); 2];
    for (p1, p2) in p1.as_chunks::<LANES>().0.iter().zip(p2.as_chunks::<LANES>().0) {
        for (counters, player) in counters.iter_mut().zip([Winner::P1, Winner::P2]) {
            let mut won = [0; LANES];
            for lane in 0..LANES {
                won[lane] = u8::from(Winner::of(p1[lane], p2[lane]) == player);
            }
            *counters += u8x64::from_slice(simd, &won);
        }
    }
    for (wins, counters) in wins.iter_mut().zip(counters) {
        *wins += sum_of(counters);
    }
}
