//! Whether a log of single dice is a list, a column for each die, or a tally.

use super::cell::Cell;
use super::columns::{Column, check_no_rival, listed};
use super::names::{BESIDE_THE_ROLLS, COUNT, FACE, PERHAPS_FACE, TOTAL, is_name_of_a_die};
use super::records::Record;
use super::sample::Sample;

/// A longer run of numbered rows is no die's tally.
const MAX_TALLY_ROWS: usize = 100;
/// Rows of up to this many rolls may be so many dice; longer ones are a list that was wrapped.
const MAX_DICE_IN_A_ROW: usize = 4;

/// What the flags say of the layout.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub(crate) columns: &'a [String],
    pub(crate) tally: bool,
    pub(crate) list: bool,
}

pub(super) enum Layout {
    /// Every number is a roll of one die.
    List,
    Columns(Vec<Column>),
    Tally {
        faces: Column,
        counts: Vec<Column>,
    },
}

impl Layout {
    pub(super) fn of(sample: &Sample, hints: Hints) -> Result<Self, String> {
        let chosen = sample.chosen(hints.columns)?;
        if hints.list || sample.rows.is_empty() || sample.rows[0].is_part {
            return Ok(Self::List);
        }
        if let Some((faces, counts)) = tally(sample, hints.tally, &chosen)? {
            return Ok(Self::Tally { faces, counts });
        }
        if !chosen.is_empty() {
            return Ok(Self::Columns(chosen));
        }
        if sample.names.is_none()
            && sample.line_label().is_some_and(|mark| mark != ':' || sample.width() > 2)
        {
            return Ok(Self::List);
        }
        check_not_a_tally(sample)?;
        let numeric = sample.numeric_columns();
        if sample.names.is_some() {
            let is_list = sample.width() == 1 && sample.column(0).any(|cell| cell == Cell::Several);
            return if is_list { Ok(Self::List) } else { dice_columns(sample).map(Self::Columns) };
        }
        let is_numbered = numeric.len() > 1 && sample.numbers_the_rows(&numeric[0]);
        let columns = if is_numbered || sample.has_text_column() {
            dice_columns(sample)?
        } else if may_be_dice(sample) {
            numeric
        } else {
            return Ok(Self::List);
        };
        if columns.len() == 1 {
            return Ok(Self::Columns(columns));
        }
        let flags: Vec<String> = columns
            .iter()
            .take(MAX_DICE_IN_A_ROW)
            .map(|column| format!("--column {}", column.place + 1))
            .collect();
        Err(format!(
            "with no header, its columns could be a die each ({}), one die's rolls (--list) or a tally (--tally); say which",
            flags.join(" ")
        ))
    }

    /// For the report, after "Read".
    pub(super) fn describe(&self, sample: &Sample) -> String {
        let plural = |columns: &[Column]| if columns.len() == 1 { "column" } else { "columns" };
        let read = match self {
            Self::List => "every number as a roll of one die".into(),
            Self::Columns(columns) => {
                format!("the rolls in {} {}", plural(columns), listed(columns))
            }
            Self::Tally { faces, counts } => format!(
                "a tally: faces in column {}, counts in {}",
                listed(std::slice::from_ref(faces)),
                listed(counts)
            ),
        };
        match sample.preamble.last() {
            Some(last) => format!("{read}, below line {}", last.line),
            None => read,
        }
    }
}

fn dice_columns(sample: &Sample) -> Result<Vec<Column>, String> {
    let mut columns = sample.roll_columns()?;
    if columns.iter().any(|column| !column.is_named(TOTAL)) {
        columns.retain(|column| !column.is_named(TOTAL));
    }
    check_no_rival(&columns).map(|()| columns)
}

