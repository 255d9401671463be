use craps_engine::table::{Cents, Spread};
use plotters::prelude::*;

use super::{
    Area, Axis, COLOURS, Drawn, Worths, around, band, compact, image, legend, line, panel, whole,
};
use crate::histogram::Bins;
use crate::numbers::counted;

const PROFIT_BINS: i64 = 50;

/// A strategy's name, the course of its sessions and their final profits.
type Series<'a> = (&'a str, &'a Worths, &'a Spread);

/// Percentile bands of worth over a session and the spread of profit, by strategy.
pub(crate) fn sessions(strategies: &[Series], bankroll: Cents) -> Drawn<String> {
    let sessions = strategies
        .first()
        .map_or(0, |(_, _, spread)| spread.counts().map(|(_, count)| count).sum());
    image(if sessions > 1 { 2 } else { 1 }, |areas| {
        worth(&areas[0], strategies, bankroll, sessions)?;
        areas.get(1).map_or(Ok(()), |area| profit(area, strategies))
    })
}

fn money(dollars: &f64) -> String {
    format!("{}${}", if *dollars < 0.0 { "-" } else { "" }, compact(&dollars.abs()))
}

fn coloured<'a>(strategies: &'a [Series]) -> impl Iterator<Item = (Series<'a>, RGBColor)> {
    strategies.iter().copied().zip(COLOURS.into_iter().cycle())
}

fn names<'a>(strategies: &'a [Series]) -> Vec<(&'a str, RGBAColor)> {
    coloured(strategies).map(|((name, ..), colour)| (name, colour.into())).collect()
}

fn worth(area: &Area, strategies: &[Series], bankroll: Cents, sessions: u64) -> Drawn {
    let dollars = |profit: Cents| (bankroll + profit) as f64 / 100.0;
    let points = || strategies.iter().flat_map(|(_, worths, _)| worths.points());
    let rolls = points().map(|(rolls, _)| rolls).max().unwrap_or(0).max(1);
    let x = Axis { title: "Rolls", range: 0.0..rolls as f64, label: &whole };
    let y = Axis {
        title: "Worth",
        range: around(points().flat_map(|(_, profits)| profits.map(dollars))),
        label: &money,
    };
    let title = if sessions > 1 {
        format!("Median worth over {}", counted(sessions, "session"))
    } else {
        "Worth over the session".into()
    };
    let mut chart = panel(area, &title, x, y, 8)?;
    let mut entries = names(strategies);
    if sessions > 1 {
        for (label, low, high, opacity) in
            [("5th to 95th percentile", 0, 4, 0.1), ("25th to 75th", 1, 3, 0.22)]
        {
            for ((_, worths, _), colour) in coloured(strategies) {
                let edges: Vec<_> = worths
                    .points()
                    .map(|(rolls, profits)| {
                        (rolls as f64, dollars(profits[low]), dollars(profits[high]))
                    })
                    .collect();
                band(&mut chart, &edges, colour.mix(opacity))?;
            }
            entries.push((label, BLACK.mix(opacity)));
        }
    }
    for ((_, worths, _), colour) in coloured(strategies) {
        line(
            &mut chart,
            worths.points().map(|(rolls, profits)| (rolls as f64, dollars(profits[2]))),
            colour,
        )?;
    }
    legend(area, &entries)
}

fn profit(area: &Area, strategies: &[Series]) -> Drawn {
    let bins = Bins::covering(strategies.iter().map(|&(_, _, spread)| spread), PROFIT_BINS);
    let shares: Vec<Vec<f64>> =
        strategies.iter().map(|(_, _, spread)| bins.shares(spread)).collect();
    let edge = |place: usize| bins.edge(place) as f64 / 100.0;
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
