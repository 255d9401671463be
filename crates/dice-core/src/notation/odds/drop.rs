//! The totals of a pool that drops only a few of its worst dice.
//!
//! Each throw has one face on which the last dropped die stands. If fewer dice than are dropped are worse
//! than a face, that die is on the face or a better one. So the throws in which it is on the face are
//! those in which it is no worse, less those in which it is no worse than the next. Either way the other
//! dice are a plain sum, from which some copies of the face are taken.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::sums;
use super::totals::Totals;
use super::work::{Pace, TO_LOOK_UP, Work, bytes_for};
use crate::Error;
use crate::notation::operator::Test;

/// The work here grows with the dice that are dropped, and that of `keep.rs` with the square of those
/// that are kept, for each total. This is where the two meet.
const BREAK_EVEN: usize = 800;

pub(super) fn is_quicker(count: usize, kept: usize) -> bool {
    kept * kept > BREAK_EVEN * (count - kept)
}

/// With `success`, each die that is kept scores 1 or 0.
pub(super) fn totals(
    die: Totals,
    count: usize,
    (dropped, drops_lowest): (usize, bool),
    success: Option<Test>,
    work: &mut Work,
) -> Result<Totals, Error> {
    let bits = count as u64 * die.bits();
    let mut faces = die.weights;
    if !drops_lowest {
        faces.reverse();
    }
    for (face, _) in &mut faces {
        *face = success.map_or(*face, |test| test.holds(*face).into());
    }
    let (mut totals, mut worse) = (BTreeMap::<i64, BigInt>::new(), BigInt::ZERO);
    let mut pace = Pace::of(faces.len() * dropped);
    for (place, (score, weight)) in faces.iter().enumerate() {
        let score_before = place.checked_sub(1).map(|before| faces[before].0);
        // The ways to choose the dice that are worse than this face, and to throw them.
        let mut ways = BigInt::one();
        for worse_dice in 0..dropped {
            if !ways.is_zero() && score_before != Some(*score) {
                work.book(TO_LOOK_UP * (faces.len() - place) as f64, [weight.bits(), 0])?;
                let no_worse = Totals::gathered(faces[place..].iter().cloned(), work)?;
                let throws = no_worse.sum.pow((count - worse_dice) as u32);
                let sums = sums::of_many(no_worse, count - worse_dice, work)?;
                let (factor, copies) =
                    (&ways * (throws / &sums.sum), (dropped - worse_dice) as i64);
                work.book(sums.len(), [sums.bits(), factor.bits()])?;
                work.book(TO_LOOK_UP * sums.len(), [bits, 0])?;
                for (sum, weight) in sums.weights {
                    work.go_on()?;
                    let weight = weight * &factor;
                    if let Some(before) = score_before {
                        *totals.entry(sum - copies * before).or_default() -= &weight;
                    }
                    *totals.entry(sum - copies * score).or_default() += weight;
                }
                work.check_room(2.0 * bytes_for(totals.len() as f64, bits))?;
            }
            ways = ways * &worse * (count - worse_dice) / (worse_dice + 1);
            pace.check(work)?;
        }
        worse += weight;
    }
    Totals::new(totals, work)
}

#[cfg(test)]
mod tests {
    use super::super::{keep, work};
    use super::*;
    use crate::Workers;
    use crate::notation::operator::Relation;

    #[test]
    fn dropping_some_dice_is_keeping_the_others() {
        let work = || Work::new(work::FOR_ODDS, Workers::default());
        let tests =
            [Relation::Equal, Relation::AtLeast].map(|relation| Test { relation, number: 2 });
        for faces in
            [&[(1, 1), (2, 1), (3, 1)][..], &[(-7, 4), (0, 6), (2, 2), (900, 2)], &[(2, 3)]]
        {
            let weights = faces.iter().map(|&(face, weight)| (face, BigInt::from(weight)));
            let die = Totals::new(weights, &mut work()).unwrap();
            for (dropped, success) in
                (1..6).flat_map(|n| [(n, None), (n, Some(tests[0])), (n, Some(tests[1]))])
            {
                for (drops_lowest, kept) in [(true, dropped..6), (false, 0..6 - dropped)] {
                    assert_eq!(
                        totals(die.clone(), 6, (dropped, drops_lowest), success, &mut work()),
                        keep::totals(die.clone(), 6, kept, success, &mut work()),
                    );
                }
            }
        }
    }
}
