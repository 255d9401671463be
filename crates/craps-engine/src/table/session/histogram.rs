use foldhash::HashMap;

use crate::table::money::Cents;

/// How often each profit or length occurred, rounded to a few significant digits so that the memory is
/// bounded however many sessions there are.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Histogram {
    counts: HashMap<Cents, u64>,
}

impl Histogram {
    pub(super) fn record(&mut self, figure: Cents, digits: u32) {
        let length = figure.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1);
        let unit = 10_i64.pow(length.saturating_sub(digits));
        let rounded =
            if unit == 1 { figure } else { (figure + figure.signum() * unit / 2) / unit * unit };
        *self.counts.entry(rounded).or_default() += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (&figure, count) in &other.counts {
            *self.counts.entry(figure).or_default() += count;
        }
    }

    /// Each rounded figure with its number of sessions, ascending.
    pub fn counts(&self) -> impl Iterator<Item = (Cents, u64)> + Clone {
        let mut counts: Vec<(Cents, u64)> = self.counts.clone().into_iter().collect();
        counts.sort_unstable();
        counts.into_iter()
    }

    /// The lowest figure that at least `percent` of the sessions did not exceed. `None` with no
    /// sessions, or a percent above 100.
    pub fn percentile(&self, percent: f64) -> Option<Cents> {
        let rank = self.counts.values().sum::<u64>() as f64 * percent / 100.0;
        let mut seen = 0;
        self.counts().find_map(|(figure, count)| {
            seen += count;
            (seen as f64 >= rank).then_some(figure)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_to_the_nearest_and_ranks() {
        let mut histogram = Histogram::default();
        [9_999, 123_450, -123_449, 0].into_iter().for_each(|figure| histogram.record(figure, 4));
        let percentiles =
            [0.0, 25.0, 50.0, 51.0, 100.0].map(|percent| histogram.percentile(percent).unwrap());
        assert_eq!(percentiles, [-123_400, -123_400, 0, 9_999, 123_500]);
    }
}
