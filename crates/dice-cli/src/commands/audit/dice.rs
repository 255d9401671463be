//! Auditing single dice, from a log or from their counts.

use std::path::Path;

use dice_core::{AnyDie, Die, DieKind, Expression, Rollable};
use dice_log::{Account, DiceLog, Entry, Problem};
use dice_stats::SerialPairs;

use super::assume::{self, Assumption};
use super::claim::Claim;
use super::counter::Counter;
use super::{Examined, Flags, reading};
use crate::failure::{Failure, Outcome};
use crate::input::{files, logs};
use crate::render::numbers::counted;
use crate::render::spelling;
use crate::report::audit::{DieReport, Subject};
use crate::report::roll::Model;

/// The work of an audit grows with the faces of its dice, however few the rolls.
const MAX_FACES: u64 = 4_000_000;

pub(super) fn examine(flags: &Flags) -> Outcome<Examined> {
    let Some(path) = &flags.file else {
        let dice = vec![examine_counts(flags.given_counts(), flags)?];
        return Ok(Examined {
            subject: Subject::Dice { dice },
            read: reading::OF_COUNTS.into(),
            account: Account::default(),
        });
    };
    let log = DiceLog::open(logs::open(path, true)?, &flags.log_options())
        .map_err(|error| logs::blame(path, error))?;
    let die = flags.die.clone().or_else(|| log.die().map(fair_twin));
    let die = die.as_ref().map(Claim::new).transpose()?;
    let mut known = die.as_ref().map(|die| KnownDie::new(&die.model));
    let (counters, account) = count(log, known.as_mut(), path)?;

    let faces = die.as_ref().map(|die| die.model.faces().count() as u64);
    let sides = |counter: &Counter| faces.unwrap_or(counter.highest() as u64);
    if counters.iter().map(|(_, counter)| sides(counter)).sum::<u64>() > MAX_FACES {
        let problem =
            "its dice have more than the limit of 4,000,000 faces in all; give --column for fewer";
        return Err(Failure::usage(files::name_of(path), problem));
    }
    let mut read = reading::describe(&account, "every number as a roll of one die");
    if account.columns.is_empty() && counters.len() == 2 && flags.by.is_empty() {
        read = reading::describe(&account, "every pair as a roll of two dice");
    }
    if let Some(top) = known.and_then(|known| known.zero_stood_for()) {
        read += &format!(", with 0 as face {top}");
    }
    let examine = |(name, counter): (String, Counter)| {
        let assumption =
            die.clone().map_or_else(|| assume::die_of_log(&counter), Assumption::certain);
        let counts = assumption.die.model.faces().map(|face| counter.count(face.into())).collect();
        report(name, assumption, counts, counter.order.as_ref(), flags)
    };
    Ok(Examined {
        subject: Subject::Dice { dice: counters.into_iter().map(examine).collect() },
        read,
        account,
    })
}

/// A log of our own is tested against a die with the sides of the one that was rolled.
fn fair_twin(rolled: Expression) -> Expression {
    let loaded = rolled.as_die().filter(|die| die.kind() == DieKind::Loaded);
    loaded
        .and_then(|die| Die::new(die.sides()).ok())
        .map_or(rolled, |fair| AnyDie::from(fair).into())
}

/// Each die that has rolls, with its name.
fn count(
    log: DiceLog,
    mut known: Option<&mut KnownDie>,
    path: &Path,
) -> Outcome<(Vec<(String, Counter)>, Account)> {
    let mut counters: Vec<Counter> = Vec::new();
    // With no die given, what to advise depends on all the faces, so the refusal waits for them.
    let mut first_misfit: Option<(u64, i64)> = None;
    let read = log.read(|Entry { die, face, count, line }| {
        let face = match &mut known {
            Some(_) if count == Some(0) => return Ok(()),
            Some(known) => known.face_for(face)?,
            None if assume::can_show(face) => face,
            None if count == Some(0) => return Ok(()),
            None if first_misfit.is_some_and(|(first, _)| line > first + 1000) => return Ok(()),
            None => {
                first_misfit.get_or_insert((line, face));
                face
            }
        };
        if counters.len() <= die {
            counters.resize_with(die + 1, Counter::default);
        }
        counters[die].add(face, count)
    });
    let (names, account) = read.map_err(|error| logs::blame(path, error))?;
    if let Some((line, face)) = first_misfit {
        let faces = counters
            .iter()
            .map(Counter::faces)
            .find(|faces| faces.contains(&face))
            .unwrap_or_default();
        let problem = Problem::Refused(format!(
            "no die numbered from 1 can show a {face}; {}",
            assume::advice(&faces)
        ));
        return Err(logs::blame(path, dice_log::Error::Line { line, problem }));
    }
    let rolled: Vec<(String, Counter)> =
        names.into_iter().zip(counters).filter(|(_, counter)| counter.rolls > 0).collect();
    if rolled.is_empty() {
        Err(logs::blame(path, dice_log::Error::NoRolls(None)))
    } else {
        Ok((rolled, account))
    }
}

