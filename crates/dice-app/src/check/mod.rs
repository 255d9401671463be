//! `check`: grading what programs for the craps assignment printed.

mod report;
#[cfg(feature = "page")]
pub(crate) mod view;

use std::io::Read;

use dice_core::{Generator, Seed};
use dice_grader::{Branch, Known, MAX_BYTES, covering_seeds, grade};

pub use self::report::{Checked, Question, Transcript};
use crate::common::log::decoded;
use crate::prelude::*;

/// The work of grading a byte of output.
const STEPS_PER_BYTE: u64 = 30;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "CheckRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The names of the host's inputs, in their order.
    pub files: Vec<String>,
    pub seed: Option<String>,
    #[cfg_attr(feature = "page", ts(as = "Option<String>"))]
    pub rng: Option<Generator>,
    /// Whether to list seeds that reach every branch of the game, and grade nothing.
    pub seeds: bool,
}

pub type Report = Answered<Question, Checked>;

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    let Request { files, rng, .. } = request;
    if request.seeds {
        return list_seeds(*rng);
    }
    // The three C libraries take the same seeds.
    let seeding = Seeding { seed: request.seed.clone(), rng: rng.unwrap_or(Generator::Glibc) };
    let known = Known { seed: seeding.given()?.map(Seed::number), generator: *rng, ..Known::default() };
    let transcripts =
        files.iter().enumerate().map(|(input, name)| check(input, name, known, context));
    Ok(Answered {
        question: Question { rng: *rng, seed: known.seed.map(|seed| seed.to_string()) },
        answer: Checked::Grades { transcripts: transcripts.collect::<Outcome<_>>()? },
    })
}

fn list_seeds(rng: Option<Generator>) -> Outcome<Report> {
    let Some(generator) = rng else { return refuse(field("seeds"), words("give ") + field("rng")) };
    let in_words = covering_seeds(generator).into_iter().map(|(seed, branches)| {
        (seed.number().to_string(), branches.iter().map(Branch::to_string).collect())
    });
    let (seeds, branches) = in_words.unzip();
    let question = Question { rng, seed: None };
    Ok(Answered { question, answer: Checked::Seeds { seeds, branches } })
}

fn check(input: usize, name: &str, known: Known, context: &Context) -> Outcome<Transcript> {
    let (file, mut output) = (name.to_owned(), Vec::new());
    let text = context.host.open(input).map(|bytes| decoded(bytes).take(MAX_BYTES as u64 + 1));
    if let Err(error) = text.and_then(|mut text| text.read_to_end(&mut output)) {
        let problem = Some(context.sentence(format!("cannot read it: {error}")));
        return Ok(Transcript { file, passed: false, line: None, problem, rng: None, seed: None });
    }
    if let Err(error) = context.workers.spend(output.len() as u64 * STEPS_PER_BYTE) {
        return refuse(name, format!("with the files before it, {error}; check fewer at a time"));
    }
    let grade = grade(&output, known);
    // A mistake stands whatever the rolls were, but a pass would say that they had been checked.
    if known.generator.is_some() && grade.seed.is_none() && grade.mistakes.is_empty() {
        let problem = words("it shows no seed, so its rolls cannot be checked under ");
        let advice =
            words("; give ") + field("seed") + ", or put the seed on the file's first line";
        return refuse(name, problem + field("rng") + advice);
    }
    let line = grade.mistakes.first().map(|mistake| mistake.line);
    let problem = grade.mistakes.first().map(|mistake| context.sentence(mistake.problem.advice()));
    let seed = grade.seed.map(|seed| seed.to_string());
    Ok(Transcript { file, passed: problem.is_none(), line, problem, rng: grade.generator, seed })
}
