//! The account of a log, in the reports of every command that reads one.

use std::collections::BTreeMap;

use dice_log::{Account, ColumnRole, Skipped};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct LogAccount {
    pub(crate) column_roles: Vec<ColumnRole>,
    pub(crate) skipped: BTreeMap<Skipped, u64>,
    pub(crate) warnings: Vec<String>,
}

impl From<Account> for LogAccount {
    fn from(account: Account) -> Self {
        let warnings = account.doubts.iter().map(ToString::to_string).collect();
        Self { column_roles: account.columns, skipped: account.skipped, warnings }
    }
}
