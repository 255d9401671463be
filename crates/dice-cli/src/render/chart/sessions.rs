//! Percentile bands of worth over a session, and the spread of final profit, by strategy.

use std::ops::Range;

use craps_engine::table::{Cents, Histogram};
use dice_support::text::shortened;
use plotters::prelude::*;

use super::canvas::{
    Area, Axis, COLOURS, Chart, Drawn, around, band, dollars, groups, image, in_percent, legend,
    legend_in_order, line, money, panel, whole,
};
use super::profits::{self, Named};
use crate::render::numbers::counted;
use crate::report::table::{Comparison, Percentiles, StrategyReport};
use crate::report::worths::Fates;

pub(super) fn draw(Comparison { conditions, strategies, .. }: &Comparison) -> Drawn<String> {
    let scale = WorthScale::new(strategies, conditions.limits.bankroll_cents);
    let groups = || groups(strategies);
    if conditions.sessions == 1 {
        return image(groups().len(), |areas| {
            areas
                .iter()
                .zip(groups())
                .try_for_each(|(area, group)| worth_lines(area, group, &scale))
        });
    }
    // Bands drawn over one another cannot be read, so each strategy has a panel, all on one scale.
    image(strategies.len() + groups().len(), |areas| {
        let (of_each, of_groups) = areas.split_at(strategies.len());
        for (area, (report, colour)) in of_each.iter().zip(groups().flat_map(coloured)) {
            // Sessions pile up at a goal, so that every band would soon fill the panel.
            match conditions.limits.win_goal_cents {
                Some(_) => fates(area, report, &scale)?,
                None => worth_bands(area, report, &scale, colour)?,
            }
        }
        let profits: Vec<Named<Histogram>> =
            strategies.iter().map(|report| (&*report.name, report.summary.profits())).collect();
        profits::draw(of_groups, &profits)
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

fn worth_lines(area: &Area, strategies: &[StrategyReport], scale: &WorthScale) -> Drawn {
    let mut chart = scale.panel(area, "Worth over the session")?;
    for (report, colour) in coloured(strategies) {
        line(&mut chart, scale.course(report, |profits| profits.p50), colour)?;
    }
    legend_in_order(area, strategies.iter().map(|report| &*report.name))
}

fn fates(area: &Area, report: &StrategyReport, scale: &WorthScale) -> Drawn {
    let title = format!("{}: the race to the goal", shortened(&report.name, 40));
    let x = Axis { title: "Rolls", range: scale.rolls.clone(), label: &whole };
    let mut chart = panel(
        area,
        &title,
        x,
        Axis { title: "Sessions", range: 0.0..101.0, label: &in_percent },
        8,
    )?;
    let course = |share: fn(Fates) -> f64| {
        let points = [(0, Fates::default())].into_iter().chain(report.worths.fates.iter().copied());
        points.map(move |(rolls, fates)| (rolls as f64, 100.0 * share(fates)))
    };
    line(&mut chart, course(|fates| fates.won), COLOURS[0])?;
    line(&mut chart, course(|fates| fates.lost), COLOURS[1])?;
    line(&mut chart, course(|fates| 1.0 - fates.won - fates.lost), COLOURS[2])?;
    let labels = ["Reached the goal", "Ruin or stop-loss", "Neither"];
    legend_in_order(area, labels)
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

fn coloured(strategies: &[StrategyReport]) -> impl Iterator<Item = (&StrategyReport, RGBColor)> {
    strategies.iter().zip(COLOURS)
}
