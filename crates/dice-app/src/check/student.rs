//! All of a student's outputs as one grade, with each mistake once.

use dice_grader::{Branch, Marks, Part, explain_together, untested};

use super::names;
use super::output::Output;
use super::report::{Grades, Mistake, Transcript};
use crate::prelude::*;

/// Of each aspect. A program with more is hardly the assignment's.
const MAX_MISTAKES: usize = 20;
const NO_OUTPUT: &str = "there is no output in the folder; an output is a .txt, .out or .log file";

/// The outputs of one student's program.
pub(super) struct Work {
    /// The folder, file or program, which the student is named after.
    pub(super) path: String,
    pub(super) outputs: Vec<Output>,
}

impl Work {
    pub(super) fn of_one(output: Output) -> Self {
        Self { path: output.file.clone(), outputs: vec![output] }
    }
}

#[derive(Serialize)]
pub struct Student {
    pub student: String,
    pub passed: bool,
    #[serde(flatten)]
    pub marks: Marks,
    /// How many of the outputs have a game, and whether any is of part 1.
    pub games: u64,
    pub has_part_1: bool,
    /// The branches that none of the games reaches.
    pub untested: Vec<String>,
    pub mistakes: Vec<Habit>,
}

/// A mistake, in the first of the outputs that show it.
#[derive(Serialize)]
pub struct Habit {
    #[serde(flatten)]
    pub mistake: Mistake,
    pub file: Option<String>,
    pub seed: Option<String>,
    /// How many outputs show it.
    pub outputs: u64,
    /// The host's input, if the output is a file.
    #[serde(skip)]
    pub input: Option<usize>,
}

pub(super) fn grade_all(works: Vec<Work>, context: &Context) -> Grades {
    let names = names::of(&works.iter().map(|work| &*work.path).collect::<Vec<_>>());
    let (mut students, mut transcripts) = (Vec::new(), Vec::new());
    for (name, Work { mut outputs, .. }) in names.into_iter().zip(works) {
        explain_together(outputs.iter_mut().map(|output| &mut output.grade));
        let own: Vec<Transcript> =
            outputs.iter().map(|output| output.transcript(Some(&name), context)).collect();
        students.push(Student::new(name, &outputs, habits(&own, context)));
        transcripts.extend(own);
    }
    // The test program is easily handed in by mistake.
    let lacks_game = |student: &&Student| student.passed && student.games == 0;
    let only_part_1: Vec<String> =
        students.iter().filter(lacks_game).map(|each| quoted(&each.student)).collect();
    if !only_part_1.is_empty() {
        context
            .warn(format!("only part 1 was checked, and no game, for {}", only_part_1.join(", ")));
    }
    Grades { transcripts, students: Some(students), passed_over: None }
}

impl Student {
    fn new(student: String, outputs: &[Output], mistakes: Vec<Habit>) -> Self {
        let grades = || outputs.iter().map(|output| &output.grade);
        let reached = grades().flat_map(|grade| grade.branches.iter().copied()).collect();
        Self {
            student,
            passed: mistakes.is_empty(),
            marks: grades().map(|grade| grade.marks).reduce(Marks::and).unwrap_or_default(),
            games: outputs.iter().filter(|output| output.is_of(Part::Game)).count() as u64,
            has_part_1: outputs.iter().any(|output| output.is_of(Part::DieTest)),
            untested: untested(&reached).iter().map(Branch::to_string).collect(),
            mistakes,
        }
    }
}

/// What kept an output from being judged comes first, and the wording last.
fn habits(transcripts: &[Transcript], context: &Context) -> Vec<Habit> {
    if transcripts.is_empty() {
        let problem = context.sentence(NO_OUTPUT);
        let mistake = Mistake { aspect: None, line: None, problem, gist: String::new() };
        return vec![Habit { mistake, file: None, seed: None, outputs: 0, input: None }];
    }
    let mut habits: Vec<Habit> = Vec::new();
    for transcript in transcripts {
        for mistake in &transcript.mistakes {
            let is_of_aspect = |habit: &Habit| habit.mistake.aspect == mistake.aspect;
            let is_same =
                |habit: &&mut Habit| is_of_aspect(habit) && habit.mistake.gist == mistake.gist;
            if let Some(habit) = habits.iter_mut().find(is_same) {
                habit.outputs += 1;
            } else if habits.iter().filter(|habit| is_of_aspect(habit)).count() < MAX_MISTAKES {
                let (file, seed) = (Some(transcript.file.clone()), transcript.seed.clone());
                habits.push(Habit {
                    mistake: mistake.clone(),
                    file,
                    seed,
                    outputs: 1,
                    input: transcript.input,
                });
            }
        }
    }
    habits.sort_by_key(|habit| habit.mistake.aspect);
    habits
}
