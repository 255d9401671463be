//! Pearson's test of fit.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// The chi-square curve is trusted when every cell expects at least this many.
pub(crate) const MIN_EXPECTED: u64 = 5;

/// How a p-value was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// From the chi-square curve.
    Asymptotic,
    /// From the curve, after joining rare cells with their neighbours.
    Pooled,
    /// By going through every possible result.
    Exact,
    /// By rolling the die from a fixed seed.
    Simulated,
}

/// The result of a chi-square test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fit {
    /// The statistic.
    pub chi_square: f64,
    /// Degrees of freedom. With none, nothing was tested.
    pub df: u64,
    /// The chance of a statistic at least this large.
    pub p_value: f64,
    /// How the p-value was found.
    pub method: Method,
}

/// The upper tail of the chi-square distribution.
pub fn chi_square_p(statistic: f64, df: u64) -> f64 {
    ChiSquared::new(df as f64).map_or(1.0, |curve| curve.sf(statistic))
}

pub(crate) fn misfit(observed: f64, expected: f64) -> f64 {
    (observed - expected).powi(2) / expected
}

/// Tests cells of (count, chance), joining neighbours until each group expects enough.
///
/// A count in a cell of chance 0 gives a p-value of 0.
pub fn pooled_fit(cells: impl IntoIterator<Item = (u64, f64), IntoIter: Clone>) -> Fit {
    let cells = cells.into_iter();
    let total = cells.clone().map(|(count, _)| count).sum::<u64>() as f64;
    let (mut chi_square, mut groups, mut possible, mut impossible) = (0.0, 0_u64, 0, false);
    // The last full group is held back, to take in any remainder.
    let (mut full, mut open): (Option<(f64, f64)>, (f64, f64)) = (None, (0.0, 0.0));
    for (count, chance) in cells {
        possible += u64::from(chance > 0.0);
        impossible |= chance == 0.0 && count > 0;
        open = (open.0 + count as f64, open.1 + chance * total);
        // The slack keeps rounding from deciding a cell that expects exactly the minimum.
        if open.1 >= MIN_EXPECTED as f64 - 1e-9 {
            let closed = full.replace(std::mem::take(&mut open));
            chi_square += closed.map_or(0.0, |(observed, expected)| misfit(observed, expected));
            groups += 1;
        }
    }
    chi_square +=
        full.map_or(0.0, |(observed, expected)| misfit(observed + open.0, expected + open.1));
    let df = groups.saturating_sub(1);
    Fit {
        chi_square,
        df,
        p_value: if impossible { 0.0 } else { chi_square_p(chi_square, df) },
        method: if groups == possible { Method::Asymptotic } else { Method::Pooled },
    }
}
