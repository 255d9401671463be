//! The ChaCha8 keystreams behind a block of rolls.

#[cfg(not(target_arch = "aarch64"))]
use rand_chacha::ChaCha8Core;
#[cfg(not(target_arch = "aarch64"))]
use rand_chacha::rand_core::{SeedableRng, block::Generator};

#[cfg(target_arch = "aarch64")]
use super::arm::ChaCha8Core;

/// ChaCha8 is computed this many 64-bit words at a time.
pub(super) const STEP: usize = 32;

/// The last quarter of a key, which keeps the uses of one seed apart.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Words = 0,
    Replacements = 1,
    DerivedSeed = 2,
}

#[derive(Clone)]
pub(super) struct Keystream(ChaCha8Core);

impl Keystream {
    pub(super) fn new(seed: u64, stream: u64, block: u64, purpose: Purpose) -> Self {
        let key = [seed, stream, block, purpose as u64].map(u64::to_le_bytes);
        Self(ChaCha8Core::from_seed(bytemuck::cast(key)))
    }

    /// Writes the next bytes, in the cipher's order on any machine.
    #[inline(always)]
    pub(super) fn write(&mut self, bytes: &mut [u64; STEP]) {
        let words: &mut [u32; 2 * STEP] = bytemuck::cast_mut(bytes);
        self.0.generate(words);
        words.iter_mut().for_each(|word| *word = word.to_le());
    }
}

/// The seed that a C generator gets for a later set of rolls.
pub(crate) fn derived_seed(seed: u32, set: u64) -> u32 {
    let mut bytes = [0; STEP];
    Keystream::new(seed.into(), set, 0, Purpose::DerivedSeed).write(&mut bytes);
    u64::from_le(bytes[0]) as u32
}
