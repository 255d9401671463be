//! `check` and `die-test`.

use dice_app::check::{Checked, Request};
use dice_app::{Answer, die_test};
use dice_core::Generator;

use super::prelude::*;

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "It runs no programs. It exits with 1 if a file cannot be read, and otherwise
with 3 if one is wrong.

Examples:
  echo 6 | ./assign8 | dice-cli check - --seed 6
  dice-cli check *.txt --seed 6 --rng linux --format csv
  dice-cli check --seeds --rng linux"
)]
pub(crate) struct Flags {
    /// What a program printed in one game (- for standard input)
    #[arg(value_name = "FILE", required_unless_present = "seeds")]
    files: Vec<PathBuf>,
    /// The seed that it was given [default: the one at its prompt; with neither, and no --rng, only the rules are checked]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Its rand(): windows is msvc, mac is macos, and linux is glibc [default, for files: any of those]
    #[arg(long, ignore_case = true, value_parser = generator())]
    rng: Option<Generator>,
    /// Lists seeds that together reach every branch of the game, under --rng
    #[arg(long, requires = "rng", conflicts_with_all = ["files", "seed"])]
    seeds: bool,
    #[command(flatten)]
    output: FormatFlag,
}

#[derive(Args)]
#[command(after_help = "Example:\n  dice-cli die-test --rng windows")]
pub(crate) struct DieTestFlags {
    /// Your system's rand(): windows is msvc, mac is macos, and linux or onlinegdb is glibc
    #[arg(long, ignore_case = true, value_parser = generator())]
    rng: Generator,
}

pub(super) fn run(Flags { files, seed, rng, seeds, output }: Flags, terminal: Terminal) -> Outcome {
    let mut terminal = terminal.format(output.format);
    // The exit code must tell of a failure, even if nobody reads that far.
    terminal.out().outlives_reader = true;
    let files = terminal.read_files(files);
    let report = terminal.run(Request { files, seed, rng, seeds, ..Request::default() })?;
    terminal.show(&report)?;
    let Answer::Check(checked) = report.answer else { return Ok(()) };
    let Checked::Grades(dice_app::check::Grades { transcripts, .. }) = checked.answer else { return Ok(()) };
    if let Some(unread) = transcripts.iter().find(|transcript| transcript.is_unread) {
        return Err(Failure::reading(&unread.file, "it counts as failed"));
    }
    transcripts.iter().all(|transcript| transcript.passed).then_some(()).ok_or(Failure::Wrong)
}

pub(super) fn die_test(DieTestFlags { rng }: DieTestFlags, terminal: Terminal) -> Outcome {
    terminal.answer(die_test::Request { rng })
}
