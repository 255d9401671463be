//! One row of the report, and its verdict.

use std::fmt;

use serde::Serialize;

use super::statistics::Test;

#[derive(Serialize)]
pub(super) struct Check {
    pub(super) name: String,
    pub(super) samples: u64,
    #[serde(flatten)]
    pub(super) test: Test,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) detail: Option<String>,
    #[serde(skip)]
    expected: Expected,
}

#[derive(Clone, Copy)]
enum Expected {
    Fit,
    Difference,
    Defect,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Pass,
    Fail,
    Caught,
    Missed,
}

impl Check {
    /// A check that passes unless the test rejects.
    pub(super) fn new(name: impl Into<String>, samples: u64, test: Test) -> Self {
        Self { name: name.into(), samples, test, detail: None, expected: Expected::Fit }
    }

    /// Makes it pass only if the test rejects, as when a loaded die must beat a fair one.
    pub(super) fn must_differ(self) -> Self {
        Self { expected: Expected::Difference, ..self }
    }

    /// Marks it as run on a broken die, which the test must reject.
    pub(super) fn broken(self) -> Self {
        Self { expected: Expected::Defect, ..self }
    }

    pub(super) fn with_detail(self, detail: String) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub(super) fn verdict(&self, threshold: f64) -> Verdict {
        // A NaN neither fits nor rejects.
        let (fits, rejects) = (self.test.p_value >= threshold, self.test.p_value < threshold);
        match self.expected {
            Expected::Fit if fits => Verdict::Pass,
            Expected::Difference if rejects => Verdict::Pass,
            Expected::Defect if rejects => Verdict::Caught,
            Expected::Defect => Verdict::Missed,
            _ => Verdict::Fail,
        }
    }
}

impl Verdict {
    pub(super) fn is_good(self) -> bool {
        matches!(self, Self::Pass | Self::Caught)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "FAIL",
            Self::Caught => "caught",
            Self::Missed => "MISSED",
        })
    }
}
