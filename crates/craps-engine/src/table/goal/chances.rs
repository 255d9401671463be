//! The chances that given plays reach the goal, from each worth.
//!
//! Each is a weighted sum of the others. Where the bets are large, play is short, and going over the
//! sums again and again soon settles them. Where they are small, each sum has only near neighbours, so
//! they can be eliminated one by one. Neither way subtracts, so even tiny chances keep their digits.

use dice_core::Workers;

use super::ladder::{Chips, Ladder, Play};
use crate::Error;
use crate::table::money::Cents;

/// The share of a chance that may still be undecided when the sweeps stop.
const UNDECIDED: f64 = 1e-15;
const STEPS_PER_OUTCOME: u64 = 2;

/// The chance of reaching a goal, by one way of playing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GoalChances {
    /// From the bankroll.
    pub at_the_start: f64,
    /// From each worth that can come up, ascending to the goal.
    pub by_worth: Vec<(Cents, f64)>,
}

/// By the worth in chips, up to the top.
#[derive(Debug)]
pub(super) struct Fates {
    pub(super) reach: Vec<f64>,
    /// This is 1 less the other, but keeps its digits where the goal is nearly certain.
    ruin: Vec<f64>,
}

/// For each worth below the top, where its play can lead. It is empty where play has ended.
type Outcomes = Vec<Vec<(Chips, f64)>>;

impl Fates {
    /// It is a little worse than a fair game's, so the first plays are bold, as the best ones mostly are.
    pub(super) fn first_guess(ladder: &Ladder) -> Self {
        let guess = |worth: Chips| {
            let share = worth as f64 / ladder.top as f64;
            share * (0.9 + 0.1 * share)
        };
        let reach: Vec<f64> = (0..=ladder.top).map(guess).collect();
        Self { ruin: reach.iter().map(|reach| 1.0 - reach).collect(), reach }
    }

    pub(super) fn of(
        plays: &[Option<Play>],
        ladder: &Ladder,
        workers: Workers,
    ) -> Result<Self, Error> {
        let of_play = |(worth, play): (Chips, &Option<Play>)| {
            play.iter()
                .flat_map(|play| ladder.outcomes(worth, play))
                .filter(|&(_, chance)| chance > 0.0)
                .collect()
        };
        let outcomes: Outcomes = plays.iter().enumerate().map(of_play).collect();
        let moves = outcomes
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |&(to, _)| from.abs_diff(to)));
        let span = moves.max().unwrap_or(1);
        // How long the sweeps will take is hard to know, so they get as long as elimination would.
        match by_sweeps(&outcomes, ladder.top as u64 * steps_to_eliminate(span), workers)? {
            Some(fates) => Ok(fates),
            None => by_elimination(&outcomes, span, workers),
        }
    }

    /// About how many steps [`Self::of`] takes for the largest plays.
    pub(super) fn steps(ladder: &Ladder) -> u64 {
        let points = &ladder.lines[0].points;
        let odds = points.iter().map(|on| ladder.most_odds(on, ladder.largest)).max().unwrap_or(0);
        let (top, span) = (ladder.top as u64, ladder.top.min(ladder.largest.saturating_add(odds)));
        let sweeps = 50 + 5 * (top / span as u64).pow(2);
        let to_sweep = STEPS_PER_OUTCOME * 2 * (points.len() as u64 + 1) * sweeps;
        top * to_sweep.min(2 * steps_to_eliminate(span))
    }

    /// What the search is to make the most of: the chance of the goal, or if that is high, less that of ruin.
    pub(super) fn values(&self) -> Vec<f64> {
        let is_likely = self.reach[self.reach.len() / 2] > 0.75;
        if is_likely { self.ruin.iter().map(|ruin| -ruin).collect() } else { self.reach.clone() }
    }

    pub(super) fn is_better_than(&self, other: &Self, share: f64) -> bool {
        let gains = |worth: Chips| {
            let (reach, ruin) = (other.reach[worth], other.ruin[worth]);
            let gain =
                if reach < ruin { self.reach[worth] - reach } else { ruin - self.ruin[worth] };
            gain > share * reach.min(ruin) + f64::MIN_POSITIVE
        };
        (0..self.reach.len()).any(gains)
    }

    pub(super) fn for_people(&self, ladder: &Ladder) -> GoalChances {
        let chances = self.reach.iter().enumerate();
        let by_worth: Vec<_> =
            chances.map(|(worth, reach)| (ladder.worth_in_cents(worth), reach.min(1.0))).collect();
        GoalChances {
            at_the_start: by_worth[ladder.chips_in(ladder.goal.bankroll_cents)].1,
            by_worth,
        }
    }

    fn from_pairs(pairs: impl Iterator<Item = [f64; 2]>) -> Self {
        let (reach, ruin) = pairs.map(<(f64, f64)>::from).unzip();
        Self { reach, ruin }
    }
}

