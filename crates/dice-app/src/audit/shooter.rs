//! `audit --craps`: the throws of two dice.

use std::io::Read;

use craps_engine::Roll;
use dice_core::{AnyDie, Die, DieKind, Error, MAX_COUNT, Rollable, Workers};
use dice_log::{Account, Options, Problem, Throw, ThrowLog};
use dice_stats::{Audit, Throws, audit_shooter, detectable};

use super::report::{DieReport, Name, ShooterReport, Subject, TotalsReport};
use super::{Examined, Request, advice, given_die, reading};
use crate::common::faces::FaceCounts;
use crate::prelude::*;

pub(super) fn examine(request: &Request, context: &Context) -> Outcome<Examined> {
    let die = die_of(request.die.as_deref(), context.workers)?;
    let (counted, read, doubts) = match request.file.as_deref() {
        Some(name) => {
            let (log, mut text) = request.open_log(name, context)?;
            let counted = log.explain(count(&mut text, &log.reading.options))?;
            let read = reading::describe(&counted.account, "a list of throws");
            let doubts = log.doubts(&counted.account);
            (counted, read, doubts)
        }
        None => (from_counts(request.given_counts()?)?, reading::OF_COUNTS.into(), Vec::new()),
    };
    let (labels, each): (Vec<String>, Vec<Throws>) =
        counted.by_label.into_iter().filter(|(_, throws)| throws.count() > 0).unzip();
    let of_label = |(name, throws)| report(Some(name), throws, &die, request, context);
    let shooters = Name::apart(labels).zip(&each).map(of_label).collect::<Outcome<_>>()?;
    let subject =
        Subject::Craps { all: report(None, &counted.all, &die, request, context)?, shooters };
    Ok(Examined { subject, read, account: counted.account, doubts })
}

/// What each of the two dice is tested against.
pub(super) fn die_of(spelling: Option<&str>, workers: Workers) -> Outcome<AnyDie> {
    let die = match given_die(spelling, workers)? {
        Some(given) => given.as_die().cloned(),
        None => Some(Die::default().into()),
    };
    let Some(die) = die else {
        return with_craps("die", ", it names one of the two dice, such as d6");
    };
    let shows_all = die.weights().all(|(_, weight)| weight > 0);
    if die.sides() != 6 || die.kind() == DieKind::Custom || !shows_all {
        return with_craps("die", " it is a die that can show each face from 1 to 6");
    }
    Ok(die)
}

/// Refuses a field by a rule that holds only for craps.
fn with_craps<T>(culprit: &'static str, rule: &str) -> Outcome<T> {
    refuse(field(culprit), words("with ") + field("craps") + rule)
}

#[derive(Default)]
pub(super) struct Counted {
    all: Throws,
    by_label: Vec<(String, Throws)>,
    account: Account,
}

pub(super) fn count(text: &mut dyn Read, options: &Options) -> Result<Counted, dice_log::Error> {
    let mut log = ThrowLog::to_count(text, options)?;
    let (mut all, mut each) = (Throws::default(), Vec::new());
    while let Some(Throw { roll, count, label }) = log.next_throw()? {
        if count.is_some_and(|count| count > MAX_COUNT - all.count()) {
            return Err(Problem::refused(advice::TOO_MANY_ROLLS).at(log.line()));
        }
        all.add(roll.total(), roll.faces(), count);
        each.resize_with(each.len().max(label + 1), Throws::default);
        each[label].add(roll.total(), roll.faces(), count);
    }
    let by_label = log.labels().into_iter().zip(each).collect();
    let counted = Counted { all, by_label, account: log.account()? };
    if counted.all.count() == 0 { Err(dice_log::Error::NoRolls(None)) } else { Ok(counted) }
}

fn from_counts(counts: &[u64]) -> Outcome<Counted> {
    let rolls: Vec<Roll> = match counts.len() {
        11 => (2..=12).flat_map(Roll::from_total).collect(),
        36 => (0..36).flat_map(|throw| Roll::new(throw / 6 + 1, throw % 6 + 1)).collect(),
        _ => {
            let rule = " they are 11 totals from 2, or 36 throws from 1-1 to 6-6";
            return with_craps("counts", rule);
        }
    };
    let mut counted = Counted::default();
    for (roll, &count) in rolls.iter().zip(counts) {
        counted.all.add(roll.total(), roll.faces(), Some(count));
    }
    Ok(counted)
}

fn report(
    shooter: Option<Name>,
    throws: &Throws,
    die: &AnyDie,
    request: &Request,
    context: &Context,
) -> Outcome<ShooterReport> {
    let audit = match audit_shooter(die, throws, request.pool, request.alpha(), context.workers) {
        Err(error @ Error::BudgetSpent) => request.unfinished(error),
        audit => audit.blame(field("die")),
    }?;
    let places: &[&str] =
        if audit.dice.len() == 2 { &["first die", "second die"] } else { &["two dice as one"] };
    let of_die = |(place, (counts, audit)): (&&str, (Vec<u64>, Audit))| {
        let name = shooter.as_ref().map_or(Name::new(place), |Name { name, short_name }| Name {
            name: format!("{place} of {name}"),
            short_name: format!("{place} of {short_name}"),
        });
        let faces = FaceCounts { model: die.into(), counts };
        let detectable = detectable(die, faces.rolls(), audit.alpha, context.workers)
            .or_else(|error| request.unfinished(error))?;
        let mut report = DieReport::new(name, request.die.is_none(), faces, audit, detectable);
        report.warnings.extend(throws.are_sorted().then(|| context.sentence(advice::SORTED_FACES)));
        Ok(report)
    };
    Ok(ShooterReport {
        dice: places.iter().zip(audit.dice).map(of_die).collect::<Outcome<_>>()?,
        short_name: shooter.as_ref().map_or("All throws", |name| &name.short_name).into(),
        name: shooter.map(|shooter| shooter.name),
        totals: TotalsReport::new(&throws.totals, &audit.total_chances, audit.totals),
        independence: audit.independence,
        sevens: audit.sevens,
        biased: !audit.failed_tests.is_empty(),
        failed_tests: audit.failed_tests,
        throws: throws.have_faces().then(|| throws.faces.as_flattened().to_vec()),
    })
}
