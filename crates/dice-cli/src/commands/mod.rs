//! The commands. Each declares its flags, runs an engine and renders the result.

mod audit;
mod craps;
mod duel;
mod odds;
mod roll;
mod table;

use std::io::Write;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use dice_core::{AnyDie, Rollable};
use serde_json::{Value, json};

use crate::Cli;
use crate::failure::Outcome;
use crate::output::{Format, Output};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Plays a game of craps, or many
    Craps(craps::Flags),
    /// Plays a match of two dice, where the higher roll takes the round
    Duel(duel::Flags),
    /// Rolls a die
    Roll(roll::Flags),
    /// Gives the exact odds of a duel, or of craps and its bets
    #[command(
        subcommand,
        after_help = "Examples:\n  dice-cli odds duel --p1 loaded:6 --p2 8\n  dice-cli odds craps"
    )]
    Odds(odds::Game),
    /// Tries ways of betting at a craps table
    Table(table::Flags),
    /// Tests whether a real die is fair, from its recorded rolls
    Audit(audit::Flags),
    /// Prints a script for completing commands in a shell
    #[command(after_help = "Example:\n  source <(dice-cli completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Command {
    pub(crate) fn format(&self) -> Format {
        match self {
            Self::Craps(flags) => flags.output.format,
            Self::Duel(flags) => flags.output.format,
            Self::Roll(flags) => flags.output.format,
            Self::Odds(odds::Game::Duel(flags)) => flags.output.format,
            Self::Odds(odds::Game::Craps(flags)) => flags.output.format,
            Self::Table(flags) => flags.output.format,
            Self::Audit(flags) => flags.output.format,
            Self::Completions { .. } => Format::Text,
        }
    }

    pub(crate) fn run(&self, out: &mut Output) -> Outcome {
        match self {
            Self::Craps(flags) => craps::run(flags, out),
            Self::Duel(flags) => duel::run(flags, out),
            Self::Roll(flags) => roll::run(flags, out),
            Self::Odds(odds::Game::Duel(flags)) => odds::duel(flags, out),
            Self::Odds(odds::Game::Craps(flags)) => odds::craps(flags, out),
            Self::Table(flags) => table::run(flags, out),
            Self::Audit(flags) => audit::run(flags, out),
            &Self::Completions { shell } => {
                // The generator panics if it cannot write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "dice-cli", &mut script);
                Ok(out.write_all(&script)?)
            }
        }
    }
}

/// A die as reports give it.
fn die_json(die: &AnyDie) -> Value {
    json!({ "spelling": die, "sides": die.sides(), "kind": die.kind(), "mean": die.mean() })
}
