//! A league's table, its circles, and whether what was played makes sense.

use std::io::{self, Write};

use dice_core::Expression;

use super::page::{self, paragraph};
use super::phrases::{SURPRISING, describe_die, describe_seed, spelling};
use crate::render::numbers::{counted, p_bound, p_value, percent};
use crate::report::league::{Pair, Question, Standings};

pub(super) fn write(
    question: &Question,
    league: &Standings,
    out: &mut impl Write,
) -> io::Result<()> {
    question.dice.iter().try_for_each(|die| paragraph(out, &describe_die(die)))?;
    if let Some((rounds, seed)) = question.rounds.zip(question.seed) {
        let (rounds, seed) = (counted(rounds, "round"), describe_seed(seed));
        paragraph(out, &format!("{rounds} a pair, {seed}; exact odds are in brackets"))?;
    }
    let header = ["Pair", "First wins", "Second wins", "Ties"];
    page::table(out, &header, league.pairs.iter().map(row).collect())?;
    let sentences =
        league.circles.iter().map(|circle| describe_circle(circle)).chain(verdict(league));
    for sentence in sentences {
        writeln!(out)?;
        paragraph(out, &sentence)?;
    }
    Ok(())
}

fn name(pair: &Pair) -> String {
    format!("{} v {}", spelling(&pair.p1), spelling(&pair.p2))
}

fn row(pair: &Pair) -> Vec<String> {
    let cell = |(result, chance): (usize, f64)| match &pair.score {
        None => percent(chance, 2),
        Some(score) => {
            let share = score.counts.each()[result] as f64 / score.rounds() as f64;
            format!("{} {:>7}", percent(share, 1), format!("({})", percent(chance, 1)))
        }
    };
    [name(pair)].into_iter().chain(pair.chances().into_iter().enumerate().map(cell)).collect()
}

fn describe_circle(circle: &[Expression]) -> String {
    let beaten: Vec<String> = circle[1..].iter().chain(&circle[..1]).map(spelling).collect();
    format!(
        "These dice beat each other in a circle, so none of them is the best: {} beats {}.",
        spelling(&circle[0]),
        beaten.join(", which beats ")
    )
}

fn verdict(league: &Standings) -> Option<String> {
    let ((pair, own), overall) = league.most_surprising().zip(league.p_value)?;
    let pairs = counted(league.pairs.len() as u64, "pair");
    Some(if overall >= SURPRISING {
        let is_bound = pair.score.as_ref().is_some_and(|score| score.p_is_bound);
        let own = if is_bound { p_bound(own) } else { p_value(own) };
        format!(
            "The results make sense: allowing for {pairs}, each is within chance of its exact odds (for the furthest, {}, {own}).",
            name(pair)
        )
    } else {
        format!(
            "The results are surprising: even allowing for {pairs}, {} is further from its exact odds than chance usually gives ({}), which sound dice do in fewer than 1 run of 100.",
            name(pair),
            p_bound(overall)
        )
    })
}
