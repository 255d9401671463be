//! Whether a table is a tally, and which of its columns are the faces and the counts.

use dice_support::names::plain;

use super::Roles;
use crate::column::{Column, arguments};
use crate::form::Purpose;
use crate::vocabulary::Heading;
use crate::{Doubt, Error, Role};

/// The numbers of rows that a die's tally, or that of two d6, has.
const TALLY_LENGTHS: [usize; 7] = [4, 6, 8, 10, 11, 12, 20];

pub(super) struct Tally<'a> {
    pub(super) faces: &'a Column,
    pub(super) counts: Vec<&'a Column>,
}

/// The columns of counts, in a tally whose headings are its faces.
pub(super) fn under_faces<'a>(roles: &Roles<'a>) -> Result<Option<Vec<&'a Column>>, Error> {
    let (head, options) = (roles.head, roles.options);
    let (Some(headings), Some(header)) = (&head.face_headings, &head.header) else {
        return Ok(None);
    };
    if !roles.chosen.is_empty() {
        Ok(None)
    } else if !options.tally && !headings.head_counts(header, &head.rows) {
        Err(Doubt::FacesAboveCounts.into())
    } else if roles.purpose == Purpose::Replay {
        Err(Error::TallyHasNoOrder)
    } else {
        Ok(Some(head.columns[headings.places()].iter().collect()))
    }
}

/// A table is a tally if the user says so, or its headings do.
pub(super) fn find<'a>(
    roles: &Roles<'a>,
    given_faces: Option<&'a Column>,
    doubts: &mut Vec<Doubt>,
) -> Result<Option<Tally<'a>>, Error> {
    let numeric = roles.numeric();
    let (headed_counts, others): (Vec<&Column>, Vec<&Column>) =
        numeric.iter().partition(|&&column| {
            Some(column) != given_faces && is_headed_as_counts(roles, column, numeric[0])
        });
    let is_told = roles.options.tally || given_faces.is_some();
    if !is_told && !headings_show_a_tally(roles, &headed_counts, &others) {
        doubts.extend(doubt_of_an_unheaded_tally(roles, &numeric)?);
        return Ok(None);
    }
    let faces = given_faces.map_or_else(|| faces_among(roles, &others, &headed_counts), Ok)?;
    if !is_told && roles.options.by.is_empty() && !faces.is_distinct() {
        return Err(doubt_of_repeated_faces(roles, faces, &others).into());
    }
    let later = others.into_iter().filter(|column| column.place > faces.place);
    let is_unexplained = |column: &&Column| {
        !matches!(column.heading, Heading::Total | Heading::Aside | Heading::Occasion)
    };
    let best_first = [
        roles.chosen.clone(),
        headed_counts,
        later.clone().filter(is_unexplained).collect(),
        later.take(1).collect(),
    ];
    let counts =
        best_first.into_iter().find(|counts| !counts.is_empty()).ok_or(Error::HalfATally)?;
    Ok(Some(Tally { faces, counts }))
}

/// `count` and `n` may number the rows instead, when they come first.
fn is_headed_as_counts(roles: &Roles, column: &Column, first_numeric: &Column) -> bool {
    match column.heading {
        Heading::Count => column != first_numeric || roles.of(column) != Role::RowNumbers,
        _ => plain(&column.name) == "n" && column != first_numeric && !column.counts_up(),
    }
}

/// They do not if the user chose a column that could not be the tally's counts.
fn headings_show_a_tally(roles: &Roles, headed_counts: &[&Column], others: &[&Column]) -> bool {
    let leads_with_faces =
        others.len() > 1 && others[0].heading == Heading::Face && others[0].is_distinct();
    let has_counts = !headed_counts.is_empty() && !others.is_empty();
    let may_be_counts = |chosen: &&Column| {
        headed_counts.contains(chosen) || (leads_with_faces && *chosen != others[0])
    };
    (leads_with_faces || has_counts) && roles.chosen.iter().all(may_be_counts)
}

