//! What an audit says of each die.

use std::io::{self, Write};

use dice_stats::{Audit, Test};
use dice_support::text::shortened;

use super::page::{self, paragraph};
use super::phrases::{beside_expected, describe_fit, spelling};
use super::{log, roll, shooter};
use crate::render::faces::face_groups;
use crate::render::numbers::{counted, decimal, grouped, p_digits, p_value, percent};
use crate::report::audit::{DieReport, Findings, Question, Subject};

/// Of more dice than this, told apart by labels, only those that need a look are shown in full.
pub(super) const MAX_ALL_IN_FULL: usize = 6;

pub(super) fn write(
    question: &Question,
    findings: &Findings,
    out: &mut impl Write,
) -> io::Result<()> {
    paragraph(out, &format!("Read {}.", question.read))?;
    log::write(&findings.log, out)?;
    let dice = match &findings.subject {
        Subject::Dice { dice } => dice,
        Subject::Craps { all, shooters } => {
            return shooter::write(all, shooters, question.alpha, out);
        }
    };
    if findings.by_label && dice.len() > 1 {
        write_overview(dice, question.alpha, out)?;
    }
    let shows_all = !findings.by_label || dice.len() <= MAX_ALL_IN_FULL;
    let mut in_full = dice.iter().filter(|die| shows_all || die.biased != Some(false));
    in_full.try_for_each(|die| write_die(die, question.alpha, out))
}

fn write_overview(dice: &[DieReport], alpha: f64, out: &mut impl Write) -> io::Result<()> {
    let row = |die: &DieReport| {
        vec![
            shortened(&die.name, 24),
            shortened(&die.die.to_string(), 10),
            grouped(die.rolls),
            decimal(die.faces.mean().value),
            p_digits(die.audit.fit.p_value).unwrap_or("0".into()),
            in_a_word(die.biased).into(),
        ]
    };
    page::table(
        out,
        &["Die", "Against", "Rolls", "Mean", "p, all faces", "Verdict"],
        dice.iter().map(row).collect(),
    )?;
    writeln!(out)?;
    let biased = dice.iter().filter(|die| die.biased == Some(true)).count();
    paragraph(out, &false_alarms(biased, dice.len(), "dice", alpha))
}

pub(super) fn in_a_word(biased: Option<bool>) -> &'static str {
    biased.map_or("none", |biased| if biased { "biased" } else { "no evidence" })
}

pub(super) fn false_alarms(biased: usize, tested: usize, what: &str, alpha: f64) -> String {
    format!(
        "Called biased: {} of {} {what}. If all were fair, up to {} false alarms would be expected among that many at alpha {alpha:?}. --alpha {:.1e} keeps the chance of even one near {alpha:?}.",
        grouped(biased),
        grouped(tested),
        decimal(alpha * tested as f64),
        alpha / tested as f64,
    )
}

fn write_die(report: &DieReport, alpha: f64, out: &mut impl Write) -> io::Result<()> {
    write_evidence(report, out)?;
    writeln!(out)?;
    let Some(biased) = report.biased else {
        let doubts = report.warnings.first().map_or("", String::as_str);
        return paragraph(out, &format!("No verdict: {doubts}."));
    };
    let verdict = if biased {
        format!("Verdict: biased, at alpha {alpha:?}: {}.", findings(&report.audit))
    } else {
        format!(
            "Verdict: no evidence of bias, at alpha {alpha:?}. That does not prove the die fair."
        )
    };
    paragraph(out, &format!("{verdict} {}", blind_spot(report)))?;
    let Some(weights) = &report.weights else { return Ok(()) };
    let is_renumbered = report.faces.model.faces().ne((1..).take(report.faces.counts.len()));
    let how = if is_renumbered { ", with its faces renumbered from 1" } else { "" };
    writeln!(out, "As measured{how}:\n{weights}")
}

/// A die's counts and tests, without a verdict.
pub(super) fn write_evidence(report: &DieReport, out: &mut impl Write) -> io::Result<()> {
    let choice = if report.assumed { " (assumed; --die names another)" } else { "" };
    let (name, rolls) = (shortened(&report.name, 40), counted(report.rolls, "roll"));
    writeln!(out)?;
    paragraph(out, &format!("{name}: {rolls}, tested against {}{choice}", spelling(&report.die)))?;
    roll::write_bars(
        if report.die.as_die().is_some() { "Face" } else { "Total" },
        &face_groups(&report.faces),
        out,
    )?;
    let Audit { fit, single_face, serial, .. } = &report.audit;
    let untested = "not tested; it needs more rolls, in their order";
    writeln!(out)?;
    paragraph(
        out,
        &format!(
            "Mean:          {}",
            beside_expected(report.faces.mean(), report.faces.expected_mean())
        ),
    )?;
    writeln!(out, "All faces:     {}", describe_fit(fit))?;
    writeln!(
        out,
        "Furthest face: {}, {} allowing for every face",
        single_face.face,
        p_value(single_face.p_value)
    )?;
    writeln!(out, "Roll to roll:  {}", serial.as_ref().map_or(untested.into(), describe_fit))
}

pub(super) fn findings(audit: &Audit) -> String {
    let finding = |test: &Test| match test {
        Test::ChiSquare => "the counts as a whole do not fit".into(),
        Test::SingleFace => {
            format!("face {} is too far from its expected count", audit.single_face.face)
        }
        Test::Serial => "a roll depends on the one before (or the log was sorted)".into(),
    };
    audit.failed_tests.iter().map(finding).collect::<Vec<String>>().join("; ")
}

fn blind_spot(report: &DieReport) -> String {
    let rolls = counted(report.rolls, "roll");
    let Some(detectable) = report.detectable else {
        return format!("With {rolls}, a bias of any size could be missed.");
    };
    // Enough decimals to tell the two apart.
    let decimals = (-(detectable.to - detectable.from).log10()).clamp(1.0, 12.0) as usize;
    let (from, to) = (percent(detectable.from, decimals), percent(detectable.to, decimals));
    format!(
        "With {rolls}, a face that comes up {to} of the time instead of {from} is caught 4 times in 5; a smaller bias could well be missed."
    )
}
