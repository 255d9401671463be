use craps_engine::table::{Cents, Histogram};

const CHECKPOINTS: u64 = 50;
const MAX_FOLLOWED: usize = 512;

/// The 5th, 25th, 50th, 75th and 95th percentiles of profit.
pub(super) type Percentiles = [Cents; 5];

/// The course of a strategy's sessions, in few enough points to draw.
#[derive(Clone, Default)]
pub(crate) struct Worths {
    /// By the number of rolls, ascending.
    points: Vec<(u64, Percentiles)>,
    /// For one session: its latest point, and how often the others have been thinned by half.
    latest: Option<(u64, Percentiles)>,
    thinnings: u32,
}

impl Worths {
    /// The numbers of rolls at which to look at sessions this long.
    pub(crate) fn checkpoints(rolls: u64) -> Vec<u64> {
        let mut checkpoints: Vec<u64> =
            (1..=CHECKPOINTS).map(|step| (rolls * step).div_ceil(CHECKPOINTS)).collect();
        checkpoints.dedup();
        checkpoints
    }

    pub(crate) fn of_spreads(checkpoints: &[u64], spreads: &[Histogram]) -> Self {
        let percentiles = |spread: &Histogram| {
            [5.0, 25.0, 50.0, 75.0, 95.0].map(|percent| spread.percentile(percent).unwrap_or(0))
        };
        Self {
            points: checkpoints.iter().copied().zip(spreads.iter().map(percentiles)).collect(),
            ..Self::default()
        }
    }

    /// Adds the next roll of a single session, whose length is not known in advance.
    pub(crate) fn follow(&mut self, profit: Cents) {
        let point = (self.latest.map_or(1, |(rolls, _)| rolls + 1), [profit; 5]);
        self.latest = Some(point);
        if point.0.trailing_zeros() >= self.thinnings {
            self.points.push(point);
        }
        if self.points.len() > MAX_FOLLOWED {
            self.thinnings += 1;
            self.points.retain(|(rolls, _)| rolls.trailing_zeros() >= self.thinnings);
        }
    }

    /// From before the first roll to after the last.
    pub(super) fn points(&self) -> impl Iterator<Item = (u64, Percentiles)> {
        [(0, [0; 5])].into_iter().chain(self.points.iter().copied()).chain(self.latest)
    }
}
