//! Labels that tell dice apart: those that the user named, and those that may have been overlooked.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use crate::Problem;
use crate::column::Column;
use crate::rows::Row;
use crate::spellings::spellings;

pub(crate) const MAX_DICE: usize = 10_000;
const MAX_LABEL_BYTES: usize = 1000;

/// The labels of the columns that the user named, numbered from 0 in order of appearance.
#[derive(Default)]
pub(crate) struct Labels {
    columns: Vec<LabelColumn>,
    /// The label in force in each column. It is empty where there is none.
    current: Vec<String>,
    /// By each label as it was first written, and in small letters.
    numbers: HashMap<Vec<String>, usize>,
    in_order: Vec<Vec<String>>,
    /// How many rows took a label from above.
    pub(crate) filled_down: u64,
}

struct LabelColumn {
    place: usize,
    name: String,
    /// Whether only the first row of each group has its label, as under a merged cell.
    fills_down: bool,
}

impl Labels {
    /// `rows` are the first of the log, which show how the labels are written.
    pub(crate) fn new<'a>(columns: impl Iterator<Item = &'a Column>, rows: &[Row]) -> Self {
        let describe = |&Column { place, ref name, .. }: &Column| {
            let blanks = rows.iter().filter(|row| row.cell(place).is_empty()).count();
            LabelColumn { place, name: name.clone(), fills_down: 2 * blanks >= rows.len() }
        };
        let columns: Vec<LabelColumn> = columns.map(describe).collect();
        Self { current: vec![String::new(); columns.len()], columns, ..Self::default() }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|column| column.place)
    }

    pub(crate) fn are_wanted(&self) -> bool {
        !self.columns.is_empty()
    }

    /// Takes in a row's labels. Those of a row with no roll may head the rows below it.
    pub(crate) fn see(&mut self, row: &Row) {
        // A label does not reach into the next group of a column to its left.
        let mut is_new_group = false;
        for (column, current) in self.columns.iter().zip(&mut self.current) {
            let label = row.cell(column.place);
            let is_inherited = label.is_empty() && column.fills_down && !is_new_group;
            if !is_inherited && label != current {
                is_new_group |= column.fills_down;
                label.clone_into(current);
            }
        }
    }

    /// The number of a row's label, each of which stands for this many dice.
    #[inline]
    pub(crate) fn number(&mut self, row: &Row, dice: usize) -> Result<usize, Problem> {
        if !self.are_wanted() {
            return Ok(0);
        }
        self.see(row);
        let has_blank = self.places().any(|place| row.cell(place).is_empty());
        self.filled_down += u64::from(has_blank);
        self.numbers.get(&self.current).copied().map_or_else(|| self.add_current(dice), Ok)
    }

    /// Labels that differ only in case are one.
    fn add_current(&mut self, dice: usize) -> Result<usize, Problem> {
        let folded: Vec<String> = self.current.iter().map(|part| part.to_lowercase()).collect();
        if let Some(&number) = self.numbers.get(&folded) {
            return Ok(number);
        }
        for (column, label) in self.columns.iter().zip(&self.current) {
            if label.is_empty() {
                return Err(Problem::BlankLabel(column.name.clone()));
            } else if is_garbled(label) {
                return Err(Problem::GarbledLabel(label.clone()));
            }
        }
        let (number, label) = (self.in_order.len(), self.current.concat());
        if label.len() > MAX_LABEL_BYTES {
            return Err(Problem::LongLabel(label));
        } else if (number + 1) * dice > MAX_DICE {
            return Err(Problem::TooManyDice);
        }
        self.numbers.extend([(self.current.clone(), number), (folded, number)]);
        self.in_order.push(self.current.clone());
        Ok(number)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.in_order.iter().map(|parts| parts.join(" / ")).collect()
    }

    /// The die that each label spells, in the first of its columns that spells one.
    pub(crate) fn spellings(&self) -> Vec<Option<String>> {
        let mut spelled = vec![None; self.in_order.len()];
        for (part, column) in self.columns.iter().enumerate() {
            let labels = self.in_order.iter().map(|parts| &*parts[part]);
            for (known, found) in spelled.iter_mut().zip(spellings_under(&column.name, labels)) {
                *known = known.take().or(found);
            }
        }
        spelled
    }
}

/// Under `Sides`, a bare number is a die too.
pub(crate) fn spellings_under<'a>(
    heading: &str,
    labels: impl Iterator<Item = &'a str>,
) -> Vec<Option<String>> {
    let is_size =
        |label: &str| heading.eq_ignore_ascii_case("sides") && label.parse::<u32>().is_ok();
    let spell = |label: &str| if is_size(label) { format!("d{label}") } else { label.into() };
    spellings(labels.map(spell).collect::<Vec<_>>().iter().map(String::as_str))
}

/// Bytes that are not UTF-8 all become the same character.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// A column that is not read, and may turn out to have repeated labels.
#[derive(Default)]
pub(crate) struct Watched {
    pub(crate) place: usize,
    pub(crate) first: String,
    pub(crate) has_repeat: bool,
    /// Only hashes are kept, since a column of notes can be most of a large log.
    seen: HashSet<u64>,
    hasher: RandomState,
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
        if self.seen.is_empty() {
            label.clone_into(&mut self.first);
        } else if label == self.first {
            self.has_repeat = true;
            return;
        }
        let hash = || self.hasher.hash_one(label.to_lowercase());
        self.has_repeat |= label.is_empty() || !self.seen.insert(hash());
    }
}
