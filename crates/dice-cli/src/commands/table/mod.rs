//! `table`: strategies over bankroll sessions.

mod report;
mod story;
mod strategies;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use craps_engine::table::{
    Cents, Dollars, Event, Limits, Plan, Sessions, Start, StrategyFile, Summary,
};
use dice_core::MAX_COUNT;
use serde_json::json;

use self::report::StrategyReport;
use self::story::Story;
use super::die_json;
use crate::args::{CrapsDice, FormatFlag, HouseFlag, Replay, Rolling, count, help_with_dice};
use crate::chart::{self, PlotFlag, Worths};
use crate::failure::{Failure, Outcome, tell};
use crate::log::CrapsLog;
use crate::numbers::counted;
use crate::output::{Format, Joined, Output};
use crate::progress::with_progress;
use crate::{files, text};

const DEFAULT_SESSIONS: u64 = 10_000;

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli table --list
  dice-cli table --print iron-cross > mine.toml
  dice-cli table mine.toml --sessions 1 --max-rolls 20
  dice-cli table pass-odds iron-cross martingale --bankroll 300"))]
pub(crate) struct Flags {
    /// Built-in names or TOML files, compared on the same rolls
    #[arg(value_name = "STRATEGY", required_unless_present_any = ["list", "print"])]
    strategies: Vec<PathBuf>,
    /// Lists the built-in strategies
    #[arg(long, exclusive = true)]
    list: bool,
    /// Prints a built-in strategy's file, as a start for your own
    #[arg(long, value_name = "NAME", exclusive = true)]
    print: Option<String>,
    /// Dollars at the start of each session [default: 1000]
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    bankroll: Option<Cents>,
    /// Sessions for each strategy; a single one is told roll by roll [default: 10000]
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "rolls")]
    sessions: Option<u64>,
    /// Ends a session after this many rolls [default: 200, or all those of --rolls]
    #[arg(long, value_name = "N", value_parser = count)]
    max_rolls: Option<u64>,
    /// Ends a session once it is down by this much
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    stop_loss: Option<Cents>,
    /// Ends a session once it is up by this much
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    win_goal: Option<Cents>,
    #[command(flatten)]
    house: HouseFlag,
    #[command(flatten)]
    dice: CrapsDice,
    #[command(flatten)]
    rolling: Rolling,
    #[command(flatten)]
    replay: Replay,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

fn amount(text: &str) -> Result<Cents, &'static str> {
    let cents = text.parse().ok().map(|Dollars(cents)| cents);
    cents.filter(|&cents| cents > 0).ok_or("an amount is $0.01 to $1,000,000,000, in whole cents")
}

