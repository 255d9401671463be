//! The reports of `craps`.

use craps_engine::{Ending, Odds, Point, Tally, Throws};
use dice_core::{Probability, Seed};
use dice_stats::{Estimate, binomial_p, rate_interval};
use serde::Serialize;

use super::log::LogAccount;
use super::{DieFacts, Keyed};

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum CrapsDice {
    Two { die1: DieFacts, die2: DieFacts },
    Set { throws: Throws },
}

#[derive(Serialize)]
pub(crate) struct Games {
    #[serde(flatten)]
    pub(crate) seed: Seed,
    #[serde(flatten)]
    pub(crate) dice: CrapsDice,
    #[serde(flatten)]
    pub(crate) totals: Totals,
    pub(crate) expected: Expected,
    pub(crate) p_value: f64,
}

#[derive(Serialize)]
pub(crate) struct Replay {
    pub(crate) rolls_file: String,
    pub(crate) columns: Vec<String>,
    #[serde(flatten)]
    pub(crate) totals: Totals,
    pub(crate) unfinished: Option<Unfinished>,
    #[serde(flatten)]
    pub(crate) log: LogAccount,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Unfinished {
    pub(crate) point: Point,
    pub(crate) rolls: u64,
}

#[derive(Serialize)]
pub(crate) struct Totals {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) rolls: u64,
    pub(crate) win_rate: Option<Estimate>,
    pub(crate) endings: Keyed<Ending, u64>,
    pub(crate) lengths: Vec<u64>,
}

#[derive(Serialize)]
pub(crate) struct Expected {
    pub(crate) win_rate: Probability,
    pub(crate) wins: f64,
    pub(crate) rolls: f64,
    pub(crate) endings: Keyed<Ending, f64>,
    pub(crate) lengths: Vec<f64>,
}

impl Games {
    pub(crate) fn new(seed: Seed, dice: CrapsDice, tally: &Tally, odds: &Odds) -> Self {
        let (games, win_rate) = (tally.games() as f64, odds.win());
        let p_value = binomial_p(tally.wins(), tally.games(), win_rate.value());
        let expected = Expected {
            wins: win_rate.value() * games,
            win_rate,
            rolls: odds.mean_rolls().value() * games,
            endings: Keyed::new(Ending::ALL, |ending| odds.ending(ending).value() * games),
            lengths: odds.lengths().iter().map(|chance| chance * games).collect(),
        };
        Self { seed, dice, totals: Totals::new(tally, None), expected, p_value }
    }
}

impl Totals {
    pub(crate) fn new(tally: &Tally, unfinished: Option<Unfinished>) -> Self {
        Self {
            games: tally.games(),
            wins: tally.wins(),
            losses: tally.losses(),
            rolls: tally.rolls() + unfinished.map_or(0, |game| game.rolls),
            win_rate: (tally.games() > 0).then(|| rate_interval(tally.wins(), tally.games())),
            endings: Keyed::new(Ending::ALL, |ending| tally.ending(ending)),
            lengths: tally.lengths().to_vec(),
        }
    }
}
