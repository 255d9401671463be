//! Who wins a round and a match.

use serde::{Deserialize, Serialize};

/// The result of a round or of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    /// Player 1.
    P1 = 1,
    /// Player 2.
    P2 = 2,
    /// Neither.
    Tie = 0,
}

impl Winner {
    /// The one rule of the game, for rolls and for rounds won alike: the higher number wins.
    #[inline(always)]
    pub fn of<T: Ord>(p1: T, p2: T) -> Self {
        if p1 > p2 {
            Self::P1
        } else if p2 > p1 {
            Self::P2
        } else {
            Self::Tie
        }
    }
}

/// One value for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByPlayer<T> {
    /// Player 1's.
    pub p1: T,
    /// Player 2's.
    pub p2: T,
}

/// The score of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Rounds played.
    pub rounds: u64,
    /// Rounds won.
    pub wins: ByPlayer<u64>,
    /// Rounds with equal rolls.
    pub ties: u64,
}

impl Tally {
    /// Who won more rounds.
    pub fn winner(&self) -> Winner {
        Winner::of(self.wins.p1, self.wins.p2)
    }

    pub(crate) fn add(&mut self, rounds: u64, [p1, p2]: [u64; 2]) {
        self.rounds += rounds;
        self.wins.p1 += p1;
        self.wins.p2 += p2;
        self.ties += rounds - p1 - p2;
    }
}
