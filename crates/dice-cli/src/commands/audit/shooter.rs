//! `audit --craps`: the throws of two dice.

use std::path::Path;

use craps_engine::Roll;
use dice_core::{AnyDie, Die, DieKind, MAX_COUNT, Rollable};
use dice_log::{Account, Problem, Throw, ThrowLog};
use dice_stats::{Audit, Throws, audit_shooter, detectable};

use super::{Examined, Flags, reading};
use crate::failure::{Failure, Outcome, warn};
use crate::input::logs;
use crate::report::audit::{DieReport, ShooterReport, Subject, TotalsReport};
use crate::report::roll::FaceCounts;

pub(super) fn examine(flags: &Flags) -> Outcome<Examined> {
    let die = match &flags.die {
        Some(given) => given.as_die().cloned().ok_or_else(|| {
            Failure::usage("--die", "with --craps, it names one of the two dice, such as d6")
        })?,
        None => Die::default().into(),
    };
    if die.sides() != 6
        || die.kind() == DieKind::Custom
        || die.weights().any(|(_, weight)| weight == 0)
    {
        return Err(Failure::usage(
            "--die",
            "with --craps it is a die that can show each face from 1 to 6",
        ));
    }
    let (counted, read) = match &flags.file {
        Some(path) => {
            let counted = count(path, flags)?;
            let read = reading::describe(&counted.account, "a list of throws");
            (counted, read)
        }
        None => (from_counts(flags.given_counts())?, reading::OF_COUNTS.into()),
    };
    if counted.all.have_faces() && counted.all.are_sorted() {
        warn("the higher face is always on the same side, so the two dice are tested as one");
    }
    let of_label = |(label, throws): (String, Throws)| report(Some(label), &throws, &die, flags);
    let with_throws = counted.by_label.into_iter().filter(|(_, throws)| throws.count() > 0);
    let shooters = with_throws.map(of_label).collect::<Outcome<_>>()?;
    let subject = Subject::Craps { all: report(None, &counted.all, &die, flags)?, shooters };
    Ok(Examined { subject, read, account: counted.account })
}

#[derive(Default)]
struct Counted {
    all: Throws,
    by_label: Vec<(String, Throws)>,
    account: Account,
}

fn count(path: &Path, flags: &Flags) -> Outcome<Counted> {
    let text = logs::open(path, true)?;
    let read = || -> Result<Counted, dice_log::Error> {
        let mut log = ThrowLog::to_count(text, &flags.log_options())?;
        let (mut all, mut each) = (Throws::default(), Vec::new());
        while let Some(Throw { roll, count, label }) = log.next_throw()? {
            if count.is_some_and(|count| count > MAX_COUNT - all.count()) {
                let problem = Problem::Refused("the counts pass the limit of 10^15".into());
                return Err(dice_log::Error::Line { line: log.line(), problem });
            }
            all.add(roll.total(), roll.faces(), count);
            each.resize_with(each.len().max(label + 1), Throws::default);
            each[label].add(roll.total(), roll.faces(), count);
        }
        let counted = Counted {
            by_label: log.labels().into_iter().zip(each).collect(),
            account: log.account()?,
            all,
        };
        if counted.all.count() == 0 { Err(dice_log::Error::NoRolls(None)) } else { Ok(counted) }
    };
    read().map_err(|error| logs::blame(path, error))
}

fn from_counts(counts: &[u64]) -> Outcome<Counted> {
    let rolls: Vec<Roll> = match counts.len() {
        11 => (2..=12).flat_map(Roll::from_total).collect(),
        36 => (1..=6)
            .flat_map(|first| (1..=6).flat_map(move |second| Roll::new(first, second)))
            .collect(),
        _ => {
            return Err(Failure::usage(
                "--counts",
                "with --craps they are 11 totals from 2, or 36 throws from 1-1 to 6-6",
            ));
        }
    };
    let mut counted = Counted::default();
    for (roll, &count) in rolls.iter().zip(counts) {
        counted.all.add(roll.total(), roll.faces(), Some(count));
    }
    Ok(counted)
}

fn report(
    name: Option<String>,
    throws: &Throws,
    die: &AnyDie,
    flags: &Flags,
) -> Outcome<ShooterReport> {
    let audit = audit_shooter(die, throws, flags.pool, flags.alpha)
        .map_err(|error| Failure::usage("--die", error))?;
    let places: &[&str] =
        if audit.dice.len() == 2 { &["first die", "second die"] } else { &["two dice as one"] };
    let of_die = |(place, (counts, audit)): (&&str, (Vec<u64>, Audit))| {
        let name =
            name.as_ref().map_or(place.to_string(), |shooter| format!("{place} of {shooter}"));
        let faces = FaceCounts { model: die.into(), counts };
        let detectable = detectable(die, faces.rolls(), audit.alpha);
        DieReport::new(name, flags.die.is_none(), faces, audit, detectable)
    };
    Ok(ShooterReport {
        dice: places.iter().zip(audit.dice).map(of_die).collect(),
        name,
        totals: TotalsReport::new(&throws.totals, &audit.total_chances, audit.totals),
        independence: audit.independence,
        sevens: audit.sevens,
        biased: !audit.failed_tests.is_empty(),
        failed_tests: audit.failed_tests,
        throws: throws.have_faces().then(|| throws.faces.as_flattened().to_vec()),
    })
}
