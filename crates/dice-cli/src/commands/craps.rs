//! `craps`: one game, many, or recorded ones.

use std::cell::Cell;
use std::io::Write;

use clap::Args;
use craps_engine::{Event, Tally, replay};
use dice_core::Seed;

use super::craps_dice::CrapsDiceFlags;
use super::flags::{GameFormatFlag, Replay, Seeding, ThreadsFlag, count, help_with_dice};
use crate::failure::Outcome;
use crate::input::logs::Recording;
use crate::input::prompt;
use crate::output::{Format, Output};
use crate::progress::with_progress;
use crate::render::events;
use crate::report::Report;
use crate::report::craps::{self as report, Games, Totals, Unfinished};

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli craps --games 1e6 --die1 loaded:6
  dice-cli craps --seed 4 --rng macos    (the assignment on a Mac)
  dice-cli craps --seed 6"))]
pub(crate) struct Flags {
    /// Plays this many games and reports the totals [default: one game, roll by roll]
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "rolls")]
    games: Option<u64>,
    /// With --rolls, gives only the totals
    #[arg(long, requires = "rolls")]
    summary: bool,
    #[command(flatten)]
    dice: CrapsDiceFlags,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    replay: Replay,
    #[command(flatten)]
    pub(super) output: GameFormatFlag,
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome<Option<Report>> {
    if let Some(path) = &flags.replay.rolls {
        let is_told = out.tells_events(flags.summary);
        let recording = Recording::open(path, &flags.replay.log_options(), !is_told)?;
        return Ok(Some(Report::Replay(play_recorded(recording, is_told, out)?)));
    }
    let seed =
        if flags.games.is_some() { flags.seeding.seed()? } else { ask_seed(&flags.seeding, out)? };
    let games = flags.games.unwrap_or(1);
    let game = flags.dice.game(games, seed)?;
    if out.format == Format::Jsonl || (out.format == Format::Text && flags.games.is_none()) {
        out.stream(game.events(), events::craps)?;
        return Ok(None);
    }
    let tally = with_progress(flags.threads.most, games, |workers| game.play(workers));
    Ok(Some(Report::Games(Games::new(seed, flags.dice.facts(), &tally, &flags.dice.odds()?))))
}

fn ask_seed(seeding: &Seeding, out: &mut Output) -> Outcome<Seed> {
    if let Some(seed) = seeding.given_seed()? {
        return Ok(seed);
    }
    let parse =
        |answer: &str| (!answer.is_empty()).then(|| Seed::parse(seeding.rng, answer)).transpose();
    if let Some(seed) = prompt::ask(out, "Seed value? ", parse)?.flatten() {
        return Ok(seed);
    }
    let seed = seeding.seed()?;
    if out.format == Format::Text {
        writeln!(out, "Using the fresh seed {}", seed.number())?;
    }
    Ok(seed)
}

fn play_recorded(
    mut recording: Recording,
    is_told: bool,
    out: &mut Output,
) -> Outcome<report::Replay> {
    let (rolls_file, columns) = (recording.name(), recording.columns());
    let failure = Cell::new(None);
    let rolls = std::iter::from_fn(|| {
        recording.next_roll().map_err(|error| failure.set(Some(error))).ok().flatten()
    });
    let (mut tally, mut unfinished) = (Tally::default(), None);
    for event in replay(&rolls_file, rolls) {
        // A bad line ends the rolls too, and must not pass for an unfinished game.
        failure.take().map_or(Ok(()), Err)?;
        tally.record(&event);
        if let Event::Unfinished { point, rolls, .. } = event {
            unfinished = Some(Unfinished { point, rolls });
        }
        if is_told {
            events::craps(event, out)?;
        }
    }
    failure.take().map_or(Ok(()), Err)?;
    out.flush()?;
    let log = recording.close()?.into();
    Ok(report::Replay {
        rolls_file,
        columns,
        totals: Totals::new(&tally, unfinished),
        unfinished,
        log,
    })
}
