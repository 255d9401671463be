//! Sentences, tables and bars that fit 80 columns.

use std::io::{self, IsTerminal, Write};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use dice_core::{AnyDie, DieKind, Rollable, Seed};

use crate::numbers::{counted, decimal, p_value};

const WIDTH: usize = 80;
const MAX_BAR: usize = 40;
/// A run is called within chance down to this p-value.
const SURPRISING: f64 = 0.01;

/// Shows control characters and marks that reorder text as escapes, so that users' text cannot
/// drive a terminal or break a chart.
pub(crate) fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars()
        .map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Users' text, made printable and cut to `width` characters.
pub(crate) fn shortened(text: &str, width: usize) -> String {
    let text = printable(text);
    if text.chars().count() <= width {
        text
    } else {
        text.chars().take(width - 3).chain("...".chars()).collect()
    }
}

pub(crate) fn paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
    let options =
        textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(&printable(text), options))
}

/// The lines of a table whose first column holds labels, and whose others hold numbers.
fn table_lines(header: &[impl AsRef<str>], rows: Vec<Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(WIDTH as u16);
    table.set_header(header.iter().map(AsRef::as_ref)).add_rows(rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if place == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if place == 0 {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.lines().collect()
}

/// Writes a table after a blank line.
pub(crate) fn table(
    out: &mut impl Write,
    header: &[impl AsRef<str>],
    rows: Vec<Vec<String>>,
) -> io::Result<()> {
    writeln!(out)?;
    table_lines(header, rows).iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// A row of a table, with the length of its bar and perhaps the length that was expected.
pub(crate) struct Bar {
    pub(crate) cells: Vec<String>,
    pub(crate) value: f64,
    pub(crate) expected: Option<f64>,
}

/// Writes a table with a bar beside each row. A `|` marks what was expected.
pub(crate) fn bars(out: &mut impl Write, header: &[&str], bars: &[Bar]) -> io::Result<()> {
    let plain = !io::stdout().is_terminal()
        || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let lines = table_lines(header, bars.iter().map(|bar| bar.cells.clone()).collect());
    let room = MAX_BAR.min((WIDTH - 3).saturating_sub(lines[0].chars().count()));
    let longest = bars
        .iter()
        .map(|bar| bar.value.max(bar.expected.unwrap_or(0.0)))
        .fold(f64::MIN_POSITIVE, f64::max);
    let length = |value: f64| (value / longest * room as f64).round() as usize;
    writeln!(out, "\n{}", lines[0].trim_end())?;
    for (place, line) in lines[1..].iter().enumerate() {
        let mut drawn = vec![' '; room + 1];
        if let Some(bar) = bars.get(place) {
            drawn[..length(bar.value)].fill(if plain { '#' } else { '▇' });
            if let Some(expected) = bar.expected {
                drawn[length(expected)] = '|';
            }
        }
        writeln!(out, "{}", format!("{line}  {}", String::from_iter(drawn)).trim_end())?;
    }
    Ok(())
}

/// `d6 has 6 sides, fair (not loaded), mean 3.5`.
pub(crate) fn describe_die(die: &AnyDie) -> String {
    let kind = if die.kind() == DieKind::Fair {
        "fair (not loaded)".into()
    } else {
        die.kind().to_string()
    };
    format!(
        "{} has {}, {kind}, mean {}",
        spelling(die),
        counted(die.sides().into(), "side"),
        decimal(die.mean().value())
    )
}

pub(crate) fn spelling(die: &AnyDie) -> String {
    shortened(&die.to_string(), 48)
}

pub(crate) fn describe_seed(seed: Seed) -> String {
    format!("seed {} ({})", seed.number(), seed.generator())
}

/// Says whether `what` is as close to its expectation as chance would have it.
pub(crate) fn chance_sentence(what: &str, p: f64) -> String {
    if p >= SURPRISING {
        format!("The difference from the expected {what} is within chance ({}).", p_value(p))
    } else {
        format!(
            "The difference from the expected {what} is more than chance usually gives ({}). Sound dice do that in 1 run of 100.",
            p_value(p)
        )
    }
}
