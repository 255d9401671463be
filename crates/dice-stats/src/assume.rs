//! Which fair die some rolls are of, when nobody says.

use crate::{Numbers, Rival, Rivals};

const COMMON_SIDES: [usize; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];

/// The fair die that is assumed, and any reasons to think again.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    /// Its sides.
    pub sides: usize,
    /// What does not fit it, the gravest first.
    pub misgivings: Vec<Misgiving>,
    /// Whether the rolls are so unlike this die's that a verdict would mislead.
    pub is_untenable: bool,
    /// What could make the rolls look biased when they are not.
    pub rival: Option<Rival>,
}

/// A reason to doubt the assumed die.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Misgiving {
    /// Nothing but 1 came up, which shows neither the die's size nor that it is fair.
    OnlyOnes,
    /// Something else explains the rolls far better.
    Rival(Rival),
    /// Nothing below this face came up.
    NothingBelow(usize),
    /// So many faces in a row never came up, which a slip in the highest face would explain.
    Gap { faces: usize, highest: usize },
    /// The size is unusual, or more than the highest face.
    Size { highest: usize },
}

impl Assumption {
    /// For counts that list every face, from 1.
    pub fn of_all_faces(counts: &[u64]) -> Self {
        let sides = counts.len();
        if sides == 1 {
            return Self::untenable(sides, Misgiving::OnlyOnes);
        }
        let misgivings = missing_faces(counts, sides).map(|(misgiving, _)| misgiving);
        Self { sides, misgivings: Vec::from_iter(misgivings), is_untenable: false, rival: None }
    }

    /// For the counts from 1 to the highest face of a log. It is the next common size of die,
    /// unless the highest face falls well short of that. A tally may list faces that never came up.
    pub fn of_log(counts: &[u64], is_tally: bool, rivals: &Rivals) -> Self {
        let highest = counts.len();
        let common = COMMON_SIDES.into_iter().find(|&sides| sides >= highest);
        let sides = common.filter(|sides| sides * 2 <= highest * 3).unwrap_or(highest);
        if sides == 1 {
            return Self::untenable(sides, Misgiving::OnlyOnes);
        }
        let rolled = (1..).zip(counts.iter().copied()).filter(|&(_, count)| count > 0);
        let numbers = Numbers { counts: &Vec::from_iter(rolled), open_top: None };
        let rival = rivals.best(numbers, 1..=sides as i64);
        if let Some(rival) = rival.clone().filter(Rival::is_decisive) {
            return Self::untenable(sides, Misgiving::Rival(rival));
        }
        let mut misgivings = match missing_faces(counts, sides) {
            Some((misgiving, true)) => return Self::untenable(sides, misgiving),
            missing => Vec::from_iter(missing.map(|(misgiving, _)| misgiving)),
        };
        if sides != highest || !(is_tally || COMMON_SIDES.contains(&sides)) {
            misgivings.push(Misgiving::Size { highest });
        }
        Self { sides, misgivings, is_untenable: false, rival }
    }

    fn untenable(sides: usize, reason: Misgiving) -> Self {
        Self { sides, misgivings: vec![reason], is_untenable: true, rival: None }
    }
}

/// That too many faces in a row never came up, and whether that rules out a verdict.
fn missing_faces(counts: &[u64], sides: usize) -> Option<(Misgiving, bool)> {
    let rolls = counts.iter().sum::<u64>() as f64;
    let chance_to_miss = |faces: usize| (1.0 - faces as f64 / sides as f64).powf(rolls);
    let unseen_below = counts.iter().take_while(|&&count| count == 0).count();
    let widest_gap = counts.split(|&count| count > 0).map(<[u64]>::len).max().unwrap_or(0);
    if chance_to_miss(unseen_below) < 0.05 {
        let is_untenable = sides > 6 && unseen_below > 1 && chance_to_miss(unseen_below) < 0.005;
        Some((Misgiving::NothingBelow(unseen_below + 1), is_untenable))
    } else if widest_gap > 1 && chance_to_miss(widest_gap) * (sides as f64) < 0.01 {
        Some((Misgiving::Gap { faces: widest_gap, highest: counts.len() }, sides > 6))
    } else {
        None
    }
}
