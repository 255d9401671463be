//! The report of `duel`.

use dice_core::{AnyDie, Seed};
use dice_stats::{Method, binomial_p, exact_p, pooled_fit};
use duel_engine::{ByPlayer, Chances, Odds, Tally, Winner};
use serde::Serialize;

use super::DieFacts;

#[derive(Serialize)]
pub(crate) struct Match {
    #[serde(flatten)]
    pub(crate) seed: Seed,
    #[serde(flatten)]
    pub(crate) dice: ByPlayer<DieFacts>,
    #[serde(flatten)]
    pub(crate) score: Tally,
    pub(crate) winner: Winner,
    pub(crate) expected: Expected,
    pub(crate) p_value: f64,
    /// Whether the true p-value may be well below `p_value`.
    pub(crate) p_is_bound: bool,
    /// The running score, ending with the final one.
    #[serde(skip)]
    pub(crate) stages: Vec<Tally>,
    #[serde(skip)]
    pub(crate) round: Chances,
}

#[derive(Serialize)]
pub(crate) struct Expected {
    pub(crate) wins: ByPlayer<f64>,
    pub(crate) ties: f64,
}

impl Match {
    pub(crate) fn new(seed: Seed, p1: &AnyDie, p2: &AnyDie, stages: Vec<Tally>) -> Self {
        let (score, round) =
            (stages.last().copied().unwrap_or_default(), Odds::new(p1, p2).of_round());
        let results =
            [(score.wins.p1, &round.p1), (score.wins.p2, &round.p2), (score.ties, &round.tie)]
                .map(|(count, chance)| (count, chance.value()));
        let [wins1, wins2, ties] = results.map(|(_, chance)| chance * score.rounds as f64);
        let (p_value, p_is_bound) = test_score(results, score.rounds);
        Self {
            seed,
            dice: ByPlayer { p1: p1.into(), p2: p2.into() },
            score,
            winner: score.winner(),
            expected: Expected { wins: ByPlayer { p1: wins1, p2: wins2 }, ties },
            p_value,
            p_is_bound,
            stages,
            round,
        }
    }
}

/// The p-value of the three counts with their chances, and whether it is only a bound.
fn test_score(results: [(u64, f64); 3], rounds: u64) -> (f64, bool) {
    let fit = pooled_fit(results);
    if fit.method == Method::Asymptotic && fit.df == 2 {
        return (fit.p_value, false);
    }
    let of_each = results.map(|(count, chance)| binomial_p(count, rounds, chance));
    let most_surprising = of_each.into_iter().fold(1.0, f64::min);
    if results.iter().any(|&(_, chance)| chance == 0.0) {
        // Of two counts, each fixes the other.
        return (most_surprising, false);
    }
    exact_p(results).map_or(((3.0 * most_surprising).min(1.0), true), |p_value| (p_value, false))
}
