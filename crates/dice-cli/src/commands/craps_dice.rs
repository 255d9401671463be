//! The flags that name the dice of craps: two dice, or a shooter who sets them.

use clap::Args;
use craps_engine::table::{House, Limits, Sessions, Start};
use craps_engine::{Error, Game, Odds, Throws};
use dice_core::{AnyDie, Rollable, Seed};
use dice_support::decimal::Decimal;

use crate::failure::{Failure, Outcome};
use crate::report::craps::CrapsDice;

#[derive(Args)]
pub(super) struct CrapsDiceFlags {
    /// The first die, with faces within 1 to 6
    #[arg(long, value_name = "DIE", default_value = "d6", value_parser = craps_die)]
    die1: AnyDie,
    /// The second die
    #[arg(long, value_name = "DIE", default_value = "d6", value_parser = craps_die)]
    die2: AnyDie,
    /// Sets the dice so that a 7 comes once in R rolls, where fair dice give 6
    #[arg(long, value_name = "R", value_parser = srr, conflicts_with_all = ["die1", "die2"])]
    srr: Option<Throws>,
    /// Sets the dice by 36 weights: for 1-1, 1-2 and so on to 6-6
    #[arg(long, value_name = "W,W,...", value_parser = throws, conflicts_with_all = ["die1", "die2", "srr"])]
    throws: Option<Throws>,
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

impl CrapsDiceFlags {
    fn set(&self) -> Option<&Throws> {
        self.srr.as_ref().or(self.throws.as_ref())
    }

    pub(super) fn facts(&self) -> CrapsDice {
        match self.set() {
            Some(throws) => CrapsDice::Set { throws: throws.clone() },
            None => CrapsDice::Two { die1: (&self.die1).into(), die2: (&self.die2).into() },
        }
    }

    /// Puts the dice in the head of a log.
    pub(super) fn record(&self, start: &mut Start) {
        match self.set() {
            Some(throws) => start.throws = Some(throws.clone()),
            None => (start.die1, start.die2) = (Some(self.die1.clone()), Some(self.die2.clone())),
        }
    }

    pub(super) fn odds(&self) -> Outcome<Odds> {
        match self.set() {
            Some(throws) => Ok(Odds::with_throws(throws)),
            None => Odds::new(&self.die1, &self.die2)
                .map_err(|error| Failure::usage("--die1, --die2", error)),
        }
    }

    pub(super) fn game(&self, games: u64, seed: Seed) -> Outcome<Game> {
        let game = match self.set() {
            Some(throws) => Game::with_throws(throws, games, seed),
            None => Game::new(&self.die1, &self.die2, games, seed),
        };
        game.map_err(|error| Failure::usage("--rng", error))
    }

    pub(super) fn sessions(
        &self,
        count: u64,
        seed: Seed,
        house: &House,
        limits: Limits,
    ) -> Outcome<Sessions> {
        let sessions = match self.set() {
            Some(throws) => Sessions::with_throws(throws, count, seed, house, limits),
            None => Sessions::new(&self.die1, &self.die2, count, seed, house, limits),
        };
        sessions.map_err(|error| match error {
            Error::SessionRolls => Failure::usage("--sessions and --max-rolls", error),
            _ => Failure::usage("--rng", error),
        })
    }
}
