//! `odds duel`, `odds roll`, `odds craps`, `odds table` and `odds goal`.

use clap::Subcommand;
use dice_app::input::{Amount, Loaded, MatchChoice};
use dice_app::odds_duel::TypedScore;
use dice_app::{odds_craps, odds_duel, odds_goal, odds_roll, odds_table};
use dice_core::Expression;

use super::duel::{LOADED, RuleFlags};
use super::prelude::*;
use super::table_flags::{BankrollFlag, CrapsDiceFlags, HouseFlags, LimitFlags, SetFlag};
use crate::input::strategies;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Game {
    /// The odds of a round and of a match, for any two dice or expressions
    Duel(DuelFlags),
    /// The chance of each total or label of a roll, or of several side by side
    Roll(RollFlags),
    /// The odds of the game and the house edge of every bet, for any two dice
    Craps(CrapsFlags),
    /// What a way of betting costs, the bankroll that it needs, and how its sessions end
    Table(TableFlags),
    /// The bets that are likeliest to reach a goal at craps, with a card to take to the table
    Goal(GoalFlags),
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_rolls!("Examples:
  dice-cli odds duel --p1 d20+5 --p2 d20+3 --ties p2 --first-to 3
  dice-cli odds duel --p1 loaded:6 --p2 8 --rounds 100
  dice-cli odds duel --p1 6 --p2 8 --score 305,571,124
  dice-cli odds duel --p1 6 --p2 6 --loaded p2 --score 350,480,170"))]
pub(crate) struct DuelFlags {
    /// Player 1's die or expression
    #[arg(long, value_name = "ROLL", allow_hyphen_values = true)]
    p1: Expression,
    /// Player 2's die or expression
    #[arg(long, value_name = "ROLL", allow_hyphen_values = true)]
    p2: Expression,
    #[command(flatten)]
    names: NamesFlag,
    /// Whose fair die to load, so that face k has weight k
    #[arg(long, value_parser = one_of(LOADED), value_name = "WHO", default_value = "none", ignore_case = true)]
    loaded: Loaded,
    /// The length of the match [default: that of --score, or 1]
    #[arg(long, value_name = "N")]
    rounds: Option<Count>,
    /// Says whether player 1's counts fit the odds, and whether they are skewed from those of fair dice; with --rounds, the ties may be left out
    #[arg(long, value_name = "WINS,LOSSES,TIES", allow_hyphen_values = true)]
    score: Option<TypedScore>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli odds craps --die1 weights:1,1,1,1,1,2
  dice-cli odds craps --house crapless
  dice-cli odds craps --srr 7"))]
pub(crate) struct CrapsFlags {
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    house: HouseFlags,
    #[command(flatten)]
    output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_rolls!("Examples:
  dice-cli odds roll 4d6dl1
  dice-cli odds roll 2d20kh1 d20+3 --at-least 15
  dice-cli odds roll 'n = 3; count((n)d6 >= 5)' --set n=1..8 --at-least 1,3
  dice-cli odds roll 3d6 'd10!' --plot odds.svg"))]
pub(crate) struct RollFlags {
    /// Dice or expressions
    #[arg(value_name = "ROLL", required = true)]
    rolls: Vec<String>,
    #[command(flatten)]
    sweep: SweepFlag,
    /// Gives the chance of each of these totals or more, in place of every total's
    #[arg(long, value_name = "N[,N...]", allow_hyphen_values = true)]
    at_least: Vec<odds_roll::Totals>,
    /// The same for these totals or less
    #[arg(long, value_name = "N[,N...]", allow_hyphen_values = true)]
    at_most: Vec<odds_roll::Totals>,
    /// Gives a row for each roll, with its mean, deviation, median and range
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli odds table pass dont-pass iron-cross
  dice-cli odds table pass --bankroll 300 --win-goal 300
  dice-cli odds table pass --minimum 15 --bankroll 300 --max-rolls none
  dice-cli odds table place-6-8 --srr 6.5 --shooters 10"))]
pub(crate) struct TableFlags {
    /// Built-in names or TOML files; `table --list` shows the names
    #[arg(value_name = "STRATEGY", required = true)]
    strategies: Vec<PathBuf>,
    #[command(flatten)]
    set: SetFlag,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    house: HouseFlags,
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli odds goal --bankroll 300 --win-goal 300 --minimum 15
  dice-cli odds goal --bankroll 200 --win-goal 800 --bets pass --odds 10"))]
pub(crate) struct GoalFlags {
    #[command(flatten)]
    bankroll: BankrollFlag,
    /// The profit that you want: 300 takes a bankroll of 300 to 600
    #[arg(long, value_name = "DOLLARS")]
    win_goal: Amount,
    /// Makes only this line bet [default: whichever is better]
    #[arg(long, value_name = "pass|dont-pass")]
    bets: Option<odds_goal::LineBet>,
    #[command(flatten)]
    house: HouseFlags,
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    output: FormatFlag,
}

pub(super) fn run(game: Game, terminal: Terminal) -> Outcome {
    match game {
        Game::Duel(DuelFlags { p1, p2, names, loaded, rounds, score, rules, output }) => {
            let (p1, p2, RuleFlags { ties, first_to }) =
                (format!("{p1:#}"), format!("{p2:#}"), rules);
            let players = MatchChoice { p1, p2, set: names.set, loaded, ties, rounds, first_to };
            terminal.format(output.format).answer(odds_duel::Request { players, score })
        }
        Game::Roll(RollFlags { rolls, sweep, at_least, at_most, summary, plot, output }) => {
            let request = odds_roll::Request { rolls, set: sweep.set, at_least, at_most, summary };
            terminal.format(output.format).plot(plot.file)?.answer(request)
        }
        Game::Craps(CrapsFlags { dice, house, output }) => {
            let request = odds_craps::Request { dice: dice.into(), house: house.read()? };
            terminal.format(output.format).answer(request)
        }
        Game::Goal(GoalFlags { bankroll, win_goal, bets, house, dice, plot, output }) => {
            let (bankroll, win_goal) = (bankroll.bankroll, Some(win_goal));
            let request = odds_goal::Request {
                bankroll,
                win_goal,
                bets,
                house: house.read()?,
                dice: dice.into(),
            };
            terminal.format(output.format).plot(plot.file)?.answer(request)
        }
        Game::Table(flags) => {
            let terminal = terminal.format(flags.output.format).plot(flags.plot.file)?;
            terminal.answer(odds_table::Request {
                house: flags.house.read()?,
                strategies: strategies::find_all(&flags.strategies)?,
                set: flags.set.set,
                limits: flags.limits.into(),
                dice: flags.dice.into(),
            })
        }
    }
}
