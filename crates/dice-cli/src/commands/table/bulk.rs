//! Many sessions, with no events.

use craps_engine::table::{Plan, Sessions, StrategyFile};

use super::Setup;
use crate::failure::{Failure, Outcome};
use crate::progress::with_progress;
use crate::report::table::StrategyReport;
use crate::report::worths::Worths;

pub(super) fn play(
    setup: &Setup,
    sessions: &Sessions,
    threads: Option<u16>,
    is_charted: bool,
) -> Outcome<Vec<StrategyReport>> {
    let (start, plans) = (&setup.start, &setup.plans);
    let play_all = |checkpoints: &[u64]| {
        let rolls = (start.sessions * start.limits.max_rolls).saturating_mul(plans.len() as u64);
        with_progress(threads, rolls, |workers| {
            let play = |(plan, file): (&Plan, &StrategyFile)| {
                let played = sessions.play_with_checkpoints(plan, checkpoints, workers);
                let (summary, profits) =
                    played.map_err(|error| Failure::usage(&file.name, error))?;
                Ok(StrategyReport::new(
                    &file.name,
                    summary,
                    Worths::at_checkpoints(checkpoints, &profits),
                ))
            };
            plans.iter().zip(&start.strategies).map(play).collect::<Outcome<Vec<_>>>()
        })
    };
    if !is_charted {
        return play_all(&[]);
    }
    let reports = play_all(&Worths::checkpoints(start.limits.max_rolls))?;
    let longest = reports.iter().map(|report| report.summary.longest()).max().unwrap_or(0);
    // Sessions that all end early would be squeezed into a corner of the chart.
    if longest < start.limits.max_rolls / 2 {
        play_all(&Worths::checkpoints(longest))
    } else {
        Ok(reports)
    }
}
