//! A game's rolls, beside those of its seed.

use std::collections::BTreeMap;

use dice_core::Seed;

use crate::causes::{Explanation, Sample, explain};
use crate::problem::OtherRolls;
use crate::said::Faces;
use crate::slips::{faces_of, right_rolls};
use crate::{Aspect, Grade, Problem};

/// So many rolls past the first wrong one are plenty to tell one cause from another.
const KEPT_ROLLS: usize = 30;

/// The rolls of an output that has some, and whose seed is known.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    /// The seed, under each generator that the program may have had.
    pub(crate) seeds: Vec<Seed>,
    pub(crate) rolls: Vec<Faces>,
    pub(crate) lines: Vec<u64>,
}

impl Shown {
    pub(crate) fn check(mut self, grade: &mut Grade) {
        let right = self.seeds.iter().find(|&&seed| self.first_difference(seed).is_none());
        grade.generator = right.map(|seed| seed.generator());
        let differences = self.seeds.iter().filter_map(|&seed| self.first_difference(seed));
        let kept = differences.map(|(number, _)| number).max().unwrap_or(0) + KEPT_ROLLS;
        self.rolls = self.rolls.iter().take(kept).copied().collect();
        self.lines = self.lines.iter().take(kept).copied().collect();
        if grade.generator.is_none() {
            self.blame(explain(&[self.sample()]), grade);
        }
        grade.finish(Aspect::Rolls);
        grade.shown = Some(self);
    }

    fn sample(&self) -> Sample<'_> {
        Sample { seeds: &self.seeds, rolls: &self.rolls }
    }

    /// The number of the first roll that this seed does not give, and the one that it does.
    fn first_difference(&self, seed: Seed) -> Option<(usize, String)> {
        let mut pairs = right_rolls(seed).zip(&self.rolls).enumerate();
        let (number, (right, _)) = pairs.find(|&(_, (right, &shown))| faces_of(right) != shown)?;
        Some((number, right.to_string()))
    }

    /// Records the first roll that none of the seeds gives, in place of any earlier account of it.
    fn blame(&self, explanation: Option<Explanation>, grade: &mut Grade) {
        // An explanation may tell which generator it was.
        let generator = explanation.and_then(|explanation| explanation.generator);
        let is_meant = |seed: &&Seed| generator.is_none_or(|meant| meant == seed.generator());
        let difference = |&seed: &Seed| Some((seed.generator(), self.first_difference(seed)?));
        let differences: Vec<_> =
            self.seeds.iter().filter(is_meant).filter_map(difference).collect();
        let Some(latest) = differences.iter().map(|&(_, (number, _))| number).max() else { return };
        let right_until_then = differences.into_iter().filter(|&(_, (number, _))| number == latest);
        let expected = right_until_then.map(|(generator, (_, roll))| (generator, roll)).collect();
        let [first, second] = self.rolls[latest];
        let other = OtherRolls { expected, found: format!("{first} + {second}"), explanation };
        grade.mistakes.retain(|mistake| mistake.problem.aspect() != Some(Aspect::Rolls));
        grade.fault(self.lines[latest], Problem::Rolls(other.into()));
    }
}

/// Explains wrong rolls anew, from all the outputs of one program. One short game fits many slips, and
/// only several games can show that the seed makes no difference.
pub fn explain_together<'a>(grades: impl IntoIterator<Item = &'a mut Grade>) {
    let grades: Vec<&mut Grade> =
        grades.into_iter().filter(|grade| grade.shown.is_some()).collect();
    if grades.iter().all(|grade| grade.generator.is_some()) {
        return;
    }
    let samples = grades.iter().flat_map(|grade| &grade.shown).map(Shown::sample);
    let of_all = explain(&samples.collect::<Vec<_>>());
    for grade in grades.into_iter().filter(|grade| grade.generator.is_none()) {
        let Some(shown) = grade.shown.clone() else { continue };
        // The outputs may be of two versions of the program.
        let of_its_own = || explain(&[shown.sample()]).filter(|its| !its.may_be_chance);
        shown.blame(of_all.or_else(of_its_own), grade);
    }
}

/// The same for outputs that may be of any programs. Those with the same wrong rolls share a cause, though
/// among many others, games of one roll are alike by chance.
pub fn explain_alike<'a>(grades: impl IntoIterator<Item = &'a mut Grade>) {
    let mut alike: BTreeMap<Vec<Faces>, Vec<&mut Grade>> = BTreeMap::new();
    for grade in grades.into_iter().filter(|grade| grade.generator.is_none()) {
        if let Some(shown) = &grade.shown {
            alike.entry(shown.rolls.clone()).or_default().push(grade);
        }
    }
    let is_one_group = alike.len() == 1;
    let groups = alike.into_iter().filter(|(rolls, _)| rolls.len() > 1 || is_one_group);
    groups.for_each(|(_, grades)| explain_together(grades));
}
