//! The bytes of `rand_chacha`, in vectors twice as wide as it has.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u32x16};

use super::{Burst, CHACHA_CONSTANTS, DOUBLE_ROUNDS};

/// The cipher's blocks in a [`Burst`].
const BLOCKS: usize = 4;

/// The cipher's state is four lines of four words. This is one line, of every block in a burst.
type Line = u32x16<Avx512>;

#[derive(Clone)]
pub(super) struct WideChaCha8 {
    simd: Avx512,
    key: [[u32; 4]; 2],
    next_block: u32,
}

impl WideChaCha8 {
    pub(super) fn new(simd: Avx512, key: [u8; 32]) -> Self {
        Self { simd, key: bytemuck::cast(key), next_block: 0 }
    }

    /// Each instruction waits for the one before, so `N` bursts at once take little longer than one.
    pub(super) fn write<const N: usize>(&mut self, bursts: &mut [Burst; N]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut starts = [[Line::splat(self.simd, 0); 4]; N];
                for start in &mut starts {
                    *start = self.next_start();
                }
                let mut states = starts;
                // Were this loop unrolled, the compiler would put the bursts one after the other.
                for _ in 0..black_box(DOUBLE_ROUNDS) {
                    mix_columns(&mut states);
                    for [a, _, c, d] in &mut states {
                        (*a, *c, *d) = (turn::<3>(*a), turn::<1>(*c), turn::<2>(*d));
                    }
                    mix_columns(&mut states);
                    for [a, _, c, d] in &mut states {
                        (*a, *c, *d) = (turn::<1>(*a), turn::<3>(*c), turn::<2>(*d));
                    }
                }
                for burst in 0..N {
                    let ([a, b, c, d], start) = (states[burst], starts[burst]);
                    store(
                        [a + start[0], b + start[1], c + start[2], d + start[3]],
                        &mut bursts[burst],
                    );
                }
            },
        );
    }

    /// The keystream of a block of rolls is far too short to need the counter's upper half.
    #[inline(always)]
    fn next_start(&mut self) -> [Line; 4] {
        let simd = self.simd;
        let in_each_block = |words: [u32; 4]| Line::block_splat(words.simd_into(simd));
        let counters = in_each_block([self.next_block, 0, 0, 0])
            + Line::from_slice(simd, &[0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]);
        self.next_block += BLOCKS as u32;
        [
            in_each_block(bytemuck::cast(*CHACHA_CONSTANTS)),
            in_each_block(self.key[0]),
            in_each_block(self.key[1]),
            counters,
        ]
    }
}

/// The quarter round, on every column.
#[inline(always)]
fn mix_columns<const N: usize>(states: &mut [[Line; 4]; N]) {
    for [first_bits, second_bits] in [[16, 12], [8, 7]] {
        for [a, b, c, d] in &mut *states {
            *a += *b;
            *d = rotate(*d ^ *a, first_bits);
            *c += *d;
            *b = rotate(*b ^ *c, second_bits);
        }
    }
}

#[inline(always)]
fn rotate(line: Line, bits: u32) -> Line {
    line << bits | line >> (u32::BITS - bits)
}

/// Moves each block's words to the left, which makes columns of the diagonals, or the reverse. The
/// second line is the last to be ready, so the others move around it.
#[inline(always)]
fn turn<const WORDS: usize>(line: Line) -> Line {
    line.slide_within_blocks::<WORDS>(line)
}

/// Writes the blocks one after the other.
#[inline(always)]
fn store(lines: [Line; 4], burst: &mut Burst) {
    let blocks: &mut [[[u32; 4]; 4]; BLOCKS] = bytemuck::cast_mut(burst);
    for (place, line) in lines.into_iter().enumerate() {
        for (block, words) in blocks.iter_mut().zip(line.as_slice().as_chunks().0) {
            block[place] = *words;
        }
    }
}
