//! A whole output, of either part of the assignment.

use dice_core::Generator;

use crate::slips::is_c;
use crate::{Grade, Part, Problem, die_test, game};

/// An output is read no further. A game of 200 rolls, which takes 3 KiB, is rarer than 1 in 10^24.
pub const MAX_BYTES: usize = 1 << 20;

/// No line of the assignment is longer, however it is spaced.
const LONGEST_LINE: usize = 200;

/// What is known of a run, apart from its output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    /// The seed that the program was given.
    pub seed: Option<i128>,
    /// The seed to go by if there is no other, such as the one in a file's name.
    pub likely_seed: Option<i128>,
    /// Its generator. Any C library's will do if this is not given.
    pub generator: Option<Generator>,
    /// Whether it crashed or was stopped. It may then have lost what it printed last.
    pub is_cut_short: bool,
}

impl Known {
    /// The generators that the program may have had.
    pub(crate) fn generators(self) -> impl Iterator<Item = Generator> {
        let may_be = move |generator: &Generator| {
            self.generator.map_or(is_c(*generator), |known| known == *generator)
        };
        Generator::ALL.iter().copied().filter(may_be)
    }
}

/// Grades an output, of which more than [`MAX_BYTES`] need not be given.
pub fn grade(output: &[u8], known: Known) -> Grade {
    let is_endless = output.len() > MAX_BYTES;
    let known = Known { is_cut_short: known.is_cut_short || is_endless, ..known };
    let text = String::from_utf8_lossy(&output[..output.len().min(MAX_BYTES)]);
    let mut grade = Grade::default();
    if text.contains('\0') {
        grade.fault(1, Problem::NotText);
        return grade;
    }
    let text = if known.is_cut_short { without_broken_line(&text) } else { &text }.trim_end();
    if die_test::is_output(text) {
        die_test::check(text, known, &mut grade);
    } else if !text.is_empty() {
        game::check(text, known, &mut grade);
    } else if !known.is_cut_short {
        grade.fault(1, Problem::Empty);
    }
    if is_endless {
        let is_in_game = grade.part == Some(Part::Game) && grade.marks.rules != Some(true);
        grade.fault(text.lines().count().max(1) as u64, Problem::Endless { is_in_game });
    }
    grade
}

/// The last line may have been cut anywhere. One that is far too long is wrong wherever it would have ended.
fn without_broken_line(text: &str) -> &str {
    let last_line = text.rfind(['\r', '\n']).unwrap_or(0);
    if text.len() - last_line > LONGEST_LINE { text } else { &text[..last_line] }
}
