//! Bulk craps: 64 shooters side by side, one in each byte of a vector.
//!
//! A block of games has its own set of rolls, dealt to the lanes in turn. Each lane plays a run of
//! consecutive games. `docs/dice.md` specifies this layout, and it must never change.

use std::sync::LazyLock;

use dice_support::vector::count_equal;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::Shooter;
use super::tally::LONG_GAME;
use crate::{Phase, Roll, Step, Tally};

const LANES: usize = 64;
pub(super) const LANE_GAMES: u64 = 4096;
pub(super) const BLOCK_GAMES: u64 = LANES as u64 * LANE_GAMES;
/// Rolls for each lane at a time: few enough for byte counters and the first-level cache.
const TURNS: usize = 128;

/// A lane's state is its phase's offset in the table of moves, which has an entry for each total.
const TOTALS: u8 = 11;
/// An entry above this is no state, but ending number `entry - ENDED`, counted from 1.
const ENDED: u8 = 0x80;

/// The rules as a table, in the 16-byte pieces that a vector can look up in one instruction.
/// Each is repeated to the width of the vector.
static MOVES: LazyLock<[[u8; LANES]; 5]> = LazyLock::new(|| {
    let mut moves = [[0; 16]; 5];
    let rolls = || (2..=12).flat_map(Roll::from_total);
    let steps = Phase::all().flat_map(|phase| rolls().map(move |roll| phase.after(roll)));
    for (entry, step) in moves.as_flattened_mut().iter_mut().zip(steps) {
        *entry = match step {
            Step::Next(phase) => {
                Phase::all().take_while(|&earlier| earlier != phase).count() as u8 * TOTALS
            }
            Step::Over(ending) => ENDED + 1 + ending as u8,
        };
    }
    moves.map(|piece| std::array::from_fn(|lane| piece[lane % 16]))
});

/// The rolls of one lane, counted across blocks.
pub(super) fn lane_rolls(mut shooter: Shooter, lane: u64) -> impl Iterator<Item = Roll> {
    shooter.start_set(lane / LANES as u64);
    let lane = (lane % LANES as u64) as usize;
    std::iter::repeat_with(move || {
        let (mut first, mut second) = ([0; LANES], [0; LANES]);
        shooter.throw_many([&mut first, &mut second]);
        Roll::thrown([first[lane].into(), second[lane].into()])
    })
}

/// A byte for each lane in each turn.
type Grid = [[u8; LANES]; TURNS];

struct Lanes {
    state: [u8; LANES],
    /// Rolls in the current game.
    length: [u8; LANES],
    games_left: [u16; LANES],
}

/// Plays the first `games` of the block whose set `shooter` has just started.
pub(super) fn play_block(level: Level, shooter: &mut Shooter, games: u64, tally: &mut Tally) {
    let share = |lane: usize| games.saturating_sub(lane as u64 * LANE_GAMES).min(LANE_GAMES) as u16;
    let mut lanes =
        Lanes { state: [0; LANES], length: [0; LANES], games_left: std::array::from_fn(share) };
    let (mut first, mut second) = ([[0; LANES]; TURNS], [[0; LANES]; TURNS]);
    while lanes.games_left != [0; LANES] {
        shooter.throw_many([first.as_flattened_mut(), second.as_flattened_mut()]);
        dispatch!(level, simd => lanes.play(simd, &mut first, &mut second, tally));
    }
}

impl Lanes {
    /// Plays a turn for each row of faces. Where a game ends, the faces give way to its ending and
    /// its length, to be counted; elsewhere to zeros.
    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, first: &mut Grid, second: &mut Grid, tally: &mut Tally) {
        let load = |bytes: &[u8; LANES]| u8x64::from_slice(simd, bytes);
        let moves =
            [load(&MOVES[0]), load(&MOVES[1]), load(&MOVES[2]), load(&MOVES[3]), load(&MOVES[4])];
        let quota = self.games_left.map(|games| games.min(u8::MAX.into()) as u8);
        let (mut state, mut length, mut left) =
            (load(&self.state), load(&self.length), load(&quota));
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let mut rolls = zero;
        for (first, second) in first.iter_mut().zip(second.iter_mut()) {
            let place = state + (load(first) + load(second) - 2);
            let (piece_number, within) = (place & 0xf0, place & 0x0f);
            let mut entry = moves[0].swizzle_dyn_within_blocks(within);
            for (number, piece) in [0x10_u8, 0x20, 0x30, 0x40].into_iter().zip(&moves[1..]) {
                entry = piece_number
                    .simd_eq(number)
                    .select(piece.swizzle_dyn_within_blocks(within), entry);
            }
            // A lane that has played its share keeps rolling, but nothing of it is counted.
            let playing = left.min(one);
            let ended = entry.simd_gt(ENDED);
            let counted = ended & left.simd_ne(0);
            length = (length + one).min(LONG_GAME as u8);
            counted.select(entry - ENDED, zero).store_slice(first);
            counted.select(length, zero).store_slice(second);
            rolls += playing;
            left -= ended.select(playing, zero);
            (state, length) = (ended.select(zero, entry), ended.select(zero, length));
        }
        (self.state, self.length) = (state.into(), length.into());
        for lane in 0..LANES {
            self.games_left[lane] -= u16::from(quota[lane] - left[lane]);
        }
        tally.rolls += u64::from(<[u8; LANES]>::from(rolls).map(u16::from).iter().sum::<u16>());
        count_equal(first.as_flattened(), 1, &mut tally.endings);
        count_lengths(second, &mut tally.lengths);
    }
}

/// A lane ends at most one game of four rolls or more in four turns. So those lengths are counted
/// in the largest of each four, which is a quarter of the work.
#[inline(always)]
fn count_lengths(lengths: &Grid, counts: &mut [u64; LONG_GAME]) {
    const FOLD: usize = 4;
    let mut longest = [[0; LANES]; TURNS / FOLD];
    for (longest, turns) in longest.iter_mut().zip(lengths.as_chunks::<FOLD>().0) {
        for lane in 0..LANES {
            longest[lane] =
                turns[0][lane].max(turns[1][lane]).max(turns[2][lane].max(turns[3][lane]));
        }
    }
    let (short, long) = counts.split_at_mut(FOLD - 1);
    count_equal(lengths.as_flattened(), 1, short);
    count_equal(longest.as_flattened(), FOLD as u8, long);
}

#[cfg(test)]
mod tests {
    use dice_core::{Die, Seed};

    use super::*;

    #[test]
    fn every_level_plays_the_same() {
        let play = |level| {
            let mut tally = Tally::default();
            let mut shooter = Shooter::new(&Die::default(), &Die::default(), Seed::new(1)).unwrap();
            play_block(level, &mut shooter, BLOCK_GAMES - 5000, &mut tally);
            tally
        };
        for level in dice_support::vector::every_level() {
            assert_eq!(play(level), play(Level::baseline()), "{level:?}");
        }
    }
}
