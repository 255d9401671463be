//! What each die of a log is called, and which die that says it is.

use crate::reader::Reader;
use crate::spellings::spellings;

/// The words of a log that name its dice.
#[derive(Default)]
pub(crate) struct Names {
    pub(crate) labels: Vec<String>,
    /// Those of the columns that are read.
    pub(crate) headings: Vec<String>,
    label_spellings: Vec<Option<String>>,
    heading_spellings: Vec<Option<String>>,
    /// What the log says of all its dice.
    common_spelling: Option<String>,
}

impl Names {
    pub(crate) fn of(reader: &Reader) -> Self {
        let (head, read) = (&reader.head, &reader.read);
        if !reader.headed_faces.is_empty() {
            let (labels, label_spellings) = (reader.labels.names(), reader.labels.spellings());
            let common_spelling = reader.spelling_beside_rolls();
            return Self { labels, label_spellings, common_spelling, ..Self::default() };
        }
        let of_columns = spellings(head.columns.iter().map(|column| &*column.name));
        let of_faces = reader.faces.and_then(|faces| of_columns[faces].clone());
        // The heading of a list is only a line above it.
        let is_one_die =
            (read.is_empty() || head.columns.len() == 1) && !reader.labels.are_wanted();
        let above = head.titles.last().filter(|_| is_one_die && head.talk.is_none());
        let of_list = || spellings(above.map(|title| title.joined(0))).pop()?;
        Self {
            labels: reader.labels.names(),
            headings: read.iter().map(|&place| head.columns[place].name.clone()).collect(),
            label_spellings: reader.labels.spellings(),
            heading_spellings: read.iter().map(|&place| of_columns[place].clone()).collect(),
            common_spelling: of_faces.or_else(|| reader.spelling_beside_rolls()).or_else(of_list),
        }
    }

    /// `column` is missing where several are pooled, and `place` is that of a die in a pair.
    pub(crate) fn name(&self, label: usize, column: Option<usize>, place: Option<&str>) -> String {
        let label = self.labels.get(label);
        let heading = column.and_then(|column| self.headings.get(column));
        let heading = heading.filter(|_| self.headings.len() > 1 || label.is_none());
        let parts: Vec<&str> =
            label.into_iter().chain(heading).map(String::as_str).chain(place).collect();
        if parts.is_empty() { "die".into() } else { parts.join(", ") }
    }

    pub(crate) fn spelling(
        &self,
        label: usize,
        column: Option<usize>,
        is_paired: bool,
    ) -> Option<String> {
        let headings = &self.heading_spellings;
        let of_heading = match column {
            Some(column) => headings.get(column),
            None => headings.first().filter(|first| headings.iter().all(|other| other == *first)),
        };
        let of_heading = of_heading.and_then(Option::as_deref);
        let of_label = self.label_spellings.get(label).and_then(Option::as_deref);
        let spelling = of_heading.or(of_label).or(self.common_spelling.as_deref())?;
        // Where a row lists each die of a `2d6`, its numbers are not totals.
        let lists_dice = is_paired || (of_heading.is_none() && headings.len() > 1);
        let one_die = spelling.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_plain = one_die.chars().skip(1).all(|c| c.is_ascii_digit());
        if lists_dice { is_plain.then(|| one_die.into()) } else { Some(spelling.into()) }
    }
}
