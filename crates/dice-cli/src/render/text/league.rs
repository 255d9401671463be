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
    let names = names(question);
    for (name, die) in names.iter().zip(&question.dice) {
        let label =
            if *name == spelling(&die.spelling) { String::new() } else { format!("{name}: ") };
        paragraph(out, &(label + &describe_die(die)))?;
    }
    if let Some((rounds, seed)) = question.rounds.zip(question.seed) {
        let (rounds, seed) = (counted(rounds, "round"), describe_seed(seed));
        paragraph(out, &format!("{rounds} a pair, {seed}; exact odds are in brackets"))?;
    }
    let header = ["Pair", "First wins", "Second wins", "Ties"];
    page::table(out, &header, league.pairs.iter().map(|pair| row(pair, &names)).collect())?;
    let sentences =
        league.circles.iter().map(|circle| describe_circle(circle)).chain(verdict(league, &names));
    for sentence in sentences {
        writeln!(out)?;
        paragraph(out, &sentence)?;
    }
    Ok(())
}

/// The spellings or, if two of them would not fit a row, numbers.
fn names(question: &Question) -> Vec<String> {
    let spellings: Vec<String> = question.dice.iter().map(|die| spelling(&die.spelling)).collect();
    let widest = if question.rounds.is_some() { 15 } else { 21 };
    if spellings.iter().all(|spelling| spelling.len() <= widest) {
        return spellings;
    }
    (1..=spellings.len()).map(|number| format!("die {number}")).collect()
}

fn name(pair: &Pair, names: &[String]) -> String {
    pair.places.map(|place| &*names[place]).join(" v ")
}

fn row(pair: &Pair, names: &[String]) -> Vec<String> {
    let cell = |(result, chance): (usize, f64)| match &pair.score {
        None => percent(chance, 2),
        Some(score) => {
            let share = score.counts.each()[result] as f64 / score.rounds() as f64;
            format!("{} {:>7}", percent(share, 1), format!("({})", percent(chance, 1)))
        }
    };
    [name(pair, names)]
        .into_iter()
        .chain(pair.chances().into_iter().enumerate().map(cell))
        .collect()
}

fn describe_circle(circle: &[Expression]) -> String {
    let beaten: Vec<String> = circle[1..].iter().chain(&circle[..1]).map(spelling).collect();
    format!(
        "These dice beat each other in a circle, so none of them is the best: {} beats {}.",
        spelling(&circle[0]),
        beaten.join(", which beats ")
    )
}

fn verdict(league: &Standings, names: &[String]) -> Option<String> {
    let ((pair, own), overall) = league.most_surprising().zip(league.p_value)?;
    let pairs = counted(league.pairs.len() as u64, "pair");
    Some(if overall >= SURPRISING {
        let is_bound = pair.score.as_ref().is_some_and(|score| score.p_is_bound);
        let own = if is_bound { p_bound(own) } else { p_value(own) };
        format!(
            "The results make sense: allowing for {pairs}, each is within chance of its exact odds (for the furthest, {}, {own}).",
            name(pair, names)
        )
    } else {
        format!(
            "The results are surprising: even allowing for {pairs}, {} is further from its exact odds than chance usually gives ({}), which sound dice do in fewer than 1 run of 100.",
            name(pair, names),
            p_bound(overall)
        )
    })
}
