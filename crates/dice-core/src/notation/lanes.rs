//! A row of rolls at once, in plain loops that vectorise. [`Program::roll`] defines what they give.
//!
//! [`Program::roll`]: super::program::Program::roll

use num_integer::Integer;
use num_traits::{WrappingAdd, WrappingSub};

use super::pool::Pool;
use super::program::Operator;
use crate::stream::{Face, ROW};

/// Up to here, passing each die through the few highest or lowest beats sorting each roll's dice.
const MAX_EXTREMES: usize = 64;

pub(super) type Row<T> = [T; ROW];

pub(super) trait Lane: Face + Integer + WrappingAdd + WrappingSub + Into<i32> {
    const LOWEST: Self;
    const HIGHEST: Self;
}

impl Lane for u8 {
    const LOWEST: Self = Self::MIN;
    const HIGHEST: Self = Self::MAX;
}

impl Lane for i32 {
    const LOWEST: Self = Self::MIN;
    const HIGHEST: Self = Self::MAX;
}

pub(super) fn suits(pool: &Pool) -> bool {
    !pool.draws_extra() && pool.kept.len().min(pool.count - pool.kept.len()) <= MAX_EXTREMES
}

/// The totals of a pool that [`suits`], from a row for each of its dice. Sums wrap, since one with
/// the dropped dice still in it need not fit.
#[inline(always)]
pub(super) fn total<T: Lane>(
    pool: &Pool,
    dice: &[Row<T>],
    extremes: &mut Vec<Row<T>>,
    totals: &mut Row<T>,
) {
    let (kept, dropped) = (pool.kept.len(), pool.count - pool.kept.len());
    let keeps_highest = pool.kept.start > 0;
    *totals = [T::zero(); ROW];
    if kept <= dropped {
        find_extremes(dice, kept, keeps_highest, extremes);
        add_scores(pool, extremes, totals, |sum, score| sum.wrapping_add(&score));
    } else {
        add_scores(pool, dice, totals, |sum, score| sum.wrapping_add(&score));
        find_extremes(dice, dropped, !keeps_highest, extremes);
        add_scores(pool, extremes, totals, |sum, score| sum.wrapping_sub(&score));
    }
}

#[inline(always)]
fn add_scores<T: Lane>(pool: &Pool, dice: &[Row<T>], totals: &mut Row<T>, add: impl Fn(T, T) -> T) {
    for die in dice {
        match pool.success {
            None => combine(totals, die, &add),
            Some(test) => combine(totals, die, |sum, face| {
                add(sum, T::narrow(test.holds(face.into()).into()))
            }),
        }
    }
}

/// The `count` highest or lowest dice of each lane.
#[inline(always)]
fn find_extremes<T: Lane>(
    dice: &[Row<T>],
    count: usize,
    is_highest: bool,
    extremes: &mut Vec<Row<T>>,
) {
    extremes.clear();
    extremes.resize(count, [if is_highest { T::LOWEST } else { T::HIGHEST }; ROW]);
    if is_highest {
        sift(dice, extremes, T::max, T::min)
    } else {
        sift(dice, extremes, T::min, T::max)
    }
}

/// Each die passes down the extremes, and changes places with any that it beats.
#[inline(always)]
fn sift<T: Lane>(
    dice: &[Row<T>],
    extremes: &mut [Row<T>],
    stays: impl Fn(T, T) -> T,
    goes_on: impl Fn(T, T) -> T,
) {
    let Some((last, others)) = extremes.split_last_mut() else { return };
    for die in dice {
        if others.is_empty() {
            combine(last, die, &stays);
            continue;
        }
        let mut passing = *die;
        for extreme in &mut *others {
            for (held, face) in extreme.iter_mut().zip(&mut passing) {
                (*held, *face) = (stays(*held, *face), goes_on(*held, *face));
            }
        }
        combine(last, &passing, &stays);
    }
}

/// The match is outside the loops, so that each has its own instruction.
#[inline(always)]
pub(super) fn apply<T: Lane>(operator: Operator, left: &mut Row<T>, right: &Row<T>) {
    use Operator::*;
    match operator {
        Plus => combine(left, right, |left, right| Plus.apply(left, right)),
        Minus => combine(left, right, |left, right| Minus.apply(left, right)),
        Times => combine(left, right, |left, right| Times.apply(left, right)),
        Over => combine(left, right, |left, right| Over.apply(left, right)),
        Min => combine(left, right, |left, right| Min.apply(left, right)),
        Max => combine(left, right, |left, right| Max.apply(left, right)),
    }
}

#[inline(always)]
fn combine<T: Lane>(left: &mut Row<T>, right: &Row<T>, operation: impl Fn(T, T) -> T) {
    for (left, &right) in left.iter_mut().zip(right) {
        *left = operation(*left, right);
    }
}
