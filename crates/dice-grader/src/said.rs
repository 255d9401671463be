//! What a piece of a program's output means, whatever its words.

use craps_engine::Ending;

/// As a program prints them, which need not be a die's.
pub(crate) type Faces = [i128; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Prompt,
    /// A number by itself, as a seed is echoed.
    Number(i128),
    Roll {
        faces: Faces,
        total: i128,
    },
    /// A wrong program can call any number the point.
    Point(i128),
    /// One of the four endings, perhaps misspelt.
    End(Ending),
    /// Words of the program's own that speak of winning, or of losing.
    Result {
        wins: bool,
    },
    /// Anything else, to the end of its line or to where something known starts.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Statement<'a> {
    pub(crate) said: Said,
    /// Whether it is in the assignment's words.
    pub(crate) is_exact: bool,
    pub(crate) text: &'a str,
    /// Where it starts, counted from 1.
    pub(crate) line: u64,
}

impl Said {
    pub(crate) fn is_roll(self) -> bool {
        matches!(self, Self::Roll { .. })
    }

    pub(crate) fn is_of_the_game(self) -> bool {
        !matches!(self, Self::Prompt | Self::Number(_) | Self::Other)
    }
}
