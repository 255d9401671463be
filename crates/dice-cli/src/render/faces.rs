//! Counts of faces beside their expectation, in few enough groups to show.

use crate::report::audit::TotalsReport;
use crate::report::roll::FaceCounts;

const MAX_GROUPS: usize = 32;
/// Divides the sizes that large dice come in, so that their groups are equal.
const GROUPS_OF_A_LARGE_DIE: usize = 20;

/// A tail starts where the chances fall below this share of the largest.
const TAIL: f64 = 1e-3;

/// One face, or a run of neighbours.
pub(super) struct FaceGroup {
    pub(super) label: String,
    pub(super) count: u64,
    pub(super) chance: f64,
}

pub(super) fn face_groups(FaceCounts { model, counts }: &FaceCounts) -> Vec<FaceGroup> {
    // Most of an expression's totals may be far out in its tails, each of which is then one group.
    let is_folded = model.die().is_none() && counts.len() > MAX_GROUPS;
    let chances: Vec<f64> = if is_folded { model.chances().collect() } else { Vec::new() };
    let likeliest = chances.iter().copied().fold(0.0, f64::max);
    let matters = |&chance: &f64| chance >= TAIL * likeliest;
    let start = chances.iter().position(matters).unwrap_or(0);
    let end = chances.iter().rposition(matters).map_or(counts.len(), |last| last + 1);
    let (low, middle, high) = (&counts[..start], &counts[start..end], &counts[end..]);
    let size =
        if middle.len() <= MAX_GROUPS { 1 } else { middle.len().div_ceil(GROUPS_OF_A_LARGE_DIE) };
    let mut faces = model.faces().zip(model.chances());
    let group = |counts: &[u64]| {
        let (first, chance) = faces.next().unwrap_or_default();
        let rest = faces.by_ref().take(counts.len() - 1);
        let (last, chance) =
            rest.fold((first, chance), |(_, sum), (face, chance)| (face, sum + chance));
        let label = if first == last { first.to_string() } else { format!("{first} to {last}") };
        FaceGroup { label, count: counts.iter().sum(), chance: chance.min(1.0) }
    };
    [low]
        .into_iter()
        .chain(middle.chunks(size))
        .chain([high])
        .filter(|counts| !counts.is_empty())
        .map(group)
        .collect()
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
