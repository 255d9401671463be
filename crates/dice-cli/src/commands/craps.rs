//! `craps`: one game, many, or recorded ones.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use craps_engine::{Ending, Event, Game, Odds, Tally, replay};
use dice_core::Seed;
use dice_stats::{binomial_p, rate_interval};
use serde_json::{Map, Value, json};

use super::die_json;
use crate::args::{CrapsDice, FormatFlag, Replay, Rolling, count, help_with_dice};
use crate::failure::{Failure, Outcome};
use crate::log::CrapsLog;
use crate::numbers::{counted, decimal, expectation, grouped, percent};
use crate::output::{Format, Joined, Output};
use crate::progress::with_progress;
use crate::text::{self, Bar};
use crate::{files, prompt};

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Examples:
  dice-cli craps --games 1e6 --die1 loaded:6
  dice-cli craps --seed 4 --rng macos    (the assignment on a Mac)
  dice-cli craps --seed 6"))]
pub(crate) struct Flags {
    /// Plays this many games and reports the totals [default: one game, roll by roll]
    #[arg(long, value_name = "N", value_parser = count, conflicts_with = "rolls")]
    games: Option<u64>,
    #[command(flatten)]
    dice: CrapsDice,
    #[command(flatten)]
    rolling: Rolling,
    #[command(flatten)]
    replay: Replay,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

/// Each ending's JSON key and label.
pub(super) const ENDINGS: [(Ending, &str, &str); 4] = [
    (Ending::Natural, "natural", "7 or 11 at once"),
    (Ending::Craps, "craps", "Craps at once"),
    (Ending::PointMade, "point_made", "Point made"),
    (Ending::SevenOut, "seven_out", "Sevened out"),
];

pub(super) fn by_ending(value: impl Fn(Ending) -> Value) -> Map<String, Value> {
    ENDINGS.into_iter().map(|(ending, key, _)| (key.into(), value(ending))).collect()
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome {
    if let Some(path) = &flags.replay.rolls {
        return run_replay(path, &flags.replay.column, out);
    }
    let CrapsDice { die1, die2 } = &flags.dice;
    let seed =
        if flags.games.is_some() { flags.rolling.seed()? } else { ask_seed(&flags.rolling, out)? };
    let games = flags.games.unwrap_or(1);
    let game =
        Game::new(die1, die2, games, seed).map_err(|error| Failure::usage("--rng", error))?;
    if out.format == Format::Jsonl || (out.format == Format::Text && flags.games.is_none()) {
        return Ok(game.events().try_for_each(|event| narrate(&event, out))?);
    }
    let tally = with_progress(flags.rolling.threads, games, |workers| game.play(workers));
    let odds = flags.dice.odds()?;
    let p_value = binomial_p(tally.wins(), games, odds.win().value());
    if out.format == Format::Text {
        writeln!(out, "{}, {}", counted(games, "game"), text::describe_seed(seed))?;
        describe_dice(&flags.dice, out)?;
        return Ok(write_totals(&tally, &odds, p_value, out)?);
    }
    let inputs =
        Joined { first: seed, second: json!({ "die1": die_json(die1), "die2": die_json(die2) }) };
    let expected = json!({
        "expected": {
            "win_rate": odds.win(),
            "wins": odds.win().value() * games as f64,
            "rolls": odds.mean_rolls().value() * games as f64,
            "endings": by_ending(|ending| json!(odds.ending(ending).value() * games as f64)),
            "lengths": odds.lengths().iter().map(|chance| chance * games as f64).collect::<Value>(),
        },
        "p_value": p_value,
    });
    Ok(out.report("craps", inputs, Joined { first: tally_json(&tally), second: expected })?)
}

pub(super) fn describe_dice(dice: &CrapsDice, out: &mut Output) -> io::Result<()> {
    text::paragraph(out, &format!("Die 1: {}", text::describe_die(&dice.die1)))?;
    text::paragraph(out, &format!("Die 2: {}", text::describe_die(&dice.die2)))
}

fn ask_seed(rolling: &Rolling, out: &mut Output) -> Outcome<Seed> {
    if let Some(seed) = rolling.given_seed()? {
        return Ok(seed);
    }
    let parse =
        |answer: &str| (!answer.is_empty()).then(|| Seed::parse(rolling.rng, answer)).transpose();
    if let Some(seed) = prompt::ask(out, "Seed value? ", parse)?.flatten() {
        return Ok(seed);
    }
    let seed = rolling.seed()?;
    if out.format == Format::Text {
        writeln!(out, "Using the fresh seed {}", seed.number())?;
    }
    Ok(seed)
}

/// Writes an event as a line of JSON, or in the assignment's words.
fn narrate(event: &Event, out: &mut Output) -> io::Result<()> {
    match (out.format, event) {
        (Format::Jsonl, _) => out.event(event),
        (Format::Text, Event::Roll { roll, .. }) => writeln!(out, "Roll: {roll}"),
        (Format::Text, Event::Point { point, .. }) => writeln!(out, "The point is {point}"),
        (Format::Text, Event::End { ending, .. }) => writeln!(out, "{ending}"),
        (Format::Text, Event::Unfinished { point, .. }) => {
            writeln!(out, "The rolls ran out: this game is unfinished, with the point at {point}.")
        }
        _ => Ok(()),
    }
}

fn run_replay(path: &Path, columns: &[String], out: &mut Output) -> Outcome {
    let mut log = CrapsLog::open(path, columns)?;
    let (name, columns) = (files::name_of(path), log.columns.clone());
    let failure = Cell::new(None);
    let rolls = std::iter::from_fn(|| {
        log.next_roll().map_err(|error| failure.set(Some(error))).ok().flatten()
    });
    let (mut tally, mut unfinished, mut extra_rolls) = (Tally::default(), Value::Null, 0);
    for event in replay(&name, rolls) {
        // A bad line ends the rolls too, and must not pass for an unfinished game.
        failure.take().map_or(Ok(()), Err)?;
        tally.record(&event);
        if let Event::Unfinished { point, rolls, .. } = event {
            (unfinished, extra_rolls) = (json!({ "point": point, "rolls": rolls }), rolls);
        }
        narrate(&event, out)?;
    }
    failure.take().map_or(Ok(()), Err)?;
    match out.format {
        Format::Text => {
            let (won, lost) = (grouped(tally.wins()), grouped(tally.losses()));
            let rest = if unfinished.is_null() { "" } else { ", and one unfinished" };
            writeln!(
                out,
                "\n{} finished: {won} won, {lost} lost{rest}.",
                counted(tally.games(), "game")
            )?;
            if !columns.is_empty() {
                text::paragraph(out, &format!("Columns read: {}.", columns.join(", ")))?;
            }
        }
        Format::Json => {
            let mut results = tally_json(&tally);
            (results["rolls"], results["unfinished"]) =
                (json!(tally.rolls() + extra_rolls), unfinished);
            out.report("craps", json!({ "rolls_file": name, "columns": columns }), results)?;
        }
        Format::Jsonl => {}
    }
    Ok(())
}

fn tally_json(tally: &Tally) -> Value {
    json!({
        "games": tally.games(),
        "wins": tally.wins(),
        "losses": tally.losses(),
        "rolls": tally.rolls(),
        "win_rate": (tally.games() > 0).then(|| rate_interval(tally.wins(), tally.games())),
        "endings": by_ending(|ending| json!(tally.ending(ending))),
        "lengths": tally.lengths(),
    })
}

fn write_totals(tally: &Tally, odds: &Odds, p_value: f64, out: &mut Output) -> io::Result<()> {
    let (games, win) = (tally.games() as f64, odds.win().value());
    let row = |label: &str, count: u64, chance: f64| {
        vec![label.into(), grouped(count), expectation(chance * games)]
    };
    let mut rows = vec![row("Wins", tally.wins(), win), row("Losses", tally.losses(), 1.0 - win)];
    rows.extend(
        ENDINGS.map(|(ending, _, label)| {
            row(label, tally.ending(ending), odds.ending(ending).value())
        }),
    );
    rows.push(vec![
        "Rolls a game".into(),
        decimal(tally.rolls() as f64 / games),
        decimal(odds.mean_rolls().value()),
    ]);
    text::table(out, &["", "Observed", "Expected"], rows)?;

    let longest = tally.lengths().len();
    let lengths =
        (1..).zip(tally.lengths()).zip(odds.lengths()).map(|((rolls, &count), chance)| Bar {
            cells: row(
                &format!("{rolls}{}", if rolls == longest { "+" } else { "" }),
                count,
                chance,
            ),
            value: count as f64,
            expected: Some(chance * games),
        });
    text::bars(out, &["Rolls", "Games", "Expected"], &lengths.collect::<Vec<_>>())?;

    let rate = rate_interval(tally.wins(), tally.games());
    let [rate, low, high, exact] = [Some(rate.value), rate.low, rate.high, Some(win)]
        .map(|share| percent(share.unwrap_or(0.0), 4));
    writeln!(out, "\nWin rate {rate} (95% interval {low} to {high}); exact {exact}.")?;
    text::paragraph(out, &text::chance_sentence("wins", p_value))
}
