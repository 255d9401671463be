//! `odds table`: what strategies do to the money, with nothing rolled.

use std::path::PathBuf;

use clap::Args;
use craps_engine::table::{StrategyOdds, Unsolved};

use super::chips::warn_of_rounding;
use super::craps_dice::CrapsDiceFlags;
use super::flags::{FormatFlag, HouseFlag, PlotFlag, help_with_dice};
use super::limits::{LimitFlags, Supply};
use super::strategies::{self, Loaded, SetFlag};
use crate::failure::{Failure, Outcome};
use crate::input::files;
use crate::progress::with_progress;
use crate::report::odds_table::{Answers, Solved, TableOdds};
use crate::report::table::{Conditions, Source};
use crate::report::{Answered, Report};

/// Each of a strategy's three answers reports its progress in thousandths.
const PROGRESS_PER_STRATEGY: u64 = 3_000;

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Wins in cents can make a session a hundred times the work. For whole dollars,
give --house a file that says `chip = 1`.

Examples:
  dice-cli odds table pass dont-pass iron-cross
  dice-cli odds table pass --bankroll 300 --win-goal 300 --max-rolls none
  dice-cli odds table place-6-8 --srr 6.5 --shooters 10"))]
pub(crate) struct Flags {
    /// Built-in names or TOML files; `table --list` shows the names
    #[arg(value_name = "STRATEGY", required = true)]
    strategies: Vec<PathBuf>,
    #[command(flatten)]
    set: SetFlag,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    house: HouseFlag,
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    pub(super) plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn run(flags: &Flags) -> Outcome<Report> {
    files::check_one_stdin(flags.strategies.iter().chain(&flags.house.house))?;
    let ((house, rules), dice) = (flags.house.read()?, flags.dice.odds()?);
    let (limits, pace) = (flags.limits.limits(Supply::Rolled(1))?, flags.limits.rolls_per_hour);
    let loaded = strategies::load(&flags.strategies, &flags.set, &house)?;
    warn_of_rounding(&loaded, &dice, &house, limits.bankroll_cents);

    let strategies = with_progress(None, PROGRESS_PER_STRATEGY * loaded.len() as u64, |workers| {
        let solve = |Loaded { file, plan }: &Loaded| {
            let odds = StrategyOdds::new(plan, &dice, &house);
            let session = odds.session(limits, workers);
            // A session that fails is an error here, as it is when it is played.
            if let Err(Unsolved::Failed(error)) = session {
                return Err(Failure::usage(&file.name, error));
            }
            let answers = Answers {
                session,
                bankroll_needed: odds.bankroll_needed(limits, workers),
                long_run: odds.long_run(workers),
            };
            Ok(Solved::new(&file.name, answers, &limits, pace))
        };
        loaded.iter().map(solve).collect::<Outcome<_>>()
    })?;
    let source = Source::Exact { dice: flags.dice.facts() };
    let question =
        Conditions { source, limits, house: rules, rolls_per_hour: Some(pace), sessions: 1 };
    Ok(Report::TableOdds(Answered { question, answer: TableOdds { strategies } }))
}
