use dice_core::{AnyDie, DieRoll, Expression, Seed};
use serde::{Deserialize, Serialize};

use crate::{ByPlayer, Length, Tally, Ties, Winner};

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
        /// The single dice, unless each player rolls just one.
        #[serde(skip_serializing_if = "Option::is_none")]
        dice: Option<Box<ByPlayer<Vec<DieRoll>>>>,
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
    /// Takes the place of [`Event::Start`] where there is an expression, a rule for ties or a number of
    /// wins to reach.
    #[non_exhaustive]
    MatchStart {
        /// See [`dice_core::SCHEMA_VERSION`].
        schema_version: u32,
        /// Always `duel`.
        command: String,
        /// The generator and its seed.
        #[serde(flatten)]
        seed: Seed,
        /// Player 1's roll.
        p1: Expression,
        /// Player 2's roll.
        p2: Expression,
        /// When the match is over.
        #[serde(flatten)]
        length: Length,
        /// What becomes of equal rolls.
        tie_rule: Ties,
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
    narrate(rolls.into_iter().map(|totals| (totals, None)), Length::Rounds(u64::MAX), Ties::None)
}

/// Both players' totals, and perhaps their dice.
pub(crate) type Throw = ((i32, i32), Option<Box<ByPlayer<Vec<DieRoll>>>>);

/// The rounds of a match, and its end.
pub(crate) fn narrate(
    mut throws: impl Iterator<Item = Throw>,
    length: Length,
    ties: Ties,
) -> impl Iterator<Item = Event> {
    let mut score = Some(Tally::default());
    std::iter::from_fn(move || {
        let tally = score.as_mut()?;
        while length.fewest_left(tally) > 0
            && let Some(((p1, p2), dice)) = throws.next()
        {
            if let Some(winner) = ties.settle(Winner::of(p1, p2)) {
                tally.add(winner, 1);
                return Some(Event::Round { p1, p2, round: tally.rounds, winner, dice });
            }
        }
        score.take().map(|tally| Event::End { tally, winner: tally.winner() })
    })
}
