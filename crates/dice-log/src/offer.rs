//! A problem, with the ways past it. The caller tries each way before it shows any.

use std::fmt;

use dice_support::advice::{Advice, words};

/// What is wrong or in doubt, and what might be given to settle it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// What is wrong.
    pub problem: Advice,
    /// Each names fields to be given together, and says what for.
    pub ways: Vec<Advice>,
    /// What to do if no way works.
    pub otherwise: Advice,
    /// Lines to go below the message.
    pub details: Vec<Advice>,
}

impl Offer {
    /// A problem with no way past it yet.
    pub fn new(problem: impl Into<Advice>) -> Self {
        Self { problem: problem.into(), ..Self::default() }
    }

    /// Adds a way.
    #[must_use]
    pub fn or(mut self, way: impl Into<Advice>) -> Self {
        self.ways.push(way.into());
        self
    }

    /// Says what to do if no way works.
    #[must_use]
    pub fn otherwise(self, advice: impl Into<Advice>) -> Self {
        Self { otherwise: advice.into(), ..self }
    }

    /// Puts words before the problem.
    #[must_use]
    pub fn after(self, opening: impl Into<Advice>) -> Self {
        Self { problem: opening.into() + self.problem, ..self }
    }

    /// The message, with the ways that work.
    pub fn advice(&self, mut works: impl FnMut(&Advice) -> bool) -> Advice {
        let ways: Vec<Advice> = self.ways.iter().filter(|way| works(way)).cloned().collect();
        let remedy = if !ways.is_empty() {
            words("; give ") + Advice::joined(ways, ", or ")
        } else if self.otherwise != Advice::default() {
            words("; ") + self.otherwise.clone()
        } else {
            Advice::default()
        };
        self.details.iter().cloned().fold(self.problem.clone() + remedy, Advice::with_detail)
    }
}

/// For a program's own logs, with ways that have not been tried.
impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.advice(|_| true).fmt(f)
    }
}
