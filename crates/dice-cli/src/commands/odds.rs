//! `odds duel` and `odds craps`.

use clap::{Args, Subcommand};
use dice_core::AnyDie;
use duel_engine::{ByPlayer, Odds};

use super::craps_dice::CrapsDiceFlags;
use super::flags::{FormatFlag, HouseFlag, Loaded, count, help_with_dice};
use crate::failure::{Failure, Outcome};
use crate::report::odds::{CrapsOdds, CrapsQuestion, DuelOdds, DuelQuestion};
use crate::report::{Answered, Report};

#[derive(Subcommand)]
pub(crate) enum Game {
    /// The odds of a round and of a match, for any two dice
    Duel(DuelFlags),
    /// The odds of the game and the house edge of every bet, for any two dice
    Craps(CrapsFlags),
    /// What a way of betting costs, the bankroll that it needs, and how its sessions end
    Table(super::odds_table::Flags),
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Example:
  dice-cli odds duel --p1 loaded:6 --p2 8 --rounds 100"))]
pub(crate) struct DuelFlags {
    /// Player 1's die
    #[arg(long, value_name = "DIE")]
    p1: AnyDie,
    /// Player 2's die
    #[arg(long, value_name = "DIE")]
    p2: AnyDie,
    /// Whose fair die to load, so that face k has weight k
    #[arg(long, value_enum, value_name = "WHO", default_value = "none", ignore_case = true)]
    loaded: Loaded,
    /// The length of the match
    #[arg(long, value_name = "N", default_value = "1", value_parser = count)]
    rounds: u64,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli odds craps --die1 weights:1,1,1,1,1,2
  dice-cli odds craps --srr 7"))]
pub(crate) struct CrapsFlags {
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    house: HouseFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn duel(flags: &DuelFlags) -> Outcome<Report> {
    let (p1, p2) =
        (flags.loaded.apply_to_flag(1, &flags.p1)?, flags.loaded.apply_to_flag(2, &flags.p2)?);
    let odds = Odds::new(&p1, &p2);
    let whole_match =
        odds.of_match(flags.rounds).map_err(|error| Failure::usage("--rounds", error))?;
    let question = DuelQuestion {
        dice: ByPlayer { p1: (&p1).into(), p2: (&p2).into() },
        rounds: flags.rounds,
    };
    Ok(Report::DuelOdds(Answered { question, answer: DuelOdds::new(&odds, whole_match) }))
}

pub(super) fn craps(flags: &CrapsFlags) -> Outcome<Report> {
    let (odds, (house, rules)) = (flags.dice.odds()?, flags.house.read()?);
    let question = CrapsQuestion { dice: flags.dice.facts(), house: rules };
    Ok(Report::CrapsOdds(Answered { question, answer: CrapsOdds::new(&odds, &house) }))
}