/// What one strategy's sessions came to. The worths are only kept for a chart.
struct Played {
    summary: Summary,
    worths: Worths,
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome {
    if flags.list {
        return Ok(strategies::list(out)?);
    }
    if let Some(name) = &flags.print {
        return Ok(out.write_all(strategies::built_in(name)?.toml.as_bytes())?);
    }
    let inputs = flags.strategies.iter().chain(&flags.house.house).chain(&flags.replay.rolls);
    if inputs.filter(|path| files::is_stdin(path)).count() > 1 {
        return Err(Failure::usage("-", "only one file can come from standard input"));
    }
    let mut start = Start::default();
    let (house, plans);
    (house, start.house) = flags.house.read()?;
    (start.strategies, plans) = strategies::load(&flags.strategies, &house)?;
    start.limits = limits(flags);

    let mut columns = Vec::new();
    let played = if let Some(path) = &flags.replay.rolls {
        let mut log = CrapsLog::open(path, &flags.replay.column)?;
        (start.rolls_file, columns) = (Some(files::name_of(path)), log.columns.clone());
        introduce(flags, &start, &columns, out)?;
        Story::new(&start, &house, &plans)?.tell(0, &mut log, out)?
    } else {
        let (CrapsDice { die1, die2 }, seed) = (&flags.dice, flags.rolling.seed()?);
        (start.seed, start.die1, start.die2) = (Some(seed), Some(die1.clone()), Some(die2.clone()));
        start.sessions = flags.sessions.unwrap_or(DEFAULT_SESSIONS);
        let sessions = Sessions::new(die1, die2, start.sessions, seed, &house, start.limits)
            .map_err(|error| match error {
                craps_engine::Error::SessionRolls => {
                    Failure::usage("--sessions and --max-rolls", error)
                }
                _ => Failure::usage("--rng", error),
            })?;
        introduce(flags, &start, &columns, out)?;
        let story = Story::new(&start, &house, &plans)?;
        if start.sessions == 1 && (out.format != Format::Json || !flags.plot.is_off()) {
            story.tell(0, &mut sessions.rolls(0), out)?
        } else {
            if out.format == Format::Jsonl {
                (0..start.sessions).try_for_each(|number| {
                    story.tell(number, &mut sessions.rolls(number), out).map(drop)
                })?;
            }
            play_in_bulk(flags, &start, &sessions, &plans)?
        }
    };

    let names = start.strategies.iter().map(|file| file.name.as_str());
    let reports: Vec<StrategyReport> = names
        .zip(&played)
        .map(|(name, played)| StrategyReport::new(name, &played.summary))
        .collect();
    for report in reports.iter().filter(|report| report.bets_made == 0 && report.bets_refused == 0)
    {
        tell(format_args!(
            "warning: {} never made a bet; check its amounts and `when`",
            report.name
        ));
    }
    match out.format {
        Format::Text => report::write(&reports, out)?,
        Format::Json => {
            let source = match &start.rolls_file {
                Some(name) => json!({ "rolls_file": name, "columns": columns }),
                None => {
                    json!({ "die1": die_json(&flags.dice.die1), "die2": die_json(&flags.dice.die2) })
                }
            };
            let inputs = Joined {
                first: Joined { first: start.seed, second: source },
                second: start.limits,
            };
            out.report(
                "table",
                inputs,
                report::Report { house: &start.house, strategies: &reports },
            )?;
        }
        Format::Jsonl => {}
    }
    let series = reports
        .iter()
        .zip(&played)
        .map(|(report, played)| (report.name, &played.worths, played.summary.profits()));
    flags
        .plot
        .save(out, || chart::sessions(&series.collect::<Vec<_>>(), start.limits.bankroll_cents))
}

fn limits(flags: &Flags) -> Limits {
    let mut limits = Limits::default();
    limits.bankroll_cents = flags.bankroll.unwrap_or(limits.bankroll_cents);
    limits.max_rolls = flags
        .max_rolls
        .or(flags.replay.rolls.as_ref().map(|_| MAX_COUNT))
        .unwrap_or(limits.max_rolls);
    (limits.stop_loss_cents, limits.win_goal_cents) = (flags.stop_loss, flags.win_goal);
    limits
}

/// Shows every setting of the run, defaults included.
fn introduce(flags: &Flags, start: &Start, columns: &[String], out: &mut Output) -> Outcome {
    match out.format {
        Format::Text => {}
        Format::Json => return Ok(()),
        Format::Jsonl => return Ok(out.event(&Event::Start(Box::new(start.clone())))?),
    }
    let Limits { bankroll_cents, max_rolls, stop_loss_cents, win_goal_cents, .. } = start.limits;
    let length = if max_rolls == MAX_COUNT {
        String::new()
    } else {
        format!(" of up to {}", counted(max_rolls, "roll"))
    };
    let limit = |name: &str, cents: Option<Cents>| {
        cents.map_or(format!("no {name}"), |cents| format!("a {name} of {}", Dollars(cents)))
    };
    let source = match (start.seed, &start.rolls_file) {
        (Some(seed), _) => format!(
            "Dice {} and {}, {}.",
            text::spelling(&flags.dice.die1),
            text::spelling(&flags.dice.die2),
            text::describe_seed(seed)
        ),
        (_, file) if columns.is_empty() => {
            format!("Rolls from {}.", file.as_deref().unwrap_or_default())
        }
        (_, file) => format!(
            "Rolls from {}; columns read: {}.",
            file.as_deref().unwrap_or_default(),
            columns.join(", ")
        ),
    };
    let settings = format!(
        "{}{length}, with a bankroll of {}, {}, {} and {}. {source}",
        counted(start.sessions, "session"),
        Dollars(bankroll_cents),
        limit("stop-loss", stop_loss_cents),
        limit("win goal", win_goal_cents),
        flags.house.describe(),
    );
    text::paragraph(out, &settings)?;
    Ok(out.flush()?)
}

fn play_in_bulk(
    flags: &Flags,
    start: &Start,
    sessions: &Sessions,
    plans: &[Plan],
) -> Outcome<Vec<Played>> {
    let play_all = |checkpoints: &[u64]| {
        let total = start.sessions.saturating_mul(plans.len() as u64);
        with_progress(flags.rolling.threads, total, |workers| {
            let play = |(plan, file): (&Plan, &StrategyFile)| {
                let (summary, spreads) = sessions
                    .play_with_checkpoints(plan, checkpoints, workers)
                    .map_err(|error| Failure::usage(&file.name, error))?;
                Ok(Played { summary, worths: Worths::of_spreads(checkpoints, &spreads) })
            };
            plans.iter().zip(&start.strategies).map(play).collect::<Outcome<Vec<_>>>()
        })
    };
    if flags.plot.is_off() {
        return play_all(&[]);
    }
    let played = play_all(&Worths::checkpoints(start.limits.max_rolls))?;
    let longest = played.iter().map(|played| played.summary.longest()).max().unwrap_or(0);
    // Sessions that all end early would be squeezed into a corner of the chart.
    if longest < start.limits.max_rolls / 2 {
        play_all(&Worths::checkpoints(longest))
    } else {
        Ok(played)
    }
}
