//! The report of `duel`.

use dice_core::{Expression, Seed};
use dice_stats::{Method, binomial_p, exact_p, pooled_fit};
use duel_engine::{ByPlayer, Chances, Odds, Tally, Ties, Winner};
use serde::Serialize;

use super::DieFacts;

#[derive(Serialize)]
pub(crate) struct Match {
    #[serde(flatten)]
    pub(crate) seed: Seed,
    #[serde(flatten)]
    pub(crate) dice: ByPlayer<DieFacts>,
    #[serde(flatten)]
    pub(crate) rules: MatchRules,
    #[serde(flatten)]
    pub(crate) score: Tally,
    pub(crate) winner: Winner,
    /// These need exact odds, which may be out of reach.
    pub(crate) expected: Option<Expected>,
    pub(crate) p_value: Option<f64>,
    /// Whether the true p-value may be well below `p_value`.
    pub(crate) p_is_bound: bool,
    /// The running score, ending with the final one.
    #[serde(skip)]
    pub(crate) stages: Vec<Tally>,
    #[serde(skip)]
    pub(crate) round: Option<Chances>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct MatchRules {
    pub(crate) tie_rule: Ties,
    pub(crate) first_to: Option<u64>,
}

#[derive(Serialize)]
pub(crate) struct Expected {
    pub(crate) wins: ByPlayer<f64>,
    pub(crate) ties: f64,
}

impl Match {
    pub(crate) fn new(
        seed: Seed,
        dice: ByPlayer<&Expression>,
        rules: MatchRules,
        stages: Vec<Tally>,
    ) -> Self {
        let score = stages.last().copied().unwrap_or_default();
        let round =
            Odds::of_expressions(dice.p1, dice.p2, rules.tie_rule).ok().map(|odds| odds.of_round());
        let results = round.as_ref().map(|round| {
            [(score.wins.p1, &round.p1), (score.wins.p2, &round.p2), (score.ties, &round.tie)]
                .map(|(count, chance)| (count, chance.value()))
        });
        let expected = results.map(|results| {
            let [p1, p2, ties] = results.map(|(_, chance)| chance * score.rounds as f64);
            Expected { wins: ByPlayer { p1, p2 }, ties }
        });
        let (p_value, p_is_bound) =
            results.map(|results| test_score(results, score.rounds)).unzip();
        Self {
            seed,
            dice: ByPlayer { p1: dice.p1.into(), p2: dice.p2.into() },
            rules,
            score,
            winner: score.winner(),
            expected,
            p_value,
            p_is_bound: p_is_bound.unwrap_or(false),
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
