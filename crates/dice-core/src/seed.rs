//! Generators and their seeds.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dice_support::decimal::{Decimal, without_digit_grouping};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Error;

/// Where rolls come from.
///
/// The C generators match C programs that roll with `rand() % sides + 1`, defects included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Generator {
    /// The [`RollStream`](crate::RollStream).
    #[default]
    ChaCha8,
    /// `rand()` of Microsoft's C library.
    Msvc,
    /// `rand()` of macOS.
    Macos,
    /// `rand()` of the GNU C library.
    Glibc,
}

impl Generator {
    /// Every generator.
    pub const ALL: &[Self] = &[Self::ChaCha8, Self::Msvc, Self::Macos, Self::Glibc];

    /// The name that it parses from and prints as.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::Msvc => "msvc",
            Self::Macos => "macos",
            Self::Glibc => "glibc",
        }
    }

    /// Other names that it parses from: the craps assignment names the systems, not their libraries.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::ChaCha8 => &[],
            Self::Msvc => &["windows"],
            Self::Macos => &["mac"],
            Self::Glibc => &["linux", "onlinegdb"],
        }
    }

    pub(crate) fn seeds(self) -> RangeInclusive<i128> {
        match self {
            Self::ChaCha8 => 0..=u64::MAX.into(),
            _ => i32::MIN.into()..=u32::MAX.into(),
        }
    }

    /// How many different values a draw can have, up to the most that a die can need.
    pub(crate) fn span(self) -> u64 {
        match self {
            Self::ChaCha8 => u64::MAX,
            Self::Msvc => 1 << 15,
            Self::Macos => (1 << 31) - 2,
            Self::Glibc => 1 << 31,
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Generator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_typed = |name: &&str| name.eq_ignore_ascii_case(text);
        let named = |generator: &Self| {
            is_typed(&generator.name()) || generator.aliases().iter().any(is_typed)
        };
        Self::ALL.iter().copied().find(named).ok_or(Error::GeneratorName)
    }
}

/// A generator and the number that starts it.
///
/// It serializes as `{"rng": "chacha8", "seed": "6"}`. The number is a string because JavaScript
/// rounds large integers; a bare number is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Fields", try_from = "Fields")]
pub struct Seed {
    generator: Generator,
    number: i128,
}

impl Seed {
    /// A seed for the default generator.
    pub fn new(number: u64) -> Self {
        Self { generator: Generator::ChaCha8, number: number.into() }
    }

    /// A seed for any generator. The C generators take any 32-bit value, signed or unsigned.
    pub fn with_generator(generator: Generator, number: i128) -> Result<Self, Error> {
        let valid = generator.seeds().contains(&number);
        valid.then_some(Self { generator, number }).ok_or(Error::Seed(generator))
    }

    /// Like [`Seed::with_generator`], from typed text.
    pub fn parse(generator: Generator, text: &str) -> Result<Self, Error> {
        let number = Decimal::parse(&without_digit_grouping(text)).and_then(|n| n.scaled(0));
        Self::with_generator(generator, number.ok_or(Error::Seed(generator))?)
    }

    /// The generator.
    pub fn generator(self) -> Generator {
        self.generator
    }

    /// The number, as it was given.
    pub fn number(self) -> i128 {
        self.number
    }
}

#[derive(Serialize, Deserialize)]
struct Fields {
    rng: Generator,
    #[serde(deserialize_with = "quoted_or_bare")]
    seed: String,
}

fn quoted_or_bare<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a seed is a whole number, bare or in quotes")]
    enum Written {
        Quoted(String),
        Unsigned(u64),
        Signed(i64),
    }
    if !deserializer.is_human_readable() {
        // A binary format may not be able to say which it holds.
        return String::deserialize(deserializer);
    }
    Ok(match Written::deserialize(deserializer)? {
        Written::Quoted(text) => text,
        Written::Unsigned(number) => number.to_string(),
        Written::Signed(number) => number.to_string(),
    })
}

impl From<Seed> for Fields {
    fn from(seed: Seed) -> Self {
        Self { rng: seed.generator, seed: seed.number.to_string() }
    }
}

impl TryFrom<Fields> for Seed {
    type Error = Error;

    fn try_from(fields: Fields) -> Result<Self, Error> {
        Self::parse(fields.rng, &fields.seed)
    }
}
