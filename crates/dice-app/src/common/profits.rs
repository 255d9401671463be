//! The spread of profit at the end of a session, played or solved.

use craps_engine::table::{Cents, Distribution, Dollars};

use crate::chart::{Axis, Ink, Mark, Unit, around, groups, in_dollars};
use crate::prelude::*;

const BINS_IN_TEXT: i64 = 12;
const BINS_IN_A_CHART: i64 = 50;
/// The share of sessions, in percent, that may fall outside the bins at each end.
const TAIL_PERCENT: f64 = 0.5;

/// Something of one strategy, for a chart.
pub(crate) struct Series<'a> {
    /// The strategy's place in the report, which gives its colour.
    pub(crate) place: usize,
    pub(crate) name: String,
    pub(crate) spread: &'a Distribution,
}

#[derive(Clone, Copy, Serialize)]
pub struct Percentiles {
    pub p5: Cents,
    pub p25: Cents,
    pub p50: Cents,
    pub p75: Cents,
    pub p95: Cents,
}

impl Percentiles {
    pub(crate) fn new(at_percent: impl Fn(f64) -> Option<Cents>) -> Self {
        let [p5, p25, p50, p75, p95] =
            [5.0, 25.0, 50.0, 75.0, 95.0].map(|percent| at_percent(percent).unwrap_or(0));
        Self { p5, p25, p50, p75, p95 }
    }

    pub(crate) fn of(spread: &Distribution) -> Self {
        Self::new(|percent| spread.percentile(percent))
    }
}

pub(crate) fn describe(name: &str, profits: &Distribution, doc: &mut Doc) {
    let bins = Bins::covering(&[profits], BINS_IN_TEXT);
    // As when every session is played until the money is gone.
    if bins.count == 1 {
        return;
    }
    let bar = |(place, share): (usize, f64)| Bar {
        cells: vec![bins.label(place), percent(share, 1)],
        value: share,
        expected: None,
    };
    let title = format!("Profit of {}", shortened(name, 40));
    doc.bars(&[&title, "Sessions"], bins.shares(profits).into_iter().enumerate().map(bar));
}

/// A panel for each group of these strategies, all with the same bins.
pub(crate) fn chart(strategies: &[Series]) -> Vec<Panel> {
    let bins = Bins::covering(
        &Vec::from_iter(strategies.iter().map(|series| series.spread)),
        BINS_IN_A_CHART,
    );
    let edge = |place: usize| in_dollars(bins.edge(place));
    let panel = |group: &[Series]| {
        let shares: Vec<Vec<f64>> = group.iter().map(|series| bins.shares(series.spread)).collect();
        let tallest = shares.iter().flatten().copied().fold(0.0, f64::max);
        let profits = around([edge(0), edge(bins.count)]);
        let x = Axis::new("Profit (the end bins take all beyond them)", profits, Unit::Dollars);
        let y = Axis::new("Sessions", 0.0..105.0 * tallest, Unit::Percent);
        let mut panel = Panel::new("Profit at the end of a session", x, y);
        for (series, shares) in group.iter().zip(shares) {
            let corners = |(place, share): (usize, f64)| {
                [place, place + 1].map(|place| (edge(place), 0.0, 100.0 * share))
            };
            let steps: Vec<_> = shares.into_iter().enumerate().flat_map(corners).collect();
            panel.marks.push((Mark::Band(steps.clone()), Ink::faint(series.place, 0.12)));
            panel.add_line_in(
                series.place,
                &series.name,
                steps.into_iter().map(|(x, _, height)| (x, height)),
            );
        }
        panel
    };
    groups(strategies).map(panel).collect()
}

/// Equal ranges of profit with round edges. The first and the last also take all beyond them.
struct Bins {
    low: Cents,
    width: Cents,
    count: usize,
}

impl Bins {
    /// At most about `most` bins.
    fn covering(all: &[&Distribution], most: i64) -> Self {
        let at = |percent| all.iter().filter_map(move |profits| profits.percentile(percent));
        let (low, high) =
            (at(TAIL_PERCENT).min().unwrap_or(0), at(100.0 - TAIL_PERCENT).max().unwrap_or(0));
        let width = round_width(high - low, most);
        let low = low.div_euclid(width) * width;
        Self { low, width, count: ((high - low) / width) as usize + 1 }
    }

    /// Where bin `place` starts.
    fn edge(&self, place: usize) -> Cents {
        self.low + self.width * place as Cents
    }

    fn label(&self, place: usize) -> String {
        let (from, to) = (Dollars(self.edge(place)), Dollars(self.edge(place + 1)));
        match place {
            _ if self.count == 1 => format!("about {from}"),
            0 => format!("under {to}"),
            _ if place + 1 == self.count => format!("{from} or more"),
            _ => format!("{from} to under {to}"),
        }
    }

    /// The share of the sessions in each bin.
    fn shares(&self, profits: &Distribution) -> Vec<f64> {
        let mut shares = vec![0.0; self.count];
        for (profit, share) in profits.chances() {
            let place = ((profit - self.low).max(0) / self.width) as usize;
            shares[place.min(self.count - 1)] += share;
        }
        shares
    }
}
