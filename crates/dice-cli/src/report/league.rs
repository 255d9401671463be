//! The report of `league`.

use dice_core::{Expression, Seed};
use duel_engine::{Chances, Odds, Winner};
use serde::{Serialize, Serializer};

use super::DieFacts;
use super::circles::circles;
use super::odds::ByResult;
use super::score::{Counts, Score};

#[derive(Serialize)]
pub(crate) struct Question {
    #[serde(flatten)]
    pub(crate) seed: Option<Seed>,
    pub(crate) rounds: Option<u64>,
    pub(crate) dice: Vec<DieFacts>,
}

#[derive(Serialize)]
pub(crate) struct Standings {
    pub(crate) pairs: Vec<Pair>,
    /// In each, every die beats the next, and the last beats the first.
    pub(crate) circles: Vec<Vec<Expression>>,
    /// The least of the pairs' p-values, times their number. That holds although they share rolls.
    pub(crate) p_value: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct Pair {
    #[serde(skip)]
    pub(crate) places: [usize; 2],
    pub(crate) p1: Expression,
    pub(crate) p2: Expression,
    #[serde(serialize_with = "by_result")]
    pub(crate) round: Chances,
    pub(crate) favourite: Winner,
    #[serde(flatten)]
    pub(crate) score: Option<Score>,
}

fn by_result<S: Serializer>(round: &Chances, serializer: S) -> Result<S::Ok, S::Error> {
    ByResult::from(round.clone()).serialize(serializer)
}

impl Pair {
    pub(crate) fn new(places: [usize; 2], rolls: [&Expression; 2], odds: &Odds) -> Self {
        let [p1, p2] = rolls.map(Expression::clone);
        Self { places, p1, p2, round: odds.of_round(), favourite: odds.favourite(), score: None }
    }

    pub(crate) fn record(&mut self, counts: Counts<u64>) {
        self.score = Some(Score::new(counts, Some(&self.round)));
    }

    pub(crate) fn chances(&self) -> [f64; 3] {
        [self.round.p1.value(), self.round.p2.value(), self.round.tie.value()]
    }

    pub(crate) fn p_value(&self) -> Option<f64> {
        self.score.as_ref()?.p_value
    }
}

impl Standings {
    pub(crate) fn new(dice: &[DieFacts], pairs: Vec<Pair>) -> Self {
        let mut beats = vec![vec![false; dice.len()]; dice.len()];
        for &Pair { places: [p1, p2], favourite, .. } in &pairs {
            (beats[p1][p2], beats[p2][p1]) = (favourite == Winner::P1, favourite == Winner::P2);
        }
        let spelled = |circle: Vec<usize>| {
            circle.into_iter().map(|place| dice[place].spelling.clone()).collect()
        };
        let circles = circles(&beats).into_iter().map(spelled).collect();
        let mut standings = Self { pairs, circles, p_value: None };
        let allowing_for_all =
            |(_, p_value): (&Pair, f64)| (p_value * standings.pairs.len() as f64).min(1.0);
        standings.p_value = standings.most_surprising().map(allowing_for_all);
        standings
    }

    /// The pair that was furthest from its odds, with its own p-value.
    pub(crate) fn most_surprising(&self) -> Option<(&Pair, f64)> {
        let played = self.pairs.iter().filter_map(|pair| Some((pair, pair.p_value()?)));
        played.min_by(|one, other| one.1.total_cmp(&other.1))
    }
}
