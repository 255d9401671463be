//! Checking what the test program printed with a student's die.

use dice_core::Generator;
use dice_support::names::{is_misspelling, plain};

use super::{Line, ROLLS, SEED, lines};
use crate::causes::{Cause, Explanation};
use crate::misworded::numbers;
use crate::problem::{Due, OtherRolls};
use crate::statements::{Cursor, number, other, past, statements};
use crate::{Aspect, Grade, Known, Part, Problem};

/// The test program's own words come well within so many letters of the start.
const OPENING_LETTERS: usize = 500;
const MAX_STRAY_LINES: usize = 100;

/// A line as a program printed it.
struct Printed {
    line: u64,
    sides: i128,
    face: i128,
}

/// Whether it is of part 1. A game that is left after the test's lines is of part 2, and they are strays.
pub(crate) fn is_output(output: &str) -> bool {
    let opening: String = output.chars().take(OPENING_LETTERS).collect();
    let letters = plain(&opening);
    (letters.contains("sidesandthe") || letters.contains("currentface"))
        && !statements(&opening).any(|statement| statement.is_exact && statement.said.is_roll())
}

pub(crate) fn check(output: &str, known: Known, grade: &mut Grade) {
    (grade.part, grade.seed) = (Some(Part::DieTest), Some(SEED));
    let of = |generator: Generator| Some((generator, lines(generator).ok()?));
    let candidates: Vec<(Generator, Vec<Line>)> = known.generators().filter_map(of).collect();
    let Some((_, forms)) = candidates.first() else { return };
    let printed = read(output, forms, known, grade);
    check_faces(&printed, &candidates, grade);
    if printed.len() == forms.len() {
        for aspect in [Aspect::Rules, Aspect::Rolls, Aspect::Words] {
            grade.finish(aspect);
        }
    }
}

/// Checks all that is the same under every generator.
fn read(output: &str, forms: &[Line], known: Known, grade: &mut Grade) -> Vec<Printed> {
    let (mut cursor, mut printed, mut last_line) = (Cursor::new(output), Vec::new(), 1);
    for _ in 0..forms.len() + MAX_STRAY_LINES {
        let Some(start) = cursor.start() else { break };
        let form = forms.get(printed.len());
        let exact = form.and_then(|form| exactly(form, start));
        let is_known = |text: &str| forms.iter().any(|form| exactly(form, text).is_some());
        let length = exact.map_or_else(|| other(start, is_known).len(), |(_, length)| length);
        let (line, text) = cursor.take(length);
        last_line = line;
        let figures = exact.map(|(figures, _)| figures).or_else(|| roughly(form?, text));
        let Some((form, (sides, face))) = form.zip(figures) else {
            if let Some(form) = form.filter(|_| is_known(text)) {
                // A line is missing, so the faces that follow cannot be matched with their rolls.
                grade.fault(line, Problem::Misworded { expected: due(form), found: text.into() });
                return printed;
            }
            // A script may have put a seed at the top of every file.
            if !printed.is_empty() || text.parse::<i128>().is_err() {
                grade.fault(line, Problem::Stray(text.into()));
            }
            continue;
        };
        if exact.is_none() {
            let expected = Due::Line(form.with(sides, face));
            grade.fault(line, Problem::Misworded { expected, found: text.into() });
        }
        if let Some(&(_, made)) = form.before_sides.as_ref().filter(|_| sides != form.sides) {
            grade.fault(line, Problem::Sides { expected: form.sides, found: sides, made });
        } else if !(1..=sides).contains(&face) {
            grade.fault(line, Problem::Face { sides, found: face.to_string() });
        }
        printed.push(Printed { line, sides, face });
    }
    if let Some(more) = cursor.start() {
        let (line, text) = cursor.take(other(more, |_| false).len());
        grade.fault(line, Problem::Stray(text.into()));
    } else if let Some(form) = forms.get(printed.len()).filter(|_| !known.is_cut_short) {
        grade.fault(last_line, Problem::CutOff(due(form)));
    }
    printed
}

