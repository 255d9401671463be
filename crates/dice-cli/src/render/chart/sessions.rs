//! Percentile bands of worth over a session, and the spread of final profit, by strategy.

use std::ops::Range;

use craps_engine::table::Cents;
use dice_support::text::shortened;
use plotters::prelude::*;

use super::canvas::{
    Area, Axis, COLOURS, Chart, Drawn, around, band, compact, image, legend, line, panel, whole,
};
use crate::render::bins::Bins;
use crate::render::numbers::{self, counted};
use crate::report::table::{Comparison, Percentiles, StrategyReport};

const PROFIT_BINS: i64 = 50;

pub(super) fn draw(Comparison { conditions, strategies, .. }: &Comparison) -> Drawn<String> {
    let scale = WorthScale::new(strategies, conditions.limits.bankroll_cents);
    if conditions.sessions == 1 {
        return image(1, |areas| {
            let mut chart = scale.panel(&areas[0], "Worth over the session")?;
            for (report, colour) in coloured(strategies) {
                line(&mut chart, scale.course(report, |profits| profits.p50), colour)?;
            }
            legend(&areas[0], &names(strategies))
        });
    }
    // Bands drawn over one another cannot be read, so each strategy has a panel, all on one scale.
    image(strategies.len() + 1, |areas| {
        for (area, (report, colour)) in areas.iter().zip(coloured(strategies)) {
            worth_bands(area, report, &scale, colour)?;
        }
        profit(&areas[strategies.len()], strategies)
    })
}

/// The axes that all strategies' worths are drawn on.
struct WorthScale {
    bankroll: Cents,
    rolls: Range<f64>,
    worths: Range<f64>,
}

impl WorthScale {
    fn new(strategies: &[StrategyReport], bankroll: Cents) -> Self {
        let points = || strategies.iter().flat_map(|report| report.worths.points());
        let rolls = points().map(|(rolls, _)| rolls).max().unwrap_or(0).max(1);
        let profits = points().flat_map(|(_, profits)| [profits.p5, profits.p95]);
        Self {
            bankroll,
            rolls: 0.0..rolls as f64,
            worths: around(profits.map(|profit| dollars(bankroll + profit))),
        }
    }

    fn panel<'a, 'b>(&self, area: &'a Area<'b>, title: &str) -> Drawn<Chart<'a, 'b>> {
        let x = Axis { title: "Rolls", range: self.rolls.clone(), label: &whole };
        panel(area, title, x, Axis { title: "Worth", range: self.worths.clone(), label: &money }, 8)
    }

    /// The worth at one percentile, by the number of rolls.
    fn course(
        &self,
        report: &StrategyReport,
        percentile: fn(Percentiles) -> Cents,
    ) -> Vec<(f64, f64)> {
        let point = |(rolls, profits): (u64, Percentiles)| {
            (rolls as f64, dollars(self.bankroll + percentile(profits)))
        };
        report.worths.points().map(point).collect()
    }
}

fn worth_bands(
    area: &Area,
    report: &StrategyReport,
    scale: &WorthScale,
    colour: RGBColor,
) -> Drawn {
    let title = format!(
        "{}: worth in {}",
        shortened(&report.name, 30),
        counted(report.sessions, "session")
    );
    let mut chart = scale.panel(area, &title)?;
    let between =
        |low: fn(Percentiles) -> Cents, high: fn(Percentiles) -> Cents| -> Vec<(f64, f64, f64)> {
            let edges = scale.course(report, low).into_iter().zip(scale.course(report, high));
            edges.map(|((rolls, low), (_, high))| (rolls, low, high)).collect()
        };
    let (outer, inner) = (colour.mix(0.15), colour.mix(0.35));
    band(&mut chart, &between(|profits| profits.p5, |profits| profits.p95), outer)?;
    band(&mut chart, &between(|profits| profits.p25, |profits| profits.p75), inner)?;
    line(&mut chart, scale.course(report, |profits| profits.p50), colour)?;
    legend(
        area,
        &[("Median", colour.into()), ("25th to 75th", inner), ("5th to 95th percentile", outer)],
    )
}

fn dollars(cents: Cents) -> f64 {
    cents as f64 / 100.0
}

fn money(dollars: &f64) -> String {
    match dollars.abs() {
        size if size < 1e6 => numbers::dollars(100.0 * dollars),
        size => format!("{}${}", if *dollars < 0.0 { "-" } else { "" }, compact(&size)),
    }
}

fn coloured(strategies: &[StrategyReport]) -> impl Iterator<Item = (&StrategyReport, RGBColor)> {
    strategies.iter().zip(COLOURS.into_iter().cycle())
}

fn names(strategies: &[StrategyReport]) -> Vec<(&str, RGBAColor)> {
    coloured(strategies).map(|(report, colour)| (&*report.name, colour.into())).collect()
}

fn profit(area: &Area, strategies: &[StrategyReport]) -> Drawn {
    let bins =
        Bins::covering(strategies.iter().map(|report| report.summary.profits()), PROFIT_BINS);
    let shares: Vec<Vec<f64>> =
        strategies.iter().map(|report| bins.shares(report.summary.profits())).collect();
    let edge = |place: usize| dollars(bins.edge(place));
    let tallest = shares.iter().flatten().fold(0.0, |tallest: f64, &share| tallest.max(share));
    let x = Axis {
        title: "Profit (the end bins take all beyond them)",
        range: around([edge(0), edge(shares[0].len())]),
        label: &money,
    };
    let y = Axis {
        title: "Sessions",
        range: 0.0..105.0 * tallest,
        label: &|percent| format!("{}%", compact(percent)),
    };
    let mut chart = panel(area, "Profit at the end of a session", x, y, 8)?;
    for (shares, (_, colour)) in shares.iter().zip(coloured(strategies)) {
        let steps = shares.iter().enumerate().flat_map(|(place, share)| {
            [place, place + 1].map(|place| (edge(place), 0.0, 100.0 * share))
        });
        let steps: Vec<(f64, f64, f64)> = steps.collect();
        band(&mut chart, &steps, colour.mix(0.12))?;
        line(&mut chart, steps.iter().map(|&(x, _, height)| (x, height)), colour)?;
    }
    legend(area, &names(strategies))
}
