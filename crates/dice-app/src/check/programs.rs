//! Trying programs on every test seed. The host does the running.

use std::collections::BTreeSet;
use std::time::Duration;

use dice_grader::{Branch, Known, MAX_BYTES, Part, covering_seeds, untested};

use super::output::{Output, Trouble, text_of};
use super::report::Grades;
use super::student::{Work, grade_all};
use crate::prelude::*;

/// A program that has run out of time so often is not kept waiting for.
const MAX_TIMEOUTS: usize = 3;
/// The rarest branches come once in 36 games, so this many seeds nearly always reach them all.
const LAST_OTHER_SEED: i128 = 200;

/// What came of running a program once.
pub struct Run {
    pub printed: Vec<u8>,
    pub end: RunEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunEnd {
    Exited(i32),
    /// With the system's word for it.
    Crashed(String),
    /// It was stopped after so long.
    TimedOut(Duration),
    /// It was stopped on printing [`Run::MAX_BYTES`].
    PrintedTooMuch,
}

impl Run {
    /// Even as UTF-16, this is past the limit of an output.
    pub const MAX_BYTES: usize = 2 * MAX_BYTES + 4;
}

impl RunEnd {
    fn trouble(&self) -> Option<Trouble> {
        let what = match self {
            // The grade tells of an output that is too long.
            Self::Exited(0) | Self::PrintedTooMuch => return None,
            Self::Exited(code) => format!("ended with exit code {code}"),
            Self::Crashed(how) => format!("crashed ({how})"),
            Self::TimedOut(limit) => {
                format!(
                    "did not end within the time limit of {} s, and was stopped",
                    limit.as_secs_f64()
                )
            }
        };
        Some(Trouble::Ended(format!("the program {what}")))
    }
}

pub(super) fn check(programs: &[String], known: Known, context: &Context) -> Outcome<Grades> {
    let Some(generator) = known.generator else {
        return refuse(field("run"), words("give ") + field("rng"));
    };
    let covering = || covering_seeds(generator).iter().map(|(seed, _)| seed.number()).collect();
    let seeds: Vec<i128> = known.seed.map_or_else(covering, |seed| vec![seed]);
    let (works, untried): (Vec<Work>, Vec<usize>) =
        context.work(programs.len() as u64, |workers| {
            let each = programs.iter().enumerate().map(|(program, name)| {
                let (outputs, untried) =
                    Trial { program, name, known, context }.try_seeds(&seeds)?;
                workers.report_progress(1);
                Ok((Work { path: name.clone(), outputs }, untried))
            });
            each.collect()
        })?;
    for (work, untried) in works.iter().zip(untried).filter(|&(_, untried)| untried > 0) {
        let (name, seeds) = (quoted(&work.path), counted(untried as u64, "more seed"));
        context.warn(
            words(format!("{name} ran out of time {MAX_TIMEOUTS} times, so it was not given {seeds}; if it is only slow, raise "))
                + field("timeout"),
        );
    }
    Ok(grade_all(works, context))
}

/// One of the host's programs.
struct Trial<'a, 'host> {
    program: usize,
    name: &'a str,
    known: Known,
    context: &'a Context<'host>,
}

impl Trial<'_, '_> {
    /// The outputs, and how many seeds were given up for want of time.
    fn try_seeds(&self, seeds: &[i128]) -> Outcome<(Vec<Output>, usize)> {
        let (mut outputs, mut timeouts, mut all_ended_well) = (Vec::new(), 0, true);
        for &seed in seeds {
            if timeouts == MAX_TIMEOUTS {
                let untried = seeds.len() - outputs.len();
                return Ok((outputs, untried));
            }
            let (output, end) = self.run(seed)?;
            timeouts += usize::from(matches!(end, Some(RunEnd::TimedOut(_))));
            all_ended_well &= end == Some(RunEnd::Exited(0));
            // The test program of part 1 takes no seed.
            let is_the_last = end.is_none() || output.is_of(Part::DieTest);
            outputs.push(output);
            if is_the_last {
                break;
            }
        }
        if all_ended_well {
            self.reach_other_branches(seeds, &mut outputs)?;
        }
        Ok((outputs, 0))
    }

    /// With wrong rolls, the test seeds no longer reach every branch, and a wrong rule could hide. So other
    /// seeds are tried, and the games that reach something new are kept.
    fn reach_other_branches(&self, tried: &[i128], outputs: &mut Vec<Output>) -> Outcome {
        let games: BTreeSet<_> = outputs.iter().map(|output| &output.grade.branches).collect();
        let heeds_seed = 2 * games.len() > outputs.len() && games.len() > 1;
        if !heeds_seed || outputs.iter().all(|output| output.grade.marks.rolls != Some(false)) {
            return Ok(());
        }
        let mut reached: BTreeSet<Branch> = games.into_iter().flatten().copied().collect();
        for seed in (1..=LAST_OTHER_SEED).filter(|seed| !tried.contains(seed)) {
            if untested(&reached).is_empty() {
                break;
            }
            let (output, end) = self.run(seed)?;
            let has_ended_well = end == Some(RunEnd::Exited(0));
            if !has_ended_well || !output.grade.branches.is_subset(&reached) {
                reached.extend(&output.grade.branches);
                outputs.push(output);
            }
            if !has_ended_well {
                break;
            }
        }
        Ok(())
    }

    /// There is no end if the program could not be started.
    fn run(&self, seed: i128) -> Outcome<(Output, Option<RunEnd>)> {
        let Self { program, name, known, context } = *self;
        let Run { printed, end } = match context.host.run_program(program, &format!("{seed}\n")) {
            Ok(run) => run,
            Err(error) => {
                return Ok((Output::unread(name, format!("cannot run it: {error}")), None));
            }
        };
        let is_cut_short = !matches!(end, RunEnd::Exited(_));
        let known = Known { seed: Some(seed), is_cut_short, ..known };
        let mut output = Output::of_text(name, &text_of(&printed[..])?, known, context)?;
        output.trouble = end.trouble();
        output.grade.seed.get_or_insert(seed);
        Ok((output, Some(end)))
    }
}
