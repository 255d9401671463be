//! Grades in words. Each has one line, however long, for scripts to read. Further mistakes are indented.

use dice_grader::{Aspect, Marks, Part};

use super::report::{Grades, Mistake, Transcript};
use super::student::{Habit, Student};
use crate::prelude::*;

const NAMED_FILES: usize = 3;

pub(super) fn describe(grades: &Grades, doc: &mut Doc) {
    let Some(students) = &grades.students else {
        for transcript in &grades.transcripts {
            doc.line(words(&transcript.file) + ": " + transcript.verdict());
            doc.lines(
                transcript
                    .mistakes
                    .iter()
                    .skip(1)
                    .map(|further| words("  ") + further.as_further()),
            );
        }
        return;
    };
    for student in students {
        doc.line(format!("{}: {}", student.student, student.verdict()));
        doc.lines(student.mistakes.iter().map(|habit| words("  ") + habit.advice()));
    }
    if students.len() > 1 {
        doc.conclude(grades.tally());
    }
    if let Some(note) = grades.what_was_passed_over() {
        doc.line(note);
    }
}

impl Grades {
    pub(super) fn tally(&self) -> String {
        let passed: Vec<bool> = match &self.students {
            Some(students) => students.iter().map(|student| student.passed).collect(),
            None => self.transcripts.iter().map(|transcript| transcript.passed).collect(),
        };
        format!("{} of {} pass.", passed.iter().filter(|&&passed| passed).count(), passed.len())
    }

    pub(super) fn what_was_passed_over(&self) -> Option<String> {
        let files = self.passed_over.as_ref().filter(|files| !files.is_empty())?;
        let mut names: Vec<&str> = files.iter().map(|file| last_part(file)).collect();
        names.sort_unstable();
        names.dedup();
        let more = if names.len() > NAMED_FILES { " and others" } else { "" };
        let names = joined(names.into_iter().take(NAMED_FILES).map(quoted), ", ");
        Some(format!(
            "Passed over {} with no output: {names}{more}.",
            counted(files.len() as u64, "file")
        ))
    }
}

impl Transcript {
    pub(super) fn verdict(&self) -> Advice {
        match (self.mistakes.first(), self.seed.as_ref().zip(self.rng)) {
            (Some(first), _) => first.after("FAIL"),
            (_, Some((_, rng))) if self.part == Some(Part::DieTest) => {
                words(format!("pass, as part 1 ({rng})"))
            }
            (_, Some((seed, rng))) => words(format!("pass, with the rolls of seed {seed} ({rng})")),
            _ => words("pass, by the rules alone; give ") + field("seed") + " to check the rolls",
        }
    }
}

impl Mistake {
    pub(super) fn as_further(&self) -> Advice {
        self.after("also")
    }

    fn after(&self, start: &str) -> Advice {
        let place = self.line.map_or(String::new(), |line| format!(" at line {line}"));
        words(format!("{start}{place}: ")) + self.problem.advice.clone()
    }
}

impl Student {
    pub(super) fn verdict(&self) -> String {
        let Marks { rules, rolls, words } = self.marks;
        let coverage = match self.untested.len() {
            0 => "every rule was tested".into(),
            count => {
                format!("not every rule was tested ({} left out)", counted(count as u64, "case"))
            }
        };
        if !self.passed {
            let caveat = if rules == Some(true) && self.games > 0 && !self.untested.is_empty() {
                format!("; {coverage}")
            } else {
                String::new()
            };
            let [rules, rolls, words] = [rules, rolls, words].map(mark_in_words);
            return format!("FAIL (rules {rules}, rolls {rolls}, wording {words}){caveat}");
        }
        if self.games == 0 {
            return "pass, in part 1 alone".into();
        }
        let part_1 = if self.has_part_1 { "part 1 and " } else { "" };
        let unchecked =
            if rolls.is_none() { "; the rolls were not checked, for want of a seed" } else { "" };
        format!("pass, in {part_1}{}; {coverage}{unchecked}", counted(self.games, "game"))
    }
}

pub(super) fn mark_in_words(mark: Option<bool>) -> &'static str {
    match mark {
        Some(true) => "right",
        Some(false) => "wrong",
        None => "unchecked",
    }
}

impl Habit {
    pub(super) fn advice(&self) -> Advice {
        words(self.place()) + self.mistake.problem.advice.clone()
    }

    /// Such as `rules, seed 3, a.txt, line 4 (and 2 more outputs): `.
    pub(super) fn place(&self) -> String {
        let aspect = self.mistake.aspect.map(|aspect| match aspect {
            Aspect::Rules => "rules".into(),
            Aspect::Rolls => "rolls".into(),
            Aspect::Words => "wording".into(),
        });
        let seed = self.seed.as_ref().map(|seed| format!("seed {seed}"));
        // A run has the name of its program, which its student has already.
        let file = self.input.and(self.file.as_deref()).map(|file| last_part(file).into());
        let line = self.mistake.line.map(|line| format!("line {line}"));
        let place = joined([aspect, seed, file, line].into_iter().flatten(), ", ");
        match self.outputs {
            _ if place.is_empty() => place,
            0 | 1 => format!("{place}: "),
            outputs => format!("{place} (and {}): ", counted(outputs - 1, "more output")),
        }
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(path)
}
