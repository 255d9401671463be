//! A match, and its odds.

use std::io::{self, Write};

use duel_engine::{ByPlayer, Ties, Winner};

use super::page::{self, paragraph};
use super::phrases::{chance_sentence, describe_die, describe_seed};
use crate::render::numbers::{chance_row, counted, expectation, grouped};
use crate::report::DieFacts;
use crate::report::duel::{Expected, Match, MatchRules};
use crate::report::odds::{ByResult, DuelOdds, DuelQuestion};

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

pub(super) fn write_match(report: &Match, out: &mut impl Write) -> io::Result<()> {
    let Match { score, expected, .. } = report;
    write_dice(&report.dice, out)?;
    writeln!(out, "{}, {}", counted(score.rounds, "round"), describe_seed(report.seed))?;
    write_rules(report.rules, out)?;
    let row = |label: &str, count: u64, of: fn(&Expected) -> f64| {
        vec![
            label.into(),
            grouped(count),
            expected.as_ref().map(of).map_or("-".into(), expectation),
        ]
    };
    let mut rows = vec![
        row("Won by player 1", score.wins.p1, |expected| expected.wins.p1),
        row("Won by player 2", score.wins.p2, |expected| expected.wins.p2),
    ];
    if report.rules.tie_rule == Ties::None {
        rows.push(row("Ties", score.ties, |expected| expected.ties));
    }
    page::table(out, &["Rounds", "Observed", "Expected"], rows)?;
    writeln!(out)?;
    if let Some(p_value) = report.p_value {
        paragraph(out, &chance_sentence("score", p_value, report.p_is_bound))?;
    }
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
        page::table(out, &[&title, heading, ""], rows(&odds.whole_match, "Draw"))?;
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
    paragraph(out, &verdict)
}
