//! The rules of a table.

use craps_engine::table::{Dollars, House};
use serde::Serializer;

use crate::built_in;
use crate::prelude::*;

/// A built-in house or a house file, and rules that go before its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct HouseChoice {
    pub name: Option<String>,
    pub file: Option<Text>,
    pub minimum: Option<Minimum>,
    pub maximum: Option<Amount>,
    pub odds: Option<String>,
    pub chip: Option<Amount>,
}

/// The rules in force. They serialize as a house file that states them all.
#[derive(Clone)]
pub struct HouseRules {
    pub rules: House,
    /// Such as `the default house rules`.
    pub in_words: String,
}

impl Serialize for HouseRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.rules.to_toml())
    }
}

impl HouseChoice {
    pub(crate) fn read(&self) -> Outcome<HouseRules> {
        let (mut rules, mut in_words) = match (&self.name, &self.file) {
            (Some(_), Some(_)) => return refuse(field("house"), "give a name or a file, not both"),
            (Some(name), None) => {
                let (name, text) = built_in::house_named(name)?;
                (House::from_toml(text).blame(name)?, format!("the {name} house rules"))
            }
            (None, Some(Text { name, text })) => {
                (House::from_toml(text).blame(&**name)?, format!("the house rules in {name}"))
            }
            (None, None) => (House::default(), "the default house rules".into()),
        };
        let minimum = self.minimum.map_or(rules.minimum(), |minimum| minimum.0);
        let maximum = self.maximum.map(|maximum| maximum.0).or(rules.maximum());
        let culprit = field(if self.maximum.is_some() { "maximum" } else { "minimum" });
        rules = rules.with_limits(minimum, maximum).blame(culprit)?;
        if let Some(Amount(chip)) = self.chip {
            rules = rules.with_chip(chip).blame(field("chip"))?;
        }
        if let Some(sign) = &self.odds {
            rules = rules.with_odds(sign).blame(field("odds"))?;
        }
        let changes = [
            self.minimum.map(|Minimum(cents)| format!("a minimum of {}", Dollars(cents))),
            self.maximum.map(|Amount(cents)| format!("a maximum of {}", Dollars(cents))),
            self.odds.as_ref().map(|_| format!("{} odds", rules.odds_sign())),
            self.chip.map(|Amount(cents)| format!("{} chips", Dollars(cents))),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if !changes.is_empty() {
            in_words += &format!(" (with {})", changes.join(", "));
        }
        Ok(HouseRules { rules, in_words })
    }
}
