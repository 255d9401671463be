use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

/// An exact rational number, printed in lowest terms as `244/495` or `3`.
///
/// It serializes as `{"value": 0.4929…, "fraction": "244/495"}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction(BigRational);

impl Fraction {
    /// The nearest float.
    pub fn value(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    // Hidden so that no type of the num crates is part of the promised interface.
    #[doc(hidden)]
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Self {
        Self(BigRational::new(numerator.into(), denominator.into()))
    }

    #[doc(hidden)]
    pub fn from_ratio(ratio: BigRational) -> Self {
        Self(ratio)
    }

    pub(crate) fn ratio(&self) -> &BigRational {
        &self.0
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            value: f64,
            fraction: String,
        }
        Fields { value: self.value(), fraction: self.to_string() }.serialize(serializer)
    }
}