fn due(form: &Line) -> Due {
    Due::Line(form.with(form.sides, "FACE"))
}

/// The sides and the face, and the length of the line, if the text starts with it.
fn exactly(form: &Line, text: &str) -> Option<((i128, i128), usize)> {
    let (sides, rest) = match &form.before_sides {
        Some((words, _)) => number(past(words, text)?)?,
        None => (form.sides, text),
    };
    let (face, rest) = number(past(&form.before_face, rest)?)?;
    Some(((sides, face), text.len() - rest.len()))
}

/// The same of a line that is misspelt.
fn roughly(form: &Line, text: &str) -> Option<(i128, i128)> {
    let mut figures: Vec<i128> = numbers(text).map(|number| number.value).collect();
    let face = figures.pop()?;
    let sides = if form.before_sides.is_some() { figures.pop()? } else { form.sides };
    let label = numbers(&form.with("", "")).next().map(|number| number.value);
    let is_this_line = figures.pop() == label && is_misspelling(text, &form.with(sides, face));
    is_this_line.then_some((sides, face))
}

fn check_faces(printed: &[Printed], candidates: &[(Generator, Vec<Line>)], grade: &mut Grade) {
    let differences: Vec<Option<usize>> =
        candidates.iter().map(|(_, lines)| first_difference(printed, lines, 0)).collect();
    if let Some(right) = differences.iter().position(Option::is_none) {
        grade.generator = Some(candidates[right].0).filter(|_| !printed.is_empty());
        return;
    }
    let explanation = explain(printed, candidates);
    let generator = explanation.and_then(|explanation| explanation.generator);
    let meant = || {
        let all = candidates.iter().zip(differences.iter().flatten());
        all.filter(|((each, _), _)| generator.is_none_or(|meant| meant == *each))
    };
    let Some(&latest) = meant().map(|(_, place)| place).max() else { return };
    let expected = (meant().filter(|&(_, &place)| place == latest))
        .map(|((generator, lines), _)| (*generator, format!("the face {}", lines[latest].face)));
    let Printed { line, face, .. } = printed[latest];
    let other = OtherRolls { expected: expected.collect(), found: face.to_string(), explanation };
    grade.fault(line, Problem::Rolls(other.into()));
}

/// The first face that is not `less` below the right one. A die with the wrong sides has no right face.
fn first_difference(printed: &[Printed], lines: &[Line], less: i128) -> Option<usize> {
    let differs = |(printed, line): (&Printed, &Line)| {
        printed.sides == line.sides && printed.face != line.face - less
    };
    printed.iter().zip(lines).position(differs)
}

fn explain(printed: &[Printed], candidates: &[(Generator, Vec<Line>)]) -> Option<Explanation> {
    let rolled = printed.get(1..=ROLLS)?;
    let explanation = |cause, generator| Explanation { cause, generator, may_be_chance: false };
    let slip = candidates.iter().find_map(|(generator, lines)| {
        let slip = if first_difference(printed, lines, 1).is_none() {
            "1 is not added to rand() % sides"
        } else if rolled.iter().zip(lines).all(|(printed, earlier)| printed.face == earlier.face) {
            "the default constructor does not roll the die"
        } else {
            return None;
        };
        Some(explanation(Cause::Slip(slip), Some(*generator)))
    });
    let fits = |generator: &&Generator| {
        lines(**generator).is_ok_and(|lines| first_difference(printed, &lines, 0).is_none())
    };
    let other_generator = Generator::ALL.iter().find(fits).map(|&other| Cause::Generator(other));
    let is_stuck = rolled.iter().all(|each| each.face == rolled[0].face);
    let stuck = is_stuck.then_some(Cause::Slip("roll calls srand, or does not change the face"));
    slip.or(other_generator.or(stuck).map(|cause| explanation(cause, None)))
}
