//! `check`: grading what programs for the craps assignment printed.

mod class;
mod folder;
mod names;
mod output;
mod programs;
mod report;
mod student;
mod text;
#[cfg(feature = "page")]
pub(crate) mod view;

use dice_core::{Generator, Seed};
use dice_grader::{Branch, Known, covering_seeds, explain_alike};

pub use self::folder::{Folder, is_clutter};
use self::output::Output;
pub use self::programs::{Run, RunEnd};
pub use self::report::{Checked, Grades, Question, Transcript};
pub use self::student::Student;
use crate::prelude::*;

/// The host's inputs are the files, and then the entries of each folder.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "CheckRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub files: Vec<String>,
    pub folders: Vec<Folder>,
    /// The names of the host's programs, with `/` after each folder. They are graded in place of any files.
    pub run: Vec<String>,
    pub seed: Option<String>,
    #[cfg_attr(feature = "page", ts(as = "Option<String>"))]
    pub rng: Option<Generator>,
    /// Whether to list seeds that reach every branch of the game, and grade nothing.
    pub seeds: bool,
}

pub type Report = Answered<Question, Checked>;

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    let Request { files, folders, run, rng, .. } = request;
    if request.seeds {
        return list_seeds(*rng);
    }
    // The three C libraries take the same seeds.
    let seeding = Seeding { seed: request.seed.clone(), rng: rng.unwrap_or(Generator::Glibc) };
    let seed = seeding.given()?.map(Seed::number);
    let known = Known { seed, generator: *rng, ..Known::default() };
    let grades = if !run.is_empty() {
        programs::check(run, known, context)?
    } else if !folders.is_empty() {
        class::check(files, folders, known, context)?
    } else {
        check_files(files, known, context)?
    };
    Ok(Answered {
        question: Question { rng: *rng, seed: seed.map(|seed| seed.to_string()) },
        answer: Checked::Grades(grades),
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

fn check_files(files: &[String], known: Known, context: &Context) -> Outcome<Grades> {
    let read = |(input, name): (usize, &String)| Output::read(input, name, known, context);
    let mut outputs: Vec<Output> = files.iter().enumerate().map(read).collect::<Outcome<_>>()?;
    outputs.iter().try_for_each(Output::require_seed)?;
    explain_alike(outputs.iter_mut().map(|output| &mut output.grade));
    let transcripts = outputs.iter().map(|output| output.transcript(None, context)).collect();
    Ok(Grades { transcripts, students: None, passed_over: None })
}
