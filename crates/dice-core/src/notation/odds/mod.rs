//! The exact odds of an expression, in whole weights of any size.

mod chains;
mod deal;
mod drop;
mod figure;
mod hand;
mod keep;
mod naming;
mod reduce;
mod solver;
mod sums;
mod totals;
mod weighted;
mod wide;
mod work;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dice_support::big::gcd;
use num_bigint::BigInt;

use self::reduce::Reducer;
use self::solver::Solver;
use self::totals::Totals;
use self::work::{Work, bytes_for};
use super::term::Term;
use super::tree::{Part, Tree};
use crate::{Error, Fraction, Probability, Rollable, Workers};

/// The work of making a chance and printing it, apart from dividing its long numbers.
const STEPS_PER_CHANCE: u64 = 2_000;
/// The work of a long division, for each 64 bits; and how many divisions every chance is worth.
const STEPS_PER_DIVIDED_WORD: u64 = 12;
const LEAST_DIVISIONS: u64 = 7;
/// The room of a chance in a list, with its fraction.
const BYTES_PER_CHANCE: u64 = 250;

/// The exact chance of each total of an [`Expression`](crate::Expression).
///
/// If the expression gives labels, a total is a label's place. Whatever has no meaning then, such as
/// the mean, fails with [`Error::Labelled`].
#[derive(Clone, Debug)]
pub struct ExpressionOdds {
    totals: Totals,
    reducer: Reducer,
    is_labelled: bool,
}

/// Whether a part, taken alone, can come to such a total.
pub(super) fn can_be(
    tree: &Tree,
    part: Part,
    is_sought: fn(i64) -> bool,
    workers: Workers,
) -> Result<bool, Error> {
    let mut solver = Solver::new(tree, Work::new(work::FOR_A_DIVISOR, workers));
    let totals = solver.totals(part)?;
    solver.work.pay().map(|()| totals.any(is_sought))
}

/// A divisor that is 0, or a count that is negative, in some roll where it counts.
pub(super) fn reaches_fault(tree: &Tree, workers: Workers) -> Result<Option<Part>, Error> {
    let mut solver = Solver::new(tree, Work::new(work::FOR_A_DIVISOR, workers));
    let totals = solver.totals(tree.root());
    solver.work.pay()?;
    if solver.fault.is_some() { Ok(solver.fault) } else { totals.map(|_| None) }
}

impl ExpressionOdds {
    pub(super) fn of(tree: &Tree, workers: Workers) -> Result<Self, Error> {
        let mut solver = Solver::new(tree, Work::new(work::FOR_ODDS, workers));
        let totals = solver.totals(tree.root())?.weighted();
        solver.work.pay()?;
        // Odds that would take too long to read out are of no use. The budget pays when they are read.
        Work::new(solver.work.left(), Workers::default())
            .book(20.0 * totals.len(), [totals.bits(), 0])?;
        let sums = |term: &Term| [term.die.total_weight(), term.standing_weight];
        let reducer = Reducer::new(tree.terms.iter().flat_map(sums));
        Ok(Self { totals, reducer, is_labelled: !tree.labels.is_empty() })
    }

    /// About how much memory it takes, for [`Workers::keep`].
    pub fn bytes(&self) -> u64 {
        bytes_for(self.totals.len(), self.totals.bits()) as u64
    }

    /// Each total that can come up, ascending, with its chance.
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (i32, Probability)> {
        self.totals.weights.iter().map(|(total, weight)| (*total as i32, self.chance(weight)))
    }

