//! `duel`: the menu and the match.

use clap::Args;
use dice_core::{AnyDie, DieKind, Rollable};
use duel_engine::Game;

use super::flags::{GameFormatFlag, Loaded, PlotFlag, Seeding, ThreadsFlag, count, help_with_dice};
use crate::failure::{Failure, Outcome};
use crate::input::prompt;
use crate::output::{Format, Output};
use crate::progress::with_progress;
use crate::render::{LEAD_POINTS, events};
use crate::report::Report;
use crate::report::duel::Match;

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Example:
  dice-cli duel --p1 6 --p2 8 --loaded p2 --rounds 1000"))]
pub(crate) struct Flags {
    /// Player 1's die [asked for if missing]
    #[arg(long, value_name = "DIE")]
    p1: Option<AnyDie>,
    /// Player 2's die [asked for if missing]
    #[arg(long, value_name = "DIE")]
    p2: Option<AnyDie>,
    /// Whose fair die to load, so that face k has weight k
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    loaded: Option<Loaded>,
    /// The length of the match [asked for if missing]
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    pub(super) plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: GameFormatFlag,
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome<Option<Report>> {
    // Bad flags are refused before any question is asked.
    let seed = flags.seeding.seed()?;
    let given = |player, die: &Option<AnyDie>| {
        die.as_ref()
            .map(|die| flags.loaded.unwrap_or(Loaded::None).apply_to_flag(player, die))
            .transpose()
    };
    let (p1, p2) = (given(1, &flags.p1)?, given(2, &flags.p2)?);
    let p1 = p1.map_or_else(|| ask_die(1, flags.loaded, out), Ok)?;
    let p2 = p2.map_or_else(|| ask_die(2, flags.loaded, out), Ok)?;
    let rounds = flags
        .rounds
        .map_or_else(|| prompt::require(out, "How many rounds? ", "--rounds", count), Ok)?;
    let game = Game::new(&p1, &p2, rounds, seed).map_err(|error| Failure::usage("--rng", error))?;

    if out.format == Format::Jsonl {
        out.stream(game.events(), events::duel)?;
        if !flags.plot.is_on() {
            return Ok(None);
        }
    }
    let stages = if flags.plot.is_on() { LEAD_POINTS } else { 1 };
    let scores =
        with_progress(flags.threads.most, rounds, |workers| game.play_in_stages(stages, workers));
    Ok(Some(Report::Duel(Match::new(seed, &p1, &p2, scores))))
}

fn ask_die(player: u8, loaded: Option<Loaded>, out: &mut Output) -> Outcome<AnyDie> {
    let parse = |answer: &str| loaded.unwrap_or(Loaded::None).apply(player, &answer.parse()?);
    let die = prompt::require(
        out,
        &format!("How many sides has player {player}'s die? "),
        &format!("--p{player}"),
        parse,
    )?;
    if loaded.is_some() || die.kind() != DieKind::Fair {
        return Ok(die);
    }
    let question = format!("Is player {player}'s die loaded (y/n)? ");
    prompt::require(out, &question, "--loaded", |answer| match answer.to_lowercase().as_str() {
        "y" | "yes" | "loaded" => die.loaded().map(AnyDie::from).map_err(|error| error.to_string()),
        "n" | "no" | "not" | "not loaded" | "fair" => Ok(die.clone()),
        _ => Err("answer y or n".into()),
    })
}
