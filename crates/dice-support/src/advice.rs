//! Messages that name the fields of a request. A terminal spells a field as a flag, and a page as
//! a label or a button, so a message keeps them apart from its words.
//!
//! ```
//! use dice_support::advice::{field, words};
//!
//! let advice = words("if 0 is no roll, give ") + field("skip").to(0);
//! assert_eq!(advice.to_string(), "if 0 is no roll, give `skip = 0`");
//! assert_eq!(advice.spelled(|field| field.name.to_uppercase()), "if 0 is no roll, give SKIP");
//! ```

use std::fmt;
use std::ops::Add;

use serde::Serialize;

const BEFORE_DETAIL: &str = "\n  ";

/// Words, with fields among them. Build one with [`words`], [`field`] and `+`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
pub struct Advice(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
#[serde(untagged)]
enum Part {
    Words(String),
    Field(Field),
}

/// A field of a request, perhaps with a value for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS))]
pub struct Field {
    /// Its name in the request, such as `max_rolls`.
    pub name: &'static str,
    /// The value, as a user would type it.
    pub value: Option<String>,
    #[serde(skip)]
    is_exact: bool,
}

/// Plain words. Nothing in them is ever taken for a field.
pub fn words(text: impl fmt::Display) -> Advice {
    Advice::of(&text)
}

/// The field of this name.
pub fn field(name: &'static str) -> Field {
    Field { name, value: None, is_exact: false }
}

impl Field {
    /// The field with this value.
    #[must_use]
    pub fn to(self, value: impl fmt::Display) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    /// The field with this very text as its value, which a command line may have to quote.
    #[must_use]
    pub fn exactly(self, value: impl fmt::Display) -> Self {
        Self { is_exact: true, ..self.to(value) }
    }

    /// How the command line spells it, such as `--max-rolls 50`.
    pub fn as_flag(&self) -> String {
        let value = match &self.value {
            Some(value) if self.is_exact => format!(" {}", as_one_word(value)),
            Some(value) => format!(" {value}"),
            None => String::new(),
        };
        format!("--{}{value}", self.name.replace('_', "-"))
    }
}

/// Double quotes work in every shell, but some characters are obeyed even inside them.
fn as_one_word(text: &str) -> String {
    if text.chars().all(|c| c.is_ascii_alphanumeric() || "_-+.,:/".contains(c)) {
        text.into()
    } else if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', "'\\''"))
    } else {
        format!("\"{text}\"")
    }
}

impl Advice {
    // Hundreds of messages are built from these two, and inlining them would slow the build.
    #[inline(never)]
    fn of(text: &dyn fmt::Display) -> Self {
        Self(vec![Part::Words(text.to_string())])
    }

    #[inline(never)]
    fn followed_by(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The pieces one after another, with words between them.
    pub fn joined(pieces: impl IntoIterator<Item = impl Into<Self>>, between: &str) -> Self {
        let pieces = pieces.into_iter().map(Into::into);
        pieces.reduce(|all, next| all + between + next).unwrap_or_default()
    }

    /// With a line of detail below it. The line may have no line break of its own.
    #[must_use]
    pub fn with_detail(self, detail: Self) -> Self {
        self + BEFORE_DETAIL + detail
    }

    /// Whether it has such lines. A line break in a user's text does not count.
    pub fn has_details(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Words(words) if words == BEFORE_DETAIL))
    }

    /// The fields that it names, in order.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().filter_map(|part| match part {
            Part::Words(_) => None,
            Part::Field(field) => Some(field),
        })
    }

    /// The message, with each field as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Field) -> String) -> String {
        let text = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Field(field) => spell(field),
        };
        self.0.iter().map(text).collect()
    }
}

impl<More: Into<Advice>> Add<More> for Advice {
    type Output = Self;

    fn add(self, more: More) -> Self {
        self.followed_by(more.into())
    }
}

impl<More: Into<Advice>> Add<More> for Field {
    type Output = Advice;

    fn add(self, more: More) -> Advice {
        Advice::from(self) + more
    }
}

impl From<Field> for Advice {
    fn from(field: Field) -> Self {
        Self(vec![Part::Field(field)])
    }
}

impl From<&str> for Advice {
    fn from(text: &str) -> Self {
        words(text)
    }
}

impl From<String> for Advice {
    fn from(text: String) -> Self {
        Self(vec![Part::Words(text)])
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{} = {value}`", self.name),
            None => write!(f, "`{}`", self.name),
        }
    }
}

/// For a program's own logs. A user should see it [spelled](Advice::spelled).
impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Field::to_string))
    }
}
