//! The spread of profit at the end of a session, played or solved.

use plotters::style::Color;

use super::canvas::{
    Area, Axis, COLOURS, Drawn, around, band, dollars, groups, in_percent, legend_in_order, line,
    money, panel,
};
use crate::render::bins::{Bins, Profits};

const BINS: i64 = 50;

/// A strategy's name, and something of it to draw.
pub(super) type Named<'a, T> = (&'a str, &'a T);

/// There must be an area for each of the strategies' [`groups`].
pub(super) fn draw(areas: &[Area], strategies: &[Named<impl Profits>]) -> Drawn {
    let bins = Bins::covering(strategies.iter().map(|&(_, profits)| profits), BINS);
    areas
        .iter()
        .zip(groups(strategies))
        .try_for_each(|(area, group)| draw_group(area, group, &bins))
}

fn draw_group(area: &Area, strategies: &[Named<impl Profits>], bins: &Bins) -> Drawn {
    let shares: Vec<Vec<f64>> =
        strategies.iter().map(|&(_, profits)| bins.shares(profits)).collect();
    let edge = |place: usize| dollars(bins.edge(place));
    let tallest = shares.iter().flatten().fold(0.0, |tallest: f64, &share| tallest.max(share));
    let x = Axis {
        title: "Profit (the end bins take all beyond them)",
        range: around([edge(0), edge(shares[0].len())]),
        label: &money,
    };
    let y = Axis { title: "Sessions", range: 0.0..105.0 * tallest, label: &in_percent };
    let mut chart = panel(area, "Profit at the end of a session", x, y, 8)?;
    for (shares, colour) in shares.iter().zip(COLOURS) {
        let steps = shares.iter().enumerate().flat_map(|(place, share)| {
            [place, place + 1].map(|place| (edge(place), 0.0, 100.0 * share))
        });
        let steps: Vec<(f64, f64, f64)> = steps.collect();
        band(&mut chart, &steps, colour.mix(0.12))?;
        line(&mut chart, steps.iter().map(|&(x, _, height)| (x, height)), colour)?;
    }
    legend_in_order(area, strategies.iter().map(|&(name, _)| name))
}
