//! Which die a log is of, when the user does not say.

const COMMON_SIDES: [usize; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];

/// The next common size of die, unless the highest face falls well short of it.
pub(super) fn likely_sides(highest: usize) -> usize {
    let common = COMMON_SIDES.into_iter().find(|&sides| sides >= highest);
    common.filter(|sides| sides * 2 <= highest * 3).unwrap_or(highest)
}

/// Reasons to think that these counts of faces from 1 are not of a die with this many sides.
pub(super) fn doubts(counts: &[u64], sides: usize, ordered: bool) -> Vec<String> {
    let (rolls, highest) = (counts.iter().sum::<u64>() as f64, counts.len());
    let chance_to_miss = |faces: usize| (1.0 - faces as f64 / sides as f64).powf(rolls);
    let unseen_below = counts.iter().take_while(|&&count| count == 0).count();
    let widest_gap = counts.split(|&count| count > 0).map(<[u64]>::len).max().unwrap_or(0);
    let mut doubts = Vec::new();
    if chance_to_miss(unseen_below) < 0.05 {
        doubts.push(format!("nothing below {} came up, so these do not look like a single die's rolls; are they totals of several dice?", unseen_below + 1));
    } else if widest_gap > 1 && chance_to_miss(widest_gap) * (sides as f64) < 0.01 {
        doubts.push(format!("{widest_gap} faces in a row never came up, so these do not look like a single die's rolls; is the {highest} a slip?"));
    }
    if sides != highest || sides == 1 || (ordered && !COMMON_SIDES.contains(&sides)) {
        doubts.push(format!("the highest face is {highest}, and a d{sides} was assumed; if that is wrong, give --die"));
    }
    doubts
}
