//! What was left out of a log, and why.

use std::collections::BTreeMap;

use dice_log::{Account, ColumnRole, Role, Skipped};
use dice_support::text::quoted_apart;

use crate::prelude::*;

/// The rest are in the JSON.
const MAX_COLUMNS_NAMED: usize = 12;

#[derive(Default, Serialize)]
pub struct LogAccount {
    pub column_roles: Vec<ColumnRole>,
    pub skipped: BTreeMap<Skipped, u64>,
}

impl From<Account> for LogAccount {
    fn from(account: Account) -> Self {
        Self { column_roles: account.columns, skipped: account.skipped }
    }
}

impl LogAccount {
    pub(crate) fn is_empty(&self) -> bool {
        self.column_roles.is_empty() && self.skipped.is_empty()
    }

    pub(crate) fn describe(&self, doc: &mut Doc) {
        let names = quoted_apart(self.column_roles.iter().map(|column| &column.name));
        let reasons = self.column_roles.iter().map(|column| reason(column.role));
        let passed_over = |(name, reason): (_, Option<_>)| Some(format!("{name} ({})", reason?));
        let mut columns: Vec<String> = names.iter().zip(reasons).filter_map(passed_over).collect();
        if columns.len() > MAX_COLUMNS_NAMED {
            let more = columns.split_off(MAX_COLUMNS_NAMED).len();
            columns.push(format!("and {}", counted(more as u64, "more column")));
        }
        if !columns.is_empty() {
            doc.say(format!("Passed over: {}.", columns.join(", ")));
        }
        if !self.skipped.is_empty() {
            let skipped = self.skipped.iter().map(|(&what, &count)| in_words(what, count));
            doc.say(words("Skipped: ") + Advice::joined(skipped, ", ") + ".");
        }
    }
}

fn reason(role: Role) -> Option<&'static str> {
    Some(match role {
        Role::Rolls | Role::Faces | Role::Counts | Role::Labels | Role::Empty => return None,
        Role::Totals => "totals",
        Role::RowNumbers => "row numbers",
        Role::Bookkeeping => "not rolls, by its name",
        Role::Pattern => "it keeps to a pattern",
        Role::NotWhole => "not whole numbers",
        Role::Text => "text",
        Role::NotChosen => "not asked for",
    })
}

fn in_words(what: Skipped, count: u64) -> Advice {
    let (noun, which) = match what {
        Skipped::Title => ("line", " above the rolls"),
        Skipped::Header => ("header", ""),
        Skipped::Comment => ("comment", ""),
        Skipped::Sentence => ("line", " of other text"),
        Skipped::NoRoll => ("row", " with no roll"),
        Skipped::Footer => ("footer", ""),
        Skipped::LineLabel => ("line label", ""),
        Skipped::OtherTable => ("row", " of another table"),
        Skipped::Summary => ("cell", " of a summary beside the rolls"),
        Skipped::Bad => ("bad cell", ""),
        Skipped::OnRequest => return words(counted(count, "cell")) + " named by " + field("skip"),
    };
    words(counted(count, noun)) + which
}
