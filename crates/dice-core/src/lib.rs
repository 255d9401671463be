//! Fair and loaded dice on a fast, reproducible roll stream.
//!
//! ```
//! use dice_core::{AnyDie, LoadedDie, RollStream, Rollable};
//!
//! let die = LoadedDie::new(8)?;
//! assert_eq!(die.mean().to_string(), "17/3");
//!
//! // Seed 6, stream 0: the same rolls on every machine and in every release.
//! let mut stream = RollStream::new(&die, 6, 0);
//! assert!((1..=8).contains(&stream.roll()));
//! let mut rolls = [0; 1000];
//! stream.fill(&mut rolls);
//!
//! let typed: AnyDie = "weights:0.15,0.15,0.7".parse()?;
//! assert_eq!(typed.to_string(), "weights:3,3,14");
//! # Ok::<(), dice_core::Error>(())
//! ```

mod c_rand;
mod counting;
mod decimal;
mod die;
mod error;
mod fraction;
mod probability;
mod rolled_die;
mod rolls;
mod seed;
mod spelling;
mod stream;
mod weights;
mod workers;

pub use die::{AnyDie, Die, DieKind, LoadedDie, Rollable};
pub use error::Error;
pub use fraction::Fraction;
pub use probability::Probability;
pub use rolled_die::{RolledDie, Roller};
pub use seed::{Generator, Seed};
pub use stream::RollStream;
pub use workers::Workers;

/// The most rounds, games or rolls in one run.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000;

/// The version of the JSON in events and reports.
pub const SCHEMA_VERSION: u32 = 1;

/// What the other crates of the workspace need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::counting::{count_equal, count_faces};
    pub use crate::decimal::{Decimal, grouped, without_digit_grouping};
    pub use crate::rolls::Rolls;
    pub use crate::stream::{BLOCK_ROLLS, Face};
    pub use crate::workers::{Split, check_count};
}
