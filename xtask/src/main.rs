//! The project's chores: `cargo xtask verify` and `cargo xtask bench`.

mod bench;
mod verify;

use std::error::Error;
use std::process::ExitCode;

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
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Verify(flags) => verify::run(&flags),
        Task::Bench(flags) => bench::run(&flags).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}
