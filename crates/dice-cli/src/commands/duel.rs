//! `duel`: the menu, the match and its report.

use std::io::{self, Write};

use clap::Args;
use dice_core::{AnyDie, DieKind, Rollable};
use dice_stats::{Method, binomial_p, pooled_fit};
use duel_engine::{Chances, Event, Game, Odds, Tally, Winner};
use serde_json::{Value, json};

use super::die_json;
use crate::args::{FormatFlag, Loaded, Rolling, count, help_with_dice};
use crate::chart::{self, PlotFlag};
use crate::failure::{Failure, Outcome};
use crate::numbers::{counted, expectation, grouped};
use crate::output::{Format, Joined, Output};
use crate::progress::with_progress;
use crate::{prompt, text};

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
    rolling: Rolling,
    #[command(flatten)]
    plot: PlotFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn run(flags: &Flags, out: &mut Output) -> Outcome {
    // Bad flags are refused before any question is asked.
    let seed = flags.rolling.seed()?;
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
        game.events().try_for_each(|event| write_event(&event, out))?;
        if flags.plot.is_off() {
            return Ok(());
        }
    }
    let stages = if flags.plot.is_off() { 1 } else { chart::LEAD_POINTS };
    let scores = with_progress(flags.rolling.threads, rounds, |workers| {
        game.play_in_stages(stages, workers)
    });
    let tally = scores.last().copied().unwrap_or_default();
    let round = Odds::new(&p1, &p2).of_round();
    let results = results(&tally, &round);
    let p_value = p_value(results, rounds);
    match out.format {
        Format::Text => {
            describe_dice(&p1, &p2, out)?;
            writeln!(out, "{}, {}", counted(rounds, "round"), text::describe_seed(seed))?;
            write_score(&tally, results, p_value, out)?;
        }
        Format::Json => {
            let [wins1, wins2, ties] = results.map(|(_, chance)| chance * rounds as f64);
            let verdict = json!({
                "winner": tally.winner(),
                "expected": { "wins": { "p1": wins1, "p2": wins2 }, "ties": ties },
                "p_value": p_value,
            });
            out.report(
                "duel",
                Joined { first: seed, second: dice_json(&p1, &p2) },
                Joined { first: tally, second: verdict },
            )?;
        }
        Format::Jsonl => {}
    }
    let title = format!("{} against {}", text::spelling(&p1), text::spelling(&p2));
    flags.plot.save(out, || chart::lead(&title, &scores, &round))
}

/// Rounds are written directly, as serde would write them, because that is several times as fast.
fn write_event(event: &Event, out: &mut Output) -> io::Result<()> {
    let &Event::Round { p1, p2, round, winner, .. } = event else { return out.event(event) };
    out.field(br#"{"event":"round","p1":"#, &p1)?;
    out.field(br#","p2":"#, &p2)?;
    out.field(br#","round":"#, &round)?;
    out.field(br#","winner":"#, &winner)?;
    out.write_all(b"}\n")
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

pub(super) fn describe_dice(p1: &AnyDie, p2: &AnyDie, out: &mut Output) -> io::Result<()> {
    text::paragraph(out, &format!("Player 1: {}", text::describe_die(p1)))?;
    text::paragraph(out, &format!("Player 2: {}", text::describe_die(p2)))
}

pub(super) fn dice_json(p1: &AnyDie, p2: &AnyDie) -> Value {
    json!({ "p1": die_json(p1), "p2": die_json(p2) })
}

/// The count and the chance of player 1's wins, player 2's and ties.
fn results(tally: &Tally, round: &Chances) -> [(u64, f64); 3] {
    [
        (tally.wins.p1, round.p1.value()),
        (tally.wins.p2, round.p2.value()),
        (tally.ties, round.tie.value()),
    ]
}

fn p_value(results: [(u64, f64); 3], rounds: u64) -> f64 {
    let fit = pooled_fit(results);
    if fit.method == Method::Asymptotic && fit.df == 2 {
        return fit.p_value;
    }
    // The most surprising count, allowing for three of them. Of two, each fixes the other.
    let looks = if results.iter().all(|&(_, chance)| chance > 0.0) { 3.0 } else { 1.0 };
    results
        .iter()
        .map(|&(count, chance)| looks * binomial_p(count, rounds, chance))
        .fold(1.0, f64::min)
}

fn write_score(
    tally: &Tally,
    results: [(u64, f64); 3],
    p_value: f64,
    out: &mut Output,
) -> io::Result<()> {
    let row = |(label, (count, chance)): (&str, (u64, f64))| {
        vec![label.into(), grouped(count), expectation(chance * tally.rounds as f64)]
    };
    let rows = ["Won by player 1", "Won by player 2", "Ties"].into_iter().zip(results).map(row);
    text::table(out, &["Rounds", "Observed", "Expected"], rows.collect())?;
    writeln!(out)?;
    text::paragraph(out, &text::chance_sentence("score", p_value))?;
    let verdict = match tally.winner() {
        Winner::P1 => "Winner: player 1",
        Winner::P2 => "Winner: player 2",
        Winner::Tie => "No winner: the match is a draw",
    };
    writeln!(out, "{verdict}")
}
