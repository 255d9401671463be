//! The command line: flags, files, prompts and drawing. `dice-app` answers the questions.

mod arguments;
mod chart_file;
mod commands;
mod draw;
mod failure;
mod input;
mod output;
mod programs;
mod progress;
mod saved_log;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};
use dice_support::text::shortened;

use crate::commands::Command;
use crate::failure::Outcome;
use crate::input::prompt;
use crate::output::Output;
use crate::terminal::Terminal;

/// The most of a bad argument that its message repeats.
const ECHOED_WIDTH: usize = 60;

/// Plays craps and dice duels with fair or loaded dice, gives the exact odds, tries ways of
/// betting, audits real dice and checks a student's program.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 80,
    after_help = "Examples:
  dice-cli craps --seed 6
  dice-cli duel --p1 6 --p2 8 --loaded p2 --rounds 1000"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

fn main() -> ExitCode {
    let outcome = match parse_arguments() {
        Ok((cli, inputs)) => run(cli.command, inputs),
        Err(error) if error.use_stderr() => {
            // There is nowhere left to report a failure to write this.
            let _ = with_tame_arguments(error).print();
            return ExitCode::from(2);
        }
        Err(help) => help.print().map_err(Into::into),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

/// The command line, and the paths of the files that it will read.
fn parse_arguments() -> Result<(Cli, Vec<PathBuf>), clap::Error> {
    let typed: Vec<_> = std::env::args_os().collect();
    #[cfg(windows)]
    let typed = arguments::patterns::expanded(typed);
    let matches = Cli::command().try_get_matches_from(typed)?;
    Ok((Cli::from_arg_matches(&matches)?, arguments::input_paths(&matches)))
}

/// Clap repeats a bad argument whole, and as it was typed.
fn with_tame_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        let Some(ContextValue::String(typed)) = error.get(kind) else { continue };
        let tame = shortened(typed, ECHOED_WIDTH);
        if tame != *typed {
            error.insert(kind, ContextValue::String(tame));
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

fn run(command: Option<Command>, inputs: Vec<PathBuf>) -> Outcome {
    match command {
        Some(command) => command.run(Terminal::new(inputs)?),
        None if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            run(choose_game()?.command, inputs)
        }
        None => Ok(Cli::command().print_help()?),
    }
}

fn choose_game() -> Outcome<Cli> {
    let mut out = Output::default();
    writeln!(
        out,
        "1. Craps\n2. A duel of two dice\n3. A craps table, to bet at\n(`dice-cli --help` shows what else there is, and q quits.)"
    )?;
    let game = prompt::require(&mut out, "Which game? ", "a command", |answer| {
        match answer.to_lowercase().as_str() {
            "1" | "craps" => Ok("craps"),
            "2" | "duel" => Ok("duel"),
            "3" | "play" | "table" => Ok("play"),
            _ => Err("answer 1, 2 or 3"),
        }
    })?;
    Ok(Cli::parse_from(["dice-cli", game]))
}
