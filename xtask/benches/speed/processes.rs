//! The command line as whole processes, from start to exit.

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use criterion::{Criterion, SamplingMode, Throughput};

use crate::Group;

/// The name, the items done (0 if only the time matters) and the arguments.
type Invocation = (&'static str, u64, &'static str);

const GAMES: &[Invocation] = &[
    ("duel d6 d8", 200_000_000, "duel --p1 6 --p2 8 --rounds 2e8 --threads 1"),
    ("duel d6 loaded8", 100_000_000, "duel --p1 6 --p2 loaded:8 --rounds 1e8 --threads 1"),
    ("craps", 40_000_000, "craps --games 4e7 --threads 1"),
];

const OTHERS: &[Invocation] = &[
    ("duel five times as long", 1_000_000_000, "duel --p1 6 --p2 8 --rounds 1e9 --threads 1"),
    ("duel on two threads", 1_000_000_000, "duel --p1 6 --p2 8 --rounds 1e9 --threads 2"),
    ("craps five times as long", 200_000_000, "craps --games 2e8 --threads 1"),
    ("craps on two threads", 200_000_000, "craps --games 2e8 --threads 2"),
    ("duel rounds as jsonl", 2_000_000, "duel --p1 6 --p2 8 --rounds 2e6 --format jsonl"),
    ("a single game", 0, "craps --seed 6"),
];

/// A name, the strategy and the sessions. The files are in `xtask/benches/tables`.
const TABLES: [(&str, &str, usize); 4] = [
    ("pass-odds", "pass-odds", 100_000),
    ("three-point-molly", "three-point-molly", 100_000),
    ("pressed", "pressed.toml", 100_000),
    ("side bets", "side-bets.toml", 10_000),
];

pub(crate) fn games(criterion: &mut Criterion) {
    time(criterion, GAMES);
    for (name, strategy, sessions) in TABLES {
        let mut group = crate::group(criterion, &format!("sessions of {name}"), sessions);
        let words = format!(
            "table {strategy} --sessions {sessions} --house house.toml --seed 1 --threads 1"
        );
        let words: Vec<&str> = words.split(' ').collect();
        time_ours(&mut group, &words);
        time_program(&mut group, "peer other build", "DICE_OTHER_CLI", &words);
    }
}

pub(crate) fn time_ours(group: &mut Group, words: &[&str]) {
    time_program(group, "ours", "DICE_CLI", words);
}

/// Runs the program that this variable names, if it is set.
fn time_program(group: &mut Group, name: &str, variable: &str, words: &[&str]) {
    let Some(program) = std::env::var_os(variable) else { return };
    let mut command = Command::new(program);
    command
        .args(words)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/tables"))
        .stdout(Stdio::null());
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |bencher| bencher.iter(|| succeed(&mut command)));
}

pub(crate) fn others(criterion: &mut Criterion) {
    time(criterion, OTHERS);
    if let Some((cli, log)) = std::env::var_os("DICE_CLI").zip(std::env::var_os("DICE_LOG")) {
        audit(criterion, &cli, &log);
    }
}

fn time(criterion: &mut Criterion, runs: &[Invocation]) {
    let Some(cli) = std::env::var_os("DICE_CLI") else {
        return eprintln!("Whole processes are measured only under `cargo xtask bench`.");
    };
    for &(name, items, words) in runs {
        let mut group = criterion.benchmark_group("process");
        group.sampling_mode(SamplingMode::Flat);
        if items > 0 {
            group.throughput(Throughput::Elements(items));
        }
        let mut command = Command::new(&cli);
        command.args(words.split(' ')).stdout(Stdio::null());
        group.bench_function(name, |bencher| bencher.iter(|| succeed(&mut command)));
    }
}

/// Beside the one-liner that people use to count a log, where awk is installed.
fn audit(criterion: &mut Criterion, cli: &OsStr, log: &OsStr) {
    const COUNT: &str = "{ count[$1]++ } END { for (face in count) print face, count[face] }";
    let mut group = crate::group(criterion, "audit of a log", 10_000_000);
    group.sampling_mode(SamplingMode::Flat);
    for (name, program, argument) in [("ours", cli, "audit"), ("peer awk", "awk".as_ref(), COUNT)] {
        let mut command = Command::new(program);
        command.arg(argument).arg(log).stdout(Stdio::null());
        if name == "ours" || command.status().is_ok() {
            group.bench_function(name, |bencher| bencher.iter(|| succeed(&mut command)));
        }
    }
}

fn succeed(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "{command:?} failed");
}
