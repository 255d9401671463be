//! `odds duel` and `odds craps`.

use std::io::Write;

use clap::{Args, Subcommand};
use craps_engine::Point;
use craps_engine::table::{Bet, edge};
use dice_core::{AnyDie, Fraction};
use duel_engine::{Chances, Odds, Winner};
use serde_json::{Value, json};

use super::craps::{ENDINGS, by_ending};
use super::die_json;
use crate::args::{CrapsDice, FormatFlag, HouseFlag, Loaded, count, help_with_dice};
use crate::failure::{Failure, Outcome};
use crate::numbers::{chance_row, counted, decimal, percent, short_fraction};
use crate::output::{Format, Output};
use crate::text;

#[derive(Subcommand)]
pub(crate) enum Game {
    /// The odds of a round and of a match, for any two dice
    Duel(DuelFlags),
    /// The odds of the game and the house edge of every bet, for any two dice
    Craps(CrapsFlags),
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Example:
  dice-cli odds duel --p1 loaded:6 --p2 8 --rounds 100"))]
pub(crate) struct DuelFlags {
    /// Player 1's die
    #[arg(long, value_name = "DIE")]
    p1: AnyDie,
    /// Player 2's die
    #[arg(long, value_name = "DIE")]
    p2: AnyDie,
    /// Whose fair die to load, so that face k has weight k
    #[arg(long, value_enum, value_name = "WHO", default_value = "none", ignore_case = true)]
    loaded: Loaded,
    /// The length of the match
    #[arg(long, value_name = "N", default_value = "1", value_parser = count)]
    rounds: u64,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

#[derive(Args)]
#[command(allow_negative_numbers = true, after_help = help_with_dice!("Example:
  dice-cli odds craps --die1 weights:1,1,1,1,1,2"))]
pub(crate) struct CrapsFlags {
    #[command(flatten)]
    dice: CrapsDice,
    #[command(flatten)]
    house: HouseFlag,
    #[command(flatten)]
    pub(super) output: FormatFlag,
}

pub(super) fn duel(flags: &DuelFlags, out: &mut Output) -> Outcome {
    let (p1, p2) =
        (flags.loaded.apply_to_flag(1, &flags.p1)?, flags.loaded.apply_to_flag(2, &flags.p2)?);
    let odds = Odds::new(&p1, &p2);
    let whole = odds.of_match(flags.rounds).map_err(|error| Failure::usage("--rounds", error))?;
    let (round, needed) = (odds.of_round(), odds.rounds_to_win(0.95));
    if out.format != Format::Text {
        let mut inputs = super::duel::dice_json(&p1, &p2);
        inputs["rounds"] = json!(flags.rounds);
        let by_result =
            |chances: &Chances| json!({ "p1": chances.p1, "p2": chances.p2, "tie": chances.tie });
        let results = json!({
            "round": by_result(&round),
            "match": by_result(&whole),
            "approximate": whole.approximate,
            "favourite": odds.favourite(),
            "rounds_to_win_95": needed,
        });
        return Ok(out.report("odds duel", inputs, results)?);
    }
    super::duel::describe_dice(&p1, &p2, out)?;
    let rows = |chances: &Chances, level: &str| {
        vec![
            chance_row("Player 1 wins", &chances.p1),
            chance_row("Player 2 wins", &chances.p2),
            chance_row(level, &chances.tie),
        ]
    };
    text::table(out, &["One round", "Chance", ""], rows(&round, "Tie"))?;
    if flags.rounds > 1 {
        let heading = if whole.approximate { "Chance (normal approximation)" } else { "Chance" };
        text::table(
            out,
            &[format!("Match of {}", counted(flags.rounds, "round")).as_str(), heading, ""],
            rows(&whole, "Draw"),
        )?;
    }
    writeln!(out)?;
    let length = needed.map_or("more than 10^15 rounds".into(), |rounds| {
        format!("about {}", counted(rounds, "round"))
    });
    let verdict = match odds.favourite() {
        Winner::Tie => "Neither die is the better one.".into(),
        player => format!(
            "Player {} has the better die, and needs {length} to win the match 95% of the time.",
            player as u8
        ),
    };
    Ok(text::paragraph(out, &verdict)?)
}

pub(super) fn craps(flags: &CrapsFlags, out: &mut Output) -> Outcome {
    let (odds, (house, house_text)) = (flags.dice.odds()?, flags.house.read()?);
    let edges = Bet::every().map(|bet| (bet, edge(bet, &odds, &house)));
    let favours_player = |edge: &Option<Fraction>| edge.as_ref().is_some_and(Fraction::is_negative);
    if out.format != Format::Text {
        let inputs = json!({ "die1": die_json(&flags.dice.die1), "die2": die_json(&flags.dice.die2), "house": house_text });
        let results = json!({
            "win": odds.win(),
            "endings": by_ending(|ending| json!(odds.ending(ending))),
            "points": Point::ALL.map(|point| json!({ "point": point, "made": odds.make_point(point) })),
            "mean_rolls": odds.mean_rolls(),
            "bets": edges.map(|(bet, edge)| json!({ "bet": bet, "edge": edge, "player_advantage": favours_player(&edge) })).collect::<Value>(),
        });
        return Ok(out.report("odds craps", inputs, results)?);
    }
    super::craps::describe_dice(&flags.dice, out)?;
    let mut rows = vec![chance_row("The shooter wins", &odds.win())];
    rows.extend(ENDINGS.map(|(ending, _, label)| chance_row(label, &odds.ending(ending))));
    rows.extend(Point::ALL.map(|point| {
        let label = format!("Making a point of {point}");
        odds.make_point(point).map_or_else(
            || vec![label.clone(), "never set".into()],
            |chance| chance_row(&label, &chance),
        )
    }));
    rows.push(vec![
        "Mean rolls a game".into(),
        decimal(odds.mean_rolls().value()),
        short_fraction(Some(&odds.mean_rolls())),
    ]);
    text::table(out, &["Game", "Exact", ""], rows)?;

    let row = |(bet, edge): (Bet, Option<Fraction>)| {
        let size = edge.as_ref().map_or("never resolves".into(), |edge| percent(edge.value(), 3));
        let mark = if favours_player(&edge) { "player's advantage" } else { "" };
        vec![bet.to_string(), size, short_fraction(edge.as_ref()), mark.into()]
    };
    text::table(out, &["Bet", "House edge", "", ""], edges.map(row).collect())?;
    writeln!(out)?;
    let note = format!(
        "An edge is the mean loss on the money put up, under {}. Long fractions are in --format json.",
        flags.house.describe()
    );
    Ok(text::paragraph(out, &note)?)
}
