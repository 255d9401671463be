//! How long sessions last, in rolls and in hours.

use super::conditions::Conditions;
use super::profits::{Percentiles, Series};
use crate::chart::{Axis, Unit, groups};
use crate::prelude::*;

/// The chart goes on until this percentage of each strategy's sessions are over.
const SHOWN_PERCENT: f64 = 95.0;
const POINTS: i64 = 400;

type Percentile = fn(Percentiles) -> i64;

/// The lines of a report that give them.
pub(crate) const LINES: [(&str, Percentile); 5] = [
    ("  5% are over by", |rolls| rolls.p5),
    ("  25% are over by", |rolls| rolls.p25),
    ("  half are over by", |rolls| rolls.p50),
    ("  75% are over by", |rolls| rolls.p75),
    ("  95% are over by", |rolls| rolls.p95),
];
pub(crate) const HEADING: &str = "Rolls (and hours)";

/// Where nearly all sessions are as long, the mean says it all.
pub(crate) fn differ(rolls: Percentiles) -> bool {
    rolls.p5 < rolls.p95
}

impl Conditions {
    /// Such as `1,806 (18.1 h)` or `7 (4 min)`.
    pub(crate) fn length_in_words(&self, rolls: i64) -> String {
        let time = match self.time_of(rolls as u64) {
            hours @ ..0.5 => format!("{:.0} min", (60.0 * hours).max(1.0)),
            hours => grouped(format!("{hours:.1}")) + " h",
        };
        format!("{} ({time})", grouped(rolls))
    }

    /// In hours, or in rolls if the pace is not known.
    pub(crate) fn time_of(&self, rolls: u64) -> f64 {
        rolls as f64 / self.rolls_per_hour.unwrap_or(1) as f64
    }

    pub(crate) fn time_axis(&self, rolls: u64) -> Axis {
        let times = 0.0..self.time_of(rolls.max(1));
        match self.rolls_per_hour {
            Some(pace) => {
                Axis::new(&format!("Hours ({} each)", counted(pace, "roll")), times, Unit::Number)
            }
            None => Axis::new("Rolls", times, Unit::Count),
        }
    }
}

/// The share of the sessions that are still playing, if any end early.
pub(crate) fn chart(strategies: &[Series], conditions: &Conditions) -> Vec<Panel> {
    let at =
        |percent| strategies.iter().filter_map(move |series| series.spread.percentile(percent));
    let last = at(SHOWN_PERCENT).max().unwrap_or(0);
    let panel = |group: &[Series]| {
        let mut panel = Panel::new(
            "Sessions still playing",
            conditions.time_axis(last as u64),
            Axis::of_sessions(),
        );
        for series in group {
            let (mut lengths, mut playing) = (series.spread.chances().peekable(), 1.0);
            let points = (0..=POINTS.min(last)).map(|step| {
                let rolls = last * step / POINTS.min(last);
                // Those that end with this very roll have played it.
                while let Some((_, chance)) = lengths.next_if(|&(length, _)| length < rolls) {
                    playing -= chance;
                }
                (conditions.time_of(rolls as u64), 100.0 * f64::max(playing, 0.0))
            });
            panel.add_line_in(series.place, &series.name, points);
        }
        panel
    };
    if at(1.0).all(|first| first == last) {
        Vec::new()
    } else {
        groups(strategies).map(panel).collect()
    }
}
