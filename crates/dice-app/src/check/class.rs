//! Sorting the outputs in some folders by student.

use std::collections::{BTreeMap, HashSet};

use dice_grader::{Known, Part};

use super::folder::{Folder, is_clutter, read_entry};
use super::output::Output;
use super::report::Grades;
use super::student::{Work, grade_all};
use crate::prelude::*;

/// A file that is named beside the folders is a student's whole work.
pub(super) fn check(
    files: &[String],
    folders: &[Folder],
    known: Known,
    context: &Context,
) -> Outcome<Grades> {
    let (mut works, mut passed_over) = (Vec::new(), Vec::new());
    let mut first_input = files.len();
    for folder in folders {
        works.extend(works_in(folder, first_input, known, &mut passed_over, context)?);
        first_input += folder.entries.len();
    }
    for (input, name) in files.iter().enumerate() {
        works.push(Work::of_one(Output::read(input, name, known, context)?));
    }

    let outputs = || works.iter().flat_map(|work| &work.outputs);
    if outputs().next().is_none() {
        let names = joined(folders.iter().map(|folder| &folder.name), ", ");
        return refuse(
            &*names,
            "there are no outputs in it; save each as a .txt, .out or .log file",
        );
    }
    // If nobody's game shows a seed, that is no student's fault.
    if outputs().all(|output| output.grade.seed.is_none() || output.is_of(Part::DieTest)) {
        outputs().try_for_each(Output::require_seed)?;
    }
    if let [work] = &works[..] {
        doubt_one_student(work, context);
    }
    passed_over.sort();
    Ok(Grades { passed_over: Some(passed_over), ..grade_all(works, context) })
}

/// Each folder within it is a student's, and so is each output beside them. If none of those folders has an
/// output, it is all one student's.
fn works_in(
    folder: &Folder,
    first_input: usize,
    known: Known,
    passed_over: &mut Vec<String>,
    context: &Context,
) -> Outcome<Vec<Work>> {
    let root = folder.name.trim_end_matches(std::path::is_separator);
    let mut entries: Vec<(usize, &String)> = (first_input..).zip(&folder.entries).collect();
    entries.retain(|(_, entry)| !entry.split('/').any(is_clutter));
    // Among a student's files, seed-9 comes before seed-10.
    entries.sort_by_key(|&(_, entry)| (entry.len(), entry));
    let mut by_student: BTreeMap<(String, &str), Vec<Output>> = BTreeMap::new();
    let mut loose = Vec::new();
    for (input, entry) in entries {
        let path = format!("{root}/{entry}");
        let output = read_entry(input, &path, known, context)?;
        if output.is_none() && !entry.ends_with('/') {
            passed_over.push(path);
        }
        match entry.split_once('/').filter(|(student, _)| !student.is_empty()) {
            Some((student, _)) => by_student.entry((student.to_lowercase(), student)).or_default(),
            None => &mut loose,
        }
        .extend(output);
    }
    let is_a_class = by_student.values().any(|outputs| !outputs.is_empty());
    if !is_a_class {
        return Ok(vec![Work { path: folder.name.clone(), outputs: loose }]);
    }
    // Beside the students' folders, a text with no game in it is the teacher's.
    let (loose, others): (Vec<_>, Vec<_>) =
        loose.into_iter().partition(|output| output.grade.part.is_some() || output.is_unread());
    passed_over.extend(others.into_iter().map(|output| output.file));
    let work = |((_, student), outputs)| Work { path: format!("{root}/{student}"), outputs };
    Ok(by_student.into_iter().map(work).chain(loose.into_iter().map(Work::of_one)).collect())
}

/// One student has little reason to play a seed twice.
fn doubt_one_student(work: &Work, context: &Context) {
    let games = work.outputs.iter().filter(|output| output.is_of(Part::Game));
    let mut seen = HashSet::new();
    if let Some(seed) = games.filter_map(|game| game.grade.seed).find(|&seed| !seen.insert(seed)) {
        context.warn(format!(
            "{} is graded as one student's, but has several games of seed {seed}. If it is a class, name its files, or give each student a folder directly within it",
            quoted(&work.path)
        ));
    }
}
