//! The flags that `duel` and `odds duel` share.

use clap::{Args, ValueEnum};
use dice_core::{AnyDie, Error, Expression};
use duel_engine::Ties;

use super::flags::count;
use crate::failure::{Failure, Outcome};
use crate::report::duel::MatchRules;

/// Whose fair die gets the default loading.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Loaded {
    P1,
    P2,
    Both,
    None,
}

impl Loaded {
    /// What player 1 or 2 rolls.
    pub(super) fn apply(self, player: u8, roll: &Expression) -> Result<Expression, Error> {
        match (self, player) {
            (Self::Both, _) | (Self::P1, 1) | (Self::P2, 2) => loaded(roll),
            _ => Ok(roll.clone()),
        }
    }

    pub(super) fn apply_to_flag(self, player: u8, roll: &Expression) -> Outcome<Expression> {
        self.apply(player, roll)
            .map_err(|error| Failure::usage(format_args!("--loaded with --p{player}"), error))
    }
}

pub(super) fn loaded(roll: &Expression) -> Result<Expression, Error> {
    Ok(AnyDie::from(roll.as_die().ok_or(Error::NotFair)?.loaded()?).into())
}

#[derive(Args)]
pub(super) struct RuleFlags {
    /// Who takes a round whose rolls are equal; with `reroll` it is not a round
    #[arg(long, value_enum, value_name = "RULE", default_value = "none", ignore_case = true)]
    ties: TieRule,
    /// Plays until a player has won this many rounds, in place of --rounds
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "rounds")]
    first_to: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TieRule {
    None,
    P1,
    P2,
    Reroll,
}

impl RuleFlags {
    pub(super) fn rules(&self) -> MatchRules {
        let tie_rule = match self.ties {
            TieRule::None => Ties::None,
            TieRule::P1 => Ties::P1,
            TieRule::P2 => Ties::P2,
            TieRule::Reroll => Ties::Reroll,
        };
        MatchRules { tie_rule, first_to: self.first_to }
    }
}
