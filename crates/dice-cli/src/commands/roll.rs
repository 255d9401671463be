//! `roll`: the rolls of one die, or their counts.

use clap::Args;
use dice_core::{AnyDie, Rolls};
use dice_stats::count_faces;

use super::flags::{FormatFlag, PlotFlag, Seeding, ThreadsFlag, count, help_with_dice};
use crate::failure::{Failure, Outcome};
use crate::output::{Format, Output};
use crate::progress::with_progress;
use crate::render::events::{self, RollStart};
use crate::report::Report;
use crate::report::roll::{Counts, FaceCounts};

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli roll d20
  dice-cli roll loaded:6 --count 1e6 --summary"))]
pub(crate) struct Flags {
    /// The die
    die: AnyDie,
    /// How many times to roll it
    #[arg(long, value_name = "N", default_value = "1", value_parser = count)]
    count: u64,
    /// Shows each face's count against its expectation, in place of one roll a line
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    pub(super) plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome<Option<Report>> {
    let (die, count, seed) = (&flags.die, flags.count, flags.seeding.seed()?);
    let refused = |error: dice_core::Error| Failure::usage("--rng", error);
    let lists_rolls = out.format == Format::Jsonl || (out.format == Format::Text && !flags.summary);
    if out.format == Format::Csv || (lists_rolls && out.format == Format::Text) {
        flags.seeding.tell_if_fresh(seed);
    }
    if lists_rolls {
        let mut rolls = Rolls::new([die], seed).map_err(refused)?;
        events::rolls(RollStart { seed, die, count }, (0..count).map(|_| rolls.roll()[0]), out)?;
        if !flags.plot.is_on() {
            return Ok(None);
        }
    }
    let counts =
        with_progress(flags.threads.most, count, |workers| count_faces(die, seed, count, workers));
    let faces = FaceCounts { die: die.clone(), counts: counts.map_err(refused)? };
    Ok(Some(Report::Roll(Counts::new(seed, faces, lists_rolls))))
}
