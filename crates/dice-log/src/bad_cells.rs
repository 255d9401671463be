//! The cells of a log that cannot be read, gathered so that one message has them all.

use dice_support::advice::{Advice, field, words};
use dice_support::text::shortened;

use crate::{Error, Offer, Problem};

/// The reading stops at so many kinds.
const MAX_KINDS: usize = 40;
/// Advice names no more texts than this, and none longer than that.
const MAX_SKIPS: usize = 16;
const MAX_SKIP_LENGTH: usize = 40;

/// Each kind of bad cell that a log has.
#[derive(Clone, Debug, Default)]
pub struct BadCells {
    kinds: Vec<Kind>,
    /// Whether the user asked to pass over them, and how many that has done so far.
    are_skipped: bool,
    pub(crate) skipped: u64,
}

#[derive(Clone, Debug)]
struct Kind {
    problem: Problem,
    /// The cell, if to skip that text would be the right remedy.
    text: Option<String>,
    line: u64,
    count: u64,
}

impl BadCells {
    pub(crate) fn new(are_skipped: bool) -> Self {
        Self { are_skipped, ..Self::default() }
    }

    /// Hands back a problem after which there is no point in reading on.
    #[cold]
    pub(crate) fn add(
        &mut self,
        problem: Problem,
        text: Option<&str>,
        line: u64,
    ) -> Result<(), Problem> {
        if problem.ends_the_reading() {
            return Err(problem);
        } else if self.are_skipped && !problem.is_of_a_count() {
            self.skipped += 1;
        } else {
            self.note(Kind { problem, text: text.map(String::from), line, count: 1 });
        }
        Ok(())
    }

    /// Adds a number that was read so many times, and then found not to suit its die. It has no
    /// `text` if another die of the log may show it.
    pub fn add_misfit(&mut self, problem: Advice, text: Option<String>, line: u64, count: u64) {
        self.note(Kind { problem: Problem::Misfit(problem), text, line, count });
    }

    fn note(&mut self, new: Kind) {
        let is_alike = |kind: &&mut Kind| match (&kind.text, &new.text) {
            (Some(text), Some(other)) => text.eq_ignore_ascii_case(other),
            _ => kind.problem == new.problem,
        };
        if let Some(kind) = self.kinds.iter_mut().find(is_alike) {
            (kind.count, kind.line) = (kind.count + new.count, kind.line.min(new.line));
        } else if !self.is_full() {
            self.kinds.push(new);
        }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.kinds.len() == MAX_KINDS
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Refuses a log that has any, beside so many good rolls. `other` is a further problem of the
    /// log, whose ways are joined to the skipping.
    pub fn refuse(mut self, rolls: u64, other: Offer) -> Result<(), Error> {
        self.kinds.sort_by_key(|kind| kind.line);
        let Some(first) = self.kinds.first() else { return Ok(()) };
        let cells: u64 = self.kinds.iter().map(|kind| kind.count).sum();
        let are_too_many = rolls == 0 || (self.kinds.len() > 3 && cells > rolls / 2);
        let mut offer = match self.kinds.len() {
            1 => Offer::new(first.in_words()),
            MAX_KINDS => Offer::new("it has many kinds of bad cell, of which these are the first"),
            kinds => Offer::new(format!("it has {kinds} kinds of bad cell")),
        };
        if self.kinds.len() > 1 {
            offer.details = self.kinds.iter().map(Kind::in_words).collect();
        }
        offer.problem = offer.problem + other.problem;
        offer.ways = match self.skips().filter(|_| !are_too_many) {
            Some(skips) if other.ways.is_empty() => {
                let them = if cells == 1 { "it" } else { "them" };
                vec![skips + format!(" to pass over {them}, or correct the log")]
            }
            Some(skips) => other.ways.into_iter().map(|way| skips.clone() + " " + way).collect(),
            None => Vec::new(),
        };
        offer.otherwise = match other.otherwise {
            otherwise if otherwise != Advice::default() => otherwise,
            _ if are_too_many => {
                words("correct the log, if the die and the column are the right ones")
            }
            _ => words("correct the log"),
        };
        Err(Error::Refused {
            line: first.line,
            offer: offer.into(),
            is_of_slips: cells <= rolls / 2,
        })
    }

    /// The fields that pass over them all, if any can.
    fn skips(&self) -> Option<Advice> {
        if self.kinds.iter().any(|kind| kind.problem.is_of_a_count()) {
            return None;
        }
        if self.kinds.len() > MAX_SKIPS || !self.kinds.iter().all(Kind::can_be_typed) {
            return Some(field("skip_bad").into());
        }
        let texts = self.kinds.iter().flat_map(|kind| &kind.text);
        Some(Advice::joined(texts.map(|text| field("skip").exactly(text)), " "))
    }
}

impl Kind {
    fn in_words(&self) -> Advice {
        let times = if self.count > 1 { format!(" ({} times)", self.count) } else { String::new() };
        words(format!("line {}: ", self.line)) + self.problem.offer().problem + times
    }

    fn can_be_typed(&self) -> bool {
        let is_plain = |text: &String| {
            shortened(text, MAX_SKIP_LENGTH) == *text && !text.contains(char::REPLACEMENT_CHARACTER)
        };
        self.text.as_ref().is_some_and(is_plain)
    }
}