fn faces_among<'a>(
    roles: &Roles,
    others: &[&'a Column],
    headed_counts: &[&Column],
) -> Result<&'a Column, Error> {
    let mut candidates: Vec<&Column> =
        others.iter().copied().filter(|column| !roles.chosen.contains(column)).collect();
    let is_headed_as_faces =
        |column: &&&Column| matches!(column.heading, Heading::Face | Heading::Value);
    if let Some(&headed) = candidates.iter().find(is_headed_as_faces) {
        return Ok(headed);
    }
    // After the first, a column could be the faces only by its place or by its numbers.
    let (first, last) = (*candidates.first().ok_or(Error::HalfATally)?, roles.numeric().pop());
    let is_before_counts =
        |column: &Column| headed_counts.last().is_some_and(|counts| counts.place > column.place);
    candidates.retain(|&column| {
        column == first || is_before_counts(column) || (column.is_a_range() && Some(column) != last)
    });

    let is_unexplained =
        |column: &&Column| roles.of(column) == Role::Rolls || column.heading == Heading::Unknown;
    if candidates.iter().any(is_unexplained) {
        candidates.retain(|column| !column.heading.is_bookkeeping());
    }
    match candidates[..] {
        [faces] => Ok(faces),
        _ => Err(Doubt::WhichFaces(arguments(candidates)).into()),
    }
}

/// A face that is listed twice may be that of two dice, if some column could tell them apart.
fn doubt_of_repeated_faces(roles: &Roles, faces: &Column, others: &[&Column]) -> Doubt {
    let which_die = others.iter().copied().find(|column| column.heading == Heading::WhichDie);
    let labels = roles.with(Role::Text).first().copied().or(which_die);
    let labels = labels.filter(|_| roles.purpose != Purpose::Replay);
    Doubt::RepeatedFaces {
        faces: faces.argument.clone(),
        labels: labels.map(|labels| labels.argument.clone()),
    }
}

/// A short log in which one column lists a die's faces, and the next could be their counts, is
/// refused. It only gets a warning if those faces are more likely the numbers of its rows.
fn doubt_of_an_unheaded_tally(roles: &Roles, numeric: &[&Column]) -> Result<Option<Doubt>, Error> {
    let Some(&[faces, counts]) = numeric.windows(2).rfind(|pair| pair[0].is_a_range()) else {
        return Ok(None);
    };
    let may_be_a_tally = roles.chosen.is_empty()
        && has_a_tallys_length(roles, faces, numeric.len())
        && may_head_faces(faces.heading, numeric.last() == Some(&counts))
        && !is_headed_as_rolls(counts);
    if !may_be_a_tally {
        return Ok(None);
    }
    let rolls =
        numeric.iter().copied().filter(|column| column.place > faces.place || !faces.counts_up());
    let doubt = Doubt::TallyOrRolls { faces: faces.argument.clone(), rolls: arguments(rolls) };
    let may_number_rows = numeric.len() > 2 && faces.counts_up() && faces.numbers_the_rows();
    match roles.purpose {
        Purpose::Replay => Err(Error::TallyHasNoOrder),
        Purpose::Dice if may_number_rows => Ok(Some(doubt)),
        _ => Err(doubt.into()),
    }
}

fn has_a_tallys_length(roles: &Roles, faces: &Column, numeric_columns: usize) -> bool {
    let rows = roles.head.rows.len();
    let is_usual = match roles.purpose {
        Purpose::Dice if roles.head.header.is_some() => {
            TALLY_LENGTHS.contains(&rows) || (rows < 20 && faces.heading == Heading::Value)
        }
        Purpose::Dice => rows <= 100 && numeric_columns == 2,
        Purpose::Throws | Purpose::Replay => rows == 11 && faces.highest() == 12,
    };
    is_usual && faces.filled() == rows
}

/// Before several columns of numbers, `Roll` numbers the rows.
fn may_head_faces(heading: Heading, is_before_the_last: bool) -> bool {
    matches!(heading, Heading::Unknown | Heading::Value | Heading::Total | Heading::WhichDie)
        || (heading == Heading::Roll && is_before_the_last)
}

/// A plural, such as `Rolls`, could head counts.
fn is_headed_as_rolls(column: &Column) -> bool {
    (column.heading.names_rolls() && !column.name.ends_with('s'))
        || ["score", "die"].contains(&&*plain(&column.name))
}
