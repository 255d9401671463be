//! The comparison of strategies.

use std::io::{self, Write};

use craps_engine::table::{Cents, Histogram, SessionEnd, Summary};
use dice_stats::{Estimate, mean_interval, rate_interval};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::histogram::Bins;
use crate::numbers::{dollars, grouped, percent};
use crate::text::{self, Bar, shortened};

/// Each ending's JSON key and label.
const ENDINGS: [(SessionEnd, &str, &str); 5] = [
    (SessionEnd::Ruin, "ruin", "in ruin"),
    (SessionEnd::StopLoss, "stop_loss", "at the stop-loss"),
    (SessionEnd::WinGoal, "win_goal", "at the win goal"),
    (SessionEnd::MaxRolls, "max_rolls", "at the roll limit"),
    (SessionEnd::EndOfLog, "end_of_log", "with the rolls"),
];
const PERCENTILES: [(u8, &str); 5] = [
    (5, "5th percentile"),
    (25, "25th percentile"),
    (50, "Median profit"),
    (75, "75th percentile"),
    (95, "95th percentile"),
];
const STRATEGIES_ACROSS: usize = 3;
const PROFIT_BARS: i64 = 12;

pub(super) fn ending_label(end: SessionEnd) -> &'static str {
    ENDINGS.iter().find(|ending| ending.0 == end).map_or("", |ending| ending.2)
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) house: &'a str,
    pub(super) strategies: &'a [StrategyReport<'a>],
}

#[derive(Serialize)]
pub(super) struct StrategyReport<'a> {
    pub(super) name: &'a str,
    sessions: u64,
    rolls: u64,
    mean_profit_cents: Estimate,
    profit_percentiles_cents: Map<String, Value>,
    ahead: Estimate,
    ended: Map<String, Value>,
    risk_of_ruin: Estimate,
    mean_drawdown_cents: f64,
    worst_drawdown_cents: Cents,
    total_staked_cents: i128,
    loss_per_dollar_staked: Option<f64>,
    pub(super) bets_made: u64,
    pub(super) bets_refused: u64,
    #[serde(skip)]
    summary: &'a Summary,
}

impl<'a> StrategyReport<'a> {
    pub(super) fn new(name: &'a str, summary: &'a Summary) -> Self {
        let (sessions, staked) = (summary.sessions(), summary.total_staked());
        let percentile = |(percent, _): (u8, &str)| {
            (format!("p{percent}"), summary.profit_percentile(percent.into()).into())
        };
        Self {
            name,
            sessions,
            rolls: summary.rolls(),
            mean_profit_cents: mean_interval(
                summary.mean_profit(),
                summary.profit_deviation(),
                sessions,
            ),
            profit_percentiles_cents: PERCENTILES.into_iter().map(percentile).collect(),
            ahead: rate_interval(summary.ahead(), sessions),
            ended: ENDINGS
                .into_iter()
                .map(|(end, key, _)| (key.into(), summary.ended(end).into()))
                .collect(),
            risk_of_ruin: rate_interval(summary.ended(SessionEnd::Ruin), sessions),
            mean_drawdown_cents: summary.mean_drawdown(),
            worst_drawdown_cents: summary.worst_drawdown(),
            total_staked_cents: staked,
            loss_per_dollar_staked: (staked > 0)
                .then(|| -summary.total_profit() as f64 / staked as f64),
            bets_made: summary.bets_made(),
            bets_refused: summary.bets_refused(),
            summary,
        }
    }

    /// Its column of the text report, with the labels. `endings` are those that any strategy had.
    fn cells(&self, endings: &[SessionEnd]) -> Vec<(String, String)> {
        let share = |share: f64| percent(share, 2);
        let interval = |estimate: Estimate, show: &dyn Fn(f64) -> String| {
            format!(
                "{} to {}",
                show(estimate.low.unwrap_or(0.0)),
                show(estimate.high.unwrap_or(0.0))
            )
        };
        let sessions = self.sessions as f64;
        let mut cells: Vec<(String, String)> = Vec::new();
        let mut add = |label: &str, value: String| cells.push((label.into(), value));
        if self.sessions == 1 {
            add("Profit", dollars(self.mean_profit_cents.value));
            add("Rolls", grouped(self.rolls));
        } else {
            add("Mean profit", dollars(self.mean_profit_cents.value));
            add("  95% interval", interval(self.mean_profit_cents, &dollars));
            for (percent, label) in PERCENTILES {
                add(
                    label,
                    dollars(self.summary.profit_percentile(percent.into()).unwrap_or(0) as f64),
                );
            }
            add("Ended ahead", share(self.ahead.value));
            add("Risk of ruin", share(self.risk_of_ruin.value));
            add("  95% interval", interval(self.risk_of_ruin, &share));
            for &end in endings.iter().filter(|&&end| end != SessionEnd::Ruin) {
                add(
                    &ending_label(end).replace("at the", "Hit the"),
                    share(self.summary.ended(end) as f64 / sessions),
                );
            }
            add("Mean rolls", grouped(format!("{:.1}", self.rolls as f64 / sessions)));
            add("Mean drawdown", dollars(self.mean_drawdown_cents));
        }
        add("Worst drawdown", dollars(self.worst_drawdown_cents as f64));
        add("Total staked", dollars(self.total_staked_cents as f64));
        add(
            "Loss per $1 staked",
            self.loss_per_dollar_staked.map_or("-".into(), |loss| {
                format!("{}${:.4}", if loss < 0.0 { "-" } else { "" }, loss.abs())
            }),
        );
        add("Bets refused", grouped(self.bets_refused));
        cells
    }
}

pub(super) fn write(reports: &[StrategyReport], out: &mut impl Write) -> io::Result<()> {
    let occurred = |&end: &SessionEnd| reports.iter().any(|report| report.summary.ended(end) > 0);
    let endings: Vec<SessionEnd> = ENDINGS.iter().map(|ending| ending.0).filter(occurred).collect();
    for group in reports.chunks(STRATEGIES_ACROSS) {
        let columns: Vec<_> = group.iter().map(|report| report.cells(&endings)).collect();
        let row = |row: usize| {
            std::iter::once(columns[0][row].0.clone())
                .chain(columns.iter().map(|cells| cells[row].1.clone()))
                .collect()
        };
        let header: Vec<String> = std::iter::once(String::new())
            .chain(group.iter().map(|report| shortened(report.name, 54 / group.len())))
            .collect();
        text::table(out, &header, (0..columns[0].len()).map(row).collect())?;
    }
    if reports.iter().all(|report| report.sessions == 1) {
        return Ok(());
    }
    for report in reports {
        write_spread(report.name, report.summary.profits(), out)?;
    }
    writeln!(out)?;
    text::paragraph(
        out,
        "Percentiles are rounded to four significant digits. Bets still up at the end count at their stake. Refused bets include trimmed ones.",
    )
}

fn write_spread(name: &str, spread: &Histogram, out: &mut impl Write) -> io::Result<()> {
    let bins = Bins::covering([spread], PROFIT_BARS);
    let bar = |(place, share): (usize, f64)| Bar {
        cells: vec![bins.label(place), percent(share, 1)],
        value: share,
        expected: None,
    };
    let bars: Vec<Bar> = bins.shares(spread).into_iter().enumerate().map(bar).collect();
    text::bars(out, &[&format!("Profit of {}", shortened(name, 30)), "Sessions"], &bars)
}
