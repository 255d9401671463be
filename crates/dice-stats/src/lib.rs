//! Tests of fit and intervals, for `dice-cli` and `xtask`.
//!
//! **This crate is internal.** It may change in any release; use the reports of `dice-cli`.
//!
//! ```
//! // Labby's 2009 repeat of Weldon's experiment.
//! let counts = [53222, 52118, 52465, 52338, 52244, 53285];
//! let fit = dice_stats::pooled_fit(counts.map(|count| (count, 1.0 / 6.0)));
//! assert_eq!(format!("{:.4} {:.8}", fit.chi_square, fit.p_value), "24.7315 0.00015699");
//! ```

mod assume;
mod audit;
mod binomial;
mod chi_square;
mod counting;
mod fit;
mod independence;
mod interval;
mod likelihood;
mod mean;
mod rivals;
mod serial;
mod shooter;
mod small_sample;

pub use {
    assume::{Assumption, Misgiving},
    audit::{Audit, Detectable, Test, audit, detectable},
    binomial::{binomial_p, chance_band},
    chi_square::{Fit, Method, chi_square_p, pooled_fit},
    counting::{MAX_TOTALS, count_faces, count_totals},
    fit::exact_p,
    interval::{Estimate, mean_face, mean_interval, rate_interval},
    mean::mean_test,
    rivals::{Numbers, Rival, Rivals, Source},
    serial::SerialPairs,
    shooter::{Sevens, ShooterAudit, ShooterTest, Throws, audit_shooter},
};

use dice_core::Rollable;

/// The chance of each face, in ascending order of face.
pub fn chances(die: &impl Rollable) -> impl Iterator<Item = f64> + Clone {
    let total = die.total_weight() as f64;
    die.weights().map(move |(_, weight)| weight as f64 / total)
}