/// `None` if they have not settled within so many steps.
fn by_sweeps(
    outcomes: &Outcomes,
    mut steps_left: u64,
    workers: Workers,
) -> Result<Option<Fates>, Error> {
    // The chances of the goal, of ruin, and of what has not been followed to either.
    let at_first = |all: &Vec<_>| if all.is_empty() { [0.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] };
    let mut fates: Vec<[f64; 3]> = outcomes.iter().map(at_first).chain([[1.0, 0.0, 0.0]]).collect();
    let steps = STEPS_PER_OUTCOME * outcomes.iter().map(|all| all.len() as u64).sum::<u64>();
    let is_settled =
        |&[reach, ruin, open]: &[f64; 3]| open <= UNDECIDED * reach.min(ruin) + f64::MIN_POSITIVE;
    while !fates.iter().all(is_settled) {
        let Some(rest) = steps_left.checked_sub(steps) else { return Ok(None) };
        steps_left = rest;
        workers.spend(steps)?;
        for (worth, all) in outcomes.iter().enumerate().filter(|(_, all)| !all.is_empty()) {
            let add = |sums: [f64; 3], &(to, chance): &(Chips, f64)| {
                std::array::from_fn(|fate| sums[fate] + chance * fates[to][fate])
            };
            fates[worth] = all.iter().fold([0.0; 3], add);
        }
    }
    Ok(Some(Fates::from_pairs(fates.into_iter().map(|[reach, ruin, _]| [reach, ruin]))))
}

/// Where play goes from one worth, once it first gets higher: to each of the next worths up, or to its end.
struct Onward {
    higher: Vec<f64>,
    /// The goal, and ruin.
    ends: [f64; 2],
}

/// For each worth.
fn steps_to_eliminate(span: usize) -> u64 {
    span as u64 * (span as u64 / 3 + 5)
}

/// No outcome is more than `span` from its worth.
fn by_elimination(outcomes: &Outcomes, span: usize, workers: Workers) -> Result<Fates, Error> {
    let top = outcomes.len();
    let mut onward: Vec<Onward> = Vec::with_capacity(top);
    for (worth, all) in outcomes.iter().enumerate() {
        workers.spend(steps_to_eliminate(span))?;
        // The chances of the worths from `worth - span` to `worth + span`.
        let mut near = vec![0.0; 2 * span + 1];
        let mut ends = [0.0, f64::from(all.is_empty())];
        for &(to, chance) in all {
            *if to == top { &mut ends[0] } else { &mut near[span + to - worth] } += chance;
        }
        for place in span.saturating_sub(worth)..span {
            let (chance, lower) = (near[place], &onward[worth + place - span]);
            near[place + 1..]
                .iter_mut()
                .zip(&lower.higher)
                .for_each(|(sum, next)| *sum += chance * next);
            ends = [0, 1].map(|end| ends[end] + chance * lower.ends[end]);
        }
        // Coming back to this worth only puts the rest off.
        let leaves = near[span + 1..].iter().chain(&ends).sum::<f64>();
        let higher = near[span + 1..].iter().map(|chance| chance / leaves).collect();
        onward.push(Onward { higher, ends: ends.map(|chance| chance / leaves) });
    }
    let mut fates = vec![[1.0, 0.0]; top + 1];
    for (worth, Onward { higher, ends }) in onward.iter().enumerate().rev() {
        let later = higher.iter().zip(&fates[worth + 1..]);
        fates[worth] = later
            .fold(*ends, |sums, (chance, fate)| [0, 1].map(|end| sums[end] + chance * fate[end]));
    }
    Ok(Fates::from_pairs(fates.into_iter()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_is_seen_in_whichever_chance_is_tiny() {
        let fates = |pair: [f64; 2]| Fates::from_pairs([pair].into_iter());
        for (better, worse) in [([2e-30, 1.0], [1e-30, 1.0]), ([1.0, 1e-30], [1.0, 2e-30])] {
            assert!(fates(better).is_better_than(&fates(worse), 0.4));
            assert!(!fates(better).is_better_than(&fates(worse), 1.1));
            assert!(!fates(worse).is_better_than(&fates(better), 0.0));
        }
    }

    #[test]
    fn both_ways_agree_even_on_tiny_chances() {
        let step = |worth: usize| match worth {
            0..3 => Vec::new(),
            _ => vec![(worth - 3, 0.6), (worth - 1, 0.3), (60.min(worth + 2), 0.1)],
        };
        let outcomes: Outcomes = (0..60).map(step).collect();
        let swept = by_sweeps(&outcomes, u64::MAX, Workers::default()).unwrap().unwrap();
        let eliminated = by_elimination(&outcomes, 3, Workers::default()).unwrap();
        assert!(swept.reach[3] > 0.0 && swept.reach[3] < 1e-20);
        assert!(
            !swept.is_better_than(&eliminated, 1e-13) && !eliminated.is_better_than(&swept, 1e-13)
        );
    }
}
