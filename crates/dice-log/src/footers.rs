//! Rows labelled `Total` or `Max`. One is a footer only if it cannot be more rolls.

use std::collections::BTreeMap;

use crate::Doubt;
use crate::cell::Cell;
use crate::rows::Row;

/// Summary words that are also people's names.
const NAMES: [&str; 2] = ["max", "min"];

#[derive(Default)]
pub(crate) struct Footers {
    /// The sum and the number of the rolls in the first column read, since the last footer.
    sum: i128,
    rolls: i64,
    /// A footer that no rolls have followed yet, with the warning to give if they do.
    pub(crate) latest: Option<Doubt>,
    /// The words of rows that were read as rolls, each with its warning unless it is surely a name.
    read: BTreeMap<&'static str, Option<Doubt>>,
}

impl Footers {
    #[inline]
    pub(crate) fn add_roll(&mut self, number: i64) {
        self.sum += i128::from(number);
        self.rolls += 1;
    }

    /// Max and Min are people, once someone else has rolled after them.
    #[inline]
    pub(crate) fn note_ordinary_row(&mut self) {
        let names = self.read.iter_mut().filter(|(word, _)| NAMES.contains(word));
        names.for_each(|(_, warning)| *warning = None);
    }

    /// Judges a row whose label is this summary word, and whose first column read has `figure`.
    /// `fits` says that it has the shape of the rows of rolls, with its label where they have names.
    pub(crate) fn is_footer(
        &mut self,
        row: &Row,
        word: &'static str,
        figure: Cell,
        fits: bool,
    ) -> bool {
        let sums_up = match (word, figure) {
            ("count", Cell::Whole(count)) => count == self.rolls && count > 6,
            ("total" | "totals" | "subtotal" | "grandtotal" | "sum", Cell::Whole(sum)) => {
                self.sum == sum.into() && self.rolls > 2
            }
            _ => figure == Cell::OtherNumber,
        };
        let is_a_name = matches!(self.read.get(word), Some(None));
        let (line, text) = (row.line, row.joined(0).to_owned());
        if !fits || (!is_a_name && (sums_up || self.latest.is_some())) {
            self.latest.get_or_insert(Doubt::SkippedRow { line, text });
            (self.sum, self.rolls) = (0, 0);
            return true;
        }
        let is_a_repeated_name = NAMES.contains(&word) && self.read.contains_key(word);
        let warning = self.read.entry(word).or_insert(Some(Doubt::ReadRow { line, text }));
        warning.take_if(|_| is_a_repeated_name);
        false
    }

    /// The same for a tally whose headings are its faces. Its first row of counts may be `Total`.
    pub(crate) fn is_below_counts(&mut self, row: &Row, word: &'static str, figure: Cell) -> bool {
        let follows_counts = self.rolls > 0 || self.latest.is_some();
        follows_counts && self.is_footer(row, word, figure, NAMES.contains(&word))
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = Doubt> {
        self.read.values().flatten().cloned()
    }
}
