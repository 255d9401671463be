//! The report of `roll`, and the counts of faces that `audit` shares.

use dice_core::{AnyDie, Rollable, Seed};
use dice_stats::{Estimate, Fit, chances, mean_face, pooled_fit};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::DieFacts;

#[derive(Serialize)]
pub(crate) struct Counts {
    #[serde(flatten)]
    pub(crate) seed: Seed,
    pub(crate) die: DieFacts,
    pub(crate) count: u64,
    #[serde(flatten)]
    pub(crate) faces: FaceCounts,
    #[serde(flatten)]
    pub(crate) fit: Fit,
    /// Whether the rolls were listed, so that the counts are only for a chart.
    #[serde(skip)]
    pub(crate) was_listed: bool,
}

impl Counts {
    pub(crate) fn new(seed: Seed, faces: FaceCounts, was_listed: bool) -> Self {
        let fit = pooled_fit(faces.counts.iter().copied().zip(chances(&faces.die)));
        Self { seed, die: (&faces.die).into(), count: faces.rolls(), faces, fit, was_listed }
    }
}

/// How often each face of a die came up. It serializes with the faces, their expectations and the mean.
pub(crate) struct FaceCounts {
    pub(crate) die: AnyDie,
    pub(crate) counts: Vec<u64>,
}

impl FaceCounts {
    pub(crate) fn rolls(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = i32> + Clone {
        self.die.weights().map(|(face, _)| face)
    }

    pub(crate) fn mean(&self) -> Estimate {
        mean_face(self.faces().zip(self.counts.iter().copied()))
    }
}

impl Serialize for FaceCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rolls = self.rolls() as f64;
        let mut fields = serializer.serialize_struct("FaceCounts", 5)?;
        fields.serialize_field("faces", &Streamed(self.faces()))?;
        fields.serialize_field("counts", &self.counts)?;
        fields.serialize_field(
            "expected",
            &Streamed(chances(&self.die).map(|chance| chance * rolls)),
        )?;
        fields.serialize_field("mean", &self.mean())?;
        fields.serialize_field("expected_mean", &self.die.mean().value())?;
        fields.end()
    }
}

/// A list that is written as it is computed, which keeps a million faces out of memory.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
