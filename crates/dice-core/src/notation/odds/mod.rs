//! The exact odds of an expression, in whole weights of any size.

mod keep;
mod pools;
mod reduce;
mod totals;
mod wide;
mod work;

use std::cmp::Ordering;

use num_bigint::BigInt;

use self::reduce::Reducer;
use self::totals::Totals;
use self::work::Work;
use super::pool::Pool;
use super::program::{Step, pop};
use crate::{Error, Fraction, Probability, Rollable};

/// The exact chance of each total of an [`Expression`](crate::Expression).
#[derive(Clone, Debug)]
pub struct ExpressionOdds {
    totals: Totals,
    reducer: Reducer,
}

impl ExpressionOdds {
    pub(super) fn of(steps: &[Step], pools: &[Pool]) -> Result<Self, Error> {
        let mut work = Work { left: work::FOR_ODDS };
        let totals = follow(steps, pools, &mut work)?;
        // Reading the chances out is work too.
        work.book(20.0 * totals.len(), [totals.bits(), 0])?;
        let sums = |pool: &Pool| {
            [pool.die.total_weight(), pool.standing_faces().map(|(_, weight)| weight).sum()]
        };
        Ok(Self { totals, reducer: Reducer::new(pools.iter().flat_map(sums)) })
    }

    /// `None` if that is too much work to tell.
    pub(super) fn can_be_zero(steps: &[Step], pools: &[Pool]) -> Option<bool> {
        let totals = follow(steps, pools, &mut Work { left: work::FOR_A_DIVISOR }).ok()?;
        Some(totals.weights.iter().any(|&(total, _)| total == 0))
    }

    /// Each total that can come up, ascending, with its chance.
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (i32, Probability)> {
        self.totals.weights.iter().map(|(total, weight)| (*total as i32, self.chance(weight)))
    }

    /// The chance of this total or a higher one.
    pub fn at_least(&self, least: i64) -> Probability {
        self.chance(
            &self
                .totals
                .weights
                .iter()
                .filter(|&&(total, _)| total >= least)
                .map(|(_, weight)| weight)
                .sum(),
        )
    }

    /// The mean total.
    pub fn mean(&self) -> Fraction {
        Fraction::of(self.moment(1), self.totals.sum.clone())
    }

    /// The variance of the total.
    pub fn variance(&self) -> Fraction {
        Fraction::of(
            self.moment(2) * &self.totals.sum - self.moment(1).pow(2),
            self.totals.sum.pow(2),
        )
    }

    /// The chance that its total is less than, equal to and greater than that of another roll.
    /// It has the same limit on its work.
    pub fn against(&self, other: &Self) -> Result<[(Ordering, Fraction); 3], Error> {
        Work { left: work::FOR_ODDS }
            .book(self.totals.len(), [self.totals.bits(), other.totals.bits()])?;
        let mut rivals = other.totals.weights.iter().peekable();
        let [mut lower, mut greater, mut equal] = [BigInt::ZERO; 3];
        for (total, weight) in &self.totals.weights {
            while let Some((_, weight)) = rivals.next_if(|(rival, _)| rival < total) {
                lower += weight;
            }
            greater += weight * &lower;
            if let Some((_, tied)) = rivals.peek().filter(|(rival, _)| rival == total) {
                equal += weight * tied;
            }
        }
        let all = &self.totals.sum * &other.totals.sum;
        let ways = [
            (Ordering::Less, &all - &greater - &equal),
            (Ordering::Equal, equal),
            (Ordering::Greater, greater),
        ];
        Ok(ways.map(|(order, ways)| (order, Fraction::of(ways, all.clone()))))
    }

    fn moment(&self, power: u32) -> BigInt {
        self.totals.weights.iter().map(|(total, weight)| weight * total.pow(power)).sum()
    }

    fn chance(&self, weight: &BigInt) -> Probability {
        self.reducer.chance(weight, &self.totals.sum)
    }
}

fn follow(steps: &[Step], pools: &[Pool], work: &mut Work) -> Result<Totals, Error> {
    let mut stack = Vec::new();
    for &step in steps {
        let totals = match step {
            Step::Constant(number) => Totals::certain(number.into()),
            Step::Pool(term) => pools::totals(&pools[term], work)?,
            Step::Apply(operator) => {
                let (right, left): (Totals, Totals) = (pop(&mut stack), pop(&mut stack));
                left.combine(operator, right, work)?
            }
        };
        stack.push(totals);
        // What waits on the stack must fit in memory together.
        work.check_room(stack.iter().map(|totals| (totals.len(), totals.bits())))?;
    }
    Ok(pop(&mut stack))
}
