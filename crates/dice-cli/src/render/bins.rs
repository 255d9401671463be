//! Profits in few enough ranges to show.

use craps_engine::table::{Cents, Distribution, Dollars, Histogram};

use super::numbers::round_width;

/// The share of sessions, in percent, that may fall outside the bins at each end.
const TAIL_PERCENT: f64 = 0.5;

/// The profits of sessions, played or solved.
pub(super) trait Profits {
    fn percentile(&self, percent: f64) -> Option<Cents>;

    /// Each profit with its share of the sessions.
    fn shares(&self) -> impl Iterator<Item = (Cents, f64)>;
}

impl Profits for Histogram {
    fn percentile(&self, percent: f64) -> Option<Cents> {
        self.percentile(percent)
    }

    fn shares(&self) -> impl Iterator<Item = (Cents, f64)> {
        let sessions = self.counts().map(|(_, count)| count).sum::<u64>() as f64;
        self.counts().map(move |(profit, count)| (profit, count as f64 / sessions))
    }
}

impl Profits for Distribution {
    fn percentile(&self, percent: f64) -> Option<Cents> {
        self.percentile(percent)
    }

    fn shares(&self) -> impl Iterator<Item = (Cents, f64)> {
        self.chances()
    }
}

/// Equal ranges of profit with round edges. The first and the last also take all beyond them.
pub(super) struct Bins {
    low: Cents,
    width: Cents,
    count: usize,
}

impl Bins {
    /// At most about `most` bins.
    pub(super) fn covering<'a, P: Profits + 'a>(
        all: impl IntoIterator<Item = &'a P> + Clone,
        most: i64,
    ) -> Self {
        let at = |percent: f64| {
            all.clone().into_iter().filter_map(move |profits| profits.percentile(percent))
        };
        let (low, high) =
            (at(TAIL_PERCENT).min().unwrap_or(0), at(100.0 - TAIL_PERCENT).max().unwrap_or(0));
        let width = round_width(high - low, most);
        let low = low.div_euclid(width) * width;
        Self { low, width, count: ((high - low) / width) as usize + 1 }
    }

    /// Where bin `place` starts.
    pub(super) fn edge(&self, place: usize) -> Cents {
        self.low + self.width * place as Cents
    }

    pub(super) fn label(&self, place: usize) -> String {
        let (from, to) = (Dollars(self.edge(place)), Dollars(self.edge(place + 1)));
        match place {
            _ if self.count == 1 => format!("about {from}"),
            0 => format!("under {to}"),
            _ if place + 1 == self.count => format!("{from} or more"),
            _ => format!("{from} to under {to}"),
        }
    }

    /// The share of the sessions in each bin.
    pub(super) fn shares(&self, profits: &impl Profits) -> Vec<f64> {
        let mut shares = vec![0.0; self.count];
        for (profit, share) in profits.shares() {
            shares[(((profit - self.low).max(0) / self.width) as usize).min(self.count - 1)] +=
                share;
        }
        shares
    }
}
