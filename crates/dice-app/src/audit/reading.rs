//! The phrase that says how a log was read.

use dice_log::{Account, Form, Role};
use dice_support::text::quoted_apart;

use crate::prelude::*;

/// The rest are in the JSON.
const MAX_NAMED: usize = 12;

pub(super) const OF_COUNTS: &str = "the counts given";

/// What follows "Read". `list` describes a log that has no columns.
pub(super) fn describe(account: &Account, list: &str) -> String {
    let columns = |role: Role| {
        let mut names =
            account.columns.iter().filter(|column| column.role == role).map(|column| &column.name);
        let named = quoted_apart(names.by_ref().take(MAX_NAMED));
        let more = if names.next().is_some() { " and more" } else { "" };
        let plural = if named.len() > 1 { "s" } else { "" };
        (!named.is_empty()).then(|| format!("column{plural} {}{more}", named.join(", ")))
    };
    let read = match (columns(Role::Rolls), columns(Role::Faces), columns(Role::Counts)) {
        (Some(rolls), ..) => format!("the rolls in {rolls}"),
        (_, Some(faces), Some(counts)) => format!("a tally: faces in {faces}, counts in {counts}"),
        (_, None, Some(counts)) => format!("a tally: faces as headings, counts in {counts}"),
        _ if account.form == Form::Bot => "the faces in a dice bot's lines".into(),
        _ if account.form == Form::Json => "the output of dice-cli".into(),
        _ if account.form == Form::Transcript => "the rolls of a transcript".into(),
        _ => list.into(),
    };
    let Some(labels) = columns(Role::Labels) else { return read };
    let filled = match account.filled_down {
        0 => String::new(),
        blanks => format!(", with {} filled from above", counted(blanks, "blank label")),
    };
    format!("{read}, for each label in {labels}{filled}")
}
