//! The bytes of `rand_chacha`, with a block of the cipher in each lane of a vector. Words then never
//! move between lanes, until the blocks are written out.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::{Burst, CHACHA_CONSTANTS, DOUBLE_ROUNDS};

const WORDS: usize = 16;
const STREAM: usize = 6;
const COUNTER: usize = 12;

#[derive(Clone)]
pub(super) struct AbreastChaCha8 {
    level: Level,
    /// The next block's. The keystream of a block of rolls is far too short to need the counter's
    /// upper half.
    start: [u32; WORDS],
}

impl AbreastChaCha8 {
    #[inline]
    pub(super) fn new(level: Level, key: [u8; 32]) -> Self {
        let mut start = [0; WORDS];
        for (word, bytes) in
            start.iter_mut().zip(CHACHA_CONSTANTS.as_chunks().0.iter().chain(key.as_chunks().0))
        {
            *word = u32::from_le_bytes(*bytes);
        }
        Self { level, start }
    }

    #[inline]
    pub(super) fn write(&mut self, bursts: &mut [Burst; 2]) {
        self.write_counting(COUNTER, bursts);
    }

    /// Writes the next block of this stream and of its neighbours, from the last multiple of eight.
    pub(super) fn write_across_streams(mut self, bursts: &mut [Burst; 2]) {
        self.start[STREAM] -= self.start[STREAM] % 8;
        self.write_counting(STREAM, bursts);
    }

    /// This word of the state goes up by one from each block to the next.
    #[inline(never)]
    fn write_counting(&mut self, word: usize, bursts: &mut [Burst; 2]) {
        let words = bytemuck::cast_slice_mut(bursts);
        dispatch!(self.level, simd => write(simd, &mut self.start, word, words));
    }
}

#[inline(always)]
fn write<S: Simd>(simd: S, start: &mut [u32; WORDS], counting: usize, words: &mut [u32]) {
    let (lanes, turns) = (S::u32s::LEN, turns(simd));
    for blocks in words.chunks_exact_mut(lanes * WORDS) {
        let mut starts = [S::u32s::splat(simd, 0); WORDS];
        for (vector, &word) in starts.iter_mut().zip(&*start) {
            *vector = S::u32s::splat(simd, word);
        }
        starts[counting] += S::u32s::from_fn(simd, |lane| lane as u32);
        start[counting] = start[counting].wrapping_add(lanes as u32);

        let mut state = starts;
        for _ in 0..DOUBLE_ROUNDS {
            mix::<S>(&mut state, turns, [[0, 4, 8, 12], [1, 5, 9, 13]]);
            mix::<S>(&mut state, turns, [[2, 6, 10, 14], [3, 7, 11, 15]]);
            mix::<S>(&mut state, turns, [[0, 5, 10, 15], [1, 6, 11, 12]]);
            mix::<S>(&mut state, turns, [[2, 7, 8, 13], [3, 4, 9, 14]]);
        }
        for (word, start) in state.iter_mut().zip(starts) {
            *word += start;
        }
        store(simd, &state, blocks);
    }
}

/// Two quarter rounds, in step so that neither waits for itself.
#[inline(always)]
fn mix<S: Simd>(state: &mut [S::u32s; WORDS], turns: [S::u8s; 2], quarters: [[usize; 4]; 2]) {
    for (turn, bits) in [(turns[0], 12), (turns[1], 7)] {
        for [a, b, c, d] in quarters {
            state[a] += state[b];
            state[d] = (state[d] ^ state[a]).swizzle_dyn_within_blocks(turn);
            state[c] += state[d];
            let mixed = state[b] ^ state[c];
            state[b] = mixed << bits | mixed >> (u32::BITS - bits);
        }
    }
}

/// The shuffles that rotate each word by 16 bits and by 8, in one instruction where shifts take three.
#[inline(always)]
fn turns<S: Simd>(simd: S) -> [S::u8s; 2] {
    const PLACES: [[u8; 16]; 2] = [
        [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13],
        [3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14],
    ];
    // For x86, the compiler would make two instructions of the first.
    let places = if cfg!(target_arch = "x86_64") { black_box(&PLACES) } else { &PLACES };
    [
        S::u8s::block_splat(u8x16::from_slice(simd, &places[0])),
        S::u8s::block_splat(u8x16::from_slice(simd, &places[1])),
    ]
}

/// Transposes each square of four lanes and four words, and writes the blocks one after the other.
#[inline(always)]
fn store<S: Simd>(simd: S, state: &[S::u32s; WORDS], blocks: &mut [u32]) {
    for (line, &[a, b, c, d]) in state.as_chunks::<4>().0.iter().enumerate() {
        let ([ac_low, ac_high], [bd_low, bd_high]) = (zip(simd, a, c), zip(simd, b, d));
        let ([first, second], [third, fourth]) =
            (zip(simd, ac_low, bd_low), zip(simd, ac_high, bd_high));
        for (place, vector) in [first, second, third, fourth].iter().enumerate() {
            for (square, words) in vector.as_slice().chunks_exact(4).enumerate() {
                blocks[(4 * square + place) * WORDS + 4 * line..][..4].copy_from_slice(words);
            }
        }
    }
}

/// Takes words from the two in turn, within each four lanes: first the lower two of each, then the upper.
#[inline(always)]
fn zip<S: Simd>(simd: S, left: S::u32s, right: S::u32s) -> [S::u32s; 2] {
    let word = |lane: usize, half: usize| {
        [&left, &right][lane % 2][lane / 4 * 4 + 2 * half + lane % 4 / 2]
    };
    [S::u32s::from_fn(simd, |lane| word(lane, 0)), S::u32s::from_fn(simd, |lane| word(lane, 1))]
}
