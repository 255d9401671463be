//! Expressions rolled from a seed.

mod lanes;
mod streams;
mod throw;
mod tray;

use std::fmt;

use self::streams::Streams;
pub use self::throw::DieRoll;
pub(super) use self::tray::Tray;
pub use self::tray::{NamedPool, ShownRoll};
use super::Expression;
use super::term::Term;
use super::tree::Interval;
use crate::c_rand::{CRand, check_covers};
use crate::stream::Face;
use crate::{Error, RollStream, Seed, Workers};

const STEPS_PER_SINGLE_DIE: u64 = 9;
/// Enough for a whole row of the largest plain sum, since rolls are far slower one at a time.
const STEPS_BETWEEN_POLLS: u64 = 20_000_000;
const DRAWS_BETWEEN_POLLS: u32 = 1 << 16;

/// The endless rolls of `N` expressions thrown together, under any generator.
///
/// They depend on the expressions and the seed alone, and not on whether they are taken one at a time
/// or in bulk. Single dice roll exactly as they do in set 0 of [`Rolls`](crate::Rolls).
#[derive(Clone)]
pub struct ExpressionRolls<const N: usize> {
    expressions: [Expression; N],
    seed: Seed,
    steps_per_roll: u64,
    source: Source<N>,
}

#[derive(Clone)]
enum Source<const N: usize> {
    Apart([Own; N]),
    /// Every die draws from one generator, in the order written.
    InTurn(Box<CRand>, Tray),
}

/// What one expression rolls from. A single die needs no more than its stream.
#[derive(Clone)]
enum Own {
    Die(Box<RollStream>),
    Terms(Box<Streams>),
}

impl<const N: usize> ExpressionRolls<N> {
    /// From the generator's first draw.
    pub fn new(expressions: [&Expression; N], seed: Seed) -> Result<Self, Error> {
        for term in expressions.iter().flat_map(|expression| &expression.tree().terms) {
            check_covers(seed.generator(), &term.die)?;
        }
        let own = |index: usize| {
            let (number, stream_of) =
                (seed.number() as u64, |term: u64| term * N as u64 + index as u64);
            match expressions[index].as_die() {
                Some(die) => Own::Die(Box::new(RollStream::new(die, number, stream_of(0)))),
                None => Own::Terms(Box::new(Streams::new(expressions[index], number, stream_of))),
            }
        };
        let source = match CRand::new(seed.generator(), seed.number() as u32) {
            Some(c) => Source::InTurn(Box::new(c), Tray::default()),
            None => Source::Apart(std::array::from_fn(own)),
        };
        let steps_of = |own: &Own| match own {
            Own::Die(_) => STEPS_PER_SINGLE_DIE,
            Own::Terms(streams) => streams.steps_per_roll(),
        };
        let steps_per_roll = match &source {
            Source::Apart(all) => all.iter().map(steps_of).sum(),
            Source::InTurn(..) => expressions.iter().map(|roll| tray::steps(roll.tree())).sum(),
        };
        Ok(Self { expressions: expressions.map(Expression::clone), seed, steps_per_roll, source })
    }

    /// For a game: under a C generator each die spends a draw when it is made, as the assignment's
    /// dice do.
    pub fn for_game(expressions: [&Expression; N], seed: Seed) -> Result<Self, Error> {
        let mut rolls = Self::new(expressions, seed)?;
        if let Source::InTurn(c, _) = &mut rolls.source {
            let terms = expressions.iter().flat_map(|expression| &expression.tree().terms);
            for _ in 0..terms.map(Term::thrown).sum() {
                c.rand();
            }
        }
        Ok(rolls)
    }

