//! A folder as the host lists it, and which of its files are outputs.

use dice_grader::{Known, Problem};

use super::output::Output;
use crate::prelude::*;

const OUTPUT_ENDINGS: [&str; 4] = ["txt", "out", "log", "output"];
/// Text files that come with a program.
const PAPERWORK: [&str; 7] =
    ["readme", "notes", "license", "cmakelists", "cmakecache", "input", "seeds"];

#[derive(Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Folder {
    pub name: String,
    /// The path of each file within it, with `/` after each folder. A folder of which nothing is listed has
    /// an entry too, which ends in `/`. Opening that fails if the folder could not be read.
    pub entries: Vec<String>,
}

/// Whether a file or a folder of this name is a system's or a tool's, and never a student's work.
pub fn is_clutter(name: &str) -> bool {
    let is = |known: &&str| name.eq_ignore_ascii_case(known);
    name.starts_with('.')
        || ["__MACOSX", "Thumbs.db", "desktop.ini", "CMakeFiles", "__pycache__"].iter().any(is)
}

/// The 12 of `seed-12.txt`.
pub(super) fn seed_in_name(path: &str) -> Option<i128> {
    let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
    let (_, after) = name.rsplit_once("seed")?;
    let after = after.strip_prefix(['-', '_', ' ', '=', '.']).unwrap_or(after);
    let digits = after.strip_prefix('-').unwrap_or(after);
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    after[..after.len() - rest.len()].parse().ok()
}

/// Reads an entry of a folder, unless it is no output.
pub(super) fn read_entry(
    input: usize,
    path: &str,
    known: Known,
    context: &Context,
) -> Outcome<Option<Output>> {
    let read = || Output::read(input, path, known, context);
    if path.ends_with('/') {
        return Ok(Some(read()?).filter(Output::is_unread));
    }
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let has_output_ending = OUTPUT_ENDINGS.contains(&ending);
    // `run.12` has as good as no ending.
    if !has_output_ending && !ending.chars().all(|letter| letter.is_ascii_digit()) {
        return Ok(None);
    }
    let output = read()?;
    let is_program = ending != "txt"
        && output.grade.mistakes.iter().any(|mistake| mistake.problem == Problem::NotText);
    let is_named_so = seed_in_name(&name).is_some() || (has_output_ending && !is_program);
    let is_paperwork = PAPERWORK.contains(&stem) && !output.passes();
    Ok(Some(output).filter(|output| !is_paperwork && (is_named_so || output.grade.part.is_some())))
}
