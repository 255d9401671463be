//! Reading an expression into a program, and checking that no roll of it can fail.

mod cursor;
mod modifiers;

use std::ops::RangeInclusive;

use self::cursor::Cursor;
use super::odds::ExpressionOdds;
use super::pool::{MAX_EXPLOSIONS, Pool};
use super::program::{Operator, Program, Step, fits_byte};
use crate::{AnyDie, Die, Error, Rollable};

const MAX_CHARACTERS: usize = 1_000;
const MAX_BRACKETS: u32 = 32;
const MAX_DICE: usize = 10_000;

/// What a part of an expression can come to.
type Bounds = RangeInclusive<i32>;

pub(super) fn parse(text: &str) -> Result<Program, Error> {
    let cursor = Cursor::new(text);
    if let Some((place, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(cursor.error_at(place, "an expression is limited to 1,000 characters"));
    }
    let mut parser =
        Parser { cursor, steps: Vec::new(), pools: Vec::new(), brackets: 0, fits_bytes: true };
    let range = parser.sum()?;
    if !parser.cursor.is_at_end() {
        return Err(parser.unexpected("an operator is missing"));
    }
    let Parser { steps, pools, fits_bytes, .. } = parser;
    Ok(Program { steps, pools, range, fits_bytes })
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    steps: Vec<Step>,
    pools: Vec<Pool>,
    brackets: u32,
    fits_bytes: bool,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Bounds, Error> {
        self.joined([("+", Operator::Plus), ("-", Operator::Minus)], Self::product)
    }

    fn product(&mut self) -> Result<Bounds, Error> {
        self.joined([("*", Operator::Times), ("/", Operator::Over)], Self::signed)
    }

    /// Operands joined from the left.
    fn joined<const N: usize>(
        &mut self,
        operators: [(&str, Operator); N],
        operand: fn(&mut Self) -> Result<Bounds, Error>,
    ) -> Result<Bounds, Error> {
        let mut left = operand(self)?;
        loop {
            let place = self.cursor.place();
            let Some(operator) = self.cursor.one_of(operators) else { return Ok(left) };
            let first_step = self.steps.len();
            let right = operand(self)?;
            if operator == Operator::Over && right.contains(&0) {
                self.check_divisor(first_step, place)?;
            }
            left = self.apply(operator, left, right, place)?;
        }
    }

    /// A divisor that can be on both sides of 0 may yet never be 0.
    fn check_divisor(&self, first_step: usize, place: usize) -> Result<(), Error> {
        match ExpressionOdds::can_be_zero(&self.steps[first_step..], &self.pools) {
            Some(false) => Ok(()),
            Some(true) => Err(self.cursor.error_at(place, "the divisor can be 0")),
            None => Err(self
                .cursor
                .error_at(place, "the divisor is too large to show that it cannot be 0")),
        }
    }

    fn signed(&mut self) -> Result<Bounds, Error> {
        let (place, mut is_negated) = (self.cursor.place(), false);
        while self.cursor.take("-") {
            is_negated = !is_negated;
        }
        if !is_negated {
            return self.operand();
        }
        let zero = self.push(Step::Constant(0), 0..=0);
        let operand = self.operand()?;
        self.apply(Operator::Minus, zero, operand, place)
    }

    fn operand(&mut self) -> Result<Bounds, Error> {
        let place = self.cursor.place();
        if let Some(operator) = self.cursor.one_of([("min", Operator::Min), ("max", Operator::Max)])
        {
            return self.bracketed(|parser| parser.joined([(",", operator)], Self::sum));
        } else if self.cursor.sees("(") {
            return self.bracketed(Self::sum);
        }
        match (self.cursor.number()?, self.cursor.take("d")) {
            (count, true) => self.pool(count.unwrap_or(1), place),
            (Some(number), false) => Ok(self.push(Step::Constant(number), number..=number)),
            (None, false) if self.steps.is_empty() => Err(self
                .cursor
                .error(format!("{}; or it is an expression, such as 2d6+1", Error::Spelling))),
            (None, false) => Err(self.cursor.error("a number, dice or ( is missing")),
        }
    }

    fn bracketed(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<Bounds, Error>,
    ) -> Result<Bounds, Error> {
        if self.brackets == MAX_BRACKETS {
            return Err(self.cursor.error("an expression is limited to 32 levels of brackets"));
        } else if !self.cursor.take("(") {
            return Err(self.cursor.error("( is missing"));
        }
        self.brackets += 1;
        let bounds = inside(self)?;
        self.brackets -= 1;
        if self.cursor.take(")") {
            Ok(bounds)
        } else {
            Err(self.unexpected("an operator or ) is missing"))
        }
    }

    fn pool(&mut self, count: i32, place: usize) -> Result<Bounds, Error> {
        let earlier: usize = self.pools.iter().map(|pool| pool.count).sum();
        if count == 0 || earlier + count as usize > MAX_DICE {
            return Err(self
                .cursor
                .error_at(place, "a term has at least 1 die, and an expression at most 10,000"));
        }
        let mut pool = Pool::new(count as usize, self.die()?);
        modifiers::read(&mut self.cursor, &mut pool)?;

        let mut faces = pool.standing_faces().map(|(face, _)| i64::from(face));
        let lowest = faces.next().unwrap_or(0);
        let highest = faces.last().unwrap_or(lowest);
        // Each explosion adds the top face, and a chain ends on any other, or at the limit.
        let most_added =
            pool.explodes_on.map_or(0, |top| i64::from(top) * i64::from(MAX_EXPLOSIONS));
        let value =
            self.bounds([lowest, highest, lowest + most_added, highest + most_added], place)?;
        let kept = pool.kept.len() as i64;
        let scores = if pool.success.is_some() { [0, 1] } else { [*value.start(), *value.end()] };
        let total = self.bounds(scores.map(|score| kept * i64::from(score)), place)?;
        self.fits_bytes &= fits_byte(&pool.die.face_range());
        self.pools.push(pool);
        Ok(self.push(Step::Pool(self.pools.len() - 1), total))
    }

    fn die(&mut self) -> Result<AnyDie, Error> {
        let place = self.cursor.place();
        let die = if self.cursor.take("%") {
            Die::new(100).map(AnyDie::from)
        } else if self.cursor.take("f") {
            Die::with_faces(&[-1, 0, 1]).map(AnyDie::from)
        } else if self.cursor.take("(") {
            self.cursor.up_to(')')?.parse()
        } else {
            let missing = "after d come the sides, %, F, or a die in brackets such as (loaded:6)";
            let sides = self.cursor.number()?.ok_or_else(|| self.cursor.error(missing))?;
            Die::new(sides as u32).map(AnyDie::from)
        };
        die.map_err(|error| self.cursor.error_at(place, error.to_string()))
    }

    fn apply(
        &mut self,
        operator: Operator,
        left: Bounds,
        right: Bounds,
        place: usize,
    ) -> Result<Bounds, Error> {
        // The extremes come from the operands' own, or from the divisors nearest to 0.
        let is_possible = |right_value: &i32| {
            right.contains(right_value) && (operator != Operator::Over || *right_value != 0)
        };
        let rights = [*right.start(), *right.end(), -1, 1].into_iter().filter(is_possible);
        let results = rights.flat_map(|right| {
            [*left.start(), *left.end()].map(|left| operator.apply(i64::from(left), right.into()))
        });
        let bounds = self.bounds(results, place)?;
        Ok(self.push(Step::Apply(operator), bounds))
    }

    fn bounds(
        &self,
        extremes: impl IntoIterator<Item = i64>,
        place: usize,
    ) -> Result<Bounds, Error> {
        let widen = |(low, high): (i64, i64), value: i64| (low.min(value), high.max(value));
        let (low, high) = extremes.into_iter().fold((i64::MAX, i64::MIN), widen);
        let narrow = |end: i64| {
            i32::try_from(end).map_err(|_| {
                self.cursor.error_at(
                    place,
                    "totals are limited to 32 bits, from -2147483648 to 2147483647",
                )
            })
        };
        Ok(narrow(low)?..=narrow(high)?)
    }

    fn push(&mut self, step: Step, bounds: Bounds) -> Bounds {
        self.steps.push(step);
        self.fits_bytes &= fits_byte(&bounds);
        bounds
    }

    /// Has hints for what people bring from other rollers.
    fn unexpected(&self, otherwise: &str) -> Error {
        const HINTS: [(&[&str], &str); 7] = [
            (
                &["r", "!", "kh", "kl", "dh", "dl", "cs"],
                "modifiers follow dice, once each, in the order reroll, explode, keep or drop, count",
            ),
            (&["d"], "a number of dice is plain digits; to drop dice, write dl1 or dh1"),
            (&["x", "×"], "write * to multiply"),
            (&["."], "numbers here are whole; / divides, and rounds down"),
            (&[","], "a comma goes only in min and max; write a thousand as 1000"),
            (
                &["<", ">", "="],
                "a total cannot be compared here; cs>=5 counts dice, and `odds roll --at-least` gives the chance of a total",
            ),
            (&["−", "–"], "write a minus as -"),
        ];
        let hint =
            HINTS.iter().find(|(starts, _)| starts.iter().any(|start| self.cursor.sees(start)));
        self.cursor.error(hint.map_or(otherwise, |&(_, hint)| hint))
    }
}
