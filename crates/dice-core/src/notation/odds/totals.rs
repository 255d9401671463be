//! Totals with whole weights, and arithmetic on independent ones.

use std::cmp::{Ordering, Reverse};
use std::collections::binary_heap::PeekMut;
use std::collections::{BTreeMap, BinaryHeap};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::weighted::Weighted;
use super::work::{Work, bytes_for};
use crate::Error;
use crate::notation::operator::{Operator, Relation};

/// The work of moving a run down one level of a heap.
const STEPS_PER_LEVEL: f64 = 10.0;

pub(super) type Totals = Weighted<i64>;

impl Totals {
    /// From ascending totals, each once.
    pub(super) fn new(
        all: impl IntoIterator<Item = (i64, BigInt)>,
        work: &mut Work,
    ) -> Result<Self, Error> {
        let (mut weights, mut sum) = (Vec::new(), BigInt::ZERO);
        for (total, weight) in all {
            work.go_on()?;
            if !weight.is_zero() {
                sum += &weight;
                weights.push((total, weight));
            }
        }
        Ok(Self { weights, sum })
    }

    /// From totals in any order, which may repeat.
    pub(super) fn gathered(
        all: impl IntoIterator<Item = (i64, BigInt)>,
        work: &mut Work,
    ) -> Result<Self, Error> {
        let mut merged: BTreeMap<i64, BigInt> = BTreeMap::new();
        for (total, weight) in all {
            work.go_on()?;
            *merged.entry(total).or_default() += weight;
        }
        Self::new(merged, work)
    }

    /// From the weights of `lowest`, `lowest + step` and so on.
    pub(super) fn spaced(
        lowest: i64,
        step: i64,
        weights: impl IntoIterator<Item = BigInt>,
        work: &mut Work,
    ) -> Result<Self, Error> {
        Self::new((0..).map(|place| lowest + place * step).zip(weights), work)
    }

    pub(super) fn lowest(&self) -> i64 {
        self.weights[0].0
    }

    pub(super) fn span(&self) -> i64 {
        self.weights[self.weights.len() - 1].0 - self.lowest()
    }

    /// The greatest number that divides every gap between totals; 0 if there is only one.
    pub(super) fn step(&self) -> i64 {
        let mut step = 0;
        for (total, _) in &self.weights {
            step = step.gcd(&(total - self.lowest()));
            if step == 1 {
                break;
            }
        }
        step
    }

    pub(super) fn in_lowest_terms(self, work: &mut Work) -> Result<Self, Error> {
        let mut divisor = self.sum.clone();
        for (_, weight) in &self.weights {
            work.go_on()?;
            divisor = divisor.gcd(weight);
            if divisor.is_one() {
                return Ok(self);
            }
        }
        Self::new(self.weights.into_iter().map(|(total, weight)| (total, weight / &divisor)), work)
    }

    pub(super) fn negated(mut self) -> Self {
        self.weights.reverse();
        self.weights.iter_mut().for_each(|(total, _)| *total = -*total);
        self
    }

    /// How the weight changes from one total to the next, where it does, by the number of steps from the
    /// lowest. A fair die has only two such changes, however large it is.
    pub(super) fn changes(
        &self,
        step: i64,
        work: &mut Work,
    ) -> Result<Vec<(usize, BigInt)>, Error> {
        let mut changes: Vec<(usize, BigInt)> = Vec::new();
        for (total, weight) in &self.weights {
            work.go_on()?;
            let place = ((total - self.lowest()) / step) as usize;
            let fall =
                changes.pop_if(|(last, _)| *last == place).map_or(BigInt::ZERO, |(_, fall)| fall);
            changes.extend(Some((place, weight + fall)).filter(|(_, change)| !change.is_zero()));
            changes.push((place + 1, -weight));
        }
        Ok(changes)
    }

    pub(super) fn combine(
        self,
        operator: Operator,
        other: Self,
        work: &mut Work,
    ) -> Result<Self, Error> {
        match operator {
            Operator::Plus => self.plus(&other, work),
            Operator::Minus => self.plus(&other.negated(), work),
            Operator::Min => self.least(&other, work),
            Operator::Max => Ok(self.negated().least(&other.negated(), work)?.negated()),
            Operator::Times | Operator::Over => self.pairwise(operator, &other, work),
            Operator::Compare(relation) => self.compared(relation, &other, work),
        }
    }

    fn compared(&self, relation: Relation, other: &Self, work: &mut Work) -> Result<Self, Error> {
        work.book(self.len() + other.len(), [other.bits(), 0])?;
        let holds = |(order, ways)| (relation.holds(order, Ordering::Equal).into(), ways);
        Self::gathered(self.against(other, work)?.map(holds), work)
    }

