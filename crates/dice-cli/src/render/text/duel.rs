//! A match, and its odds.

use std::io::{self, Write};

use duel_engine::{ByPlayer, Ties, Winner};

use super::page::{self, paragraph};
use super::phrases::{chance_sentence, describe_die, describe_seed};
use crate::render::numbers::{chance_row, counted, expectation, grouped, percent};
use crate::report::DieFacts;
use crate::report::duel::{Match, MatchRules};
use crate::report::odds::{ByResult, DuelOdds, DuelQuestion};
use crate::report::score::Score;

fn write_dice(dice: &ByPlayer<DieFacts>, out: &mut impl Write) -> io::Result<()> {
    paragraph(out, &format!("Player 1: {}", describe_die(&dice.p1)))?;
    paragraph(out, &format!("Player 2: {}", describe_die(&dice.p2)))
}

fn write_rules(rules: MatchRules, out: &mut impl Write) -> io::Result<()> {
    let first_to = rules
        .first_to
        .map(|wins| format!("The first to {} takes the match.", counted(wins, "win")));
    let ties = match rules.tie_rule {
        Ties::P1 => Some("Player 1 takes a tie."),
        Ties::P2 => Some("Player 2 takes a tie."),
        Ties::Reroll => Some("A tie is rolled again."),
        _ => None,
    };
    first_to.as_deref().into_iter().chain(ties).try_for_each(|rule| writeln!(out, "{rule}"))
}

/// The counts beside the expected ones, and whether they fit.
fn write_score(score: &Score, ties: Ties, out: &mut impl Write) -> io::Result<()> {
    let share = |count: f64| percent(count / score.rounds() as f64, 1);
    let row = |(result, label): (usize, &str)| {
        let count = score.counts.each()[result];
        let expected = score.expected.map(|expected| expected.each()[result]);
        let [expected, its_share] =
            expected.map_or(["-".into(), "-".into()], |count| [expectation(count), share(count)]);
        vec![label.into(), grouped(count), share(count as f64), expected, its_share]
    };
    let labels = ["Won by player 1", "Won by player 2"]
        .into_iter()
        .chain((ties == Ties::None).then_some("Ties"));
    page::table(
        out,
        &["Rounds", "Observed", "Share", "Expected", "Share"],
        labels.enumerate().map(row).collect(),
    )?;
    writeln!(out)?;
    score.p_value.map_or(Ok(()), |p_value| {
        paragraph(out, &chance_sentence("score", p_value, score.p_is_bound))
    })
}

pub(super) fn write_match(report: &Match, out: &mut impl Write) -> io::Result<()> {
    write_dice(&report.dice, out)?;
    writeln!(out, "{}, {}", counted(report.rounds, "round"), describe_seed(report.seed))?;
    write_rules(report.rules, out)?;
    write_score(&report.score, report.rules.tie_rule, out)?;
    let verdict = match report.winner {
        Winner::P1 => "Winner: player 1",
        Winner::P2 => "Winner: player 2",
        Winner::Tie => "No winner: the match is a draw",
    };
    writeln!(out, "{verdict}")
}

pub(super) fn write_odds(
    question: &DuelQuestion,
    odds: &DuelOdds,
    out: &mut impl Write,
) -> io::Result<()> {
    write_dice(&question.dice, out)?;
    write_rules(question.rules, out)?;
    let rows = |chances: &ByResult, level: &str| {
        vec![
            chance_row("Player 1 wins", &chances.p1),
            chance_row("Player 2 wins", &chances.p2),
            chance_row(level, &chances.tie),
        ]
    };
    page::table(out, &["One round", "Chance", ""], rows(&odds.round, "Tie"))?;
    let of_rounds = question
        .rounds
        .filter(|&rounds| rounds > 1)
        .map(|rounds| format!("Match of {}", counted(rounds, "round")));
    if let Some(title) = of_rounds
        .or(question.rules.first_to.map(|wins| format!("First to {}", counted(wins, "win"))))
    {
        let heading = if odds.approximate { "Chance (normal approximation)" } else { "Chance" };
        page::table(out, &[title.as_str(), heading, ""], rows(&odds.whole_match, "Draw"))?;
    }
    writeln!(out)?;
    let about = |rounds: u64| format!("about {}", counted(rounds, "round"));
    let length = odds.rounds_to_win_95.map_or("more than 10^15 rounds".into(), about);
    let better = |player: u8| {
        format!(
            "Player {player} has the better die, and needs {length} to win the match 95% of the time."
        )
    };
    let verdict = match odds.favourite {
        Winner::P1 => better(1),
        Winner::P2 => better(2),
        Winner::Tie => "Neither die is the better one.".into(),
    };
    paragraph(out, &verdict)?;
    odds.score.as_ref().map_or(Ok(()), |score| write_score(score, question.rules.tie_rule, out))
}
