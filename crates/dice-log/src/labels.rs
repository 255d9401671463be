//! Labels that tell dice apart: those that the user named, and those that may have been overlooked.

use std::collections::{HashMap, HashSet};

use crate::Problem;
use crate::rows::Row;

const MAX_DICE: usize = 10_000;

/// The labels of the columns that `--by` names, numbered from 0 in order of appearance.
#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) places: Vec<usize>,
    pub(crate) names: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Labels {
    pub(crate) fn new(places: Vec<usize>) -> Self {
        Self { places, ..Self::default() }
    }

    /// The number of a row's label, each of which stands for this many dice.
    #[inline]
    pub(crate) fn number(&mut self, row: &Row, dice: usize) -> Result<usize, Problem> {
        if self.places.is_empty() {
            return Ok(0);
        }
        let cell = |&place: &usize| {
            Some(row.cell(place)).filter(|cell| !cell.is_empty()).unwrap_or("(blank)")
        };
        let label = self.places.iter().map(cell).collect::<Vec<_>>().join(" / ");
        let number = *self.numbers.entry(label).or_insert_with_key(|label| {
            self.names.push(label.clone());
            self.names.len() - 1
        });
        if (number + 1) * dice > MAX_DICE { Err(Problem::TooManyDice) } else { Ok(number) }
    }
}

/// A column that is not read, and may turn out to have repeated labels.
#[derive(Default)]
pub(crate) struct Watched {
    pub(crate) place: usize,
    seen: HashSet<String>,
    pub(crate) has_repeat: bool,
}

impl Watched {
    pub(crate) fn new(place: usize) -> Self {
        Self { place, ..Self::default() }
    }

    pub(crate) fn has_several(&self) -> bool {
        self.seen.len() > 1
    }

    /// A blank stands for the label above it, as it does under a merged cell.
    #[inline]
    pub(crate) fn see(&mut self, label: &str) {
        if self.seen.len() > MAX_DICE || (self.has_repeat && self.has_several()) {
            return;
        }
        if label.is_empty() || self.seen.contains(label) {
            self.has_repeat = true;
        } else {
            self.seen.insert(label.into());
        }
    }
}
