//! The vector kernel for 16-bit words, which all the common dice use.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u16x16, u16x32};

use super::words::Word;
use super::{Face, ROW};

const TOP_BIT: u16 = 1 << 15;

/// Takes the next draw from each word. Its face is `lowest` plus the number of steps that it
/// reaches or, with no steps, plus the draw itself.
#[inline(always)]
pub(super) fn write_row<S: Simd, F: Face>(
    simd: S,
    words: &mut [u16; ROW],
    range: u16,
    lowest: i32,
    steps: &[u16],
    row: &mut [F; ROW],
) {
    // Two vectors at a time halve the cost of loading each step.
    let words = words.as_chunks_mut::<32>().0.as_chunks_mut::<2>().0;
    let faces = row.as_chunks_mut::<32>().0.as_chunks_mut::<2>().0;
    for (words, faces) in words.iter_mut().zip(faces) {
        let draws =
            [take_draws(simd, &mut words[0], range), take_draws(simd, &mut words[1], range)];
        let zero = u16x32::splat(simd, 0);
        let mut heights = if steps.is_empty() { draws } else { [zero; 2] };
        // Flipping the top bit keeps the order, and AVX2 only compares signed numbers in one step.
        let signed: [i16x32<S>; 2] =
            [(draws[0] ^ TOP_BIT).bitcast(), (draws[1] ^ TOP_BIT).bitcast()];
        for &step in steps {
            let last_below = ((step - 1) ^ TOP_BIT) as i16;
            for half in 0..2 {
                heights[half] +=
                    signed[half].simd_gt(last_below).select(u16x32::splat(simd, 1), zero);
            }
        }
        F::store(heights[0], lowest, &mut faces[0]);
        F::store(heights[1], lowest, &mut faces[1]);
    }
}

/// [`Word::take_draw`] on each word.
#[inline(always)]
fn take_draws<S: Simd>(simd: S, words: &mut [u16; 32], range: u16) -> u16x32<S> {
    let vector = u16x32::from_slice(simd, words);
    (vector * range).store_slice(words);
    let (first, second) = vector.split();
    high_half(simd, first, range).combine(high_half(simd, second, range))
}

#[inline(always)]
fn high_half<S: Simd>(simd: S, words: u16x16<S>, range: u16) -> u16x16<S> {
    let mut lanes: [u16; 16] = words.into();
    // The compiler does not find this instruction by itself.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return high_half_avx2(avx2, lanes, range).simd_into(simd);
    }
    for lane in &mut lanes {
        *lane = lane.take_draw(range);
    }
    lanes.simd_into(simd)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn high_half_avx2(_avx2: Avx2, words: [u16; 16], range: u16) -> [u16; 16] {
        use std::arch::x86_64::{_mm256_mulhi_epu16, _mm256_set1_epi16};
        bytemuck::cast(_mm256_mulhi_epu16(bytemuck::cast(words), _mm256_set1_epi16(range as i16)))
    }
);
