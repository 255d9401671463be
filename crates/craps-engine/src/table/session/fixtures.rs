//! What the tests of players start from.

use dice_core::{Die, Seed};

use super::Session;
use super::dice::Dice;
use super::score::Score;
use crate::game::{Pair, Shooter};
use crate::table::graph::Seat;
use crate::table::house::House;
use crate::table::play::Table;
use crate::table::record::Limits;
use crate::table::strategy::Plan;

/// A strategy file's session at the default house, before its first bet.
pub(super) fn fresh_session(toml: &str, limits: Limits) -> Session<Plan> {
    let house = House::default();
    let strategy = Plan::from_toml(toml, &house).unwrap();
    let table = Table::new(&house, limits.bankroll_cents).unwrap();
    Session { seat: Seat { table, strategy, appraisals: None }, score: Score::new(limits).unwrap() }
}

pub(super) fn fair_dice() -> Dice {
    let pair = Pair::new(&Die::default(), &Die::default()).unwrap();
    Dice::new(Shooter::new(&pair, Seed::new(1)).unwrap())
}
