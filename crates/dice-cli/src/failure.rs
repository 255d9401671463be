//! Why a command failed, and its exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::text::printable;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad arguments or bad input.
    Usage(String),
    /// Something could not be read or written.
    Io(String),
    /// Whoever read our output has had enough.
    ClosedPipe,
}

impl Failure {
    /// Bad input, blamed on a flag or a file.
    pub(crate) fn usage(culprit: impl Display, problem: impl Display) -> Self {
        Self::Usage(format!("{culprit}: {problem}"))
    }

    pub(crate) fn reading(name: impl Display, error: impl Display) -> Self {
        Self::Io(format!("cannot read {name}: {error}"))
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Usage(message) => (message, 2),
            Self::Io(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        tell(format_args!("error: {message}"));
        ExitCode::from(code)
    }
}

/// A bare I/O error comes from standard output; those of files are given their name instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Io(format!("cannot write the output: {error}")),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
