//! What an output comes to.

use std::collections::BTreeSet;

use dice_core::Generator;
use serde::Serialize;

use crate::rolls::Shown;
use crate::{Aspect, Branch, Mistake, Problem};

/// Of each aspect. An output with more is hardly the assignment's.
const MAX_MISTAKES: usize = 8;

/// What an output comes to.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// Each distinct mistake at its first line, in their order. A pass has none.
    pub mistakes: Vec<Mistake>,
    /// How each aspect fared.
    pub marks: Marks,
    /// What it is the output of, if that can be told.
    pub part: Option<Part>,
    /// The seed that its rolls were checked by.
    pub seed: Option<i128>,
    /// The generator that gives all its rolls from that seed.
    pub generator: Option<Generator>,
    /// The turns that its game takes.
    pub branches: BTreeSet<Branch>,
    pub(crate) shown: Option<Shown>,
}

/// The two programs of the assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// Part 1.
    DieTest,
    /// Part 2.
    Game,
}

/// Whether each [`Aspect`] is right. It is `None` if nothing was found wrong, but not all could be checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the aspects say it")]
pub struct Marks {
    pub rules: Option<bool>,
    pub rolls: Option<bool>,
    pub words: Option<bool>,
}

impl Marks {
    /// The marks of two outputs together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let both = |one: Option<bool>, other: Option<bool>| match (one, other) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => one.and(other),
        };
        Self {
            rules: both(self.rules, other.rules),
            rolls: both(self.rolls, other.rolls),
            words: both(self.words, other.words),
        }
    }

    fn of(&mut self, aspect: Aspect) -> &mut Option<bool> {
        match aspect {
            Aspect::Rules => &mut self.rules,
            Aspect::Rolls => &mut self.rolls,
            Aspect::Words => &mut self.words,
        }
    }
}

impl Grade {
    /// Records a mistake, unless it is one that the output has shown already.
    pub(crate) fn fault(&mut self, line: u64, problem: Problem) {
        let (aspect, gist) = (problem.aspect(), problem.gist());
        let problems = self.mistakes.iter().map(|mistake| &mistake.problem);
        let mut of_aspect = problems.filter(|known| known.aspect() == aspect);
        if of_aspect.clone().count() == MAX_MISTAKES || of_aspect.any(|known| known.gist() == gist)
        {
            return;
        }
        if let Some(aspect) = aspect {
            *self.marks.of(aspect) = Some(false);
        }
        let place = self.mistakes.partition_point(|mistake| mistake.line <= line);
        self.mistakes.insert(place, Mistake { line, problem });
    }

    /// Records that all of an aspect has been checked.
    pub(crate) fn finish(&mut self, aspect: Aspect) {
        self.marks.of(aspect).get_or_insert(true);
    }
}
