//! The comparison of strategies.

use std::io::{self, Write};

use craps_engine::table::{Cents, Dollars, Limits, SessionEnd};
use dice_core::MAX_COUNT;
use dice_support::text::shortened;

use super::log;
use super::page::{self, Bar, paragraph};
use super::phrases::{describe_house, describe_seed, spelling};
use crate::render::bins::Bins;
use crate::render::numbers::{counted, dollars, grouped, interval, percent};
use crate::report::table::{Comparison, Conditions, ENDINGS, Source, StrategyReport};

const STRATEGIES_ACROSS: usize = 3;
const NAME_WIDTH: usize = 54;
const PROFIT_BARS: i64 = 12;

/// After "the session ended".
pub(in crate::render) fn ending_in_words(end: SessionEnd) -> &'static str {
    match end {
        SessionEnd::Ruin => "in ruin",
        SessionEnd::StopLoss => "at the stop-loss",
        SessionEnd::WinGoal => "at the win goal",
        SessionEnd::MaxRolls => "at the roll limit",
        SessionEnd::EndOfLog => "with the rolls",
        SessionEnd::Shooters => "with the last shooter",
        _ => "by the strategy's own rule",
    }
}

fn ending_as_heading(end: SessionEnd) -> &'static str {
    match end {
        SessionEnd::Ruin => "Risk of ruin",
        SessionEnd::StopLoss => "Hit the stop-loss",
        SessionEnd::WinGoal => "Hit the win goal",
        SessionEnd::MaxRolls => "Hit the roll limit",
        SessionEnd::EndOfLog => "Ran out of rolls",
        SessionEnd::Shooters => "Saw every shooter",
        _ => "Stopped by a rule",
    }
}

pub(in crate::render) fn write_conditions(
    conditions: &Conditions,
    out: &mut impl Write,
) -> io::Result<()> {
    let Limits { bankroll_cents, max_rolls, stop_loss_cents, win_goal_cents, .. } =
        conditions.limits;
    let rolls = (max_rolls != MAX_COUNT && !conditions.limits.open_ended)
        .then(|| counted(max_rolls, "roll"));
    let shooters = conditions.limits.max_shooters.map(|shooters| counted(shooters, "shooter"));
    let lengths: Vec<String> = shooters.into_iter().chain(rolls).collect();
    let length = if lengths.is_empty() {
        String::new()
    } else {
        format!(" of up to {}", lengths.join(" or "))
    };
    let limit = |name: &str, cents: Option<Cents>| {
        cents.map_or(format!("no {name}"), |cents| format!("a {name} of {}", Dollars(cents)))
    };
    let source = match &conditions.source {
        Source::Rolled { seed, dice } => {
            let (first, second) = (spelling(&dice.die1.spelling), spelling(&dice.die2.spelling));
            format!("Dice {first} and {second}, {}.", describe_seed(*seed))
        }
        Source::Recorded { rolls_file, columns } if columns.is_empty() => {
            format!("Rolls from {rolls_file}.")
        }
        Source::Recorded { rolls_file, columns } => {
            format!("Rolls from {rolls_file}; columns read: {}.", columns.join(", "))
        }
    };
    let settings = format!(
        "{}{length}, with a bankroll of {}, {}, {} and {}. {source}",
        counted(conditions.sessions, "session"),
        Dollars(bankroll_cents),
        limit("stop-loss", stop_loss_cents),
        limit("win goal", win_goal_cents),
        describe_house(&conditions.house),
    );
    paragraph(out, &settings)
}

