//! `cargo xtask bench`: runs Criterion, then sums up the median of each benchmark.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use clap::Args;
use dice_core::{Die, RollStream};
use serde_json::Value;

use crate::{Outcome, cargo, project_folder, succeed};

/// With the whole workspace named, the program and the benchmarks ask their dependencies for the
/// same features, and so can share one build of them.
const BENCHMARKS: [&str; 3] = ["--workspace", "--bench", "speed"];
const LOG_ROLLS: usize = 10_000_000;
/// How often we and the peers take turns.
const ROUNDS: u32 = 15;

/// Each row of the table of ratios: our benchmark, and the group whose peers it is measured against.
const RATIOS: &[(&str, &str)] = &[
    ("fill d6/ours", "fill d6"),
    ("fill d6/ours as i32", "fill d6"),
    ("fill d20/ours", "fill d20"),
    ("duel d6 d8/ours", "duel d6 d8"),
    ("duel d6 loaded8/ours", "duel d6 loaded8"),
    ("duel 3d6 d20/ours", "duel 3d6 d20"),
    ("duel 4d6kh3 2d20kh1/ours", "duel 4d6kh3 2d20kh1"),
    ("duel exploding/ours", "duel exploding"),
    ("duel rerolled/ours", "duel rerolled"),
    ("duel attacks/ours", "duel attacks"),
    ("craps/ours", "craps"),
    ("one d6 at a time/ours", "one d6 at a time"),
    ("fill d1000/ours", "fill d1000"),
    ("fill d1000000/ours", "fill d1000000"),
    ("fill 1000 weights/ours", "fill 1000 weights"),
    ("process/duel d6 d8", "duel d6 d8"),
    ("process/duel d6 loaded8", "duel d6 loaded8"),
    ("process/craps", "craps"),
    ("audit of a log/ours", "audit of a log"),
    ("sessions of pass-odds/ours", "sessions of pass-odds"),
    ("sessions of three-point-molly/ours", "sessions of three-point-molly"),
    ("sessions of pressed/ours", "sessions of pressed"),
    ("sessions of side bets/ours", "sessions of side bets"),
];

/// Pairs of benchmarks that should be as fast as each other, or twice as fast.
const SCALING: &[(&str, &str)] = &[
    ("process/duel on two threads", "process/duel d6 d8"),
    ("process/craps on two threads", "process/craps"),
    ("process/duel five times as long", "process/duel d6 d8"),
    ("process/craps five times as long", "process/craps"),
];

#[derive(Args)]
pub(crate) struct Flags {
    /// Runs only the benchmarks whose names match this pattern
    filter: Option<String>,
    /// Runs each benchmark once, to check that it works, and measures nothing
    #[arg(long)]
    check: bool,
    /// Another build of dice-cli, to set beside this one at the table
    #[arg(long, value_name = "PROGRAM")]
    against: Option<PathBuf>,
}

#[derive(Clone)]
struct Measured {
    id: String,
    seconds: f64,
    /// Items or bytes a second, where the benchmark counts them.
    rate: Option<f64>,
}

pub(crate) fn run(flags: &Flags) -> Outcome<()> {
    succeed(cargo().args(["build", "--release", "--bin", "dice-cli"]).args(BENCHMARKS))?;
    // The alias builds this program in release too, so the two are side by side.
    let cli = std::env::current_exe()?
        .with_file_name(format!("dice-cli{}", std::env::consts::EXE_SUFFIX));
    let home = cli.with_file_name("xtask-bench");
    // Samples of an earlier run must not be mixed with these.
    if home.exists() {
        fs::remove_dir_all(&home)?;
    }
    let log = write_log(&home)?;
    let against = flags.against.as_deref().map(std::path::absolute).transpose()?;
    let mut samples = Vec::new();
    for round in 0..ROUNDS {
        let results = home.join(round.to_string());
        fs::create_dir(&results)?;
        let mut criterion = cargo();
        criterion
            .arg("bench")
            .args(BENCHMARKS)
            .arg("--")
            .args(&flags.filter)
            .args(flags.check.then_some("--test"))
            .envs(against.iter().map(|program| ("DICE_OTHER_CLI", program)))
            .envs((round > 0).then_some(("DICE_ROUND_ONLY", "1")));
        succeed(
            criterion.env("CRITERION_HOME", &results).env("DICE_CLI", &cli).env("DICE_LOG", &log),
        )?;
        if flags.check {
            return Ok(());
        }
        samples.extend(read_samples(&results)?);
    }
    print_tables(&medians(samples));
    if flags.filter.is_none() && cfg!(target_os = "linux") {
        print_memory(&cli, &log)?;
    }
    Ok(())
}

fn write_log(home: &Path) -> Outcome<PathBuf> {
    let log = home.join("d20.txt");
    fs::create_dir_all(home)?;
    fs::write(
        &log,
        RollStream::new(&Die::new(20)?, 1, 0)
            .take(LOG_ROLLS)
            .map(|face| format!("{face}\n"))
            .collect::<String>(),
    )?;
    Ok(log)
}

