//! The command line: arguments, prompts, files and rendering around the engines.

mod args;
mod chart;
mod commands;
mod faces;
mod failure;
mod files;
mod histogram;
mod log;
mod numbers;
mod output;
mod progress;
mod prompt;
mod text;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::Command;
use crate::failure::Outcome;
use crate::output::{Format, Output};

/// Plays craps and dice duels with fair or loaded dice, gives the exact odds, tries ways of
/// betting and audits real dice.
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
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() => {
            // There is nowhere left to report a failure to write this.
            let _ = error.print();
            return ExitCode::from(2);
        }
        Err(help) => help.print().map_err(Into::into),
    };
    outcome.map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

fn run(command: Option<Command>) -> Outcome {
    let command = match command {
        Some(command) => command,
        None if io::stdin().is_terminal() && io::stdout().is_terminal() => {
            return run(choose_game()?.command);
        }
        None => return Ok(Cli::command().print_help()?),
    };
    let mut out = Output::new(command.format());
    let outcome = command.run(&mut out);
    // What came before a failure is still shown, and ahead of the message.
    let flushed = out.flush();
    outcome.and(flushed.map_err(Into::into))
}

fn choose_game() -> Outcome<Cli> {
    let mut out = Output::new(Format::Text);
    writeln!(
        out,
        "1. Craps\n2. A duel of two dice\n(`dice-cli --help` shows what else there is.)"
    )?;
    let game = prompt::require(&mut out, "Which game? ", "a command", |answer| {
        match answer.to_lowercase().as_str() {
            "1" | "craps" => Ok("craps"),
            "2" | "duel" => Ok("duel"),
            _ => Err("answer 1 or 2"),
        }
    })?;
    Ok(Cli::parse_from(["dice-cli", game]))
}
