//! Batches of random words, with those that would cause bias replaced.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64};
use num_traits::{PrimInt, WrappingMul};

use super::Burst;
use super::keystream::{Keystream, Purpose};
use super::packing::Packing;
use super::spares::Spares;

pub(super) const BATCH_WORDS: usize = 256;
/// Rejected words are replaced this many at a time; 64 words seldom hold more.
pub(super) const UNROLL: usize = 6;

pub(super) trait Word: Pod + PrimInt + WrappingMul + Into<u64> {
    /// The low bits of `value`.
    fn wrap(value: u64) -> Self;

    /// Multiplies by `range`: the high half is a draw below it, and the low half stays behind.
    fn take_draw(&mut self, range: Self) -> Self;

    /// The words as what they are, if they are 16 bits wide.
    #[inline(always)]
    fn as_short(words: &mut [Self; BATCH_WORDS]) -> Option<&mut [u16; BATCH_WORDS]> {
        bytemuck::try_cast_mut(words).ok()
    }
}

macro_rules! word {
    ($word:ty, $double:ty) => {
        impl Word for $word {
            #[inline(always)]
            fn wrap(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn take_draw(&mut self, range: Self) -> Self {
                let draw = (<$double>::from(*self) * <$double>::from(range)) >> Self::BITS;
                *self = self.wrapping_mul(range);
                draw as Self
            }
        }
    };
}

word!(u16, u32);
word!(u32, u64);
word!(u64, u128);

#[inline(always)]
pub(super) fn is_rejected<W: Word>(word: W, packing: &Packing) -> bool {
    word.wrapping_mul(&W::wrap(packing.outcomes)) < W::wrap(packing.surplus)
}

/// Aligned so that no vector straddles two cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Batch {
    /// Room for the widest words, and for one more that [`replace`] writes on. Narrower ones use its start.
    storage: [u64; BATCH_WORDS + 1],
    spares: Spares,
    keystream: Keystream,
}

impl Batch {
    /// A batch that is of no use until a block is started.
    pub(super) fn new() -> Self {
        let keystream = Keystream::new(Level::baseline(), 0, 0, 0, Purpose::Words);
        Self { storage: [0; _], spares: Spares::new(keystream.clone()), keystream }
    }

    pub(super) fn start_block(&mut self, level: Level, seed: u64, stream: u64, block: u64) {
        self.keystream = Keystream::new(level, seed, stream, block, Purpose::Words);
        self.spares.start_block(level, seed, stream, block);
    }

    #[inline(always)]
    pub(super) fn words<W: Word>(&mut self) -> &mut [W; BATCH_WORDS] {
        words_of(&mut self.storage)
    }

    #[inline(always)]
    pub(super) fn refill<W: Word>(&mut self, simd: impl Simd, packing: &Packing) {
        let words = words_of::<W, BATCH_WORDS>(&mut self.storage);
        for bursts in bytemuck::cast_slice_mut::<W, [Burst; 2]>(words) {
            self.keystream.write(bursts);
        }
        words.iter_mut().for_each(|word| *word = W::from_le(*word));
        if packing.surplus > 0 {
            let rejected = find_rejected(simd, words, packing);
            let count = rejected.iter().map(|bits| bits.count_ones() as usize).sum();
            replace::<W>(words_of(&mut self.storage), rejected, self.spares.take(count, packing));
        }
    }
}

/// A bit for each word.
#[inline(always)]
fn find_rejected<W: Word>(
    simd: impl Simd,
    words: &[W; BATCH_WORDS],
    packing: &Packing,
) -> [u64; 4] {
    let (mut flags, mut rejected) = ([0_i8; BATCH_WORDS], [0; 4]);
    for (flag, &word) in flags.iter_mut().zip(words) {
        *flag = -i8::from(is_rejected(word, packing));
    }
    for (bits, flags) in rejected.iter_mut().zip(flags.chunks_exact(64)) {
        *bits = i8x64::from_slice(simd, flags).simd_lt(0).to_bitmask();
    }
    rejected
}

/// Puts the spares in the places of the rejected words. There must be [`UNROLL`] more than are needed.
#[inline(always)]
fn replace<W: Word>(words: &mut [W; BATCH_WORDS + 1], rejected: [u64; 4], spares: &[W]) {
    let mut used = 0;
    for (first, mut bits) in [0, 64, 128, 192].into_iter().zip(rejected) {
        // Going on past the last set bit costs less than mispredicting where it is. That writes on the
        // word after these, which is then put back.
        let (words, mut next) = (&mut words[first..=first + 64], used);
        let word_after = words[64];
        used += bits.count_ones() as usize;
        loop {
            for &spare in &spares[next..next + UNROLL] {
                words[bits.trailing_zeros() as usize] = spare;
                bits &= bits.wrapping_sub(1);
            }
            next += UNROLL;
            if bits == 0 {
                break;
            }
        }
        words[64] = word_after;
    }
}

#[inline(always)]
fn words_of<W: Word, const N: usize>(storage: &mut [u64; BATCH_WORDS + 1]) -> &mut [W; N] {
    &mut bytemuck::cast_slice_mut(storage).as_chunks_mut().0[0]
}

#[cfg(test)]
mod tests {
    use super::super::packing::Width;
    use super::*;

    #[test]
    fn every_outcome_has_equally_many_of_the_16_bit_words() {
        let packings =
            (1..=65_536).map(Packing::new).filter(|packing| packing.width == Width::Bits16);
        // Every range that packs several draws into a word, and a spread of the rest.
        for packing in packings.filter(|packing| packing.range <= 300 || packing.range % 61 == 0) {
            let mut ways = vec![0_u32; packing.range.pow(packing.draws) as usize];
            for mut word in (0..=u16::MAX).filter(|&word| !is_rejected(word, &packing)) {
                let draws =
                    (0..packing.draws).map(|_| u64::from(word.take_draw(packing.range as u16)));
                ways[draws.fold(0, |outcome, draw| outcome * packing.range + draw) as usize] += 1;
            }
            let fair_share = (65_536 / ways.len()) as u32;
            assert!(ways.iter().all(|&count| count == fair_share), "{packing:?}");
        }
    }
}
