//! A place in an expression's text, and errors that point to one.

use dice_support::text::printable;

use crate::Error;

/// How much of the text an error shows on each side of its place.
const CONTEXT: usize = 36;

/// It always stands after any spaces.
pub(super) struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start() }
    }

    /// In bytes.
    pub(super) fn place(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn sees(&self, word: &str) -> bool {
        self.rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    }

    pub(super) fn take(&mut self, word: &str) -> bool {
        let is_there = self.sees(word);
        if is_there {
            self.advance(word.len());
        }
        is_there
    }

    /// Takes the first of these words that is there.
    pub(super) fn one_of<T, const N: usize>(&mut self, words: [(&str, T); N]) -> Option<T> {
        words.into_iter().find(|(word, _)| self.take(word)).map(|(_, meaning)| meaning)
    }

    pub(super) fn number(&mut self) -> Result<Option<i32>, Error> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Ok(None);
        }
        let number = self.rest[..digits]
            .parse()
            .map_err(|_| self.error("a number is limited to 2147483647"))?;
        self.advance(digits);
        Ok(Some(number))
    }

    /// Takes `end`, and returns all that was before it.
    pub(super) fn up_to(&mut self, end: char) -> Result<&'a str, Error> {
        let (before, _) = self
            .rest
            .split_once(end)
            .ok_or_else(|| self.error_at(self.text.len(), format!("{end} is missing")))?;
        self.advance(before.len() + end.len_utf8());
        Ok(before)
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    pub(super) fn error(&self, problem: impl Into<String>) -> Error {
        self.error_at(self.place(), problem)
    }

    pub(super) fn error_at(&self, place: usize, problem: impl Into<String>) -> Error {
        let (before, after) = self.text.split_at(place);
        let column = before.chars().count();
        let before =
            printable(&before.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
        let after = printable(&after.chars().take(CONTEXT).collect::<String>());
        let pointer = format!("  {before}{after}\n  {}^", " ".repeat(before.chars().count()));
        Error::Notation { column, problem: problem.into(), pointer }
    }
}
