//! Counts of faces beside their expectation, in few enough groups to show.

use std::io::{self, Write};

use dice_core::{AnyDie, Rollable};
use dice_stats::chances;

use crate::numbers::{expectation, grouped};
use crate::text::{self, Bar};

const MAX_GROUPS: usize = 32;
/// Divides the sizes that large dice come in, so that their groups are equal.
const GROUPS_OF_A_LARGE_DIE: usize = 20;

/// One face, or a run of neighbours.
pub(crate) struct FaceGroup {
    pub(crate) label: String,
    pub(crate) count: u64,
    pub(crate) chance: f64,
}

pub(crate) fn face_groups(die: &AnyDie, counts: &[u64]) -> Vec<FaceGroup> {
    let size =
        if counts.len() <= MAX_GROUPS { 1 } else { counts.len().div_ceil(GROUPS_OF_A_LARGE_DIE) };
    let mut faces = die.weights().map(|(face, _)| face).zip(chances(die));
    let group = |counts: &[u64]| {
        let (first, chance) = faces.next().unwrap_or_default();
        let rest = faces.by_ref().take(counts.len() - 1);
        let (last, chance) =
            rest.fold((first, chance), |(_, sum), (face, chance)| (face, sum + chance));
        let label = if first == last { first.to_string() } else { format!("{first} to {last}") };
        FaceGroup { label, count: counts.iter().sum(), chance: chance.min(1.0) }
    };
    counts.chunks(size).map(group).collect()
}

pub(crate) fn write_face_bars(out: &mut impl Write, groups: &[FaceGroup]) -> io::Result<()> {
    let rolls = groups.iter().map(|group| group.count).sum::<u64>() as f64;
    let bar = |group: &FaceGroup| Bar {
        cells: vec![group.label.clone(), grouped(group.count), expectation(group.chance * rolls)],
        value: group.count as f64,
        expected: Some(group.chance * rolls),
    };
    text::bars(out, &["Face", "Count", "Expected"], &groups.iter().map(bar).collect::<Vec<_>>())
}
