//! Why a command failed, and its exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use dice_app::{Field, Problem, ProblemKind};
use dice_support::text::shortened;

/// The most of a flag or a file name, and of a whole message, that is shown.
const CULPRIT_WIDTH: usize = 200;
const MESSAGE_WIDTH: usize = 1000;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad arguments or bad input.
    Usage(String),
    /// The same in several lines, as when one of them points at a mistake.
    UsageInLines(String),
    /// Something could not be read or written.
    Io(String),
    /// `check` found a wrong transcript, and has said so.
    Wrong,
    /// Whoever read our output, or was answering our questions, has had enough.
    Left,
}

impl Failure {
    /// Bad input, blamed on a flag or a file.
    pub(crate) fn usage(culprit: impl Display, problem: impl Display) -> Self {
        Self::Usage(format!("{}: {problem}", shortened(&culprit.to_string(), CULPRIT_WIDTH)))
    }

    pub(crate) fn reading(name: impl Display, error: impl Display) -> Self {
        Self::Io(format!("cannot read {}: {error}", shortened(&name.to_string(), CULPRIT_WIDTH)))
    }

    pub(crate) fn writing(name: impl Display, error: impl Display) -> Self {
        Self::Io(format!("cannot write {}: {error}", shortened(&name.to_string(), CULPRIT_WIDTH)))
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Usage(message) => (message, 2),
            Self::UsageInLines(message) => {
                format!("error: {message}").lines().for_each(tell);
                return ExitCode::from(2);
            }
            Self::Io(message) => (message, 1),
            Self::Wrong => return ExitCode::from(3),
            Self::Left => return ExitCode::SUCCESS,
        };
        tell(format_args!("error: {message}"));
        ExitCode::from(code)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let has_lines = problem.message.has_details();
        let [culprit, message] =
            [problem.culprit, problem.message].map(|text| text.spelled(Field::as_flag));
        match (problem.kind, problem.pointer) {
            (ProblemKind::Unreadable, _) => Self::reading(culprit, message),
            (_, Some(pointer)) => {
                let (what, more) = message.split_once('\n').unwrap_or((&message, ""));
                Self::UsageInLines(format!("{culprit}: {what}\n{pointer}\n{more}"))
            }
            _ if has_lines => {
                Self::UsageInLines(format!("{}: {message}", shortened(&culprit, CULPRIT_WIDTH)))
            }
            _ => Self::usage(culprit, message),
        }
    }
}

/// A bare I/O error comes from standard output; those of files are given their name instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::Left,
            _ => Self::Io(format!("cannot write the output: {error}")),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", shortened(&message.to_string(), MESSAGE_WIDTH));
}