    /// The ways for its total to be less than, equal to and greater than the other's. The caller books
    /// the pass through both.
    pub(super) fn against(
        &self,
        other: &Self,
        work: &mut Work,
    ) -> Result<[(Ordering, BigInt); 3], Error> {
        work.book(self.len(), [self.bits(), other.bits()])?;
        let mut rivals = other.weights.iter().peekable();
        let [mut lower, mut greater, mut equal] = [BigInt::ZERO; 3];
        for (total, weight) in &self.weights {
            while let Some((_, weight)) = rivals.next_if(|(rival, _)| rival < total) {
                work.go_on()?;
                lower += weight;
            }
            work.go_on()?;
            greater += weight * &lower;
            if let Some((_, tied)) = rivals.peek().filter(|(rival, _)| rival == total) {
                equal += weight * tied;
            }
        }
        let less = &self.sum * &other.sum - &greater - &equal;
        Ok([(Ordering::Less, less), (Ordering::Equal, equal), (Ordering::Greater, greater)])
    }

    /// With one total of the other's, the results only rise or only fall. So merging those runs gives
    /// the results in order, and nothing is held but the answer.
    fn pairwise(&self, operator: Operator, other: &Self, work: &mut Work) -> Result<Self, Error> {
        if operator != Operator::Over && self.len() < other.len() {
            return other.pairwise(operator, self, work);
        }
        let (pairs, bits) = (self.len() * other.len(), self.bits() + other.bits());
        work.book(2.0 * pairs, [self.bits(), other.bits()])?;
        work.book_steps(pairs * STEPS_PER_LEVEL * other.len().log2())?;
        let last = self.weights.len() - 1;
        let pair_at = |run: usize, step: usize| {
            let right = other.weights[run].0;
            let is_falling = right < 0 && operator != Operator::Plus;
            let left = if is_falling { last - step } else { step };
            Reverse((operator.apply(self.weights[left].0, right), run, step, left))
        };
        let mut runs: BinaryHeap<_> = (0..other.weights.len()).map(|run| pair_at(run, 0)).collect();
        let mut weights: Vec<(i64, BigInt)> = Vec::new();
        while let Some(mut next) = runs.peek_mut() {
            work.go_on()?;
            let Reverse((total, run, step, left)) = *next;
            let ways = &self.weights[left].1 * &other.weights[run].1;
            match weights.last_mut().filter(|(latest, _)| *latest == total) {
                Some((_, weight)) => *weight += ways,
                None => {
                    work.check_room(bytes_for(weights.len() as f64, bits))?;
                    weights.push((total, ways));
                }
            }
            if step < last {
                *next = pair_at(run, step + 1);
            } else {
                PeekMut::pop(next);
            }
        }
        work.hold(weights.len() as f64, bits)?;
        Ok(Self { weights, sum: &self.sum * &other.sum })
    }

    /// Multiplies the changes of one by the weights of the other, and adds the changes up again.
    pub(super) fn plus(&self, other: &Self, work: &mut Work) -> Result<Self, Error> {
        let step = self.step().gcd(&other.step()).max(1);
        let length = (self.span() + other.span()) / step + 1;
        if length as f64 > self.len() * other.len() {
            return self.pairwise(Operator::Plus, other, work);
        }
        work.hold(length as f64, self.bits() + other.bits())?;
        let ways = [(self.changes(step, work)?, other), (other.changes(step, work)?, self)];
        let products =
            |(changes, rest): &(Vec<(usize, BigInt)>, &Self)| changes.len() as f64 * rest.len();
        let way = if products(&ways[0]) <= products(&ways[1]) { &ways[0] } else { &ways[1] };
        work.book(products(way), [self.bits(), other.bits()])?;

        let (changes, rest) = way;
        let mut weights = vec![BigInt::ZERO; length as usize + 1];
        for (total, weight) in &rest.weights {
            let offset = ((total - rest.lowest()) / step) as usize;
            for (place, change) in changes {
                work.go_on()?;
                weights[offset + place] += weight * change;
            }
        }
        let mut running = BigInt::ZERO;
        let add_up = |mut change: BigInt| {
            running += &change;
            change.clone_from(&running);
            change
        };
        Self::spaced(self.lowest() + other.lowest(), step, weights.into_iter().map(add_up), work)
    }

    /// The lower of two is at least a total when both are.
    fn least(&self, other: &Self, work: &mut Work) -> Result<Self, Error> {
        work.book(2.0 * (self.len() + other.len()), [self.bits(), other.bits()])?;
        work.hold(self.len() + other.len(), self.bits() + other.bits())?;
        let mut sides =
            [self, other].map(|side| (side.weights.iter().peekable(), side.sum.clone()));
        let (mut weights, mut both_at_least) = (Vec::new(), &self.sum * &other.sum);
        while let Some(total) = sides.iter_mut().filter_map(|(rest, _)| Some(rest.peek()?.0)).min()
        {
            for (rest, above) in &mut sides {
                rest.next_if(|(next, _)| *next == total)
                    .into_iter()
                    .for_each(|(_, weight)| *above -= weight);
            }
            work.go_on()?;
            let both_above = &sides[0].1 * &sides[1].1;
            weights.push((total, both_at_least - &both_above));
            both_at_least = both_above;
        }
        Self::new(weights, work)
    }
}
