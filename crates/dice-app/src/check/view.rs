//! Grades whose wrong lines can be marked, and seeds that can be tried.

use dice_grader::Marks;
use dice_support::text::printable;
use ts_rs::TS;

use super::text::mark_in_words;
use super::{Checked, Report, Student, Transcript};
use crate::prelude::*;

#[derive(Default, Serialize, TS)]
pub struct Checks {
    /// Of each student if it is a class, and otherwise of each file.
    pub grades: Vec<Grade>,
    pub is_class: bool,
    /// How many pass.
    pub tally: String,
    pub passed_over: Option<String>,
    /// Each with what its game tests.
    pub seeds: Vec<(String, String)>,
}

#[derive(Serialize, TS)]
pub struct Grade {
    pub name: String,
    pub passed: bool,
    /// For the rules, the rolls and the wording.
    pub marks: [String; 3],
    /// Each mistake or, for a pass, what was checked.
    pub remarks: Vec<Remark>,
}

#[derive(Serialize, TS)]
pub struct Remark {
    pub advice: Advice,
    /// Where to look: one of the request's inputs, and a line of it.
    pub input: Option<usize>,
    pub line: Option<u64>,
}

pub(crate) fn of(report: &Report) -> Checks {
    match &report.answer {
        Checked::Grades(grades) => Checks {
            grades: match &grades.students {
                Some(students) => students.iter().map(of_student).collect(),
                None => grades.transcripts.iter().map(of_file).collect(),
            },
            is_class: grades.students.is_some(),
            tally: grades.tally(),
            passed_over: grades.what_was_passed_over(),
            seeds: Vec::new(),
        },
        Checked::Seeds { seeds, branches } => {
            let tests = branches.iter().map(|branches| branches.join("; "));
            Checks { seeds: seeds.iter().cloned().zip(tests).collect(), ..Checks::default() }
        }
    }
}

fn of_student(student: &Student) -> Grade {
    let pass = student.passed.then(|| Remark {
        advice: words(student.verdict()),
        input: None,
        line: None,
    });
    let mistakes = (student.mistakes.iter()).map(|habit| Remark {
        advice: habit.advice(),
        input: habit.input,
        line: habit.mistake.line,
    });
    Grade {
        name: printable(&student.student),
        passed: student.passed,
        marks: in_words(student.marks),
        remarks: pass.into_iter().chain(mistakes).collect(),
    }
}

fn of_file(transcript: &Transcript) -> Grade {
    let remark = |advice, line| Remark { advice, input: transcript.input, line };
    let further =
        transcript.mistakes.iter().skip(1).map(|each| remark(each.as_further(), each.line));
    Grade {
        name: printable(&transcript.file),
        passed: transcript.passed,
        marks: in_words(transcript.marks),
        remarks: [remark(transcript.verdict(), transcript.line)]
            .into_iter()
            .chain(further)
            .collect(),
    }
}

fn in_words(Marks { rules, rolls, words }: Marks) -> [String; 3] {
    [rules, rolls, words].map(|mark| mark_in_words(mark).into())
}
