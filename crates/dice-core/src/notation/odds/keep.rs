//! The totals of a pool that keeps its best dice, which are its highest or its lowest.
//!
//! Go through the faces from the best. Each throw has one face on which the last kept die stands: some
//! dice are better, enough of the others show that face, and the rest are worse.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::totals::Totals;
use super::wide::WideRow;
use super::work::Work;
use crate::Error;
use crate::notation::operator::Test;

/// `places` are those of the kept dice in ascending order, and take in just one end. With `success`,
/// each scores 1 or 0.
pub(super) fn totals(
    die: Totals,
    count: usize,
    places: Range<usize>,
    success: Option<Test>,
    work: &mut Work,
) -> Result<Totals, Error> {
    let (kept, keeps_highest) = (places.len(), places.start > 0);
    // Scores are counted in steps from the best face's, or for successes from 0.
    let (origin, step, most_steps) = match (success, keeps_highest, die.step().max(1)) {
        (Some(_), ..) => (0, 1, 1),
        (None, true, step) => (die.lowest() + die.span(), -step, die.span() / step),
        (None, false, step) => (die.lowest(), step, die.span() / step),
    };
    book(&die, count, kept, most_steps as f64, work)?;

    let row_for = |dice: usize| WideRow::new(die.sum.pow(dice as u32).bits());
    let mut totals = row_for(count);
    // By their number: the ways for that many dice to be better than this face, by their score.
    let mut better: Vec<WideRow> =
        [WideRow::one()].into_iter().chain((1..kept).map(row_for)).collect();
    let (mut worse, mut faces) = (die.sum, die.weights);
    if keeps_highest {
        faces.reverse();
    }
    for (face, weight) in faces {
        let score =
            ((success.map_or(face, |test| test.holds(face).into()) - origin) / step) as usize;
        worse -= &weight;
        for (dice, ways) in
            ways_to_finish(count, kept, &weight, &worse, work)?.into_iter().enumerate()
        {
            work.go_on_after(better[dice].len())?;
            let digits = ways.magnitude().to_u64_digits();
            totals.add_times((kept - dice) * score, &better[dice], &digits);
        }
        // After the worst face, there is nothing left for a die to be better than.
        if worse.is_zero() {
            break;
        }
        // Pascal's triangle, built in place, lets any number of the better dice show this face.
        let digits = weight.magnitude().to_u64_digits();
        for round in 1..kept {
            for dice in (round..kept).rev() {
                work.go_on_after(better[dice - 1].len())?;
                let (fewer, more) = better.split_at_mut(dice);
                more[0].add_times(score, &fewer[dice - 1], &digits);
            }
        }
    }
    let sums = Totals::spaced(0, step.abs(), totals.numbers(), work)?;
    let mut sums = if step < 0 { sums.negated() } else { sums };
    sums.weights.iter_mut().for_each(|(sum, _)| *sum += origin * kept as i64);
    Ok(sums)
}

/// For each number of better dice: the ways to choose them, times the ways for the others to be no
/// better than a face of this `weight`, with enough on it to make up those that are kept.
fn ways_to_finish(
    count: usize,
    kept: usize,
    weight: &BigInt,
    worse: &BigInt,
    work: &mut Work,
) -> Result<Vec<BigInt>, Error> {
    let no_better = weight + worse;
    let (mut all, all_dropped) =
        (no_better.pow(count as u32), worse.pow((count - kept + 1) as u32));
    let (mut choices, mut ways) = (BigInt::one(), Vec::new());
    for better in 0..kept {
        work.go_on_after(kept - better)?;
        let others = count - better;
        // By Horner's rule, the ways with too few on the face, but for a factor of `all_dropped`.
        let (mut too_few, mut on_face) = (BigInt::ZERO, BigInt::one());
        for shown in 0..kept - better {
            too_few = too_few * worse + &on_face;
            on_face = on_face * weight * (others - shown) / (shown + 1);
        }
        ways.push(&choices * (&all - too_few * &all_dropped));
        all /= &no_better;
        choices = choices * others / (better + 1);
    }
    Ok(ways)
}

/// `most_steps` is the highest score of one die. On average, a face's is half of that.
fn book(
    die: &Totals,
    count: usize,
    kept: usize,
    most_steps: f64,
    work: &mut Work,
) -> Result<(), Error> {
    let (faces, bits) = (die.len(), die.bits());
    let (kept_bits, all_bits, kept) = (kept as u64 * bits, count as u64 * bits, kept as f64);
    let in_all_rows = |steps: f64| kept + steps * kept * (kept - 1.0) / 2.0;
    work.hold(kept * most_steps + 1.0, all_bits)?;
    work.hold(in_all_rows(most_steps), kept_bits)?;
    work.book(faces * (3.0 * kept + 4.0), [all_bits, all_bits / 2])?;
    work.book(2.0 * faces * kept * kept, [kept_bits, bits])?;
    for better in 0..kept as u64 {
        let totals = 1.0 + better as f64 * most_steps / 2.0;
        work.book(faces * totals, [better * bits, all_bits - better * bits])?;
    }
    work.book(faces * in_all_rows(most_steps / 2.0) * kept / 3.0, [kept_bits / 2, bits])
}
