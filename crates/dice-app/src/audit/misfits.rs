//! Numbers that do not suit their dice. All the dice of a log share one message, and any advice for
//! one of them must not spoil the others.

use dice_log::{BadCells, Error, LoggedDie, Offer};

use super::advice::{self, Scope};
use super::choice::{Choice, Unassumable, can_be_assumed};
use super::counter::Counter;

/// A message has no room for more.
const MAX_MISFITS: usize = 100;

pub(super) struct Logged<'a> {
    pub(super) dice: &'a [(LoggedDie, Counter)],
    /// How the log writes 0.
    pub(super) zero: Option<&'a str>,
}

type Chosen = Result<Choice, Unassumable>;

impl Logged<'_> {
    /// Adds the numbers that the dice which the log names cannot show to its bad cells or, if those
    /// are skipped, counts them.
    pub(super) fn gather(&self, choices: &[Chosen], bad: &mut BadCells, are_skipped: bool) -> u64 {
        let (mut skipped, mut listed) = (0_u64, 0);
        for ((_, counter), choice) in self.dice.iter().zip(choices.iter()) {
            let Ok(Choice { misfits, .. }) = choice else { continue };
            let count: u64 = misfits.iter().map(|misfit| counter.count(misfit.number)).sum();
            if are_skipped && count < counter.rolls {
                skipped = skipped.saturating_add(count);
                continue;
            }
            for misfit in misfits.iter().take(MAX_MISFITS - listed) {
                let text =
                    self.is_no_roll(misfit.number, choices).then(|| self.written(misfit.number));
                bad.add_misfit(
                    misfit.problem.clone(),
                    text,
                    misfit.line,
                    counter.count(misfit.number),
                );
                listed += 1;
            }
        }
        skipped
    }

    /// Refuses a log that has bad cells, or a die that cannot be assumed. Otherwise each choice gains
    /// its warnings.
    pub(super) fn refuse(
        &self,
        choices: Vec<Chosen>,
        bad: BadCells,
        rolls: u64,
    ) -> Result<Vec<Choice>, Error> {
        let highest = || self.dice.iter().map(|(_, counter)| counter.highest());
        let are_alike = highest().min().unwrap_or(0) >= highest().max().unwrap_or(0) / 3 * 2;
        let scope = |die: usize| Scope {
            column: (self.dice.len() > 1 && !are_alike).then(|| &*self.dice[die].0.name),
            zero: self.zero,
        };
        let unassumable = choices
            .iter()
            .enumerate()
            .find_map(|(die, choice)| Some((die, choice.as_ref().err()?)));
        if let Some((die, why)) = unassumable {
            let offer =
                advice::of_unassumable(why, &self.dice[die].1, &self.unusual(&choices), scope(die));
            bad.refuse(rolls, offer.clone().after(". Also, "))?;
            return Err(Error::Refused { line: why.line, offer: offer.into(), is_of_slips: false });
        }
        let mut choices: Vec<Choice> = choices.into_iter().flatten().collect();
        choices.iter_mut().enumerate().for_each(|(die, choice)| choice.advise(scope(die)));
        // One piece of advice should be enough for the next run to give a verdict.
        let further = match &choices[..] {
            [only] if only.is_untenable => only.warnings[0].clone().after(". Also, "),
            _ if choices.iter().any(|choice| !choice.misfits.is_empty()) => {
                Offer::new(advice::name_another())
            }
            _ => Offer::default(),
        };
        bad.refuse(rolls, further).map(|()| choices)
    }

    /// The numbers that keep any die from being assumed, unless one of them is a roll of another.
    fn unusual(&self, choices: &[Chosen]) -> Vec<i64> {
        let refused = self.dice.iter().zip(choices).filter(|(_, choice)| choice.is_err());
        let numbers =
            refused.flat_map(|((_, counter), _)| counter.firsts()).map(|(_, number)| number);
        let mut unusual: Vec<i64> = numbers.filter(|&number| !can_be_assumed(number)).collect();
        unusual.sort_unstable();
        unusual.dedup();
        let can_be_skipped = unusual.len() <= MAX_MISFITS
            && unusual.iter().all(|&number| self.is_no_roll(number, choices));
        if can_be_skipped { unusual } else { Vec::new() }
    }

    fn is_no_roll(&self, number: i64, choices: &[Chosen]) -> bool {
        self.dice.iter().zip(choices).all(|((_, counter), choice)| {
            counter.count(number) == 0
                || match choice {
                    Ok(choice) => choice.misfits.iter().any(|misfit| misfit.number == number),
                    Err(_) => !can_be_assumed(number),
                }
        })
    }

    fn written(&self, number: i64) -> String {
        Scope { column: None, zero: self.zero }.written(number)
    }
}