    /// The same as a list, whose work and memory come from the budget of `workers`, who may stop it.
    pub fn chances_with(&self, workers: Workers) -> Result<Vec<(i32, Probability)>, Error> {
        let Totals { weights, sum } = &self.totals;
        let per_division = STEPS_PER_DIVIDED_WORD * sum.bits().div_ceil(64);
        workers.keep(weights.len() as u64 * BYTES_PER_CHANCE)?;
        workers
            .spend(weights.len() as u64 * (STEPS_PER_CHANCE + LEAST_DIVISIONS * per_division))?;
        let mut chances = Vec::with_capacity(weights.len());
        for (total, weight) in weights {
            let mut divisions = 0;
            chances.push((*total as i32, self.reducer.chance(weight, sum, &mut divisions)));
            workers.spend(divisions * per_division)?;
        }
        Ok(chances)
    }

    /// The chance of this total.
    pub fn exactly(&self, total: i64) -> Probability {
        self.chance_within(total..=total)
    }

    /// The chance of this total or a higher one.
    pub fn at_least(&self, least: i64) -> Probability {
        self.chance_within(least..=i64::MAX)
    }

    /// The chance of this total or a lower one.
    pub fn at_most(&self, most: i64) -> Probability {
        self.chance_within(i64::MIN..=most)
    }

    /// The least total that half of all rolls, or more, do not exceed.
    pub fn median(&self) -> Result<i32, Error> {
        self.check_is_numeric()?;
        let (half, mut so_far) = ((&self.totals.sum + 1) / 2, BigInt::ZERO);
        let median = self.totals.weights.iter().find(|(_, weight)| {
            so_far += weight;
            so_far >= half
        });
        Ok(median.map_or(0, |&(total, _)| total as i32))
    }

    /// The mean total, within the budget of `workers`, who may stop it.
    pub fn mean_with(&self, workers: Workers) -> Result<Fraction, Error> {
        Fraction::reduced(self.moment(1, workers)?, self.totals.sum.clone(), workers)
    }

    /// The variance of the total, within the budget of `workers`, who may stop it.
    pub fn variance_with(&self, workers: Workers) -> Result<Fraction, Error> {
        let sum = &self.totals.sum;
        let spread = self.moment(2, workers)? * sum - self.moment(1, workers)?.pow(2);
        Fraction::reduced(spread, sum.pow(2), workers)
    }

    /// The ways for its total to be less than, equal to and greater than that of another roll. The
    /// three share no divisor. This has the same limit on its work as the odds of one roll.
    pub fn against(
        &self,
        other: &Self,
        workers: Workers,
    ) -> Result<[(Ordering, BigInt); 3], Error> {
        self.check_is_numeric().and(other.check_is_numeric())?;
        let (own, rival) = (&self.totals, &other.totals);
        Work::new(f64::INFINITY, workers).book(own.len() + rival.len(), [rival.bits(), 0])?;
        let ways = own.against(rival, &mut Work::new(work::FOR_ODDS, workers))?;
        let [(_, less), (_, equal), (_, greater)] = &ways;
        let divisor = gcd(less, greater, |steps| workers.spend(steps))?;
        let divisor = gcd(equal, &divisor, |steps| workers.spend(steps))?;
        Ok(ways.map(|(order, ways)| (order, ways / &divisor)))
    }

    fn check_is_numeric(&self) -> Result<(), Error> {
        if self.is_labelled { Err(Error::Labelled) } else { Ok(()) }
    }

    fn moment(&self, power: u32, workers: Workers) -> Result<BigInt, Error> {
        self.check_is_numeric()?;
        let mut work = Work::new(f64::INFINITY, workers);
        work.book(self.totals.len(), [self.totals.bits(), 0])?;
        let mut moment = BigInt::ZERO;
        for (total, weight) in &self.totals.weights {
            work.go_on()?;
            moment += weight * total.pow(power);
        }
        Ok(moment)
    }

    fn chance_within(&self, totals: RangeInclusive<i64>) -> Probability {
        let within = self.totals.weights.iter().filter(|(total, _)| totals.contains(total));
        self.chance(&within.map(|(_, weight)| weight).sum())
    }

    fn chance(&self, weight: &BigInt) -> Probability {
        self.reducer.chance(weight, &self.totals.sum, &mut 0)
    }
}
