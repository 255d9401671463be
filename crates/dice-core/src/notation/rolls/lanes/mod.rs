//! Rows of 256 rolls at once, in plain loops that vectorise. [`Tray::roll`] defines what they give.
//!
//! The tree is unrolled into [`Code`] that has no branches. Both sides of an `if` are worked out, and
//! each lane takes one. A pool has a row for the most numbers that it can hold, and masks say which
//! of them each lane has.
//!
//! [`Tray::roll`]: super::Tray::roll

mod code;
mod kernels;
mod patch;
mod unroll;

use dice_support::vector::{Aligned, aligned_room};
use fearless_simd::{Level, Simd, dispatch};

pub(super) use self::code::Code;
use self::code::{Source, Step};
pub(super) use self::kernels::{Lane, Row};
use super::streams::TermStreams;
use crate::notation::term::Term;
use crate::stream::ROW;

/// Room to follow some code in.
#[derive(Clone, Default)]
pub(super) struct Rows<T> {
    /// For each term: the rows of all its dice for 256 rolls, then those for the next 256.
    dice: Vec<Vec<T>>,
    constants: Vec<Aligned<Row<T>>>,
    registers: Vec<Vec<T>>,
    /// The values of the dice that were rerolled or exploded.
    finished: Vec<T>,
}

impl<T: Lane> Rows<T> {
    /// The totals of so many rows, all in one block. It is not inlined, so that crates share one copy
    /// of the kernels.
    #[inline(never)]
    pub(super) fn roll(
        &mut self,
        level: Level,
        code: &Code,
        terms: &[Term],
        streams: &mut [TermStreams],
        rows: usize,
    ) -> &[Row<T>] {
        if self.registers.is_empty() {
            let row_of = |&number: &i32| Aligned([T::narrow(number); ROW]);
            self.constants = code.constants.iter().map(row_of).collect();
            self.dice.resize(terms.len(), Vec::new());
            self.registers.resize(code.registers, Vec::new());
        }
        dispatch!(level, simd => {
            self.throw(simd, terms, streams, rows);
            self.follow(code, terms, rows);
        });
        room(&mut self.registers[code.result], rows)
    }

    #[inline(always)]
    fn throw(&mut self, simd: impl Simd, terms: &[Term], streams: &mut [TermStreams], rows: usize) {
        for ((store, term), streams) in self.dice.iter_mut().zip(terms).zip(streams) {
            let dice = room(store, rows * term.thrown());
            streams.firsts.fill_as(dice.as_flattened_mut());
            if let Some(extras) = streams.extras.as_mut().filter(|_| !dice.is_empty()) {
                for dice in dice.chunks_mut(term.thrown()) {
                    patch::finish_dice(simd, term, dice, extras, &mut self.finished);
                }
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, code: &Code, terms: &[Term], rows: usize) {
        for (step, register) in &code.steps {
            let mut store = std::mem::take(&mut self.registers[*register]);
            for (row, out) in room(&mut store, rows).iter_mut().enumerate() {
                let source = |source: Source| self.row(source, terms, row);
                match *step {
                    Step::Copy(from) => *out = *source(from),
                    Step::Apply(operator, left, right) => {
                        kernels::apply(operator, source(left), source(right), out);
                    }
                    Step::Choose(condition, then, otherwise) => {
                        kernels::choose(source(condition), source(then), source(otherwise), out);
                    }
                    Step::Total { term, first, count, success } => {
                        let thrown = terms[term].thrown();
                        let dice = &mut room(&mut self.dice[term], rows * thrown)[row * thrown..];
                        let kept = terms[term].kept(count);
                        kernels::total(&mut dice[first..][..count], kept, success, out);
                    }
                }
            }
            self.registers[*register] = store;
        }
    }

    #[inline(always)]
    fn row(&self, source: Source, terms: &[Term], row: usize) -> &Row<T> {
        match source {
            Source::Constant(place) => &self.constants[place].0,
            Source::Die { term, die } => {
                &rows_in(&self.dice[term])[row * terms[term].thrown() + die]
            }
            Source::Register(register) => &rows_in(&self.registers[register])[row],
        }
    }
}

#[inline(always)]
fn room<T: Lane>(store: &mut Vec<T>, rows: usize) -> &mut [Row<T>] {
    aligned_room(store, rows * ROW).as_chunks_mut().0
}

/// What was written in the [`room`] of a store.
#[inline(always)]
fn rows_in<T: Lane>(store: &[T]) -> &[Row<T>] {
    dice_support::vector::aligned_part(store).as_chunks().0
}
