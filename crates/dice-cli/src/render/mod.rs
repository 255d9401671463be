//! A report as text, JSON or a chart, and events as they happen.

mod bins;
mod chart;
mod chart_file;
mod csv;
pub(crate) mod events;
mod faces;
mod json;
pub(crate) mod numbers;
pub(crate) mod story;
mod text;
mod totals;

use std::io::Write;

pub(crate) use self::chart::{LEAD_POINTS, MAX_PANELS};
pub(crate) use self::chart_file::ChartFile;
pub(crate) use self::text::{describe_rounding, play, spelling};
use crate::failure::Outcome;
use crate::output::{Format, Output};
use crate::report::Report;

pub(crate) fn show(report: &Report, out: &mut Output, chart_file: Option<ChartFile>) -> Outcome {
    match out.format {
        Format::Text => text::write(report, out)?,
        Format::Json => json::write(report, out)?,
        Format::Jsonl => json::write_as_events(report, out)?,
        Format::Csv => csv::write(report, out)?,
    }
    // An old chart is replaced only when all else has succeeded.
    out.flush()?;
    chart_file.map_or(Ok(()), |file| file.save(chart::draw(report)))
}