fn read_samples(home: &Path) -> Outcome<Vec<Measured>> {
    let mut all = Vec::new();
    for group in fs::read_dir(home)?.flatten().filter_map(|group| fs::read_dir(group.path()).ok()) {
        for folder in group
            .flatten()
            .map(|benchmark| benchmark.path().join("new"))
            .filter(|folder| folder.exists())
        {
            let read = |file: &str| -> Outcome<Value> {
                Ok(serde_json::from_slice(&fs::read(folder.join(file))?)?)
            };
            let (benchmark, estimates) = (read("benchmark.json")?, read("estimates.json")?);
            let median = estimates["median"]["point_estimate"].as_f64();
            let seconds = median.ok_or("Criterion gave no median")? / 1e9;
            let items = benchmark["throughput"]["Elements"].as_f64();
            all.push(Measured {
                id: benchmark["full_id"].as_str().unwrap_or_default().into(),
                seconds,
                rate: items.map(|items| items / seconds),
            });
        }
    }
    Ok(all)
}

/// The middle round of each benchmark, in the order of their names.
fn medians(mut all: Vec<Measured>) -> Vec<Measured> {
    all.sort_by(|a, b| a.id.cmp(&b.id).then(a.seconds.total_cmp(&b.seconds)));
    all.chunk_by(|a, b| a.id == b.id).map(|rounds| rounds[rounds.len() / 2].clone()).collect()
}

fn print_tables(all: &[Measured]) {
    let rate = |id: &str| all.iter().find(|measured| measured.id == id)?.rate;
    println!(
        "\n| Work | Millions a second | Fastest peer | Its millions | Times the peer |\n|---|--:|---|--:|--:|"
    );
    for &(id, group) in RATIOS {
        let prefix = format!("{group}/peer ");
        let peers =
            all.iter().filter_map(|peer| Some((peer.id.strip_prefix(&prefix)?, peer.rate?)));
        let Some((ours, (peer, theirs))) = rate(id).zip(peers.max_by(|a, b| a.1.total_cmp(&b.1)))
        else {
            continue;
        };
        println!(
            "| {} | {:.2} | {peer} | {:.2} | {:.2} |",
            id.replace("/ours", ""),
            ours / 1e6,
            theirs / 1e6,
            ours / theirs
        );
    }
    println!(
        "\n| Work | Time | Millions a second | Times one thread's full run |\n|---|--:|--:|--:|"
    );
    for measured in all.iter().filter(|measured| {
        !measured.id.contains("/peer ") && RATIOS.iter().all(|(id, _)| *id != measured.id)
    }) {
        let base =
            SCALING.iter().find(|(id, _)| *id == measured.id).and_then(|(_, base)| rate(base));
        let scaling = measured
            .rate
            .zip(base)
            .map_or(String::new(), |(rate, base)| format!("{:.2}", rate / base));
        let millions = measured.rate.map_or(String::new(), |rate| format!("{:.1}", rate / 1e6));
        println!(
            "| {} | {:.2?} | {millions} | {scaling} |",
            measured.id,
            Duration::from_secs_f64(measured.seconds)
        );
    }
}

fn print_memory(cli: &Path, log: &Path) -> Outcome<()> {
    let tables = project_folder().join("xtask/benches/tables");
    println!("\n| Command | Peak memory |\n|---|--:|");
    for words in [
        "duel --p1 6 --p2 8 --rounds 1e9",
        "duel --p1 6 --p2 8 --rounds 1e10",
        "duel --p1 4d6kh3 --p2 2d20kh1 --rounds 1e9",
        "craps --games 1e8",
        "craps --games 1e9",
        "roll 1000000 --count 1e9 --format json",
        "duel --p1 max(d8!,d6!) --p2 2d6! --rounds 1e9",
        "table pass-odds --sessions 1e6",
        "table three-point-molly --sessions 1e6 --bankroll 300",
        "table pressed.toml --sessions 1e6",
        "table side-bets.toml --sessions 1e5",
        "odds table pass-odds",
        "audit LOG",
    ] {
        let arguments = words
            .split(' ')
            .map(|word| if word == "LOG" { log.as_os_str() } else { word.as_ref() });
        let mut child =
            Command::new(cli).args(arguments).current_dir(&tables).stdout(Stdio::null()).spawn()?;
        let mut kilobytes = 0.0;
        // Linux keeps the high-water mark, but only while the process lives.
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
            let peak = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok()
            });
            kilobytes = peak.unwrap_or(kilobytes);
            std::thread::sleep(Duration::from_millis(1));
        }
        println!("| `{words}` | {:.1} MB |", kilobytes * 1024.0 / 1e6);
    }
    Ok(())
}
