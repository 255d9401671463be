//! The commands. Each declares its flags, and turns them into a request for the terminal to answer.

mod audit;
mod check;
mod craps;
mod duel;
mod flags;
mod man_pages;
mod odds;
mod play;
mod prelude;
mod roll;
mod table;
mod table_flags;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Outcome;
use crate::terminal::Terminal;

// The flags are added last, so a doc comment on a group of them would replace the command's own.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Plays a game of craps, or many
    Craps(craps::Flags),
    /// Plays a match of two dice, where the higher roll takes the round
    Duel(duel::Flags),
    /// Sets every pair of some dice against each other, exactly and in play
    League(duel::LeagueFlags),
    /// Rolls a die, or an expression such as 4d6dl1
    Roll(roll::Flags),
    /// Gives the exact odds of a roll, a duel, craps and its bets, or a way of betting
    #[command(
        subcommand,
        after_help = "Examples:\n  dice-cli odds roll 3d6\n  dice-cli odds duel --p1 loaded:6 --p2 8\n  dice-cli odds craps\n  dice-cli odds table iron-cross"
    )]
    Odds(odds::Game),
    /// Tries ways of betting at a craps table
    Table(table::Flags),
    /// Puts you at a craps table, to bet and roll by hand
    Play(play::Flags),
    /// Tests whether a real die is fair, from its recorded rolls
    Audit(audit::Flags),
    /// Checks a program for the craps assignment, or a whole class's
    Check(check::Flags),
    /// Prints what part 1 of the craps assignment should print
    DieTest(check::DieTestFlags),
    /// Prints a script for completing commands in a shell
    #[command(after_help = "Example:\n  source <(dice-cli completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Writes a man page for each command
    #[command(after_help = "Example:\n  dice-cli man-pages ~/.local/share/man/man1")]
    ManPages {
        /// The folder to write them in, which is made if need be
        folder: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self, terminal: Terminal) -> Outcome {
        match self {
            Self::Craps(flags) => craps::run(flags, terminal),
            Self::Duel(flags) => duel::run(flags, terminal),
            Self::League(flags) => duel::league(flags, terminal),
            Self::Roll(flags) => roll::run(flags, terminal),
            Self::Odds(game) => odds::run(game, terminal),
            Self::Table(flags) => table::run(flags, terminal),
            Self::Play(flags) => play::run(flags, terminal),
            Self::Audit(flags) => audit::run(flags, terminal),
            Self::Check(flags) => check::run(flags, terminal),
            Self::DieTest(flags) => check::die_test(flags, terminal),
            Self::ManPages { folder } => man_pages::write(&folder),
            Self::Completions { shell } => {
                // The generator panics if it cannot write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "dice-cli", &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
        }
    }
}
