//! Counting the faces in a log of single dice, for `audit`.

use std::path::Path;

use dice_core::{AnyDie, DieKind, MAX_COUNT, Rollable};
use dice_stats::SerialPairs;

use super::cell::{Cell, pieces};
use super::columns::Column;
use super::dice_layout::{Hints, Layout};
use super::json::JsonLog;
use super::records::Record;
use super::sample::Sample;
use super::{Log, Source, open};
use crate::failure::Outcome;
use crate::text::{shortened, spelling};

/// The most sides of a die that can be assumed.
const MAX_SIDES: i64 = 1_000_000;

/// One die's rolls.
pub(crate) struct Recorded {
    pub(crate) name: String,
    /// The die that was given, or that the log names.
    pub(crate) die: Option<AnyDie>,
    /// In the order of the given die's faces; with no die, from 1 to the highest face.
    pub(crate) counts: Vec<u64>,
    /// Missing for a tally.
    pub(crate) order: Option<SerialPairs>,
}

/// The dice in a log, and a phrase that says how it was read.
pub(crate) fn read_dice(
    path: &Path,
    hints: Hints,
    die: Option<&AnyDie>,
) -> Outcome<(Vec<Recorded>, String)> {
    let (source, log) = open(path)?;
    let die =
        die.cloned().or_else(|| if let Log::Json(log) = &log { log.fair_die() } else { None });
    let (faces, mut first_line) = (Faces::of(die.as_ref()), None);
    let (counters, how_read) = match log {
        Log::Json(log) => {
            (vec![read_json(log, &faces, &source)?], "the output of dice-cli roll".into())
        }
        Log::Text(sample, mut records) => {
            let layout = Layout::of(&sample, hints).map_err(|problem| source.error(problem))?;
            let mut counters = match &layout {
                Layout::List => vec![Counter::new("die", &faces)],
                Layout::Columns(columns) | Layout::Tally { counts: columns, .. } => {
                    columns.iter().map(|column| Counter::new(&column.name, &faces)).collect()
                }
            };
            let has_labels = sample.line_label().is_some()
                || (sample.has_text_column() && !sample.numeric.contains(&0));
            while records.advance()? {
                let row = &records.record;
                if sample.is_data(row) {
                    count_row(row, &sample, &layout, has_labels, &mut counters)
                        .map_err(|problem| source.error_at(row.line, problem))?;
                }
            }
            first_line = sample.preamble.first().cloned();
            (counters, layout.describe(&sample))
        }
    };
    let recorded: Vec<Recorded> = counters
        .into_iter()
        .filter(|counter| counter.rolls > 0)
        .map(|counter| counter.recorded)
        .collect();
    if recorded.is_empty() {
        Err(source.no_rolls(first_line.as_ref()))
    } else {
        Ok((recorded, how_read))
    }
}

fn count_row(
    row: &Record,
    sample: &Sample,
    layout: &Layout,
    has_labels: bool,
    counters: &mut [Counter],
) -> Result<(), String> {
    let number_in = |column: &Column| whole(row.cell(column.place));
    match layout {
        Layout::List => {
            for cell in row.cells().skip(usize::from(has_labels && row.len() > 1 && !row.is_part)) {
                if let Ok(face) = cell.parse() {
                    counters[0].add_roll(face)?;
                    continue;
                }
                for piece in pieces(cell).filter(|piece| !piece.ends_with(':')) {
                    let face = whole(piece).map_err(|problem| {
                        format!("{problem}; start a note with #, or give --column")
                    })?;
                    face.map_or(Ok(()), |face| counters[0].add_roll(face))?;
                }
            }
        }
        Layout::Columns(columns) => {
            sample.check_row(row, columns)?;
            for (column, counter) in columns.iter().zip(counters) {
                number_in(column)?.map_or(Ok(()), |face| counter.add_roll(face))?;
            }
        }
        Layout::Tally { faces, counts } => {
            sample.check_row(row, counts)?;
            for (column, counter) in counts.iter().zip(counters) {
                if let Some(count) = number_in(column)? {
                    counter.add(number_in(faces)?.ok_or("this count has no face")?, count)?;
                }
            }
        }
    }
    Ok(())
}

