//! The rows of `odds duel` and `league`.

use serde::Serialize;

use super::Text;
use crate::report::league::Pair;
use crate::report::odds::{ByResult, DuelOdds};

/// The last two are of `--score`, and the p-value of all of it.
#[derive(Serialize)]
pub(super) struct ResultRow {
    result: &'static str,
    round: f64,
    r#match: f64,
    count: Option<u64>,
    p_value: Option<f64>,
}

pub(super) fn results(odds: &DuelOdds) -> impl Iterator<Item = ResultRow> {
    let each = |chances: &ByResult| [chances.p1.value(), chances.p2.value(), chances.tie.value()];
    ["p1", "p2", "tie"].into_iter().enumerate().map(move |(place, result)| ResultRow {
        result,
        round: each(&odds.round)[place],
        r#match: each(&odds.whole_match)[place],
        count: odds.score.as_ref().map(|score| score.counts.each()[place]),
        p_value: odds.score.as_ref().and_then(|score| score.p_value),
    })
}

#[derive(Serialize)]
pub(super) struct PairRow {
    p1: String,
    p2: String,
    p1_chance: f64,
    p2_chance: f64,
    tie_chance: f64,
    p1_wins: Option<u64>,
    p2_wins: Option<u64>,
    ties: Option<u64>,
    p_value: Option<f64>,
}

impl PairRow {
    pub(super) fn new(pair: &Pair) -> Self {
        let [p1, p2] = [&pair.p1, &pair.p2].map(|roll| Text(&roll.to_string()).to_string());
        let [p1_chance, p2_chance, tie_chance] = pair.chances();
        let [p1_wins, p2_wins, ties] =
            pair.score.as_ref().map_or([None; 3], |score| score.counts.each().map(Some));
        Self {
            p1,
            p2,
            p1_chance,
            p2_chance,
            tie_chance,
            p1_wins,
            p2_wins,
            ties,
            p_value: pair.p_value(),
        }
    }
}