/// The die that was given, which checks each face of a log.
struct KnownDie<'a> {
    model: &'a Model,
    /// The faces that can come up, ascending, unless they are all from 1 to the sides.
    listed: Option<Vec<i64>>,
    sides: i64,
    /// How the log has written the top face.
    top_as: Option<i64>,
}

impl<'a> KnownDie<'a> {
    fn new(model: &'a Model) -> Self {
        let kind = model.facts.kind;
        // The chance of an expression's total may be too small for a float, but is never 0.
        let possible = model
            .faces()
            .zip(model.chances())
            .filter(|&(_, chance)| chance > 0.0 || kind.is_none());
        Self {
            model,
            listed: (kind != Some(DieKind::Fair))
                .then(|| possible.map(|(face, _)| face.into()).collect()),
            sides: model.facts.sides.unwrap_or(0).into(),
            top_as: None,
        }
    }

    #[inline]
    fn face_for(&mut self, written: i64) -> Result<i64, String> {
        // A real d10 is marked 0 to 9, and a d100 00 to 99.
        let may_be_top =
            [10, 100].contains(&self.sides) && self.model.facts.kind != Some(DieKind::Custom);
        let face = if written == 0 && may_be_top { self.sides } else { written };
        let can_show = self
            .listed
            .as_ref()
            .map_or((1..=self.sides).contains(&face), |faces| faces.binary_search(&face).is_ok());
        if !can_show {
            return Err(format!(
                "{} cannot show a {written}",
                spelling(&self.model.facts.spelling)
            ));
        } else if may_be_top && face == self.sides && *self.top_as.get_or_insert(written) != written
        {
            return Err(format!(
                "the log has both 0 and {face}, so 0 cannot be that face; if it is no roll, give --skip 0"
            ));
        }
        Ok(face)
    }

    fn zero_stood_for(&self) -> Option<i64> {
        (self.top_as == Some(0)).then_some(self.sides)
    }
}

fn examine_counts(counts: &[u64], flags: &Flags) -> Outcome<DieReport> {
    let refused = |problem: String| Failure::usage("--counts", problem);
    let Some(die) = &flags.die else {
        let assumption =
            assume::die_of_counts(counts).map_err(|error| refused(error.to_string()))?;
        return Ok(report("die".into(), assumption, counts.to_vec(), None, flags));
    };
    let claim = Claim::new(die)?;
    let faces = claim.model.faces().count();
    if faces != counts.len() {
        let (counts, faces) =
            (counted(counts.len() as u64, "count"), counted(faces as u64, "different face"));
        return Err(refused(format!("there are {counts}, but --die has {faces}")));
    }
    let weights = die.as_die().into_iter().flat_map(|die| die.weights());
    if let Some(((face, _), _)) =
        weights.zip(counts).find(|&((_, weight), &count)| weight == 0 && count > 0)
    {
        return Err(refused(format!("{} cannot show a {face}", spelling(die))));
    }
    Ok(report("die".into(), Assumption::certain(claim), counts.to_vec(), None, flags))
}

fn report(
    name: String,
    assumption: Assumption,
    counts: Vec<u64>,
    order: Option<&SerialPairs>,
    flags: &Flags,
) -> DieReport {
    let Assumption { die, warnings, is_untenable } = assumption;
    let mut report = die.test(name, flags.die.is_none(), counts, order, flags.alpha);
    report.warnings = warnings;
    if is_untenable {
        report.biased = None;
        report.audit.failed_tests.clear();
    }
    report
}
