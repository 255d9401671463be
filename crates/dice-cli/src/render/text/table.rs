//! The comparison of strategies.

use std::io::{self, Write};

use craps_engine::table::{Cents, Limits, SessionEnd};
use dice_stats::{Estimate, rate_interval};
use dice_support::text::shortened;

use super::log;
use super::page::paragraph;
use super::sessions::{
    self, ending_as_heading, write_figures, write_profits, write_roll_limit_note,
};
use crate::render::numbers::{dollars, grouped, interval, percent};
use crate::report::table::{Comparison, ENDINGS, StrategyReport};

const INTERVAL: &str = "  95% interval";

type Figure = sessions::Figure<StrategyReport>;

fn figure(label: &'static str, cell: impl Fn(&StrategyReport) -> String + 'static) -> Figure {
    sessions::figure(label, cell)
}

pub(super) fn write(comparison: &Comparison, out: &mut impl Write) -> io::Result<()> {
    let Comparison { conditions, strategies, .. } = comparison;
    let is_single = conditions.sessions == 1;
    let mut figures = if is_single {
        figures_of_one_session(strategies)
    } else {
        figures_of_many(strategies, &conditions.limits)
    };
    figures.extend(figures_of_any());
    write_figures(strategies, |report| &report.name, &figures, out)?;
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
    if let Some(sentence) = cheapest(strategies) {
        writeln!(out)?;
        paragraph(out, &sentence)?;
    }
    let cut_off =
        strategies.iter().map(|report| (&*report.name, ended(report, SessionEnd::MaxRolls).value));
    write_roll_limit_note(&conditions.limits, cut_off, out)?;
    strategies
        .iter()
        .try_for_each(|report| write_profits(&report.name, report.summary.profits(), out))?;
    writeln!(out)?;
    paragraph(
        out,
        &format!(
            "The expected profit adds up what each roll was expected to bring, and counts bets still up at their real value. The other figures are of what happened, and count them at their stake. An hour is {} rolls. Percentiles are rounded to four significant digits. Refused bets include trimmed ones.",
            grouped(conditions.rolls_per_hour.unwrap_or(0)),
        ),
    )
}

/// Intervals that do not meet differ beyond chance, however the shared rolls tie them together.
fn cheapest(strategies: &[StrategyReport]) -> Option<String> {
    let with_expected =
        |report: &StrategyReport| Some((shortened(&report.name, 40), report.expected.per_session?));
    let mut ranked: Vec<(String, Estimate)> = strategies.iter().filter_map(with_expected).collect();
    ranked.sort_by(|(_, one), (_, other)| other.value.total_cmp(&one.value));
    let [(name, best), others @ ..] = &ranked[..] else { return None };
    let (runner_up, second) = others.first()?;
    let verb = if best.value >= 0.5 { "gains most" } else { "costs least" };
    let gap = dollars(best.value - second.value);
    let is_close = |(_, other): &&(String, Estimate)| other.high >= best.low;
    Some(match others.iter().find(is_close) {
        _ if best.value - second.value < 0.5 => {
            format!("{name} and {runner_up} are alike to the cent, and none costs less.")
        }
        Some((rival, _)) => format!(
            "{name} {verb} in a session, but its lead over {rival} is within chance; more --sessions would tell."
        ),
        None => format!(
            "{name} {verb} in a session, by {gap} over {runner_up}, which is beyond chance."
        ),
    })
}

fn ended(report: &StrategyReport, end: SessionEnd) -> Estimate {
    rate_interval(report.summary.ended(end), report.sessions)
}

fn money(cents: Cents) -> String {
    dollars(cents as f64)
}

fn share(share: f64) -> String {
    percent(share, 2)
}

fn value_of(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |estimate| dollars(estimate.value))
}

fn figures_of_one_session(strategies: &[StrategyReport]) -> Vec<Figure> {
    let mut figures = vec![figure("Profit", |report| dollars(report.mean_profit_cents.value))];
    if strategies.iter().any(|report| report.expected.per_session.is_some()) {
        figures
            .push(figure("Expected of these bets", |report| value_of(report.expected.per_session)));
    }
    figures.push(figure("Rolls", |report| grouped(report.rolls)));
    figures
}

fn figures_of_many(strategies: &[StrategyReport], limits: &Limits) -> Vec<Figure> {
    let mut figures = vec![
        figure("Expected profit", |report| value_of(report.expected.per_session)),
        figure(INTERVAL, |report| {
            report
                .expected
                .per_session
                .and_then(|expected| interval(expected, dollars))
                .unwrap_or_default()
        }),
        figure("  per hour", |report| value_of(report.expected.per_hour)),
        figure("Mean profit", |report| dollars(report.mean_profit_cents.value)),
        figure(INTERVAL, |report| interval(report.mean_profit_cents, dollars).unwrap_or_default()),
        figure("5th percentile", |report| money(report.profit_percentiles_cents.p5)),
        figure("25th percentile", |report| money(report.profit_percentiles_cents.p25)),
        figure("Median profit", |report| money(report.profit_percentiles_cents.p50)),
        figure("75th percentile", |report| money(report.profit_percentiles_cents.p75)),
        figure("95th percentile", |report| money(report.profit_percentiles_cents.p95)),
        figure("Ended ahead", |report| share(report.ahead.value)),
    ];
    for end in ENDINGS {
        let is_asked = end == SessionEnd::Ruin
            || (end == SessionEnd::WinGoal && limits.win_goal_cents.is_some());
        if is_asked || strategies.iter().any(|report| report.summary.ended(end) > 0) {
            figures.push(figure(ending_as_heading(end), move |report| {
                share(ended(report, end).value)
            }));
        }
        if is_asked {
            figures.push(figure(INTERVAL, move |report| {
                interval(ended(report, end), share).unwrap_or_default()
            }));
        }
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
