//! The ChaCha8 keystreams behind a block of rolls.

use fearless_simd::Level;
use rand_chacha::ChaCha8Core;
use rand_chacha::rand_core::{SeedableRng, block::Generator};

use super::Burst;
use super::abreast::AbreastChaCha8;
#[cfg(target_arch = "x86_64")]
use super::avx512::WideChaCha8;

/// The last quarter of a key, which keeps the uses of one seed apart.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Words = 0,
    Replacements = 1,
    DerivedSeed = 2,
}

/// The first is the definition, and the others give the same bytes sooner.
#[derive(Clone)]
pub(super) enum Keystream {
    Plain(ChaCha8Core),
    Abreast(AbreastChaCha8),
    #[cfg(target_arch = "x86_64")]
    Wide(WideChaCha8),
}

impl Keystream {
    #[inline(always)]
    pub(super) fn new(level: Level, seed: u64, stream: u64, block: u64, purpose: Purpose) -> Self {
        let key = bytemuck::cast([seed, stream, block, purpose as u64].map(u64::to_le_bytes));
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => Self::Wide(WideChaCha8::new(simd, key)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => Self::Plain(ChaCha8Core::from_seed(key)),
            #[cfg(target_arch = "x86")]
            Level::Avx512(_) => Self::Plain(ChaCha8Core::from_seed(key)),
            _ if level.is_fallback() => Self::Plain(ChaCha8Core::from_seed(key)),
            _ => Self::Abreast(AbreastChaCha8::new(level, key)),
        }
    }

    /// Writes the next bytes, in the cipher's order on any machine.
    #[inline(always)]
    pub(super) fn write(&mut self, bursts: &mut [Burst; 2]) {
        match self {
            Self::Plain(cipher) => {
                for burst in bursts {
                    let words: &mut [u32; 64] = bytemuck::cast_mut(burst);
                    cipher.generate(words);
                    words.iter_mut().for_each(|word| *word = word.to_le());
                }
            }
            Self::Abreast(cipher) => cipher.write(bursts),
            #[cfg(target_arch = "x86_64")]
            Self::Wide(cipher) => cipher.write(bursts),
        }
    }
}

/// The seed that a C generator gets for a later set of rolls.
pub(crate) fn derived_seed(seed: u32, set: u64) -> u32 {
    let mut bytes = [Burst::default(); 2];
    Keystream::new(Level::new(), seed.into(), set, 0, Purpose::DerivedSeed).write(&mut bytes);
    u64::from_le(bytes[0][0]) as u32
}
