use dice_core::{AnyDie, Seed};
use serde::{Deserialize, Serialize};

use crate::{Tally, Winner};

/// A step of a match. It serializes as one object, tagged by `"event"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// All that is needed to repeat the match.
    #[non_exhaustive]
    Start {
        /// See [`dice_core::SCHEMA_VERSION`].
        schema_version: u32,
        /// Always `duel`.
        command: String,
        /// The generator and its seed.
        #[serde(flatten)]
        seed: Seed,
        /// Player 1's die.
        p1: AnyDie,
        /// Player 2's die.
        p2: AnyDie,
        /// The length of the match.
        rounds: u64,
    },
    /// Both players rolled.
    #[non_exhaustive]
    Round {
        /// Player 1's roll.
        p1: i32,
        /// Player 2's roll.
        p2: i32,
        /// The round's number, from 1.
        round: u64,
        /// Who took the round.
        winner: Winner,
    },
    /// The match is over.
    #[non_exhaustive]
    End {
        /// The final score.
        #[serde(flatten)]
        tally: Tally,
        /// Who took the match.
        winner: Winner,
    },
}
