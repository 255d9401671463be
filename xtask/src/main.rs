//! The project's chores: `cargo xtask verify`, `bench` and `dist`.

mod bench;
mod dist;
mod verify;

use std::error::Error;
use std::process::{Command, ExitCode};

use clap::Parser;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Tests the dice and the games against exact odds, and shows that broken dice are caught
    #[command(after_help = "Example:\n  cargo xtask verify --seed 7 --format json")]
    Verify(verify::Flags),
    /// Runs the benchmarks beside the peers, and prints the ratios
    #[command(after_help = "Example:\n  cargo xtask bench duel")]
    Bench(bench::Flags),
    /// Makes the download for this machine in target/dist, and runs every command from it
    Dist,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Verify(flags) => verify::run(&flags),
        Task::Bench(flags) => bench::run(&flags).map(|()| ExitCode::SUCCESS),
        Task::Dist => dist::run().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn succeed(command: &mut Command) -> Outcome<()> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
