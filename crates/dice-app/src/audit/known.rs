//! Checking the faces of a log against a die that is known.

use dice_core::DieKind;
use dice_log::{Offer, Problem};

use crate::common::faces::Model;
use crate::prelude::*;

pub(super) struct KnownDie<'a> {
    model: &'a Model,
    /// The faces that can come up, ascending, unless they are all from 1 to the sides.
    listed: Option<Vec<i64>>,
    sides: i64,
    /// How the log has written the top face.
    top_as: Option<i64>,
}

impl<'a> KnownDie<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let kind = model.facts.kind;
        // The chance of an expression's total may be too small for a float, but is never 0.
        let is_possible = |&(_, chance): &(i32, f64)| chance > 0.0 || kind.is_none();
        let possible = model.faces().zip(model.chances()).filter(is_possible);
        let faces = possible.map(|(face, _)| face.into());
        let listed = (kind != Some(DieKind::Fair)).then(|| faces.collect());
        Self { model, listed, sides: model.facts.sides.unwrap_or(0).into(), top_as: None }
    }

    #[inline]
    pub(super) fn face_for(&mut self, written: i64) -> Result<i64, Problem> {
        // A real d10 is marked 0 to 9, and a d100 00 to 99.
        let may_be_top =
            [10, 100].contains(&self.sides) && self.model.facts.kind != Some(DieKind::Custom);
        let face = if written == 0 && may_be_top { self.sides } else { written };
        let can_show = match &self.listed {
            Some(faces) => faces.binary_search(&face).is_ok(),
            None => (1..=self.sides).contains(&face),
        };
        if !can_show {
            let die = spelling(&self.model.facts.spelling);
            return Err(Problem::Misfit(format!("{die} cannot show a {written}").into()));
        }
        if may_be_top && face == self.sides && *self.top_as.get_or_insert(written) != written {
            let clash = format!("the log has both 0 and {face}, so 0 cannot be that face");
            let offer = Offer::new(clash).or(field("skip").to(0) + " if it is no roll");
            return Err(Problem::Refused(offer.otherwise("correct the log").into()));
        }
        Ok(face)
    }

    pub(super) fn zero_stood_for(&self) -> Option<i64> {
        (self.top_as == Some(0)).then_some(self.sides)
    }
}
