//! A program's output as the things that it says. Spacing counts only in that it ends a number.

use std::sync::LazyLock;

use craps_engine::{Ending, Message};

use crate::misworded;
use crate::said::{Said, Statement};

/// Spelt once, since a wrong output may be tried against them a million times.
static ENDINGS: LazyLock<[(Ending, String); 4]> =
    LazyLock::new(|| Ending::ALL.map(|ending| (ending, ending.to_string())));

pub(crate) fn statements(output: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut cursor = Cursor::new(output);
    std::iter::from_fn(move || {
        let start = cursor.start()?;
        let exact = whole(start);
        let (said, length) = match exact {
            Some((said, rest)) => (said, start.len() - rest.len()),
            None => misworded::read(other(start, |text| worded(text).is_some())),
        };
        let (line, text) = cursor.take(length);
        Some(Statement { said, is_exact: exact.is_some(), text, line })
    })
}

/// A place in an output.
pub(crate) struct Cursor<'a> {
    rest: &'a str,
    line: u64,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(output: &'a str) -> Self {
        Self { rest: output, line: 1 }
    }

    /// Goes past any spacing, and gives what is left.
    pub(crate) fn start(&mut self) -> Option<&'a str> {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        Some(self.rest).filter(|rest| !rest.is_empty())
    }

    /// The next bytes, less any spacing at their end, and the line that they start on.
    pub(crate) fn take(&mut self, length: usize) -> (u64, &'a str) {
        let (line, text) = (self.line, self.rest[..length].trim_end());
        self.advance(text.len());
        (line, text)
    }

    fn advance(&mut self, length: usize) {
        let (passed, rest) = self.rest.split_at(length);
        self.line += (passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count()) as u64;
        self.rest = rest;
    }
}

/// What the text starts with, unless something unknown is stuck to its end, as in `The point is 8.`
fn whole(text: &str) -> Option<(Said, &str)> {
    let (said, rest) =
        worded(text).or_else(|| number(text).map(|(seed, rest)| (Said::Number(seed), rest)))?;
    let stands_apart = rest.chars().next().is_none_or(char::is_whitespace);
    (stands_apart || said == Said::Prompt || worded(rest).is_some()).then_some((said, rest))
}

fn worded(text: &str) -> Option<(Said, &str)> {
    let ending =
        |(ending, words): &(Ending, String)| Some((Said::End(*ending), past(words, text)?));
    roll(text)
        .or_else(|| Some((Said::Prompt, past(Message::PROMPT, text)?)))
        .or_else(|| point(text))
        .or_else(|| ENDINGS.iter().find_map(ending))
}

fn point(text: &str) -> Option<(Said, &str)> {
    let (total, rest) = number(past(Message::BEFORE_POINT, text)?)?;
    Some((Said::Point(total), rest))
}

fn roll(text: &str) -> Option<(Said, &str)> {
    let (first, rest) = number(past(Message::BEFORE_ROLL, text)?)?;
    let (second, rest) = number(past("+", rest)?)?;
    let (total, rest) = number(past("=", rest)?)?;
    Some((Said::Roll { faces: [first, second], total }, rest))
}

/// The text up to the end of its line, or to a capital where something known starts.
pub(crate) fn other(text: &str, is_known: impl Fn(&str) -> bool) -> &str {
    let ends_it = |&(place, letter): &(usize, char)| {
        matches!(letter, '\r' | '\n') || (letter.is_uppercase() && is_known(&text[place..]))
    };
    text.char_indices().skip(1).find(ends_it).map_or(text, |(place, _)| &text[..place])
}

/// What follows these words, however they are spaced.
pub(crate) fn past<'a>(words: &str, text: &'a str) -> Option<&'a str> {
    let mut letters = words.chars().filter(|letter| !letter.is_whitespace());
    letters.try_fold(text, |rest, letter| rest.trim_start().strip_prefix(letter))
}

pub(crate) fn number(text: &str) -> Option<(i128, &str)> {
    let text = text.trim_start();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    // A program does not pad its numbers with zeros.
    let is_padded = digits.starts_with('0') && digits.len() - rest.len() > 1;
    Some((text[..text.len() - rest.len()].parse().ok().filter(|_| !is_padded)?, rest))
}
