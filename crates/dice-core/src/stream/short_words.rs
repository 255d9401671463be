//! The vector kernel for 16-bit words, which all the common dice use.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, u8x64, u16x32};

use super::words::Word;
use super::{Face, ROW};

/// Two vectors' worth of words, which is one of bytes.
type Group<T> = [[T; 32]; 2];

/// Takes a draw from each word for each row. Its face is `lowest` plus the number of steps that it
/// reaches or, with no steps, plus the draw itself.
///
/// `ranges` holds the same number for every word. Given just that number, the compiler widens it
/// outside the loop, and then misses the instruction for the high half of a 16-bit product.
#[inline(always)]
pub(super) fn write_rows<S: Simd, F: Face>(
    simd: S,
    words: &mut [u16; ROW],
    ranges: &[u16; ROW],
    lowest: i32,
    steps: &[u16],
    rows: &mut [[F; ROW]],
) {
    let words: &mut [Group<u16>] = words.as_chunks_mut().0.as_chunks_mut().0;
    let ranges: &[Group<u16>] = ranges.as_chunks().0.as_chunks().0;
    let range = ranges[0][0][0];
    let fits_bytes = range <= 1 << 7;
    for (group, (stored, ranges)) in words.iter_mut().zip(ranges).enumerate() {
        // A group stays in registers for all its draws.
        let mut words = *stored;
        for row in &mut *rows {
            let faces: &mut [F; 64] = &mut row.as_chunks_mut().0[group];
            let [first, second] = &mut words;
            let draws = if cfg!(target_family = "wasm") && fits_bytes {
                [take_by_halves(simd, first, range), take_by_halves(simd, second, range)]
            } else {
                [take_draws(simd, first, &ranges[0]), take_draws(simd, second, &ranges[1])]
            };
            match steps {
                [] => F::store(draws, lowest, faces),
                _ if fits_bytes => {
                    F::store_bytes(climb_as_bytes(simd, draws, steps), lowest, faces)
                }
                _ => F::store(climb(simd, draws, steps), lowest, faces),
            }
        }
        *stored = words;
    }
}

#[inline(always)]
fn take_draws<S: Simd>(simd: S, words: &mut [u16; 32], ranges: &[u16; 32]) -> u16x32<S> {
    let mut draws = [0; 32];
    for lane in 0..32 {
        draws[lane] = words[lane].take_draw(ranges[lane]);
    }
    draws.simd_into(simd)
}

/// [`take_draws`] for a range of up to 256. WebAssembly has no instruction for the high half of a
/// product, so each byte of a word is multiplied apart.
#[inline(always)]
fn take_by_halves<S: Simd>(simd: S, words: &mut [u16; 32], range: u16) -> u16x32<S> {
    let whole = u16x32::from_slice(simd, words);
    (whole * range).store_slice(words);
    ((whole >> 8) * range + (((whole & 0xff) * range) >> 8)) >> 8
}

/// How many steps each draw reaches.
#[inline(always)]
fn climb<S: Simd>(simd: S, draws: [u16x32<S>; 2], steps: &[u16]) -> [u16x32<S>; 2] {
    // Flipping the top bit keeps the order, and AVX2 compares only signed numbers in one step.
    const TOP_BIT: u16 = 1 << 15;
    let signed: [i16x32<S>; 2] = [(draws[0] ^ TOP_BIT).bitcast(), (draws[1] ^ TOP_BIT).bitcast()];
    let (zero, one) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    let mut heights = [zero; 2];
    for &step in steps {
        for half in 0..2 {
            heights[half] += signed[half].simd_gt(((step - 1) ^ TOP_BIT) as i16).select(one, zero);
        }
    }
    heights
}

/// [`climb`] in half the instructions, for draws below 128.
#[inline(always)]
fn climb_as_bytes<S: Simd>(simd: S, draws: [u16x32<S>; 2], steps: &[u16]) -> u8x64<S> {
    let draws: i8x64<S> = draws[0].relaxed_narrow(draws[1]).bitcast();
    let (zero, one) = (i8x64::splat(simd, 0), i8x64::splat(simd, 1));
    let mut heights = zero;
    for &step in steps {
        heights += draws.simd_gt((step - 1) as i8).select(one, zero);
    }
    heights.bitcast()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn halves_give_the_draws_of_whole_words() {
        let all: Vec<u16> = (0..=u16::MAX).collect();
        for range in [1, 2, 6, 20, 100, 128, 255, 256] {
            for &words in all.as_chunks::<32>().0 {
                let (mut by_halves, mut whole) = (words, words);
                dispatch!(Level::new(), simd => assert_eq!(
                    take_by_halves(simd, &mut by_halves, range).as_slice(),
                    take_draws(simd, &mut whole, &[range; 32]).as_slice(),
                ));
                assert_eq!(by_halves, whole);
            }
        }
    }
}
