use craps_engine::table::{Cents, Histogram};
use plotters::prelude::*;

use super::{
    Area, Axis, COLOURS, Chart, Drawn, Worths, around, band, compact, image, legend, line, panel,
    whole,
};
use crate::histogram::Bins;
use crate::numbers::counted;
use crate::text::shortened;

const PROFIT_BINS: i64 = 50;

/// A strategy's name, the course of its sessions and their final profits.
type Series<'a> = (&'a str, &'a Worths, &'a Histogram);

/// Percentile bands of worth over a session and the spread of profit, by strategy.
pub(crate) fn sessions(strategies: &[Series], bankroll: Cents) -> Drawn<String> {
    let sessions = strategies
        .first()
        .map_or(0, |(_, _, spread)| spread.counts().map(|(_, count)| count).sum());
    if sessions == 1 {
        return image(1, |areas| {
            let mut chart = worth_panel(&areas[0], "Worth over the session", strategies, bankroll)?;
            coloured(strategies).try_for_each(|((_, worths, _), colour)| {
                median(&mut chart, worths, bankroll, colour)
            })?;
            legend(&areas[0], &names(strategies))
        });
    }
    // Bands drawn over one another cannot be read, so each strategy has a panel, all on one scale.
    image(strategies.len() + 1, |areas| {
        for (area, ((name, worths, _), colour)) in areas.iter().zip(coloured(strategies)) {
            let title =
                format!("{}: worth in {}", shortened(name, 30), counted(sessions, "session"));
            let mut chart = worth_panel(area, &title, strategies, bankroll)?;
            let (outer, inner) = (colour.mix(0.15), colour.mix(0.35));
            for (low, high, shade) in [(0, 4, outer), (1, 3, inner)] {
                let edges = worths.points().map(|(rolls, profits)| {
                    (
                        rolls as f64,
                        dollars(bankroll + profits[low]),
                        dollars(bankroll + profits[high]),
                    )
                });
                band(&mut chart, &edges.collect::<Vec<_>>(), shade)?;
            }
            median(&mut chart, worths, bankroll, colour)?;
            legend(
                area,
                &[
                    ("Median", colour.into()),
                    ("25th to 75th", inner),
                    ("5th to 95th percentile", outer),
                ],
            )?;
        }
        profit(&areas[strategies.len()], strategies)
    })
}

fn dollars(cents: Cents) -> f64 {
    cents as f64 / 100.0
}

fn money(dollars: &f64) -> String {
    match dollars.abs() {
        size if size < 1e6 => crate::numbers::dollars(100.0 * dollars),
        size => format!("{}${}", if *dollars < 0.0 { "-" } else { "" }, compact(&size)),
    }
}

fn coloured<'a>(strategies: &'a [Series]) -> impl Iterator<Item = (Series<'a>, RGBColor)> {
    strategies.iter().copied().zip(COLOURS.into_iter().cycle())
}

fn names<'a>(strategies: &'a [Series]) -> Vec<(&'a str, RGBAColor)> {
    coloured(strategies).map(|((name, ..), colour)| (name, colour.into())).collect()
}

fn worth_panel<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    strategies: &[Series],
    bankroll: Cents,
) -> Drawn<Chart<'a, 'b>> {
    let points = || strategies.iter().flat_map(|(_, worths, _)| worths.points());
    let rolls = points().map(|(rolls, _)| rolls).max().unwrap_or(0).max(1);
    let worths = points().flat_map(|(_, profits)| profits.map(|profit| dollars(bankroll + profit)));
    let x = Axis { title: "Rolls", range: 0.0..rolls as f64, label: &whole };
    panel(area, title, x, Axis { title: "Worth", range: around(worths), label: &money }, 8)
}

fn median(chart: &mut Chart, worths: &Worths, bankroll: Cents, colour: RGBColor) -> Drawn {
    line(
        chart,
        worths.points().map(|(rolls, profits)| (rolls as f64, dollars(bankroll + profits[2]))),
        colour,
    )
}

fn profit(area: &Area, strategies: &[Series]) -> Drawn {
    let bins = Bins::covering(strategies.iter().map(|&(_, _, spread)| spread), PROFIT_BINS);
    let shares: Vec<Vec<f64>> =
        strategies.iter().map(|(_, _, spread)| bins.shares(spread)).collect();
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
