//! One output with its grade, whether it came from a file or from a run.

use std::io::{self, Read};

use dice_grader::{Grade, Known, MAX_BYTES, Part, grade};

use super::folder::seed_in_name;
use super::report::{Mistake, Transcript};
use crate::common::log::decoded;
use crate::prelude::*;

/// The work of grading a byte of output.
const STEPS_PER_BYTE: u64 = 30;

pub(super) struct Output {
    /// The name of the file or the program.
    pub(super) file: String,
    /// The host's input, unless it came from a run.
    pub(super) input: Option<usize>,
    pub(super) grade: Grade,
    pub(super) trouble: Option<Trouble>,
}

/// What fails an output, apart from anything that it says.
pub(super) enum Trouble {
    /// There is no output, for this reason.
    Unread(String),
    /// The rolls were asked for and cannot be checked, so a pass would mislead.
    NoSeed,
    /// The program did not end well.
    Ended(String),
}

impl Trouble {
    fn advice(&self) -> Advice {
        match self {
            Self::Unread(why) | Self::Ended(why) => words(why),
            Self::NoSeed => {
                let problem = words("it shows no seed, so its rolls cannot be checked under ");
                let advice =
                    ", or put the seed on the file's first line or in its name, as in seed-12.txt";
                problem + field("rng") + "; give " + field("seed") + advice
            }
        }
    }
}

impl Output {
    pub(super) fn read(input: usize, name: &str, known: Known, context: &Context) -> Outcome<Self> {
        let known = Known { likely_seed: seed_in_name(name), ..known };
        let mut output = match context.host.open(input).and_then(text_of) {
            Ok(text) => Self::of_text(name, &text, known, context)?,
            Err(error) => Self::unread(name, format!("cannot read it: {error}")),
        };
        // A mistake stands whatever the rolls were.
        if known.generator.is_some() && output.grade.seed.is_none() && output.passes() {
            output.trouble = Some(Trouble::NoSeed);
        }
        Ok(Self { input: Some(input), ..output })
    }

    pub(super) fn of_text(
        name: &str,
        text: &[u8],
        known: Known,
        context: &Context,
    ) -> Outcome<Self> {
        if let Err(error) = context.workers.spend(text.len() as u64 * STEPS_PER_BYTE) {
            return refuse(
                name,
                format!("with the outputs before it, {error}; check fewer at a time"),
            );
        }
        Ok(Self { file: name.into(), input: None, grade: grade(text, known), trouble: None })
    }

    pub(super) fn unread(name: &str, why: String) -> Self {
        let trouble = Some(Trouble::Unread(why));
        Self { file: name.into(), input: None, grade: Grade::default(), trouble }
    }

    pub(super) fn passes(&self) -> bool {
        self.trouble.is_none() && self.grade.mistakes.is_empty()
    }

    pub(super) fn is_unread(&self) -> bool {
        matches!(self.trouble, Some(Trouble::Unread(_)))
    }

    pub(super) fn is_of(&self, part: Part) -> bool {
        self.grade.part == Some(part)
    }

    /// Refuses the request if this output lacks only a seed.
    pub(super) fn require_seed(&self) -> Outcome {
        match &self.trouble {
            Some(trouble @ Trouble::NoSeed) => refuse(&*self.file, trouble.advice()),
            _ => Ok(()),
        }
    }

    pub(super) fn transcript(&self, student: Option<&str>, context: &Context) -> Transcript {
        let trouble = self.trouble.iter().map(|trouble| {
            let problem = context.sentence(trouble.advice());
            Mistake { aspect: None, line: None, gist: problem.text.clone(), problem }
        });
        let found = self.grade.mistakes.iter().map(|mistake| Mistake {
            aspect: mistake.problem.aspect(),
            line: Some(mistake.line),
            problem: context.sentence(mistake.problem.advice()),
            gist: mistake.problem.gist(),
        });
        let mistakes: Vec<Mistake> = trouble.chain(found).collect();
        Transcript {
            file: self.file.clone(),
            student: student.map(String::from),
            passed: self.passes(),
            line: mistakes.first().and_then(|first| first.line),
            problem: mistakes.first().map(|first| first.problem.clone()),
            rng: self.grade.generator,
            seed: self.grade.seed.map(|seed| seed.to_string()),
            part: self.grade.part,
            marks: self.grade.marks,
            mistakes,
            input: self.input,
            is_unread: self.is_unread(),
        }
    }
}

/// As UTF-8, and only enough of it to see that it is over the limit.
pub(super) fn text_of(bytes: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    decoded(bytes).take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}
