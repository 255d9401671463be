//! `roll`: the rolls of one die, or their counts.

use std::io::{self, Write};

use clap::Args;
use dice_core::Rolls;
use dice_core::{AnyDie, Rollable, Seed};
use dice_stats::count_faces;
use dice_stats::{Fit, chances, pooled_fit};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::die_json;
use crate::args::{FormatFlag, Rolling, count, help_with_dice};
use crate::chart::{self, PlotFlag};
use crate::faces::{face_groups, write_face_bars};
use crate::failure::{Failure, Outcome, tell};
use crate::numbers::counted;
use crate::output::{Format, Joined, Output};
use crate::progress::with_progress;
use crate::text;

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
    rolling: Rolling,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "roll")]
struct RollEvent {
    face: i32,
}

#[derive(Serialize)]
struct Report<'a, Faces, Expected> {
    faces: Faces,
    counts: &'a [u64],
    expected: Expected,
    #[serde(flatten)]
    fit: Fit,
}

/// A list that is written as it is computed, which keeps a million faces out of memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome {
    let (die, seed) = (&flags.die, flags.rolling.seed()?);
    let refused = |error| Failure::usage("--rng", error);
    let lists_rolls = out.format == Format::Jsonl || (out.format == Format::Text && !flags.summary);
    if lists_rolls {
        let rolls = Rolls::new([die], seed).map_err(refused)?;
        if out.format == Format::Text && flags.rolling.given_seed()?.is_none() {
            tell(format_args!("Using the fresh seed {}", seed.number()));
        }
        list_rolls(rolls, flags.count, out)?;
        if flags.plot.is_off() {
            return Ok(());
        }
    }
    let counts = with_progress(flags.rolling.threads, flags.count, |workers| {
        count_faces(die, seed, flags.count, workers)
    })
    .map_err(refused)?;
    if !lists_rolls {
        write_report(flags, seed, &counts, out)?;
    }
    let title = format!("{} of {}", counted(flags.count, "roll"), text::spelling(die));
    flags.plot.save(out, || chart::faces(&[(title, face_groups(die, &counts))]))
}

fn list_rolls(rolls: Rolls<1>, count: u64, out: &mut Output) -> io::Result<()> {
    let faces = |mut rolls: Rolls<1>| (0..count).map(move |_| rolls.roll()[0]);
    if out.format == Format::Text {
        return faces(rolls).try_for_each(|face| out.event(&face));
    }
    out.start(
        "roll",
        Joined { first: rolls.seed(), second: json!({ "die": rolls.dice()[0], "count": count }) },
    )?;
    faces(rolls).try_for_each(|face| out.event(&RollEvent { face }))
}

fn write_report(flags: &Flags, seed: Seed, counts: &[u64], out: &mut Output) -> io::Result<()> {
    let (die, count) = (&flags.die, flags.count);
    let fit = pooled_fit(counts.iter().copied().zip(chances(die)));
    if out.format == Format::Json {
        let inputs =
            Joined { first: seed, second: json!({ "die": die_json(die), "count": count }) };
        let faces = Streamed(die.weights().map(|(face, _)| face));
        let expected = Streamed(chances(die).map(|chance| chance * count as f64));
        return out.report("roll", inputs, Report { faces, counts, expected, fit });
    }
    text::paragraph(out, &text::describe_die(die))?;
    writeln!(out, "{}, {}", counted(count, "roll"), text::describe_seed(seed))?;
    write_face_bars(out, &face_groups(die, counts))?;
    writeln!(out)?;
    match fit.df {
        0 => writeln!(
            out,
            "These rolls are too few, or the die too certain, to test against chance."
        ),
        _ => text::paragraph(out, &text::chance_sentence("counts", fit.p_value)),
    }
}
