//! The dice of craps: two dice, or a shooter who sets them.

use craps_engine::table::{House, Limits, Sessions};
use craps_engine::{CrapsDie, Error, Odds, Throws};
use dice_core::{AnyDie, Die, Rollable, Seed};
use dice_support::decimal::Decimal;

use super::die::DieFacts;
use crate::prelude::*;

/// A die that is not named is a fair d6.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct CrapsDice {
    pub die1: Option<SixSided>,
    pub die2: Option<SixSided>,
    pub srr: Option<Srr>,
    pub throws: Option<ThrowWeights>,
}

typed! {
    /// A die whose faces are within 1 to 6.
    SixSided(AnyDie), craps_die
}

typed! {
    /// The rolls for each seven, such as `6.5`.
    Srr(Throws), srr
}

typed! {
    /// 36 weights, separated by commas.
    ThrowWeights(Throws), throws
}

fn craps_die(text: &str) -> Result<AnyDie, Error> {
    let die = text.parse()?;
    Odds::new(&die, &die)?;
    Ok(die)
}

fn srr(text: &str) -> Result<Throws, &'static str> {
    let exactly = |ratio: Decimal| {
        let sevens = 10_u64.checked_pow(ratio.places().try_into().ok()?)?;
        Throws::with_sevens(sevens, ratio.scaled(ratio.places())?).ok()
    };
    // Players write it as 1:6.5 too.
    let ratio = Decimal::parse(text.trim().strip_prefix("1:").unwrap_or(text).trim());
    ratio
        .and_then(exactly)
        .ok_or("the rolls for each seven are a number from 1 up, of at most 17 digits, such as 6.5")
}

fn throws(text: &str) -> Result<Throws, Error> {
    let die: AnyDie = format!("weights:{text}").parse()?;
    Throws::new(&die.weights().map(|(_, weight)| weight).collect::<Vec<_>>())
}

impl CrapsDice {
    pub(crate) fn chosen(&self) -> Outcome<Dice> {
        let die = if self.die1.is_some() { ("die1", true) } else { ("die2", self.die2.is_some()) };
        let (has_srr, has_throws) = (self.srr.is_some(), self.throws.is_some());
        at_most_one([die, ("srr", has_srr), ("throws", has_throws)])?;
        let set = self.srr.clone().map(|srr| srr.0).or(self.throws.clone().map(|throws| throws.0));
        let [die1, die2] = [&self.die1, &self.die2]
            .map(|die| die.clone().map_or(Die::default().into(), |SixSided(die)| die));
        let (pair, facts) = match set {
            Some(throws) => ([(&throws).into(), (&throws).into()], DiceFacts::Set { throws }),
            None => {
                let facts = DiceFacts::Two { die1: (&die1).into(), die2: (&die2).into() };
                ([(&die1).into(), (&die2).into()], facts)
            }
        };
        let odds = Odds::new(&pair[0], &pair[1]).blame(field("die1") + ", " + field("die2"))?;
        Ok(Dice { pair, facts, odds })
    }
}

/// The dice that a request chose.
pub(crate) struct Dice {
    pub(crate) pair: [CrapsDie; 2],
    pub(crate) facts: DiceFacts,
    pub(crate) odds: Odds,
}

impl Dice {
    pub(crate) fn sessions(
        &self,
        count: u64,
        seed: Seed,
        house: &House,
        limits: Limits,
    ) -> Outcome<Sessions> {
        match Sessions::new(&self.pair[0], &self.pair[1], count, seed, house, limits) {
            Err(error @ Error::SessionRolls) => {
                Err(error).blame(field("sessions") + " and " + field("max_rolls"))
            }
            sessions => sessions.blame(field("rng")),
        }
    }
}

/// The dice, as reports give them.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum DiceFacts {
    Two { die1: DieFacts, die2: DieFacts },
    Set { throws: Throws },
}

impl DiceFacts {
    pub(crate) fn are_fair(&self) -> bool {
        let is_fair = |die: &DieFacts| die.kind == Some(dice_core::DieKind::Fair);
        matches!(self, Self::Two { die1, die2 } if is_fair(die1) && is_fair(die2))
    }

    pub(crate) fn describe(&self, doc: &mut Doc) {
        match self {
            Self::Two { die1, die2 } => {
                doc.say(format!("Die 1: {}", die1.in_words()));
                doc.say(format!("Die 2: {}", die2.in_words()));
            }
            Self::Set { .. } => doc.say(self.in_brief()),
        }
    }

    /// `Dice d6 and d6`, or `Set dice, with an SRR of 6.5`.
    pub(crate) fn in_brief(&self) -> String {
        let weights = match self {
            Self::Two { die1, die2 } => {
                let [die1, die2] = [die1, die2].map(|die| spelling(&die.spelling));
                return format!("Dice {die1} and {die2}");
            }
            Self::Set { throws } => throws.weights(),
        };
        // From 1-6 to 6-1, every fifth throw is a seven.
        let sevens: u64 = weights[5..=30].iter().step_by(5).sum();
        if sevens == 0 {
            return "Set dice, which never roll a 7".into();
        }
        let srr = weights.iter().sum::<u64>() as f64 / sevens as f64;
        format!("Set dice, with an SRR of {}", decimal(srr))
    }
}
