//! The report of `check`.

use dice_core::Generator;
use dice_grader::{Aspect, Marks, Part};

use super::student::Student;
use super::{Report, text};
use crate::csv::exact_integer;
use crate::prelude::*;

#[derive(Serialize)]
pub struct Question {
    pub rng: Option<Generator>,
    pub seed: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Checked {
    Grades(Grades),
    /// With the branches that the game of each seed reaches.
    Seeds {
        seeds: Vec<String>,
        branches: Vec<Vec<String>>,
    },
}

#[derive(Serialize)]
pub struct Grades {
    /// Of folders and of programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub students: Option<Vec<Student>>,
    pub transcripts: Vec<Transcript>,
    /// The files of folders that are not outputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed_over: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct Transcript {
    pub file: String,
    pub student: Option<String>,
    pub passed: bool,
    /// These two are of the first mistake.
    pub line: Option<u64>,
    pub problem: Option<Sentence>,
    pub rng: Option<Generator>,
    pub seed: Option<String>,
    pub part: Option<Part>,
    #[serde(flatten)]
    pub marks: Marks,
    pub mistakes: Vec<Mistake>,
    /// The host's input, if it is a file.
    #[serde(skip)]
    pub input: Option<usize>,
    /// Whether the file could not be read, or the program started.
    #[serde(skip)]
    pub is_unread: bool,
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    pub aspect: Option<Aspect>,
    pub line: Option<u64>,
    pub problem: Sentence,
    /// What it shares with other showings of the same mistake.
    #[serde(skip)]
    pub(super) gist: String,
}

impl Grades {
    pub fn all_pass(&self) -> bool {
        self.transcripts.iter().all(|transcript| transcript.passed)
            && self.students.iter().flatten().all(|student| student.passed)
    }
}

impl Findings for Report {
    fn describe(&self, doc: &mut Doc) {
        match &self.answer {
            Checked::Grades(grades) => text::describe(grades, doc),
            Checked::Seeds { seeds, .. } => doc.lines(seeds.clone()),
        }
    }

    fn rows(&self) -> Rows<'_> {
        match &self.answer {
            Checked::Grades(Grades { students: Some(students), .. }) => {
                Box::new(students.iter().map(student_row))
            }
            Checked::Grades(grades) => Box::new(grades.transcripts.iter().map(transcript_row)),
            Checked::Seeds { seeds, branches } => {
                Box::new(seeds.iter().zip(branches).map(|(seed, branches)| {
                    row! { "seed" => exact_integer(seed), "branches" => branches.join("; ") }
                }))
            }
        }
    }
}

fn student_row(student: &Student) -> Row {
    let problems =
        (student.mistakes.iter()).map(|habit| habit.place() + &habit.mistake.problem.text);
    row! {
        "student" => &*student.student,
        "passed" => student.passed,
        "rules" => student.marks.rules,
        "rolls" => student.marks.rolls,
        "words" => student.marks.words,
        "games" => student.games,
        "has_part_1" => student.has_part_1,
        "untested" => student.untested.len() as u64,
        "mistakes" => joined(problems, " | "),
    }
}

fn transcript_row(transcript: &Transcript) -> Row {
    row! {
        "file" => &*transcript.file,
        "passed" => transcript.passed,
        "line" => transcript.line,
        "problem" => transcript.problem.as_ref().map(|problem| &*problem.text),
        "rng" => transcript.rng.map(Generator::name),
        "seed" => transcript.seed.as_ref().map(exact_integer),
    }
}
