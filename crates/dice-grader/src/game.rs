//! The output of part 2: its seed, its game by the rules, and its rolls by the seed.

use dice_core::Seed;

use crate::rolls::Shown;
use crate::rules::roll_of;
use crate::said::{Said, Statement};
use crate::statements::statements;
use crate::{Grade, Known, Mistake, Part, Problem, rules, seeds};

/// Reading stops after so many statements that are not lines of a game, since they are slow to read.
const MAX_ODD_STATEMENTS: usize = 1_000;

pub(crate) fn check(output: &str, known: Known, grade: &mut Grade) {
    let mut odd = 0;
    let is_worth_reading = |statement: &Statement| {
        odd += usize::from(!(statement.is_exact && statement.said.is_of_the_game()));
        odd <= MAX_ODD_STATEMENTS
    };
    let all: Vec<Statement> = statements(output).take_while(is_worth_reading).collect();
    let seeds = seeds_to_try(&all, known).unwrap_or_else(|Mistake { line, problem }| {
        grade.fault(line, problem);
        Vec::new()
    });
    let is_read_whole = odd <= MAX_ODD_STATEMENTS;
    rules::check(&all, known.is_cut_short || !is_read_whole, grade);
    if let Some(last) = all.last().filter(|_| !is_read_whole && grade.mistakes.is_empty()) {
        grade.fault(last.line, Problem::Stray(last.text.into()));
    }

    let roll = |statement: &Statement| match statement.said {
        Said::Roll { faces, .. } => Some((statement.line, faces)),
        _ => None,
    };
    let (lines, rolls): (Vec<_>, Vec<_>) = all.iter().filter_map(roll).unzip();
    grade.part = (!rolls.is_empty()).then_some(Part::Game);
    grade.branches = seeds::branches(rolls.iter().map_while(|&faces| roll_of(faces)));
    grade.seed = seeds.first().map(|seed| seed.number());
    if !seeds.is_empty() && !rolls.is_empty() {
        Shown { seeds, rolls, lines }.check(grade);
    }
}

/// The seed, if there is one, under each generator that the program may have had.
fn seeds_to_try(all: &[Statement], known: Known) -> Result<Vec<Seed>, Mistake> {
    let (mut number, mut line) = (known.seed, 1);
    for statement in all.iter().take_while(|statement| !statement.said.is_roll()) {
        let Said::Number(found) = statement.said else { continue };
        line = statement.line;
        if let Some(expected) = number.replace(found).filter(|&expected| expected != found) {
            return Err(Mistake { line, problem: Problem::OtherSeed { expected, found } });
        }
    }
    let Some(number) = number.or(known.likely_seed) else { return Ok(Vec::new()) };
    (known.generators().map(|generator| Seed::with_generator(generator, number)))
        .collect::<Result<_, _>>()
        .map_err(|error| Mistake { line, problem: Problem::Seed(error) })
}
