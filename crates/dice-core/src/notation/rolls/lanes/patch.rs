//! Rerolls and explosions, patched into rows of first faces. [`finish_die`] defines what they give.
//!
//! Most terms have only one of the two. Every die that goes on then does so in the same way, so the
//! extra draws can be cut into finished values before it is known which dice will get them.

use std::hint::select_unpredictable;

use fearless_simd::i8x64;
use fearless_simd::prelude::*;

use super::kernels::{Lane, Row, passing};
use crate::RollStream;
use crate::notation::operator::Test;
use crate::notation::rolls::throw::finish_die;
use crate::notation::term::{Explosion, MAX_EXPLOSIONS, Reroll, Term};
use crate::stream::ROW;

/// A bit for each lane of a row.
type Mask = [u64; ROW / 64];

/// For each byte, the places of its set bits.
const SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8_usize, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// Turns the first faces of a term's dice into their values. `values` is room to work in.
#[inline(always)]
pub(super) fn finish_dice<T: Lane>(
    simd: impl Simd,
    term: &Term,
    dice: &mut [Row<T>],
    extras: &mut RollStream,
    values: &mut Vec<T>,
) {
    let tests = [term.reroll.map(|reroll| reroll.test), term.explosion.map(Explosion::test)];
    let (mut unfinished, mut count) = (Mask::default(), 0);
    for test in tests.into_iter().flatten() {
        for die in &*dice {
            count += mark(simd, test, die, &mut unfinished);
        }
    }
    let mut room = [0; ROW + 8];
    let lanes = lanes_in(unfinished, &mut room);
    // One more is read, though never used.
    values.resize(values.len().max(count + 1), T::zero());
    let test = match (term.reroll, term.explosion) {
        (Some(reroll), None) => {
            rerolled(reroll, extras, &mut values[..count]);
            reroll.test
        }
        (None, Some(explosion @ Explosion::Adds(top @ 1..))) => {
            exploded(top, extras, &mut values[..count]);
            explosion.test()
        }
        _ => return one_by_one(term, dice, lanes, extras),
    };
    patch(dice, lanes, test, values);
}

/// Marks the lanes whose face passes, and returns how many there are.
#[inline(always)]
fn mark<T: Lane>(simd: impl Simd, test: Test, die: &Row<T>, mask: &mut Mask) -> usize {
    let ([low, high], mut flags, mut count) = (passing::<T>(test), [0_i8; ROW], 0);
    for (flag, &face) in flags.iter_mut().zip(die) {
        *flag = -i8::from((low <= face) & (face <= high));
    }
    for (bits, flags) in mask.iter_mut().zip(flags.chunks_exact(64)) {
        let passes = i8x64::from_slice(simd, flags).simd_lt(0).to_bitmask();
        *bits |= passes;
        count += passes.count_ones() as usize;
    }
    count
}

/// Lists the lanes that are marked, eight at a time and with no branch.
#[inline(always)]
fn lanes_in(mask: Mask, room: &mut [u8; ROW + 8]) -> &[u8] {
    const IN_EACH_BYTE: u64 = u64::MAX / 0xff;
    let mut found = 0;
    for (first, &bits) in (0..).step_by(8).zip(mask.map(u64::to_le_bytes).as_flattened()) {
        let lanes = u64::from_le_bytes(SET_BITS[usize::from(bits)]) + first * IN_EACH_BYTE;
        room[found..][..8].copy_from_slice(&lanes.to_le_bytes());
        found += bits.count_ones() as usize;
    }
    &room[..found]
}

/// Fills `values` from the draws. `step` gives the value so far, and whether it is finished.
#[inline(always)]
fn cut<T: Lane>(
    extras: &mut RollStream,
    values: &mut [T],
    mut step: impl FnMut(i32) -> (i32, bool),
) {
    let mut finished = 0;
    while finished < values.len() {
        let mut draws = extras.coming().iter();
        while let Some(place) = values.get_mut(finished)
            && let Some(&face) = draws.next()
        {
            let (value, is_finished) = step(face);
            *place = T::narrow(value);
            finished += usize::from(is_finished);
        }
        let unused = draws.len();
        extras.take_all_but(unused);
    }
}

#[inline(never)]
fn rerolled<T: Lane>(Reroll { test, is_once }: Reroll, extras: &mut RollStream, values: &mut [T]) {
    let [low, high] = passing::<i32>(test);
    match is_once {
        true => extras.fill_as(values),
        false => cut(extras, values, |face| (face, (face < low) | (high < face))),
    }
}

#[inline(never)]
fn exploded<T: Lane>(top: i32, extras: &mut RollStream, values: &mut [T]) {
    let (at_the_limit, mut so_far) = (top * MAX_EXPLOSIONS as i32, top);
    cut(extras, values, |face| {
        let value = so_far + face;
        if so_far == at_the_limit {
            cold_path();
            so_far = top;
            return (value, true);
        }
        so_far = select_unpredictable(face == top, value, top);
        (value, face != top)
    });
}

#[cold]
fn cold_path() {}

/// Gives the values to the dice that pass the test, roll by roll.
#[inline(never)]
fn patch<T: Lane>(dice: &mut [Row<T>], lanes: &[u8], test: Test, values: &[T]) {
    let ([low, high], mut next) = (passing::<T>(test), 0);
    let mut patch_one = |face: &mut T| {
        let passes = face.wrapping_sub(&low).into() as u32 <= high.wrapping_sub(&low).into() as u32;
        *face = select_unpredictable(passes, values[next], *face);
        next += usize::from(passes);
    };
    let lanes = lanes.iter().map(|&lane| usize::from(lane));
    match dice {
        [die] => lanes.zip(values).for_each(|(lane, &value)| die[lane] = value),
        [first, second] => lanes.for_each(|lane| {
            patch_one(&mut first[lane]);
            patch_one(&mut second[lane]);
        }),
        _ => lanes.for_each(|lane| dice.iter_mut().for_each(|die| patch_one(&mut die[lane]))),
    }
}

#[inline(never)]
fn one_by_one<T: Lane>(term: &Term, dice: &mut [Row<T>], lanes: &[u8], extras: &mut RollStream) {
    for &lane in lanes {
        for face in dice.iter_mut().map(|die| &mut die[usize::from(lane)]) {
            *face = T::narrow(finish_die(term, (*face).into(), None, || extras.roll()));
        }
    }
}
