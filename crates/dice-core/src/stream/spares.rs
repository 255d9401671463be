//! Words for those that are rejected. They are made a few at a time, since a short run needs few.

use std::ops::Range;

use fearless_simd::Level;

use super::Burst;
use super::keystream::{Keystream, Purpose};
use super::packing::Packing;
use super::words::{BATCH_WORDS, UNROLL, Word, is_rejected};

/// A block of the cipher. The first of a stream is usually enough for a session at the table.
type Opening = [u64; 8];

const OPENINGS: u64 = 8;
const WRITTEN_AT_ONCE: usize = size_of::<[Burst; 2]>();
const SIFTED_AT_ONCE: usize = 32;

#[derive(Clone)]
pub(super) struct Spares {
    keystream: Keystream,
    bytes: [Burst; 2],
    /// Those of the bytes that are still to be sifted.
    unsifted: Range<usize>,
    /// The words that were not themselves rejected, of which some are still to be used.
    good: [u64; BATCH_WORDS + SIFTED_AT_ONCE + UNROLL],
    ready: Range<usize>,
    /// The openings of neighbouring streams, which together cost no more than one of them.
    openings: [Burst; 2],
    neighbourhood: Option<u64>,
}

impl Spares {
    pub(super) fn new(keystream: Keystream) -> Self {
        Self {
            keystream,
            bytes: Default::default(),
            unsifted: 0..0,
            good: [0; _],
            ready: 0..0,
            openings: Default::default(),
            neighbourhood: None,
        }
    }

    /// The seed must be the same at every call.
    pub(super) fn start_block(&mut self, level: Level, seed: u64, stream: u64, block: u64) {
        self.keystream = Keystream::new(level, seed, stream, block, Purpose::Replacements);
        (self.unsifted, self.ready) = (0..0, 0..0);
        if let (0, Keystream::Abreast(cipher)) = (block, &self.keystream) {
            if self.neighbourhood.replace(stream / OPENINGS) != Some(stream / OPENINGS) {
                cipher.clone().write_across_streams(&mut self.openings);
            }
            let openings: &[Opening] = bytemuck::cast_slice(&self.openings);
            bytemuck::cast_slice_mut(&mut self.bytes)[0] = openings[(stream % OPENINGS) as usize];
            self.unsifted = 0..size_of::<Opening>();
        }
    }

    /// Uses up so many good ones. More words follow them, which mean nothing.
    #[inline(always)]
    pub(super) fn take<W: Word>(&mut self, count: usize, packing: &Packing) -> &[W] {
        if self.ready.len() < count {
            self.sift::<W>(count, packing);
        }
        let first = self.ready.start;
        self.ready.start += count;
        &bytemuck::cast_slice(&self.good)[first..]
    }

    #[inline(never)]
    fn sift<W: Word>(&mut self, wanted: usize, packing: &Packing) {
        let good: &mut [W] = bytemuck::cast_slice_mut(&mut self.good);
        good.copy_within(self.ready.clone(), 0);
        let mut count = self.ready.len();
        // Once a run has gone on for a while, it is likely to need more.
        let is_long = self.unsifted.end == WRITTEN_AT_ONCE;
        while count < if is_long { BATCH_WORDS } else { wanted } {
            if self.unsifted.is_empty() {
                self.keystream.write(&mut self.bytes);
                // The keystream begins with the opening, which may have been sifted already.
                self.unsifted = self.unsifted.end % WRITTEN_AT_ONCE..WRITTEN_AT_ONCE;
            }
            let words: &[W] = bytemuck::cast_slice(&self.bytes);
            let first = self.unsifted.start / size_of::<W>();
            for &spare in &words[first..][..SIFTED_AT_ONCE / size_of::<W>()] {
                // One that is rejected is overwritten by the next, which spares a branch.
                good[count] = W::from_le(spare);
                count += usize::from(!is_rejected(W::from_le(spare), packing));
            }
            self.unsifted.start += SIFTED_AT_ONCE;
        }
        self.ready = 0..count;
    }
}