/// A line of the table: its label, and each strategy's cell.
type Figure = (&'static str, Box<dyn Fn(&StrategyReport) -> String>);

fn figure(label: &'static str, cell: impl Fn(&StrategyReport) -> String + 'static) -> Figure {
    (label, Box::new(cell))
}

pub(super) fn write(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let (strategies, is_single) = (&comparison.strategies, comparison.conditions.sessions == 1);
    let mut figures =
        if is_single { figures_of_one_session() } else { figures_of_many(strategies) };
    figures.extend(figures_of_any());
    // Names from a sweep differ only at their ends, so long ones get more room and are not cut.
    let widest = strategies.iter().map(|report| report.name.chars().count()).max().unwrap_or(1);
    let across = (NAME_WIDTH / widest.max(1)).clamp(1, STRATEGIES_ACROSS);
    for group in strategies.chunks(across) {
        let names = group.iter().map(|report| shortened(&report.name, NAME_WIDTH));
        let header: Vec<String> = [String::new()].into_iter().chain(names).collect();
        let row = |(label, cell): &Figure| {
            [label.to_string()].into_iter().chain(group.iter().map(cell)).collect()
        };
        page::table(out, &header, figures.iter().map(row).collect())?;
    }
    if let Some(account) = comparison
        .log
        .as_ref()
        .filter(|log| !log.skipped.is_empty() || !log.column_roles.is_empty())
    {
        writeln!(out)?;
        log::write(account, out)?;
    }
    if is_single {
        return Ok(());
    }
    strategies.iter().try_for_each(|report| write_profits(report, out))?;
    writeln!(out)?;
    paragraph(
        out,
        "Percentiles are rounded to four significant digits. Bets still up at the end count at their stake. Refused bets include trimmed ones.",
    )
}

fn money(cents: Cents) -> String {
    dollars(cents as f64)
}

fn share(share: f64) -> String {
    percent(share, 2)
}

fn figures_of_one_session() -> Vec<Figure> {
    vec![
        figure("Profit", |report| dollars(report.mean_profit_cents.value)),
        figure("Rolls", |report| grouped(report.rolls)),
    ]
}

fn figures_of_many(strategies: &[StrategyReport]) -> Vec<Figure> {
    let mut figures = vec![
        figure("Mean profit", |report| dollars(report.mean_profit_cents.value)),
        figure("  95% interval", |report| {
            interval(report.mean_profit_cents, dollars).unwrap_or_default()
        }),
        figure("5th percentile", |report| money(report.profit_percentiles_cents.p5)),
        figure("25th percentile", |report| money(report.profit_percentiles_cents.p25)),
        figure("Median profit", |report| money(report.profit_percentiles_cents.p50)),
        figure("75th percentile", |report| money(report.profit_percentiles_cents.p75)),
        figure("95th percentile", |report| money(report.profit_percentiles_cents.p95)),
        figure("Ended ahead", |report| share(report.ahead.value)),
        figure(ending_as_heading(SessionEnd::Ruin), |report| share(report.risk_of_ruin.value)),
        figure("  95% interval", |report| interval(report.risk_of_ruin, share).unwrap_or_default()),
    ];
    let occurred =
        |&end: &SessionEnd| strategies.iter().any(|report| report.summary.ended(end) > 0);
    for end in ENDINGS.into_iter().filter(|&end| end != SessionEnd::Ruin).filter(occurred) {
        figures.push(figure(ending_as_heading(end), move |report| {
            share(report.summary.ended(end) as f64 / report.sessions as f64)
        }));
    }
    figures.extend([
        figure("Mean rolls", |report| {
            grouped(format!("{:.1}", report.rolls as f64 / report.sessions as f64))
        }),
        figure("Mean drawdown", |report| dollars(report.mean_drawdown_cents)),
    ]);
    figures
}

fn figures_of_any() -> [Figure; 4] {
    let per_dollar = |loss: f64| format!("{}${:.4}", if loss < 0.0 { "-" } else { "" }, loss.abs());
    [
        figure("Worst drawdown", |report| money(report.worst_drawdown_cents)),
        figure("Total staked", |report| dollars(report.total_staked_cents as f64)),
        figure("Loss per $1 staked", move |report| {
            report.loss_per_dollar_staked.map_or("-".into(), per_dollar)
        }),
        figure("Bets refused", |report| grouped(report.bets_refused)),
    ]
}

fn write_profits(report: &StrategyReport, out: &mut impl Write) -> io::Result<()> {
    let profits = report.summary.profits();
    let bins = Bins::covering([profits], PROFIT_BARS);
    let bar = |(place, share): (usize, f64)| Bar {
        cells: vec![bins.label(place), percent(share, 1)],
        value: share,
        expected: None,
    };
    let bars: Vec<Bar> = bins.shares(profits).into_iter().enumerate().map(bar).collect();
    page::bars(out, &[&format!("Profit of {}", shortened(&report.name, 40)), "Sessions"], &bars)
}
