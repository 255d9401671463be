//! A short list of seeds whose games reach every branch of a program.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use craps_engine::{Ending, Phase, Roll, Step};
use dice_core::{Generator, Seed};

use crate::slips::right_rolls;

/// The seeds from 1 to this are tried. They reach every branch under every generator.
const LAST_SEED: i128 = 2_000;

/// A turn that a game can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Branch {
    /// The first roll has this total.
    FirstRoll(u8),
    /// While a point is on, a total comes that would have ended the game at the first roll.
    WhileOn(u8),
    /// This point is made.
    PointMade(u8),
    /// A seven comes before a point that is less than it, or greater.
    SevenOut(Ordering),
    /// The roll after the point decides the game, which a loop that rolls before it tests can miss.
    SecondRoll {
        /// Whether it makes the point.
        wins: bool,
    },
    /// A seven comes later than that.
    LateSeven,
}

impl fmt::Display for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstRoll(total) => write!(f, "first roll {total}"),
            Self::WhileOn(total) => write!(f, "{total} with a point on"),
            Self::PointMade(point) => write!(f, "point {point} made"),
            Self::SevenOut(Ordering::Less) => f.write_str("seven-out on a low point"),
            Self::SevenOut(_) => f.write_str("seven-out on a high point"),
            Self::SecondRoll { wins: true } => f.write_str("won on the second roll"),
            Self::SecondRoll { wins: false } => f.write_str("lost on the second roll"),
            Self::LateSeven => f.write_str("lost on a later roll"),
        }
    }
}

/// The seeds, ascending, each with the branches of its game. The one that adds most is taken each time.
pub fn covering_seeds(generator: Generator) -> Vec<(Seed, BTreeSet<Branch>)> {
    let games: Vec<(Seed, BTreeSet<Branch>)> = games(generator).collect();
    let (mut chosen, mut reached) = (Vec::new(), BTreeSet::new());
    loop {
        let gains = games.iter().map(|game| (game.1.difference(&reached).count(), game));
        let Some((1.., best)) = gains.min_by_key(|&(gain, _)| Reverse(gain)) else { break };
        reached.extend(&best.1);
        chosen.push(best.clone());
    }
    chosen.sort_by_key(|(seed, _)| seed.number());
    chosen
}

/// The branches that are not among these.
pub fn untested(reached: &BTreeSet<Branch>) -> Vec<Branch> {
    static ALL: LazyLock<BTreeSet<Branch>> =
        LazyLock::new(|| games(Generator::Msvc).flat_map(|(_, branches)| branches).collect());
    ALL.difference(reached).copied().collect()
}

fn games(generator: Generator) -> impl Iterator<Item = (Seed, BTreeSet<Branch>)> {
    let seeds = (1..=LAST_SEED).flat_map(move |number| Seed::with_generator(generator, number));
    seeds.map(|seed| (seed, branches(right_rolls(seed))))
}

/// Those of the first game that the rolls make.
pub(crate) fn branches(rolls: impl Iterator<Item = Roll>) -> BTreeSet<Branch> {
    let (mut phase, mut branches) = (Phase::ComeOut, BTreeSet::new());
    for (number, roll) in (1..).zip(rolls) {
        let (step, total) = (phase.after(roll), roll.total());
        match (phase, step) {
            (Phase::ComeOut, _) => branches.extend([Branch::FirstRoll(total)]),
            (_, Step::Over(Ending::PointMade)) => {
                branches.insert(Branch::PointMade(total));
                branches.extend((number == 2).then_some(Branch::SecondRoll { wins: true }));
            }
            (Phase::Point(point), Step::Over(_)) => branches.extend([
                Branch::SevenOut(point.total().cmp(&total)),
                if number == 2 { Branch::SecondRoll { wins: false } } else { Branch::LateSeven },
            ]),
            _ => {
                let would_end = matches!(Phase::ComeOut.after(roll), Step::Over(_));
                branches.extend(would_end.then_some(Branch::WhileOn(total)));
            }
        }
        let Step::Next(next) = step else { break };
        phase = next;
    }
    branches
}
