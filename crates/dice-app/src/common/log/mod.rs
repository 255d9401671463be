//! Reading a log of rolls through the host. Advice about it is tried before it is given.

mod account;
mod reading;
mod recording;
mod source;

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};

use dice_core::Workers;
use dice_log::{Account, Error, Offer};

pub(crate) use self::account::LogAccount;
pub(crate) use self::reading::Reading;
pub use self::recording::RecordedRolls;
pub(crate) use self::recording::Recording;
use self::source::{LogText, Samples};
pub use self::source::{MAX_LOG_BYTES, decoded};
use crate::prelude::*;
use crate::problem::{Place, Problem};

/// Advice that would need more trials than this, in all, is not given.
const MAX_TRIALS: u32 = 100;
/// Advice may lead to more advice, this many times.
const MAX_FURTHER_STEPS: u32 = 2;

/// What a command does with a log.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    /// Whether its request has a field.
    pub(crate) takes: fn(&str) -> bool,
    /// Reads a text for as long as anything in it could be refused.
    pub(crate) attempt: fn(&[u8], &Reading, Workers) -> Result<(), Refusal>,
}

/// Why a log was not read, before any advice has been tried.
pub(crate) enum Refusal {
    OfLog(Error),
    Other(Problem),
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::OfLog(error.into())
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Other(problem)
    }
}

/// The request's log, on whose start any advice is tried.
pub(crate) struct Log<'a> {
    name: &'a str,
    pub(crate) reading: Reading,
    purpose: Use,
    samples: Samples,
    workers: Workers<'a>,
    trials_left: Cell<u32>,
    /// Thousands of dice may get the same advice.
    tried: RefCell<Vec<(Advice, bool)>>,
}

impl<'a> Log<'a> {
    pub(crate) fn open<'host: 'a>(
        name: &'a str,
        reading: Reading,
        purpose: Use,
        context: &Context<'host>,
    ) -> Outcome<(Self, LogText<'host>)> {
        let mut samples = Samples::default();
        let text = samples.open(reading.sheet.as_deref(), context);
        let (trials_left, tried) = (Cell::new(MAX_TRIALS), RefCell::default());
        let log =
            Self { name, reading, purpose, samples, workers: context.workers, trials_left, tried };
        let text = log.explain(text)?;
        Ok((log, text))
    }

    /// Words any refusal.
    #[inline]
    pub(crate) fn explain<T>(&self, read: Result<T, impl Into<Refusal>>) -> Outcome<T> {
        read.map_err(|refusal| self.problem(refusal.into()))
    }

    #[cold]
    fn problem(&self, refusal: Refusal) -> Problem {
        let problem = match refusal {
            Refusal::Other(problem) => return problem,
            Refusal::OfLog(Error::Io(error)) => unreadable(error),
            Refusal::OfLog(error) => {
                let place = error.line().map(Place::Line);
                Problem { place, ..self.advise(&error.offer(), error.is_of_slips()).into() }
            }
        };
        Problem { culprit: words(self.name), ..problem }
    }

    /// The reader's doubts, in words.
    pub(crate) fn doubts(&self, account: &Account) -> Vec<Advice> {
        account.doubts.iter().map(|doubt| self.advice(&doubt.offer())).collect()
    }

    /// A warning, with those of its ways that work.
    pub(crate) fn advice(&self, offer: &Offer) -> Advice {
        self.advise(offer, false)
    }

    fn advise(&self, offer: &Offer, is_of_slips: bool) -> Advice {
        offer.advice(|way| {
            let known = self.tried.borrow().iter().find(|(tried, _)| tried == way).map(|it| it.1);
            known.unwrap_or_else(|| {
                let step = Step { way, past: &offer.problem, is_of_slips };
                let works = self.works(&self.reading, step, MAX_FURTHER_STEPS);
                if self.trials_left.get() > 0 {
                    self.tried.borrow_mut().push((way.clone(), works));
                }
                works
            })
        })
    }

    /// Whether a step gets past its problem, to an answer or to a few slips that can be corrected.
    fn works(&self, before: &Reading, step: Step, further_steps: u32) -> bool {
        let is_possible = step.way.fields().all(|field| (self.purpose.takes)(field.name))
            && self.trials_left.get() > 0;
        let Some(reading) = before.following(step.way).filter(|_| is_possible) else {
            return false;
        };
        self.trials_left.set(self.trials_left.get() - 1);
        let text = self.samples.text(reading.sheet.as_deref()).map_err(Refusal::OfLog);
        let error = match text.and_then(|text| (self.purpose.attempt)(text, &reading, self.workers))
        {
            Ok(()) => return true,
            Err(Refusal::Other(_)) => return false,
            Err(Refusal::OfLog(error)) => error,
        };
        let (next, is_of_slips) = (error.offer(), error.is_of_slips());
        if is_of_slips || next.problem == *step.past || further_steps == 0 {
            return is_of_slips && !step.is_of_slips;
        }
        let steps = next.ways.iter().map(|way| Step { way, past: &next.problem, is_of_slips });
        steps.into_iter().any(|step| self.works(&reading, step, further_steps - 1))
    }
}

/// A way past a problem.
#[derive(Clone, Copy)]
struct Step<'a> {
    way: &'a Advice,
    past: &'a Advice,
    is_of_slips: bool,
}

fn unreadable(error: io::Error) -> Problem {
    match error.kind() {
        ErrorKind::FileTooLarge => words("a log is limited to 1 GiB").into(),
        _ => error.into(),
    }
}