fn tally(
    sample: &Sample,
    forced: bool,
    chosen: &[Column],
) -> Result<Option<(Column, Vec<Column>)>, String> {
    let numeric = sample.numeric_columns();
    let named_counts: Vec<Column> =
        sample.all_columns().into_iter().filter(|column| column.is_named(COUNT)).collect();
    let others = || numeric.iter().filter(|column| !column.is_named(COUNT));
    let is_named_face = |column: &&Column| column.is_named(FACE) || column.is_named(PERHAPS_FACE);
    let faces = others().find(is_named_face).or_else(|| others().next());
    let Some(faces) = faces.filter(|_| numeric.len() > 1 || !named_counts.is_empty()) else {
        return if forced {
            Err("--tally needs a column of faces and a column of counts".into())
        } else {
            Ok(None)
        };
    };
    let leads = faces.is_named(FACE) && faces.place == numeric[0].place;
    let is_evident = sample.is_distinct(faces) && (leads || !named_counts.is_empty());
    if !forced && (!is_evident || chosen.iter().any(|column| column.place == faces.place)) {
        return Ok(None);
    }
    let rest = || {
        others()
            .filter(|column| {
                column.place > faces.place
                    && !column.is_named(TOTAL)
                    && !column.is_named(BESIDE_THE_ROLLS)
            })
            .cloned()
            .collect()
    };
    let counts = [
        chosen.to_vec(),
        named_counts,
        rest(),
        others().filter(|column| column.place > faces.place).take(1).cloned().collect(),
    ]
    .into_iter()
    .find(|counts| !counts.is_empty());
    Ok(Some((faces.clone(), counts.ok_or("a tally needs a column of counts after its faces")?)))
}

/// Refuses what looks like a tally without saying that it is one.
fn check_not_a_tally(sample: &Sample) -> Result<(), String> {
    let numeric = sample.numeric_columns();
    if let [first, others @ ..] = &sample.rows[..]
        && numeric.len() >= 4
        && (others.len() == 1
            || numeric
                .iter()
                .flat_map(|column| sample.wholes(column))
                .any(|number| number > numeric.len() as i64))
        && (1..)
            .zip(&numeric)
            .all(|(face, column)| Cell::of(first.cell(column.place)) == Cell::Whole(face))
    {
        return Err("it could be a row of faces above their counts (give those to --counts) or a list of rolls (--list)".into());
    }
    if let Some(counts) =
        numeric.iter().find(|column| column.is_named(COUNT) && !sample.counts_up(column))
    {
        return Err(format!(
            "column {:?} looks like counts, but no column lists each face once; give --tally to add them up, or --column for rolls",
            counts.name
        ));
    }
    match &numeric[..] {
        [first, second]
            if (2..=MAX_TALLY_ROWS).contains(&sample.rows.len()) && sample.counts_up(first) =>
        {
            let says_rolls = second.is_named(FACE)
                || second.is_named(PERHAPS_FACE)
                || second.is_named(&["roll", "score"])
                || is_name_of_a_die(&second.name);
            let is_a_dies_size = [4, 6, 8, 10, 12, 20].contains(&sample.rows.len())
                || (sample.rows.len() < 20 && first.is_named(PERHAPS_FACE));
            let may_be_faces = match sample.names {
                Some(_) => is_a_dies_size && !says_rolls && !first.is_named(BESIDE_THE_ROLLS),
                None => !sample.rows[0].cell(0).eq_ignore_ascii_case("roll"),
            };
            let advice = format!(
                "it could be a tally of faces and counts (--tally) or numbered rolls (--column {}); say which",
                second.place + 1
            );
            if may_be_faces { Err(advice) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

/// Whether bare rows of numbers are shaped like a few dice thrown together.
fn may_be_dice(sample: &Sample) -> bool {
    let filled = |row: &Record| row.cells().filter(|cell| !cell.is_empty()).count();
    let has_holes = sample.rows.iter().any(|row| {
        row.cells().take(filled(row)).any(str::is_empty) && sample.numeric.first() == Some(&0)
    });
    let full_rows = sample.rows.iter().filter(|row| filled(row) == sample.numeric.len()).count();
    let is_narrow_grid =
        sample.numeric.len() <= MAX_DICE_IN_A_ROW && 2 * full_rows > sample.rows.len();
    sample.numeric.len() > 1 && sample.rows.len() > 2 && (has_holes || is_narrow_grid)
}