    /// The expressions.
    pub fn expressions(&self) -> &[Expression; N] {
        &self.expressions
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Roughly the most work that a roll of all the expressions takes on average, in the steps of a
    /// [`Budget`](crate::Budget).
    pub fn steps_per_roll(&self) -> u64 {
        self.steps_per_roll
    }

    /// How many rolls to take between two looks at [`Workers::is_stopped`]:
    /// a power of two, no more than a block, that takes some milliseconds at most.
    pub fn rolls_per_poll(&self) -> u64 {
        1 << (STEPS_BETWEEN_POLLS / self.steps_per_roll).clamp(1, RollStream::BLOCK_ROLLS).ilog2()
    }

    /// Whether the rolls can only be had in order, as under a C generator.
    pub fn is_sequential(&self) -> bool {
        matches!(self.source, Source::InTurn(..))
    }

    /// Goes to a roll, counted from 0; at once, if that starts a
    /// [block](RollStream::BLOCK_ROLLS). Sequential rolls cannot jump, and stay where they are.
    pub fn seek(&mut self, position: u64) {
        let Source::Apart(all) = &mut self.source else { return };
        for own in all {
            match own {
                Own::Die(stream) => stream.seek(position),
                Own::Terms(streams) => streams.seek(position),
            }
        }
    }

    /// Rolls each expression once.
    #[inline]
    pub fn roll(&mut self) -> [i32; N] {
        std::array::from_fn(|index| self.roll_one(index, None))
    }

    /// The same, with the dice and the names that went into each total.
    pub fn roll_and_show(&mut self) -> [ShownRoll; N] {
        std::array::from_fn(|index| {
            let mut shown = ShownRoll::default();
            shown.total = self.roll_one(index, Some(&mut shown));
            shown
        })
    }

    /// Rolls as often as the shortest slice is long, and writes each expression's totals in its slice.
    pub fn fill(&mut self, totals: [&mut [i32]; N]) {
        self.fill_as(totals);
    }

    /// Like [`Self::fill`], for up to [`Self::rolls_per_poll`] rolls, but `workers` may stop it. One
    /// roll can take millions of rerolls, so they may stop it midway; later rolls then mean nothing.
    pub fn fill_with(
        &mut self,
        mut totals: [&mut [i32]; N],
        workers: Workers,
    ) -> Result<(), Error> {
        workers.go_on()?;
        if self.rolls_per_poll() > 1 {
            self.fill(totals);
            return Ok(());
        }
        for roll in 0..totals.iter().map(|totals| totals.len()).min().unwrap_or(0) {
            for (index, totals) in totals.iter_mut().enumerate() {
                totals[roll] = self.roll_one_until_stopped(index, workers);
            }
        }
        workers.go_on()
    }

    /// Once stopped, it hurries to the end with faces that need no reroll.
    fn roll_one_until_stopped(&mut self, index: usize, workers: Workers) -> i32 {
        let tree = self.expressions[index].tree();
        let (mut draws, mut is_stopped) = (0_u32, false);
        let mut in_place = |term: usize| {
            draws = draws.wrapping_add(1);
            is_stopped |= draws % DRAWS_BETWEEN_POLLS == 0 && workers.is_stopped();
            is_stopped.then(|| tree.terms[term].face_that_stands())
        };
        match &mut self.source {
            Source::InTurn(c, tray) => tray.roll(tree, None, |term, _| {
                in_place(term).unwrap_or_else(|| c.roll(&tree.terms[term].die))
            }),
            Source::Apart(all) => match &mut all[index] {
                Own::Die(stream) => stream.roll(),
                Own::Terms(streams) => streams.roll_unless(None, in_place),
            },
        }
    }

    /// Like [`Self::fill`] but faster, for expressions whose [range](Expression::range) is within 0 to 255.
    pub fn fill_u8(&mut self, totals: [&mut [u8]; N]) -> Result<(), Error> {
        if !self
            .expressions
            .iter()
            .all(|expression| Interval::from(expression.range()).fits::<u8>())
        {
            return Err(Error::FacesExceedByte);
        }
        self.fill_as(totals);
        Ok(())
    }

    #[inline]
    fn roll_one(&mut self, index: usize, shown: Option<&mut ShownRoll>) -> i32 {
        let tree = self.expressions[index].tree();
        match (&mut self.source, shown) {
            (Source::InTurn(c, _), None) if tree.as_die().is_some() => c.roll(&tree.terms[0].die),
            (Source::InTurn(c, tray), shown) => {
                tray.roll(tree, shown, |term, _| c.roll(&tree.terms[term].die))
            }
            (Source::Apart(all), shown) => match (&mut all[index], shown) {
                (Own::Die(stream), None) => stream.roll(),
                (Own::Die(stream), shown) => {
                    Tray::default().roll(tree, shown, |_, _| stream.roll())
                }
                (Own::Terms(streams), shown) => streams.roll(shown),
            },
        }
    }

    fn fill_as<F: Face>(&mut self, mut totals: [&mut [F]; N]) {
        let rolls = totals.iter().map(|totals| totals.len()).min().unwrap_or(0);
        let Source::Apart(all) = &mut self.source else {
            for roll in 0..rolls {
                for (totals, total) in totals.iter_mut().zip(self.roll()) {
                    totals[roll] = F::narrow(total);
                }
            }
            return;
        };
        for (own, totals) in all.iter_mut().zip(totals) {
            match own {
                Own::Die(stream) => stream.fill_as(&mut totals[..rolls]),
                Own::Terms(streams) => streams.fill(&mut totals[..rolls]),
            }
        }
    }
}

impl<const N: usize> fmt::Debug for ExpressionRolls<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ExpressionRolls({:?}, {:?})", self.expressions, self.seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_totals_the_same() {
        for text in [
            "3d6+d8*2",
            "4d6kh3",
            "max(d8!, d6!) + 3d20!",
            "2d6ro<=2 + 3d8rr<=6 - d4rr4 + d6ro1!",
            "2d(weights:1,99)! + d(faces:-2,0)!",
            "9d20kl3/2",
            "max(8d6cs>=5, d4)-5d300dh2",
            "r = d20; if r == 20 then 2d8! else if r > 7 and r < 12 then d8ro1 else r <= 3",
            "p = (d6)d300dl1; count(p >= 150) - lowest(p, d2)",
        ] {
            let mut streams = Streams::new(&text.parse().unwrap(), 1, |term| term);
            let expected: Vec<i32> = (0..3_000).map(|_| streams.roll(None)).collect();
            for level in dice_support::vector::every_level() {
                let mut totals = vec![0; expected.len()];
                streams.level = level;
                streams.seek(0);
                streams.fill(&mut totals);
                assert!(totals == expected, "{text} at {level:?}");
            }
        }
    }
}
