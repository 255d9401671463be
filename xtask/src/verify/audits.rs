//! How often `audit` calls a fair die biased.

use dice_core::{AnyDie, Die, RollStream, Seed};
use dice_stats::{SerialPairs, audit};

use super::check::Check;
use super::statistics::Test;
use super::{Job, job};
use crate::Outcome;

const ALPHA: f64 = 0.01;
/// Sides, rolls in a log, and logs. They reach the exact, simulated and asymptotic p-values, the
/// last at the fewest rolls that it is trusted with.
const LOGS: [(u32, usize, u64); 6] = [
    (6, 12, 5_000),
    (20, 50, 2_000),
    (2, 20, 20_000),
    (6, 30, 20_000),
    (20, 100, 20_000),
    (20, 1_000, 10_000),
];

pub(super) fn jobs(seed: Seed) -> Vec<Job> {
    LOGS.into_iter()
        .map(|(sides, rolls, logs)| job(move || false_alarms(sides, rolls, logs, seed)))
        .collect()
}

fn false_alarms(sides: u32, rolls: usize, logs: u64, seed: Seed) -> Outcome<Vec<Check>> {
    let die = AnyDie::from(Die::new(sides)?);
    // Not stream 0, which with seed 0 is what the audit's own simulation rolls.
    let mut stream = RollStream::new(&die, seed.number() as u64, 1);
    let is_called_biased = |_: &u64| {
        let (mut counts, mut order) = (vec![0; sides as usize], SerialPairs::default());
        for face in stream.by_ref().take(rolls) {
            counts[face as usize - 1] += 1;
            order.push(face);
        }
        audit(&die, &counts, Some(&order), ALPHA).biased
    };
    let alarms = (0..logs).filter(is_called_biased).count() as u64;
    let test = Test {
        kind: "rate",
        statistic: 100.0 * alarms as f64 / logs as f64,
        ..Test::rate(alarms, logs, ALPHA).one_sided()
    };
    Ok(vec![Check::new(
        format!("audit of {rolls} {die} rolls: at most 1% called biased"),
        logs,
        test,
    )])
}
