//! Which die to test against when the user does not say: the one that the log names, or else a fair
//! die that fits the rolls.

use std::cell::LazyCell;
use std::collections::HashMap;

use dice_core::{AnyDie, Die, Error, Expression, Rollable, Workers};
use dice_log::{LoggedDie, Offer, OpenClass, Problem};
use dice_stats::{Assumption, Numbers, Rival, Rivals};

use super::advice::{self, Scope};
use super::claim::Claim;
use super::counter::Counter;
use super::known::KnownDie;
use crate::common::log::Refusal;
use crate::prelude::*;

/// A true d100 shows this many multiples of ten in a row once in 1,000 times.
const SURELY_TENS: u64 = 3;
/// The largest die, short of a d100, that might show nothing but multiples of ten.
const LARGEST_SMALL_DIE: i64 = 30;

pub(super) struct Choice {
    pub(super) die: Claim,
    pub(super) is_assumed: bool,
    /// The top face, if the log writes it as 0.
    pub(super) zero_as: Option<i64>,
    /// What the die that the log names cannot show.
    pub(super) misfits: Vec<Misfit>,
    assumption: Option<Assumption>,
    pub(super) warnings: Vec<Offer>,
    /// Whether any verdict would mislead. The first warning says why.
    pub(super) is_untenable: bool,
    /// Why a verdict of bias would.
    pub(super) rival: Option<Offer>,
}

pub(super) struct Misfit {
    pub(super) number: i64,
    pub(super) line: u64,
    pub(super) problem: Advice,
}

/// Why no die can be assumed for some rolls.
pub(super) struct Unassumable {
    pub(super) line: u64,
    /// The first that is on no die numbered from 1. If there is none, a tally has an open class.
    pub(super) number: Option<i64>,
    pub(super) rival: Option<Rival>,
}

impl Choice {
    pub(super) fn certain(die: Claim, is_assumed: bool) -> Self {
        let (misfits, warnings) = (Vec::new(), Vec::new());
        Self {
            die,
            is_assumed,
            zero_as: None,
            misfits,
            assumption: None,
            warnings,
            is_untenable: false,
            rival: None,
        }
    }

    pub(super) fn assumed(assumption: Assumption) -> Result<Self, Error> {
        let die = AnyDie::from(Die::new(assumption.sides as u32)?).into();
        let is_untenable = assumption.is_untenable;
        Ok(Self { assumption: Some(assumption), is_untenable, ..Self::certain(die, true) })
    }

    /// Words what is in doubt about an assumed die.
    pub(super) fn advise(&mut self, scope: Scope) {
        let Some(Assumption { sides, misgivings, rival, .. }) = self.assumption.take() else {
            return;
        };
        self.warnings =
            misgivings.iter().map(|it| advice::of_misgiving(it, sides, scope)).collect();
        self.rival = rival.map(|rival| advice::of_rival(&rival, sides, scope));
    }
}

/// Whether any die that can be assumed has this face.
#[inline]
pub(super) fn can_be_assumed(face: i64) -> bool {
    (1..=Die::MAX_SIDES.into()).contains(&face)
}

/// Chooses for each die of one log.
pub(super) struct Chooser<'a> {
    open_classes: Vec<OpenClass>,
    workers: Workers<'a>,
    /// By spelling, since thousands of dice may share an expression whose odds take a while.
    claims: HashMap<String, Claim>,
    rivals: LazyCell<Rivals>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(open_classes: Vec<OpenClass>, workers: Workers<'a>) -> Self {
        Self {
            open_classes,
            workers,
            claims: HashMap::new(),
            rivals: LazyCell::new(Rivals::default),
        }
    }

    /// The die as this log counts it.
    pub(super) fn claim(&mut self, die: &Expression) -> Outcome<Claim> {
        if let Some(claim) = self.claims.get(&die.to_string()) {
            return Ok(claim.clone());
        }
        let mut claim = Claim::new(die, self.workers)?;
        for &class in &self.open_classes {
            claim = claim.with_open_class(class, self.workers)?;
        }
        self.claims.insert(die.to_string(), claim.clone());
        Ok(claim)
    }

    pub(super) fn choose(
        &mut self,
        logged: &LoggedDie,
        counter: &Counter,
    ) -> Result<Result<Choice, Unassumable>, Refusal> {
        let named =
            logged.spelling.as_ref().and_then(|spelling| spelling.parse::<Expression>().ok());
        // The ten-sided die that is marked in tens goes by `d100`, `d%` and `d10` too.
        let may_be_tens = match &named {
            Some(named) => named.as_die().is_some_and(|die| [10, 100].contains(&die.sides())),
            None => counter.highest() > LARGEST_SMALL_DIE,
        };
        Ok(match (tens_die(counter).filter(|_| may_be_tens), named) {
            (Some(tens), None) => {
                let warnings = vec![Offer::new(advice::TENS_ASSUMED)];
                Ok(Choice { warnings, ..Choice::certain(self.claim(&tens)?, true) })
            }
            (Some(die), _) | (None, Some(die)) => Ok(self.as_named(&die, counter)?),
            (None, None) => self.by_faces(counter),
        })
    }

    fn as_named(&mut self, named: &Expression, counter: &Counter) -> Result<Choice, Refusal> {
        let die = self.claim(named)?;
        let (mut known, mut misfits) = (KnownDie::new(&die.model), Vec::new());
        for (line, number) in counter.firsts() {
            match known.face_for(number) {
                Ok(_) => {}
                Err(Problem::Misfit(problem)) => misfits.push(Misfit { number, line, problem }),
                Err(problem) => return Err(problem.at(line).into()),
            }
        }
        let zero_as = known.zero_stood_for();
        Ok(Choice { zero_as, misfits, ..Choice::certain(die, false) })
    }

    fn by_faces(&self, counter: &Counter) -> Result<Choice, Unassumable> {
        let firsts = counter.firsts();
        let unusual = firsts.iter().find(|&&(_, number)| !can_be_assumed(number));
        if unusual.is_none() && self.open_classes.is_empty() {
            let counts: Vec<u64> =
                (1..=counter.highest()).map(|face| counter.count(face)).collect();
            let assumption = Assumption::of_log(&counts, counter.order.is_none(), &self.rivals);
            return Ok(
                Choice::assumed(assumption).expect("every face is within the limit on sides")
            );
        }
        let counts: Vec<(i64, u64)> =
            firsts.iter().map(|&(_, number)| (number, counter.count(number))).collect();
        let open_top =
            self.open_classes.iter().find(|class| matches!(class, OpenClass::AtLeast(_)));
        let numbers = Numbers { counts: &counts, open_top: open_top.map(|class| class.face()) };
        Err(Unassumable {
            line: unusual.unwrap_or(&firsts[0]).0,
            number: unusual.map(|&(_, number)| number),
            rival: self.rivals.of_unusual(numbers),
        })
    }
}

fn tens_die(counter: &Counter) -> Option<Expression> {
    let tenth_face = if counter.count(0) > 0 { 0 } else { 100 };
    let tens: u64 =
        (1..=9).map(|ten| 10 * ten).chain([tenth_face]).map(|face| counter.count(face)).sum();
    let are_tens = tens == counter.rolls && tens >= SURELY_TENS && counter.highest() > 10;
    advice::tens(tenth_face).parse().ok().filter(|_| are_tens)
}
