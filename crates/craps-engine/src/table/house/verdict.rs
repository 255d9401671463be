//! What a roll does to a bet. The table pays by it, and the exact edges are derived from it.

use super::House;
use crate::table::bet::Bet;
use crate::table::money::Ratio;
use crate::{Ending, Phase, Point, Roll, Step};

/// Totals as bits.
const SMALL_TOTALS: u16 = 0b0_0000_0111_1100;
const TALL_TOTALS: u16 = 0b1_1111_0000_0000;

/// What a bet remembers between rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The number that a line, come or put bet is on.
    pub(crate) number: Option<Point>,
    /// The totals that a fire, small, tall or all bet has collected, as bits.
    pub(crate) collected: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Stands(Progress),
    /// The net result for each unit staked, before any vig or rounding.
    Resolves(Ratio),
}

/// Judges a working bet on a roll made while the table is in `phase`.
#[inline(always)]
pub(crate) fn judge(
    bet: Bet,
    progress: Progress,
    phase: Phase,
    roll: Roll,
    house: &House,
) -> Verdict {
    use Bet::*;
    let decided = |won: bool| Verdict::Resolves(if won { house.payout(bet) } else { Ratio::LOSS });
    // Most bets are on a game of their own, played with the same rolls. The flags say whether the
    // bet wins when that game is won, and when it is lost.
    let own_game = |own: Phase, if_made: bool, if_missed: bool| match own.after(roll) {
        Step::Over(ending) => decided(if ending.is_win() { if_made } else { if_missed }),
        Step::Next(next) if next == own => Verdict::Stands(progress),
        Step::Next(next) => Verdict::Stands(Progress { number: next.point(), ..progress }),
    };
    let line = progress.number.map_or(Phase::ComeOut, Phase::Point);
    let is_pair = || roll.faces().is_some_and(|[first, second]| first == second);
    let collected = progress.collected | 1 << roll.total();
    let collect = |wanted: u16| match collected & wanted {
        _ if roll.total() == 7 => decided(false),
        collected if collected == wanted => decided(true),
        collected => Verdict::Stands(Progress { collected, ..progress }),
    };
    match bet {
        Pass | Come => own_game(line, true, false),
        DontPass | DontCome if line == Phase::ComeOut && roll.total() == house.bar => {
            Verdict::Resolves(Ratio::PUSH)
        }
        DontPass | DontCome => own_game(line, false, true),
        Odds(n) | Place(n) | Buy(n) | Put(n) | Big(n) => own_game(Phase::Point(n), true, false),
        DontOdds(n) | Lay(n) | PlaceToLose(n) => own_game(Phase::Point(n), false, true),
        Hard(n) => own_game(Phase::Point(n), is_pair(), false),
        Fire => match phase.after(roll) {
            Step::Over(Ending::SevenOut) => {
                Verdict::Resolves(house.fire[progress.collected.count_ones() as usize])
            }
            Step::Over(Ending::PointMade) if collected.count_ones() == 6 => {
                Verdict::Resolves(house.fire[6])
            }
            Step::Over(Ending::PointMade) => Verdict::Stands(Progress { collected, ..progress }),
            _ => Verdict::Stands(progress),
        },
        Small => collect(SMALL_TOTALS),
        Tall => collect(TALL_TOTALS),
        All => collect(SMALL_TOTALS | TALL_TOTALS),
        Field => Verdict::Resolves(house.field[usize::from(roll.total())]),
        AnySeven | AnyCraps | Two | Three | Eleven | Twelve | Hop(..) => {
            Verdict::Resolves(proposition(bet, roll, house))
        }
        Horn => in_equal_parts(&[Two, Three, Eleven, Twelve], roll, house),
        World => in_equal_parts(&[Two, Three, Eleven, Twelve, AnySeven], roll, house),
        CAndE => in_equal_parts(&[AnyCraps, Eleven], roll, house),
    }
}

fn proposition(bet: Bet, roll: Roll, house: &House) -> Ratio {
    let won = match (bet, roll.total()) {
        (Bet::AnySeven, 7)
        | (Bet::Two, 2)
        | (Bet::Three, 3)
        | (Bet::Eleven, 11)
        | (Bet::Twelve, 12) => true,
        (Bet::AnyCraps, _) => Phase::ComeOut.after(roll) == Step::Over(Ending::Craps),
        (Bet::Hop(low, high), _) => [Some([low, high]), Some([high, low])].contains(&roll.faces()),
        _ => false,
    };
    if won { house.payout(bet) } else { Ratio::LOSS }
}

fn in_equal_parts(parts: &[Bet], roll: Roll, house: &House) -> Verdict {
    let sum =
        parts.iter().map(|&part| proposition(part, roll, house)).fold(Ratio::PUSH, Ratio::plus);
    Verdict::Resolves(sum.times(Ratio::new(1, parts.len() as i64)))
}
