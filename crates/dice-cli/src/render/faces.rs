//! Counts of faces beside their expectation, in few enough groups to show.

use dice_core::Rollable;
use dice_stats::chances;

use crate::report::audit::TotalsReport;
use crate::report::roll::FaceCounts;

const MAX_GROUPS: usize = 32;
/// Divides the sizes that large dice come in, so that their groups are equal.
const GROUPS_OF_A_LARGE_DIE: usize = 20;

/// One face, or a run of neighbours.
pub(super) struct FaceGroup {
    pub(super) label: String,
    pub(super) count: u64,
    pub(super) chance: f64,
}

pub(super) fn face_groups(FaceCounts { die, counts }: &FaceCounts) -> Vec<FaceGroup> {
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

pub(super) fn total_groups(totals: &TotalsReport) -> Vec<FaceGroup> {
    let rolls = totals.counts.iter().sum::<u64>() as f64;
    let group = |((total, &count), expected): ((&i32, &u64), &f64)| FaceGroup {
        label: total.to_string(),
        count,
        chance: expected / rolls,
    };
    totals.faces.iter().zip(&totals.counts).zip(&totals.expected).map(group).collect()
}
