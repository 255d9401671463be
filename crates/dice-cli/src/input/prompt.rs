//! Questions that can be answered by typing or through a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::failure::{Failure, Outcome, tell};
use crate::output::{Format, Output};
use crate::text::printable;

const MAX_ANSWER_BYTES: u64 = 1 << 20;

/// Asks until `parse` takes the answer. `None` at the end of input.
pub(crate) fn ask<T, E: Display>(
    out: &mut Output,
    question: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Outcome<Option<T>> {
    let mut stderr = io::stderr();
    let screen: &mut dyn Write = if out.format == Format::Text { out } else { &mut stderr };
    loop {
        write!(screen, "{question}")?;
        screen.flush()?;
        let mut line = Vec::new();
        let length = io::stdin().lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line);
        let length = length.map_err(|error| Failure::reading("the answer", error))?;
        if length as u64 == MAX_ANSWER_BYTES {
            return Err(Failure::usage("standard input", "an answer is over the limit of 1 MiB"));
        }
        let line = String::from_utf8_lossy(&line);
        let answer = line.trim_start_matches('\u{feff}').trim();
        // A terminal echoes what is typed. Doing so for a pipe gives the same transcript.
        if length == 0 || !io::stdin().is_terminal() {
            writeln!(screen, "{}", printable(answer))?;
        }
        screen.flush()?;
        if length == 0 {
            return Ok(None);
        }
        match parse(answer) {
            Ok(value) => return Ok(Some(value)),
            Err(problem) => tell(format_args!("Try again: {problem}.")),
        }
    }
}

/// Like [`ask`], but the end of input is an error that points to `flag`.
pub(crate) fn require<T, E: Display>(
    out: &mut Output,
    question: &str,
    flag: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Outcome<T> {
    let ended = || {
        Failure::Usage(format!(
            "the input ended before \"{}\" was answered; answer it, or give {flag}",
            question.trim()
        ))
    };
    ask(out, question, parse)?.ok_or_else(ended)
}
