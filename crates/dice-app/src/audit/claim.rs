//! What rolls are tested against: a die, or the totals of an expression.

use dice_core::{AnyDie, Error, Expression, LoadedDie, Workers};
use dice_log::OpenClass;
use dice_stats::{Audit, Detectable, SerialPairs, audit, detectable};

use super::advice::TOO_MANY_TOTALS;
use crate::common::faces::Model;
use crate::prelude::*;

/// The weight of certainty. A chance is rounded to it more finely than any log could tell.
const CERTAIN: f64 = (1_u64 << 62) as f64;

#[derive(Clone)]
pub(super) struct Claim {
    pub(super) model: Model,
    /// The tests take a die. That of an expression has a face for each total, numbered from 1.
    tested: AnyDie,
}

impl From<AnyDie> for Claim {
    fn from(die: AnyDie) -> Self {
        Self { model: (&die).into(), tested: die }
    }
}

impl Claim {
    pub(super) fn new(expression: &Expression, workers: Workers) -> Outcome<Self> {
        workers.go_on()?;
        if let Some(die) = expression.as_die() {
            return Ok(die.clone().into());
        }
        expression.check_is_numeric().blame(spelling(expression))?;
        let model = Model::of_expression(expression, workers).blame(expression.to_string())?;
        let weights: Vec<u64> =
            model.chances().map(|chance| (chance * CERTAIN).ceil().max(1.0) as u64).collect();
        let too_many = |_| refuse(expression.to_string(), TOO_MANY_TOTALS);
        Ok(Self { model, tested: LoadedDie::with_weights(&weights).or_else(too_many)?.into() })
    }

    /// With all its faces in an open class of a tally as one.
    pub(super) fn with_open_class(self, class: OpenClass, workers: Workers) -> Outcome<Self> {
        let (function, is_past): (_, fn(&i64, &i64) -> bool) = match class {
            OpenClass::AtLeast(_) => ("min", i64::gt),
            OpenClass::AtMost(_) => ("max", i64::lt),
        };
        if !self.model.faces().any(|face| is_past(&face.into(), &class.face())) {
            return Ok(self);
        }
        let die = &self.model.facts.spelling;
        match format!("{function}({die},{})", class.face()).parse() {
            Ok(capped) => Self::new(&capped, workers),
            Err(_) => refuse(
                spelling(die),
                "it has faces that the tally's open class counts as one; give a die in which they are one too",
            ),
        }
    }

    /// The counts are in the order of the model's faces.
    pub(super) fn test(
        &self,
        counts: &[u64],
        order: Option<&SerialPairs>,
        alpha: f64,
        workers: Workers,
    ) -> Result<(Audit, Option<Detectable>), Error> {
        let mut audit = audit(&self.tested, counts, order, alpha, workers)?;
        if self.model.die().is_none() {
            let face = &mut audit.single_face.face;
            *face = self.model.faces().nth(*face as usize - 1).unwrap_or(*face);
        }
        Ok((audit, detectable(&self.tested, counts.iter().sum(), alpha, workers)?))
    }
}
