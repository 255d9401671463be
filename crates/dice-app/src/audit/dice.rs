//! Auditing single dice, from a log or from their counts.

use dice_core::{Expression, Rollable, Workers};
use dice_log::{Account, Offer};
use dice_stats::{Assumption, SerialPairs};

use super::advice::Scope;
use super::choice::Choice;
use super::claim::Claim;
use super::counted::{Counted, CountedDie, count};
use super::report::{DieReport, Name, Subject};
use super::{Examined, Request, given_die, reading};
use crate::common::faces::FaceCounts;
use crate::prelude::*;

pub(super) fn examine(request: &Request, context: &Context) -> Outcome<Examined> {
    let given = given_die(request.die.as_deref(), context.workers)?;
    let Some(name) = request.file.as_deref() else {
        return examine_counts(given, request, context);
    };
    let (log, mut text) = request.open_log(name, context)?;
    let Counted { dice, account, zeros_as } =
        log.explain(count(&mut text, &log.reading, context.workers))?;
    // The host's progress bar must go before any warning.
    drop(text);

    let are_pairs = account.columns.is_empty() && dice.len() == 2 && request.by.is_empty();
    let (unit, of) = if are_pairs { ("pair", "two dice") } else { ("number", "one die") };
    let mut read = reading::describe(&account, &format!("every {unit} as a roll of {of}"));
    for top in [10, 100].into_iter().filter(|top| zeros_as.contains(top)) {
        read += &format!(", with 0 as face {top}");
    }

    let names = Name::apart(dice.iter().map(|die| die.name.clone()).collect::<Vec<_>>());
    let tester = Tester { request, context, word: &|offer| log.advice(offer) };
    let test = |(name, CountedDie { counter, choice, .. }): (Name, CountedDie)| {
        let written = |face: i64| if choice.zero_as == Some(face) { 0 } else { face };
        let counts =
            choice.die.model.faces().map(|face| counter.count(written(face.into()))).collect();
        tester.report(name, choice, counts, counter.order.as_ref())
    };
    let doubts = log.doubts(&account);
    let dice = names.zip(dice).map(test).collect::<Outcome<_>>()?;
    Ok(Examined { subject: Subject::Dice { dice }, read, account, doubts })
}

fn examine_counts(
    given: Option<Expression>,
    request: &Request,
    context: &Context,
) -> Outcome<Examined> {
    let counts = request.given_counts()?;
    let mut choice = match &given {
        Some(die) => Choice::certain(claim_for_counts(die, counts, context.workers)?, false),
        None => Choice::assumed(Assumption::of_all_faces(counts)).blame(field("counts"))?,
    };
    choice.advise(Scope::default());
    let word = &|offer: &Offer| offer.advice(|way| way.fields().all(|field| field.name == "die"));
    let die = Tester { request, context, word }.report(
        Name::new("die"),
        choice,
        counts.to_vec(),
        None,
    )?;
    let (subject, read) = (Subject::Dice { dice: vec![die] }, reading::OF_COUNTS.into());
    Ok(Examined { subject, read, account: Account::default(), doubts: Vec::new() })
}

fn claim_for_counts(die: &Expression, counts: &[u64], workers: Workers) -> Outcome<Claim> {
    let claim = Claim::new(die, workers)?;
    let faces = claim.model.faces().count();
    if faces != counts.len() {
        let given = words(format!("there are {}, but ", counted(counts.len() as u64, "count")));
        let faces = counted(faces as u64, "different face");
        return refuse(field("counts"), given + field("die") + " has " + faces);
    }
    let weights = die.as_die().into_iter().flat_map(|die| die.weights());
    let impossible = weights.zip(counts).find(|&((_, weight), &count)| weight == 0 && count > 0);
    if let Some(((face, _), _)) = impossible {
        return refuse(field("counts"), format!("{} cannot show a {face}", spelling(die)));
    }
    Ok(claim)
}

struct Tester<'a, 'host> {
    request: &'a Request,
    context: &'a Context<'host>,
    /// Words a warning, with the advice that works.
    word: &'a dyn Fn(&Offer) -> Advice,
}

impl Tester<'_, '_> {
    fn report(
        &self,
        name: Name,
        choice: Choice,
        counts: Vec<u64>,
        order: Option<&SerialPairs>,
    ) -> Outcome<DieReport> {
        let Self { request, context, word } = self;
        let tested = choice.die.test(&counts, order, request.alpha(), context.workers);
        let (audit, detectable) = tested.or_else(|error| request.unfinished(error))?;
        let rival = choice.rival.filter(|_| audit.is_biased());
        let faces = FaceCounts { model: choice.die.model, counts };
        let mut report = DieReport::new(name, choice.is_assumed, faces, audit, detectable);
        let warnings = rival.iter().chain(&choice.warnings);
        report.warnings = warnings.map(|offer| context.sentence(word(offer))).collect();
        if choice.is_untenable || rival.is_some() {
            report.biased = None;
            report.audit.failed_tests.clear();
        }
        Ok(report)
    }
}
