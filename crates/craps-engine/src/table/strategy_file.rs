use serde::{Deserialize, Serialize};

/// A strategy file with its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StrategyFile {
    /// What reports call it.
    pub name: String,
    /// Its text, for [`Plan::from_toml`](super::Plan::from_toml).
    pub toml: String,
}

impl StrategyFile {
    /// Pairs a name with a text.
    pub fn new(name: impl Into<String>, toml: impl Into<String>) -> Self {
        Self { name: name.into(), toml: toml.into() }
    }

    /// The strategies that come with the library. The first line of each describes it.
    pub fn built_in() -> Vec<Self> {
        macro_rules! embed {
            ($($name:literal),*) => {
                vec![$(Self::new($name, include_str!(concat!("../../strategies/", $name, ".toml")))),*]
            };
        }
        embed!(
            "pass",
            "pass-odds",
            "dont-pass",
            "dont-pass-odds",
            "iron-cross",
            "three-point-molly",
            "place-6-8",
            "martingale",
            "paroli"
        )
    }
}
