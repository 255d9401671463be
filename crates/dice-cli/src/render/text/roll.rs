//! The counts of a die's faces.

use std::io::{self, Write};

use super::page::{self, Bar, paragraph};
use super::phrases::{beside_expected, chance_sentence, describe_die, describe_seed};
use crate::render::faces::{FaceGroup, face_groups};
use crate::render::numbers::{counted, expectation, grouped};
use crate::report::roll::Counts;

pub(super) fn write(report: &Counts, out: &mut impl Write) -> io::Result<()> {
    if report.was_listed {
        return Ok(());
    }
    paragraph(out, &describe_die(&report.die))?;
    writeln!(out, "{}, {}", counted(report.count, "roll"), describe_seed(report.seed))?;
    write_bars("Face", &face_groups(&report.faces), out)?;
    writeln!(out)?;
    paragraph(
        out,
        &format!("Mean {}.", beside_expected(report.faces.mean(), report.die.mean.value())),
    )?;
    match report.fit.df {
        0 => writeln!(
            out,
            "These rolls are too few, or the die too certain, to test against chance."
        ),
        _ => paragraph(out, &chance_sentence("counts", report.fit.p_value, false)),
    }
}

pub(super) fn write_bars(
    heading: &str,
    groups: &[FaceGroup],
    out: &mut impl Write,
) -> io::Result<()> {
    let rolls = groups.iter().map(|group| group.count).sum::<u64>() as f64;
    let bar = |group: &FaceGroup| Bar {
        cells: vec![group.label.clone(), grouped(group.count), expectation(group.chance * rolls)],
        value: group.count as f64,
        expected: Some(group.chance * rolls),
    };
    page::bars(out, &[heading, "Count", "Expected"], &groups.iter().map(bar).collect::<Vec<_>>())
}
