//! Reading a log of single dice, as far as the counts of each die and what they are tested against.

use std::io::Read;

use dice_core::{AnyDie, Die, DieKind, Expression, Rollable, Workers};
use dice_log::{Account, DiceLog, DiceRead, Entry, Error, LoggedDie, Offer, Problem, Skipped};

use super::choice::{self, Choice, Chooser};
use super::counter::{Counter, MAX_FACES};
use super::known::KnownDie;
use super::{advice, given_die, misfits};
use crate::common::log::{Reading, Refusal};

pub(super) struct Counted {
    pub(super) dice: Vec<CountedDie>,
    pub(super) account: Account,
    /// The top faces that the log writes as 0.
    pub(super) zeros_as: Vec<i64>,
}

pub(super) struct CountedDie {
    pub(super) name: String,
    pub(super) counter: Counter,
    pub(super) choice: Choice,
}

/// Every die is chosen before any is tested, so that a refusal comes early.
pub(super) fn count(
    text: &mut dyn Read,
    reading: &Reading,
    workers: Workers,
) -> Result<Counted, Refusal> {
    let given = given_die(reading.die.as_deref(), workers)?;
    let log = DiceLog::open(text, &reading.options)?;
    let mut chooser = Chooser::new(log.open_classes(), workers);
    let given = given.or_else(|| log.die().map(fair_twin));
    let given = given.map(|die| chooser.claim(&die)).transpose()?;
    let mut known = given.as_ref().map(|die| KnownDie::new(&die.model));
    let (DiceRead { dice, account, mut bad, zero }, counters) = read(log, known.as_mut())?;
    let rolled: Vec<(LoggedDie, Counter)> =
        dice.into_iter().zip(counters).filter(|(_, counter)| counter.rolls > 0).collect();

    let (mut choices, mut faces) = (Vec::new(), 0);
    for (logged, counter) in &rolled {
        workers.go_on().map_err(crate::Problem::from)?;
        let choice = match &given {
            Some(die) => Ok(Choice::certain(die.clone(), reading.die.is_none())),
            None => chooser.choose(logged, counter)?,
        };
        faces += choice.as_ref().map_or(0, |choice| choice.die.model.faces().count());
        if faces > MAX_FACES {
            return Err(Offer::new(advice::too_many_faces()).into());
        }
        choices.push(choice);
    }

    let logged = misfits::Logged { dice: &rolled, zero: zero.as_deref() };
    let skipped = logged.gather(&choices, &mut bad, reading.options.skip_bad);
    let rolls = rolled.iter().fold(0_u64, |all, (_, counter)| all.saturating_add(counter.rolls));
    // Labels that hide several dice would explain the numbers, so they are asked about first.
    let mut account =
        account.or_else(|doubt| bad.clone().refuse(rolls, Offer::default()).and(Err(doubt)))?;
    let choices = logged.refuse(choices, bad, rolls)?;
    if choices.is_empty() {
        return Err(Error::NoRolls(None).into());
    }
    account.skip(Skipped::Bad, skipped);

    let mut zeros_as: Vec<i64> = choices.iter().flat_map(|choice| choice.zero_as).collect();
    zeros_as.extend(known.and_then(|known| known.zero_stood_for()));
    let counted = |((logged, counter), choice): ((LoggedDie, Counter), Choice)| CountedDie {
        name: logged.name,
        counter,
        choice,
    };
    Ok(Counted { dice: rolled.into_iter().zip(choices).map(counted).collect(), account, zeros_as })
}

/// A log of our own is tested against a die with the sides of the one that was rolled.
fn fair_twin(rolled: Expression) -> Expression {
    let loaded = rolled.as_die().filter(|die| die.kind() == DieKind::Loaded);
    let fair = loaded.and_then(|die| Die::new(die.sides()).ok());
    fair.map_or(rolled, |fair| AnyDie::from(fair).into())
}

fn read(log: DiceLog, mut known: Option<&mut KnownDie>) -> Result<(DiceRead, Vec<Counter>), Error> {
    let (mut counters, mut large_faces) = (Vec::<Counter>::new(), 0);
    let is_known = known.is_some();
    let fit = |number| known.as_mut().map_or(Ok(number), |known| known.face_for(number));
    let read = log.read(
        fit,
        #[inline(always)]
        |entry @ Entry { die, face, count, .. }| {
            if count == Some(0) && (is_known || !choice::can_be_assumed(face)) {
                return Ok(());
            }
            if counters.len() <= die {
                counters.resize_with(die + 1, Counter::default);
            }
            counters[die].add(entry, &mut large_faces).map_err(Problem::refused)
        },
    )?;
    Ok((read, counters))
}
