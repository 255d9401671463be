//! `check` and `die-test`.

use std::time::Duration;

use dice_app::check::{Checked, Request};
use dice_app::{Answer, die_test};
use dice_core::Generator;

use super::prelude::*;
use crate::input::{files, folders};
use crate::programs::{NATIVE_RAND, Programs};

const MAX_SECONDS: f64 = 3_600.0;

#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "--run is no sandbox: a program can do all that you can. Run other people's code
in an account that has nothing to lose. Only the programs that you name are
run, and never through a shell.

It exits with 1 if a file cannot be read or a program cannot be started, and
otherwise with 3 if something is wrong.

Examples:
  dice-cli check --run ./assign8
  dice-cli check --run class/*/assign8 --format csv
  dice-cli check class/ --rng linux
  dice-cli check output.txt --seed 6
  dice-cli check --seeds --rng linux"
)]
pub(crate) struct Flags {
    /// What a program printed in one game or in part 1 (- for standard input), or a class: a folder with a folder of outputs for each student
    #[arg(value_name = "FILE_OR_FOLDER", required_unless_present_any = ["seeds", "run"])]
    files: Vec<PathBuf>,
    /// Runs each of these programs with every seed of --seeds, and checks what it prints
    #[arg(long, value_name = "PROGRAM", num_args = 1.., conflicts_with = "files")]
    run: Vec<PathBuf>,
    /// How long a program may take over one seed
    #[arg(long, value_name = "SECONDS", default_value = "3", requires = "run", conflicts_with_all = ["files", "seeds"], value_parser = seconds)]
    timeout: Duration,
    /// The seed that it was given or, with --run, the only one to give it [default: the one at its prompt or in the file's name; with none, the rolls are not checked]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Its rand(): windows is msvc, mac is macos, and linux is glibc [default: any of those; with --run, this system's]
    #[arg(long, ignore_case = true, value_parser = generator())]
    rng: Option<Generator>,
    /// Lists seeds that together reach every branch of the game, under --rng
    #[arg(long, requires = "rng", conflicts_with_all = ["files", "seed", "run"])]
    seeds: bool,
    #[command(flatten)]
    output: FormatFlag,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("give from 0.001 to {MAX_SECONDS} seconds"))
}

#[derive(Args)]
#[command(after_help = "Example:\n  dice-cli die-test --rng windows")]
pub(crate) struct DieTestFlags {
    /// Your system's rand(): windows is msvc, mac is macos, and linux or onlinegdb is glibc
    #[arg(long, ignore_case = true, value_parser = generator())]
    rng: Generator,
}

pub(super) fn run(flags: Flags, terminal: Terminal) -> Outcome {
    let Flags { files, run, timeout, seed, rng, seeds, output } = flags;
    let mut terminal = terminal.format(output.format);
    // The exit code must tell of a failure, even if nobody reads that far.
    terminal.out().outlives_reader = true;
    let (folders, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|path| !files::is_stdin(path) && path.is_dir());
    let (folders, entries) = folders::list(&folders)?;
    let request = Request {
        files: files.iter().map(|path| files::name_of(path)).collect(),
        folders,
        run: run.iter().map(|path| folders::with_slashes(path)).collect(),
        rng: rng.or((!run.is_empty()).then_some(NATIVE_RAND)),
        seed,
        seeds,
    };
    terminal.read_files(files, entries);
    let verb = if run.is_empty() { "read" } else { "run" };
    if !run.is_empty() {
        terminal.programs = Some(Programs::new(run, timeout)?);
    }
    let report = terminal.run(request)?;
    terminal.show(&report)?;
    let Answer::Check(checked) = report.answer else { return Ok(()) };
    let Checked::Grades(grades) = checked.answer else { return Ok(()) };
    if let Some(unread) = grades.transcripts.iter().find(|transcript| transcript.is_unread) {
        return Err(Failure::Io(format!("cannot {verb} {}: it counts as failed", unread.file)));
    }
    grades.all_pass().then_some(()).ok_or(Failure::Wrong)
}

pub(super) fn die_test(DieTestFlags { rng }: DieTestFlags, terminal: Terminal) -> Outcome {
    terminal.answer(die_test::Request { rng })
}
