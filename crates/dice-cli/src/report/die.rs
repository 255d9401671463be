//! A die or an expression, as reports give it.

use dice_core::{AnyDie, DieKind, Expression, ExpressionOdds, Fraction, Rollable};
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

impl From<&Expression> for DieFacts {
    fn from(expression: &Expression) -> Self {
        expression.as_die().map_or_else(
            || Self::of_expression(expression, expression.odds().ok().as_ref()),
            Self::from,
        )
    }
}
