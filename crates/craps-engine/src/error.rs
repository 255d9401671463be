use dice_support::text::quoted;

use crate::table::Bet;

/// Why a game or a session could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A count is out of range, or the generator cannot roll a die.
    #[error(transparent)]
    Dice(#[from] dice_core::Error),
    /// A die can show a face outside 1 to 6.
    #[error("craps needs dice whose faces are all within 1 to 6")]
    Faces,
    /// These numbers are not a roll of two dice.
    #[error("a roll is two faces from 1 to 6, or their total from 2 to 12")]
    Roll,
    /// The number is not one that can be a point.
    #[error("a point is 4, 5, 6, 8, 9 or 10")]
    Point,
    /// The text names no bet.
    #[error("there is no bet {}; the nearest is \"{nearest}\"", quoted(name))]
    #[non_exhaustive]
    BetName {
        /// The text.
        name: String,
        /// The bet whose name is most like it.
        nearest: Bet,
    },
    /// An amount of money is out of range, or not whole cents.
    #[error("an amount is $0 to $1,000,000,000, in whole cents")]
    Amount,
    /// A strategy or house file is wrong.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    File {
        /// Where, counted from 1.
        line: usize,
        /// What is wrong.
        message: String,
    },
    /// A roll gave only its total while this bet was up.
    #[error("a total is not enough while {0} is bet: hardways and hops need both faces")]
    NeedsFaces(Bet),
    /// The player's worth is too large for JSON to hold exactly.
    #[error("the player's worth passed the limit of 2^53 cents")]
    WorthTooLarge,
    /// Too many rolls were asked for.
    #[error("sessions times their rolls must be from 1 to 10^15")]
    SessionRolls,
}
