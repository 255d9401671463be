//! All that a user can say about how to read a log, and how advice changes it.

use dice_log::Options;

use crate::prelude::*;

#[derive(Clone, Default)]
pub(crate) struct Reading {
    pub(crate) options: Options,
    pub(crate) sheet: Option<String>,
    pub(crate) die: Option<String>,
    pub(crate) craps: bool,
}

impl Reading {
    /// With the fields of a piece of advice, unless they cannot be given with those that are here.
    pub(super) fn following(&self, way: &Advice) -> Option<Self> {
        let mut changed = self.clone();
        let Self { options, sheet, die, craps } = &mut changed;
        // Advice names all the columns to read.
        if way.fields().any(|field| field.name == "column") {
            options.columns.clear();
        }
        for field in way.fields() {
            match (field.name, field.value.clone()) {
                ("column", Some(column)) => options.columns.push(column),
                ("by", Some(column)) => options.by.push(column),
                ("skip", Some(text)) => options.skip.push(text),
                ("faces", column @ Some(_)) => options.faces = column,
                ("sheet", name @ Some(_)) => *sheet = name,
                ("die", spelling @ Some(_)) => *die = spelling,
                ("skip_bad", None) => options.skip_bad = true,
                ("tally", None) => options.tally = true,
                ("list", None) => options.list = true,
                ("pool", None) => options.pool = true,
                ("craps", None) => *craps = true,
                _ => return None,
            }
        }
        let is_by_columns = !options.columns.is_empty() || options.faces.is_some() || options.tally;
        let has_clash = options.list && (is_by_columns || *craps);
        (!has_clash).then_some(changed)
    }
}
