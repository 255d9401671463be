//! What a strategy file says, once it has been read.

use super::money::Ratio;
use super::{Bet, Cents};

/// One `[[bet]]` of a file.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub(super) odds: Option<OddsRule>,
    pub(super) working: Option<bool>,
    pub(super) when: When,
    pub(super) skip: Option<Skip>,
    pub(super) max: Option<u64>,
    pub(super) per_shooter: Option<u64>,
    pub(super) win: Move,
    pub(super) lose: Move,
    pub(super) seven_out: Option<Move>,
    pub(super) reset_at_end: bool,
}

/// One name of an entry.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) bet: Bet,
    pub(super) entry: usize,
    /// The line that keeps this one's place in the steps: itself, or the entry's first.
    pub(super) leader: usize,
    pub(super) steps: Vec<Cents>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OddsRule {
    Max,
    Stake(Ratio),
    ToWin(Ratio),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum When {
    #[default]
    Always,
    Point,
    ComeOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Skip {
    Point,
    Covered,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    By(i32),
    Reset,
}

impl Default for Move {
    fn default() -> Self {
        Self::By(0)
    }
}

impl Entry {
    /// Where a progression of `steps` amounts goes after a roll with this result.
    pub(super) fn next_step(
        &self,
        step: usize,
        steps: usize,
        net: Cents,
        seven_out: bool,
    ) -> usize {
        let by_result = match net {
            1.. => self.win,
            0 => Move::By(0),
            _ => self.lose,
        };
        match self.seven_out.filter(|_| seven_out).unwrap_or(by_result) {
            Move::Reset => 0,
            Move::By(distance) => match step.saturating_add_signed(distance as isize) {
                next if next < steps => next,
                _ if self.reset_at_end => 0,
                _ => steps - 1,
            },
        }
    }
}
