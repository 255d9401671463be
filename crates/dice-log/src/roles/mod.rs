//! Giving every column of a table its role. This is the only place where that is decided.
//!
//! The evidence is weighed in this order:
//!
//! 1. the columns that the user named;
//! 2. what each column shows by itself, in [`evident_role`];
//! 3. whether the columns together are a [`tally`];
//! 4. if not, which of those that are still unexplained hold [`rolls`].

mod rolls;
mod tally;

use std::collections::HashSet;

use crate::cell::Cell;
use crate::column::{Column, find};
use crate::form::Purpose;
use crate::head::Head;
use crate::vocabulary::Heading;
use crate::{Doubt, Error, Form, Options, Role};

const MAX_COLUMNS: usize = 100;

/// The role of each column, and the places of those that hold rolls or counts, in reading order.
pub(crate) fn assign(
    head: &Head,
    options: &Options,
    purpose: Purpose,
    doubts: &mut Vec<Doubt>,
) -> Result<(Vec<Role>, Vec<usize>), Error> {
    let named = |field: &'static str, names: &[String]| -> Result<Vec<&Column>, Error> {
        names.iter().map(|name| find(&head.columns, field, name)).collect()
    };
    let (chosen, by) = (named("column", &options.columns)?, named("by", &options.by)?);
    let faces = named("faces", options.faces.as_slice())?.pop();
    let mut given = HashSet::new();
    let mut all = chosen.iter().chain(&by).chain(&faces);
    if let Some(twice) = all.find(|column| !given.insert(column.place)) {
        return Err(Error::GivenTwice(twice.name.clone()));
    }

    let evident = head.columns.iter().map(evident_role).collect();
    let mut roles = Roles { head, options, purpose, chosen, roles: evident };
    roles.set(&by, Role::Labels);
    if head.talk == Some(Form::Bot) {
        return Ok((roles.roles, Vec::new()));
    } else if let Some(counts) = tally::under_faces(&roles)? {
        roles.set(&roles.unexplained(), Role::NotChosen);
        roles.set(&counts, Role::Counts);
        return Ok((roles.roles, counts.iter().map(|column| column.place).collect()));
    }
    let (read, role) = match tally::find(&roles, faces, doubts)? {
        Some(_) if purpose == Purpose::Replay => return Err(Error::TallyHasNoOrder),
        Some(tally) => {
            roles.set(&[tally.faces], Role::Faces);
            (tally.counts, Role::Counts)
        }
        None => (rolls::find(&mut roles, doubts)?, Role::Rolls),
    };
    if read.len() > MAX_COLUMNS {
        return Err(Error::TooManyColumns);
    }
    roles.set(&roles.unexplained(), Role::NotChosen);
    roles.set(&read, role);
    Ok((roles.roles, read.iter().map(|column| column.place).collect()))
}

/// What a column is by its own cells and heading. `Rolls` only means that nothing else explains it.
fn evident_role(column: &Column) -> Role {
    let is_long_enough = column.heading != Heading::Count && column.filled() > 3;
    let opens_a_short_log =
        column.counts_up() && column.wholes[0] <= 1 && (column.place <= 1 || is_long_enough);
    match column.heading {
        // A die's column is read even if it starts late or is damaged, so that nothing is lost unseen.
        Heading::Die if column.filled() == 0 || column.count(Cell::holds_rolls) > 0 => Role::Rolls,
        _ if column.filled() == 0 => Role::Empty,
        _ if !column.holds_rolls() && column.holds_words() => Role::Text,
        _ if !column.holds_rolls() => Role::NotWhole,
        _ if column.numbers_the_rows() => Role::RowNumbers,
        Heading::Index | Heading::Roll | Heading::Count if opens_a_short_log => Role::RowNumbers,
        heading if heading.is_bookkeeping() => Role::Bookkeeping,
        _ => Role::Rolls,
    }
}

/// A table's columns, with the roles that they have so far.
struct Roles<'a> {
    head: &'a Head,
    options: &'a Options,
    purpose: Purpose,
    /// The columns that the user asked to have read.
    chosen: Vec<&'a Column>,
    roles: Vec<Role>,
}

impl<'a> Roles<'a> {
    fn of(&self, column: &Column) -> Role {
        self.roles[column.place]
    }

    fn with(&self, role: Role) -> Vec<&'a Column> {
        self.head.columns.iter().filter(|column| self.of(column) == role).collect()
    }

    fn unexplained(&self) -> Vec<&'a Column> {
        self.with(Role::Rolls)
    }

    fn set(&mut self, columns: &[&Column], role: Role) {
        columns.iter().for_each(|column| self.roles[column.place] = role);
    }

    /// The columns of numbers, whatever has been made of them, other than labels.
    fn numeric(&self) -> Vec<&'a Column> {
        let is_numeric = |column: &&Column| match self.of(column) {
            // Counts that cannot be read must be refused, not passed over.
            Role::NotWhole => column.heading == Heading::Count,
            Role::Labels => false,
            _ => column.holds_rolls(),
        };
        self.head.columns.iter().filter(is_numeric).collect()
    }
}
