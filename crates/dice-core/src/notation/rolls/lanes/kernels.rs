//! The loops over one row.

use std::ops::Range;

use num_integer::Integer;
use num_traits::{WrappingAdd, WrappingSub};

use crate::notation::operator::{Operator, Relation, Test};
use crate::stream::{Face, ROW};

/// Up to here, a pass through the dice for each of the highest or lowest beats sorting each roll's dice.
const MAX_EXTREMES: usize = 64;
const STRIP: usize = 64;

pub(in crate::notation::rolls) type Row<T> = [T; ROW];

pub(in crate::notation::rolls) trait Lane:
    Face + Integer + WrappingAdd + WrappingSub + From<bool> + Into<i32>
{
}

impl Lane for u8 {}
impl Lane for i32 {}

/// The totals of the dice whose places in ascending order are `kept`, from a row for each die. Sums
/// wrap, since one with the dropped dice still in it need not fit.
#[inline(always)]
pub(super) fn total<T: Lane>(
    dice: &mut [Row<T>],
    kept: Range<usize>,
    success: Option<Test>,
    out: &mut Row<T>,
) {
    let less = |sum: T, extreme: T| sum.wrapping_sub(&extreme);
    match (success, kept.start, kept.len(), dice.len() - kept.end) {
        (None, 0, _, 0) => in_one_pass(dice, out, T::max, |sum, _| sum),
        (None, _, 1, 0) => in_one_pass(dice, out, T::max, |_, highest| highest),
        (None, 0, 1, _) => in_one_pass(dice, out, T::min, |_, lowest| lowest),
        (None, 1, _, 0) => in_one_pass(dice, out, T::min, less),
        (None, 0, _, 1) => in_one_pass(dice, out, T::max, less),
        _ => *out = in_passes(dice, kept, success),
    }
}

/// For the usual totals, which come from the sum and one extreme. A strip of each stays in registers.
#[inline(always)]
fn in_one_pass<T: Lane>(
    dice: &[Row<T>],
    out: &mut Row<T>,
    stays: impl Fn(T, T) -> T,
    total: impl Fn(T, T) -> T,
) {
    for (strip, out) in out.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
        let of = |die: &Row<T>| die.as_chunks::<STRIP>().0[strip];
        let (mut sums, mut extremes) = (of(&dice[0]), of(&dice[0]));
        for faces in dice[1..].iter().map(of) {
            for lane in 0..STRIP {
                sums[lane] = sums[lane].wrapping_add(&faces[lane]);
                extremes[lane] = stays(extremes[lane], faces[lane]);
            }
        }
        for lane in 0..STRIP {
            sums[lane] = total(sums[lane], extremes[lane]);
        }
        *out = sums;
    }
}

#[inline(always)]
fn in_passes<T: Lane>(dice: &mut [Row<T>], kept: Range<usize>, success: Option<Test>) -> Row<T> {
    let dropped = dice.len() - kept.len();
    let (seeks_kept, sought) = (kept.len() <= dropped, kept.len().min(dropped));
    if sought > MAX_EXTREMES {
        return total_by_sorting(dice, kept, success);
    }
    let seeks_highest = seeks_kept == (kept.start > 0);
    let mut sums = [T::zero(); ROW];
    if !seeks_kept {
        for die in &*dice {
            add_scores(success, die, &mut sums, |sum, score| sum.wrapping_add(&score));
        }
    }
    for found in 0..sought {
        let (rest, is_last) = (&mut dice[found..], found + 1 == sought);
        let extremes = if seeks_highest {
            take_extremes(rest, is_last, T::max, T::min)
        } else {
            take_extremes(rest, is_last, T::min, T::max)
        };
        if seeks_kept {
            add_scores(success, &extremes, &mut sums, |sum, score| sum.wrapping_add(&score));
        } else {
            add_scores(success, &extremes, &mut sums, |sum, score| sum.wrapping_sub(&score));
        }
    }
    sums
}

#[inline(never)]
fn total_by_sorting<T: Lane>(dice: &[Row<T>], kept: Range<usize>, success: Option<Test>) -> Row<T> {
    let mut values: Vec<i32> = Vec::new();
    let score = |&value: &i32| success.map_or(value, |test| test.holds(value).into());
    std::array::from_fn(|lane| {
        values.clear();
        values.extend(dice.iter().map(|die| die[lane].into()));
        values.sort_unstable();
        T::narrow(values[kept.clone()].iter().map(score).sum())
    })
}

