//! Sentences, tables and bars that fit 80 columns.

use std::io::{self, IsTerminal, Write};

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use dice_support::text::printable;

const WIDTH: usize = 80;
const MAX_BAR: usize = 40;

pub(super) fn paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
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
pub(super) fn table(
    out: &mut impl Write,
    header: &[impl AsRef<str>],
    rows: Vec<Vec<String>>,
) -> io::Result<()> {
    writeln!(out)?;
    table_lines(header, rows).iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// A row of a table, with the length of its bar and perhaps the length that was expected.
pub(super) struct Bar {
    pub(super) cells: Vec<String>,
    pub(super) value: f64,
    pub(super) expected: Option<f64>,
}

/// Writes a table with a bar beside each row. A `|` marks what was expected.
pub(super) fn bars(out: &mut impl Write, header: &[&str], bars: &[Bar]) -> io::Result<()> {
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
