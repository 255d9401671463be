//! What an audit says of each die.

use std::io::{self, Write};

use dice_core::{AnyDie, LoadedDie, Rollable};
use dice_stats::{Audit, Fit, Method, chances};
use serde::Serialize;

use crate::faces::{face_groups, write_face_bars};
use crate::numbers::{counted, decimal, p_value, percent};
use crate::text::{paragraph, shortened, spelling};

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) dice: &'a [DieReport],
}

#[derive(Serialize)]
pub(super) struct DieReport {
    pub(super) name: String,
    pub(super) die: AnyDie,
    assumed: bool,
    pub(super) rolls: u64,
    faces: Vec<i32>,
    pub(super) counts: Vec<u64>,
    expected: Vec<f64>,
    #[serde(flatten)]
    audit: Audit,
    /// The measured die, unless it has too many faces to spell.
    weights: Option<String>,
    pub(super) warnings: Vec<String>,
}

impl DieReport {
    pub(super) fn new(
        name: String,
        die: AnyDie,
        assumed: bool,
        counts: Vec<u64>,
        audit: Audit,
        warnings: Vec<String>,
    ) -> Self {
        let rolls: u64 = counts.iter().sum();
        let spelled = |_| {
            format!("weights:{}", counts.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
        };
        let faces = die.weights().map(|(face, _)| face).collect();
        let expected = chances(&die).map(|chance| chance * rolls as f64).collect();
        Self {
            name,
            assumed,
            rolls,
            faces,
            expected,
            weights: LoadedDie::with_weights(&counts).ok().map(spelled),
            die,
            counts,
            audit,
            warnings,
        }
    }
}

pub(super) fn write(
    reports: &[DieReport],
    how_read: &str,
    alpha: f64,
    out: &mut impl Write,
) -> io::Result<()> {
    paragraph(out, &format!("Read {how_read}."))?;
    for report in reports {
        let choice = if report.assumed { " (assumed; --die names another)" } else { "" };
        writeln!(out)?;
        paragraph(
            out,
            &format!(
                "{}: {}, tested against {}{choice}",
                shortened(&report.name, 40),
                counted(report.rolls, "roll"),
                spelling(&report.die)
            ),
        )?;
        write_face_bars(out, &face_groups(&report.die, &report.counts))?;
        writeln!(out)?;
        write_tests(&report.audit, out)?;
        writeln!(out)?;
        paragraph(out, &format!("{} {}", verdict(&report.audit, alpha), blind_spot(report)))?;
        if let Some(weights) = &report.weights {
            let renumbered = report.faces.iter().copied().ne((1..).take(report.faces.len()));
            writeln!(
                out,
                "As measured{}:\n{weights}",
                if renumbered { ", with its faces renumbered from 1" } else { "" }
            )?;
        }
    }
    Ok(())
}

fn write_tests(audit: &Audit, out: &mut impl Write) -> io::Result<()> {
    let describe = |fit: &Fit| {
        let method = match fit.method {
            Method::Asymptotic => "",
            Method::Pooled => " (rare faces pooled)",
            Method::Exact => " (exact)",
            Method::Simulated => " (simulated)",
        };
        format!(
            "chi-square {}, df {}, {}{method}",
            decimal(fit.chi_square),
            fit.df,
            p_value(fit.p_value)
        )
    };
    let single = audit.single_face;
    writeln!(out, "All faces:     {}", describe(&audit.fit))?;
    writeln!(
        out,
        "Furthest face: {}, {} allowing for every face",
        single.face,
        p_value(single.p_value)
    )?;
    writeln!(
        out,
        "Roll to roll:  {}",
        audit
            .serial
            .as_ref()
            .map_or("not tested; it needs more rolls, in their order".into(), describe)
    )
}

fn verdict(audit: &Audit, alpha: f64) -> String {
    let finding = |test: &&str| match *test {
        "single_face" => {
            format!("face {} is too far from its expected count", audit.single_face.face)
        }
        "serial" => "a roll depends on the one before (or the log was sorted)".into(),
        _ => "the counts as a whole do not fit".into(),
    };
    if audit.biased {
        format!(
            "Verdict: biased, at alpha {alpha:?}: {}.",
            audit.failed_tests.iter().map(finding).collect::<Vec<_>>().join("; ")
        )
    } else {
        format!(
            "Verdict: no evidence of bias, at alpha {alpha:?}. That does not prove the die fair."
        )
    }
}

fn blind_spot(report: &DieReport) -> String {
    let rolls = counted(report.rolls, "roll");
    let Some(detectable) = report.audit.detectable else {
        return format!("With {rolls}, a bias of any size could be missed.");
    };
    // Enough decimals to tell the two apart.
    let decimals = (-(detectable.to - detectable.from).log10()).clamp(1.0, 12.0) as usize;
    let (from, to) = (percent(detectable.from, decimals), percent(detectable.to, decimals));
    format!(
        "With {rolls}, a face that comes up {to} of the time instead of {from} is caught 4 times in 5; a smaller bias could well be missed."
    )
}
