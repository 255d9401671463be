//! The counts of a die's faces.

use std::io::{self, Write};

use dice_stats::Fit;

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
    write_bars(
        if report.die.sides.is_some() { "Face" } else { "Total" },
        &face_groups(&report.faces),
        out,
    )?;
    writeln!(out)?;
    paragraph(
        out,
        &format!("Mean {}.", beside_expected(report.faces.mean(), report.faces.expected_mean())),
    )?;
    match report.fit {
        None => Ok(()),
        Some(Fit { df: 0, .. }) => writeln!(
            out,
            "These rolls are too few, or the die too certain, to test against chance."
        ),
        Some(fit) => paragraph(out, &chance_sentence("counts", fit.p_value, false)),
    }
}

pub(super) fn write_bars(
    heading: &str,
    groups: &[FaceGroup],
    out: &mut impl Write,
) -> io::Result<()> {
    let rolls = groups.iter().map(|group| group.count).sum::<u64>() as f64;
    let is_known = groups.iter().any(|group| group.chance > 0.0);
    let bar = |group: &FaceGroup| {
        let expected = is_known.then_some(group.chance * rolls);
        let cells = vec![
            group.label.clone(),
            grouped(group.count),
            expected.map_or("-".into(), expectation),
        ];
        Bar { cells, value: group.count as f64, expected }
    };
    page::bars(out, &[heading, "Count", "Expected"], &groups.iter().map(bar).collect::<Vec<_>>())
}
