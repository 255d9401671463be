//! Formulas: parsed and checked once, when the file is read, and worked out exactly during play.

mod evaluate;
mod names;
mod number;
mod syntax;

pub(super) use evaluate::Context;
pub(super) use names::{Named, Scope, is_built_in, is_name};
pub(super) use number::Number;

use self::syntax::Operator;
use super::memory::Slot;
use crate::table::bet::Bet;

#[derive(Clone, Debug)]
pub(super) struct Formula {
    term: Term,
    /// For the message if it cannot be worked out.
    line: u32,
    /// Whether its value can differ from one roll to the next.
    pub(super) can_change: bool,
    pub(super) reads_money: bool,
}

/// A formula's syntax, with every name looked up.
#[derive(Clone, Debug)]
enum Term {
    Constant(Number),
    /// A count in the memory.
    Whole(Slot),
    /// Cents, or a number of the file's own.
    Hundredths(Slot),
    Point,
    Minimum,
    Cash,
    Worth,
    Profit,
    Stake(Vec<Bet>),
    OwnNumber,
    OwnUnit,
    OwnHits,
    Not(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    In(Box<Term>, Vec<Term>),
    Min(Vec<Term>),
    Max(Vec<Term>),
    If(Box<[Term; 3]>),
    /// A number and a step.
    Floor(Box<[Term; 2]>),
    Ceil(Box<[Term; 2]>),
}

impl Formula {
    pub(super) fn constant(number: Number, line: u32) -> Self {
        Self { term: Term::Constant(number), line, can_change: false, reads_money: false }
    }
}
