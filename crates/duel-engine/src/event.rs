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
    /// An event of a later release, which a reader should pass over. Its fields are not kept.
    #[serde(other)]
    Unknown,
}

/// Plays a match on given rolls, player 1's first in each pair: a round for each, then the end.
/// There is no start event, since there are no dice and no seed to record.
///
/// ```
/// use duel_engine::{Event, Winner, replay};
///
/// let end = replay([(6, 2), (3, 3), (4, 1)]).last();
/// assert!(matches!(end, Some(Event::End { winner: Winner::P1, .. })));
/// ```
pub fn replay(rolls: impl IntoIterator<Item = (i32, i32)>) -> impl Iterator<Item = Event> {
    let mut tally = Tally::default();
    rolls.into_iter().map(Some).chain([None]).map(move |rolls| {
        let Some((p1, p2)) = rolls else { return Event::End { tally, winner: tally.winner() } };
        let winner = Winner::of(p1, p2);
        tally.add(1, [Winner::P1, Winner::P2].map(|player| u64::from(winner == player)));
        Event::Round { p1, p2, round: tally.rounds, winner }
    })
}