#[inline]
fn whole(text: &str) -> Result<Option<i64>, String> {
    match Cell::of(text) {
        Cell::Whole(number) => Ok(Some(number)),
        Cell::Blank => Ok(None),
        _ => Err(format!("\"{}\" is not one plain whole number", shortened(text, 30))),
    }
}

fn read_json<'a>(mut log: JsonLog, faces: &'a Faces, source: &Source) -> Outcome<Counter<'a>> {
    let mut counter = Counter::new("die", faces);
    while let Some(object) = log.next_object()? {
        let counted = match (object.face, &object.faces, &object.counts) {
            (Some(face), ..) if object.is_roll() => counter.add_roll(face),
            (_, Some(faces), Some(counts)) if faces.len() == counts.len() => {
                faces.iter().zip(counts).try_for_each(|(&face, &count)| counter.add(face, count))
            }
            _ if object.is_roll() => {
                Err("audit reads the output of `roll`, which is of a single die".into())
            }
            _ => Ok(()),
        };
        counted.map_err(|problem| source.error_at(log.line, problem))?;
    }
    Ok(counter)
}

/// The faces that may come up.
struct Faces {
    die: Option<AnyDie>,
    /// Those of a die that is not fair, with their weights.
    listed: Vec<(i32, u64)>,
}

impl Faces {
    fn of(die: Option<&AnyDie>) -> Self {
        let listed =
            die.filter(|die| die.kind() != DieKind::Fair).map(|die| die.weights().collect());
        Self { die: die.cloned(), listed: listed.unwrap_or_default() }
    }

    /// Where a face is counted, if it can come up.
    #[inline]
    fn place(&self, face: i64) -> Option<usize> {
        if self.listed.is_empty() {
            let sides = self.die.as_ref().map_or(MAX_SIDES, |die| die.sides().into());
            return (1..=sides).contains(&face).then(|| face as usize - 1);
        }
        let place = self.listed.binary_search_by_key(&face, |&(face, _)| face.into()).ok();
        place.filter(|&place| self.listed[place].1 > 0)
    }

    fn refusal(&self, face: i64) -> String {
        match &self.die {
            Some(die) => format!("{} cannot show a {face}", spelling(die)),
            None => format!(
                "no die numbered from 1 can show a {face}; name the die, as in --die faces:-1,0,1"
            ),
        }
    }
}

struct Counter<'a> {
    faces: &'a Faces,
    rolls: u64,
    recorded: Recorded,
}

impl<'a> Counter<'a> {
    fn new(name: &str, faces: &'a Faces) -> Self {
        let counts = vec![0; faces.die.as_ref().map_or(0, |die| die.weights().len())];
        Self {
            faces,
            rolls: 0,
            recorded: Recorded { name: name.into(), die: faces.die.clone(), counts, order: None },
        }
    }

    #[inline]
    fn add_roll(&mut self, face: i64) -> Result<(), String> {
        self.add(face, 1)?;
        self.recorded.order.get_or_insert_default().push(face as i32);
        Ok(())
    }

    #[inline]
    fn add(&mut self, face: i64, count: i64) -> Result<(), String> {
        let count = u64::try_from(count)
            .map_err(|_| format!("a count cannot be negative, as {count} is"))?;
        let Some(place) = self.faces.place(face) else {
            return if count == 0 { Ok(()) } else { Err(self.faces.refusal(face)) };
        };
        self.rolls += count;
        if self.rolls > MAX_COUNT {
            return Err("the counts pass the limit of 10^15".into());
        }
        let counts = &mut self.recorded.counts;
        if counts.len() <= place {
            counts.resize(place + 1, 0);
        }
        counts[place] += count;
        Ok(())
    }
}