#[inline(always)]
fn add_scores<T: Lane>(
    success: Option<Test>,
    die: &Row<T>,
    sums: &mut Row<T>,
    add: impl Fn(T, T) -> T,
) {
    match success.map(passing::<T>) {
        None => combine(sums, die, add),
        Some([low, high]) => {
            combine(sums, die, |sum, face| add(sum, ((low <= face) & (face <= high)).into()));
        }
    }
}

/// The least and the greatest value of a lane that pass, or a pair that none is between.
#[inline(always)]
pub(super) fn passing<T: Lane>(Test { relation, number }: Test) -> [T; 2] {
    let (least, greatest) = if size_of::<T>() == 1 { (0, 255) } else { (i32::MIN, i32::MAX) };
    let (number, least, greatest) = (i64::from(number), i64::from(least), i64::from(greatest));
    let (low, high) = match relation {
        Relation::Less => (least, number - 1),
        Relation::AtMost => (least, number),
        Relation::Equal => (number, number),
        Relation::AtLeast => (number, greatest),
        Relation::Greater => (number + 1, greatest),
    };
    let (low, high) = (low.max(least), high.min(greatest));
    if low > high { [T::one(), T::zero()] } else { [low, high].map(|end| T::narrow(end as i32)) }
}

/// The highest or lowest die of each lane. Unless it is the last that is sought, the other dice are left
/// in the rows after the first.
#[inline(always)]
fn take_extremes<T: Lane>(
    dice: &mut [Row<T>],
    is_last: bool,
    stays: impl Fn(T, T) -> T,
    goes_back: impl Fn(T, T) -> T,
) -> Row<T> {
    let mut extremes = dice[0];
    for die in &mut dice[1..] {
        if is_last {
            combine(&mut extremes, die, &stays);
        } else {
            for (held, face) in extremes.iter_mut().zip(die) {
                (*held, *face) = (stays(*held, *face), goes_back(*held, *face));
            }
        }
    }
    extremes
}

/// The match is outside the loops, so that each has its own instruction.
#[inline(always)]
pub(super) fn apply<T: Lane>(operator: Operator, left: &Row<T>, right: &Row<T>, out: &mut Row<T>) {
    use Operator::*;
    use Relation::*;
    match operator {
        // The sum of some of a pool's numbers need not fit.
        Plus => write(out, left, right, |left, right| left.wrapping_add(&right)),
        Minus => write(out, left, right, |left, right| Minus.apply(left, right)),
        Times => write(out, left, right, |left, right| Times.apply(left, right)),
        Over => write(out, left, right, |left, right| Over.apply(left, right)),
        Min => write(out, left, right, |left, right| Min.apply(left, right)),
        Max => write(out, left, right, |left, right| Max.apply(left, right)),
        Compare(Equal) => write(out, left, right, |left, right| (left == right).into()),
        Compare(relation @ (Less | Greater)) => {
            let (low, high) = if relation == Less { (left, right) } else { (right, left) };
            write(out, low, high, |low, high| (low < high).into());
        }
        Compare(relation @ (AtMost | AtLeast)) => {
            let (low, high) = if relation == AtMost { (left, right) } else { (right, left) };
            write(out, low, high, |low, high| (low <= high).into());
        }
    }
}

#[inline(always)]
pub(super) fn choose<T: Lane>(
    condition: &Row<T>,
    then: &Row<T>,
    otherwise: &Row<T>,
    out: &mut Row<T>,
) {
    for (((out, condition), &then), &otherwise) in
        out.iter_mut().zip(condition).zip(then).zip(otherwise)
    {
        *out = if condition.is_zero() { otherwise } else { then };
    }
}

#[inline(always)]
fn write<T: Lane>(out: &mut Row<T>, left: &Row<T>, right: &Row<T>, operation: impl Fn(T, T) -> T) {
    for ((out, &left), &right) in out.iter_mut().zip(left).zip(right) {
        *out = operation(left, right);
    }
}

#[inline(always)]
fn combine<T: Lane>(left: &mut Row<T>, right: &Row<T>, operation: impl Fn(T, T) -> T) {
    for (left, &right) in left.iter_mut().zip(right) {
        *left = operation(*left, right);
    }
}
