//! A die or an expression, as reports give it.

use std::cell::OnceCell;

use dice_core::{AnyDie, DieKind, Error, Expression, ExpressionOdds, Fraction, Rollable};
use duel_engine::{Odds, Ties};
use serde::{Serialize, Serializer};

#[derive(Clone, Serialize)]
pub(crate) struct DieFacts {
    pub(crate) spelling: Expression,
    /// An expression has neither.
    pub(crate) sides: Option<u32>,
    #[serde(serialize_with = "kind_or_expression")]
    pub(crate) kind: Option<DieKind>,
    /// Unless the exact odds are out of reach.
    pub(crate) mean: Option<Fraction>,
}

fn kind_or_expression<S: Serializer>(
    kind: &Option<DieKind>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match kind {
        Some(kind) => kind.serialize(serializer),
        None => serializer.serialize_str("expression"),
    }
}

impl DieFacts {
    pub(crate) fn of_expression(expression: &Expression, odds: Option<&ExpressionOdds>) -> Self {
        Self {
            spelling: expression.clone(),
            sides: None,
            kind: None,
            mean: odds.map(ExpressionOdds::mean),
        }
    }
}

impl From<&AnyDie> for DieFacts {
    fn from(die: &AnyDie) -> Self {
        Self {
            spelling: die.clone().into(),
            sides: Some(die.sides()),
            kind: Some(die.kind()),
            mean: Some(die.mean()),
        }
    }
}

/// A roll whose odds are worked out once at most, whoever it meets.
pub(crate) struct Contender {
    pub(crate) roll: Expression,
    odds: OnceCell<Result<ExpressionOdds, Error>>,
}

impl Contender {
    pub(crate) fn new(roll: Expression) -> Self {
        Self { roll, odds: OnceCell::new() }
    }

    pub(crate) fn odds(&self) -> Result<&ExpressionOdds, Error> {
        self.odds.get_or_init(|| self.roll.odds()).as_ref().map_err(Error::clone)
    }

    pub(crate) fn facts(&self) -> DieFacts {
        let of_expression = || DieFacts::of_expression(&self.roll, self.odds().ok());
        self.roll.as_die().map_or_else(of_expression, DieFacts::from)
    }

    pub(crate) fn against(&self, p2: &Self, ties: Ties) -> Result<Odds, Error> {
        if self.roll.as_die().is_some() && p2.roll.as_die().is_some() {
            // Single dice need no long numbers.
            return Odds::of_expressions(&self.roll, &p2.roll, ties);
        }
        Odds::of_totals(self.odds()?, p2.odds()?, ties)
    }
}
