//! What a line means when it is not in the assignment's words. Such a line always fails on its wording, and
//! is read only so that the rules and the rolls can still be judged.

use craps_engine::{Ending, Message};
use dice_support::names::{is_misspelling, is_within_a_slip};

use crate::said::Said;

/// A longer line is no message.
const MAX_LENGTH: usize = 200;
const WINNING: [&str; 6] = ["win", "wins", "won", "winner", "congratulations", "congrats"];
const LOSING: [&str; 6] = ["lose", "loses", "lost", "loser", "loose", "loss"];
/// With one of these, a word for winning may not mean that the player wins.
const TURNING: [&str; 7] = ["house", "dealer", "casino", "not", "no", "don", "didn"];

/// What the line starts by saying, and in how many bytes.
pub(crate) fn read(line: &str) -> (Said, usize) {
    if line.len() > MAX_LENGTH {
        return (Said::Other, line.len());
    }
    let whole = || (message(line).unwrap_or(Said::Other), line.len());
    prompt(line).or_else(|| roll(line)).unwrap_or_else(whole)
}

/// A prompt leaves its line open, for the echo of the seed or for the first roll.
fn prompt(line: &str) -> Option<(Said, usize)> {
    let question = line.split_inclusive(['?', ':']).next()?;
    let asks =
        words_of(question).any(|word| word == "seed") || is_misspelling(question, Message::PROMPT);
    (asks && roll(question).is_none()).then_some((Said::Prompt, question.len()))
}

fn roll(line: &str) -> Option<(Said, usize)> {
    // The 1 of `die1` or of `Roll 1:` is a label.
    let is_label = |number: &Number| {
        line[..number.start].ends_with(|letter: char| letter.is_alphabetic() || letter == '#')
            || line[number.end..].starts_with(':')
    };
    let numbers: Vec<Number> = numbers(line).filter(|number| !is_label(number)).collect();
    let is_sum = |a: &Number, b: &Number| line[a.end..b.start].trim() == "+";
    let are_faces = |a: &Number, b: &Number| [a, b].iter().all(|n| (1..=6).contains(&n.value));
    let is_of_rolling = || words_of(line).any(|word| word.starts_with("roll"));
    let with_total = numbers.windows(3).find_map(|three| {
        let [a, b, total] = three else { return None };
        let adds_up = are_faces(a, b) && a.value + b.value == total.value;
        (is_sum(a, b) || adds_up).then_some(([a.value, b.value], total.value, total.end))
    });
    let (faces, total, end) = with_total.or_else(|| match &numbers[..] {
        [a, b] if are_faces(a, b) && (is_sum(a, b) || is_of_rolling()) => {
            Some(([a.value, b.value], a.value + b.value, b.end))
        }
        _ => None,
    })?;
    // A message may follow on the same line.
    let length = if message(&line[end..]).is_some() { end } else { line.len() };
    Some((Said::Roll { faces, total }, length))
}

fn message(text: &str) -> Option<Said> {
    let has_one_of = |known: &[&str]| {
        // A short word is within a slip of too many others.
        let is = |word: &str, known: &str| {
            word == known || (known.len() > 5 && is_within_a_slip(word, known))
        };
        words_of(text).any(|word| known.iter().any(|known| is(&word, known)))
    };
    let wins = match (has_one_of(&WINNING), has_one_of(&LOSING)) {
        (false, false) => None,
        (wins, loses) if wins == loses || has_one_of(&TURNING) => return None,
        (wins, _) => Some(wins),
    };
    let is_meant = |ending: &Ending| {
        wins.is_none_or(|wins| wins == ending.is_win()) && is_misspelling(text, &ending.to_string())
    };
    let ending = Ending::ALL.into_iter().find(is_meant).map(Said::End);
    ending.or(wins.map(|wins| Said::Result { wins })).or_else(|| point(text))
}

fn point(text: &str) -> Option<Said> {
    let [number] = numbers(text).collect::<Vec<_>>()[..] else { return None };
    let names_it = words_of(text).any(|word| is_within_a_slip(&word, "point"));
    names_it.then_some(Said::Point(number.value))
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// A run of digits, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub(crate) value: i128,
    start: usize,
    end: usize,
}

pub(crate) fn numbers(text: &str) -> impl Iterator<Item = Number> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|letter: char| letter.is_ascii_digit())?;
        let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        end = text.len() - rest.len();
        Some(Number { value: text[start..end].parse().unwrap_or(i128::MAX), start, end })
    })
}
