//! What an audit says when the rolls do not fit the die, and what to do about it.

use dice_log::Offer;
use dice_stats::{Misgiving, Rival, Source};

use super::choice::Unassumable;
use super::counter::Counter;
use crate::prelude::*;

pub(super) const TOO_MANY_ROLLS: &str = "the counts pass the limit of 10^15";
pub(super) const TOO_MANY_TOTALS: &str = "an audit is limited to 10,000 different totals";
pub(super) const SORTED_FACES: &str =
    "the higher face is always on the same side, so the two dice are tested as one";
pub(super) const TENS_ASSUMED: &str =
    "every roll is a multiple of ten, so the ten-sided die that is marked in tens was assumed";
/// The most faces, or codes for no roll, that advice spells out.
const MAX_ADVISED: usize = 21;

/// What advice about one die must know of its log.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    /// The die's name, if the other dice are so unlike it that advice must leave them out.
    pub(super) column: Option<&'a str>,
    /// How the log writes 0.
    pub(super) zero: Option<&'a str>,
}

impl Scope<'_> {
    pub(super) fn written(self, number: i64) -> String {
        self.zero.filter(|_| number == 0).map_or(number.to_string(), String::from)
    }

    fn only(self, way: impl Into<Advice>) -> Advice {
        let column = self.column.map(|name| field("column").exactly(name) + " ");
        column.unwrap_or_default() + way
    }

    fn die(self, spelling: impl std::fmt::Display) -> Advice {
        self.only(field("die").exactly(spelling))
    }

    fn skips(self, numbers: &[i64]) -> Advice {
        Advice::joined(
            numbers.iter().map(|&number| field("skip").exactly(self.written(number))),
            " ",
        )
    }
}

/// A problem with one die, which its log can settle if no field does.
fn about_a_die(problem: impl Into<Advice>) -> Offer {
    Offer::new(problem).otherwise("name the die in its heading or its label, as in \"Blue (d20)\"")
}

pub(super) fn too_many_faces() -> Advice {
    words("its dice have more than the limit of 4,000,000 faces in all; give ")
        + field("column")
        + " for fewer"
}

pub(super) fn name_another() -> Advice {
    words(" (if the log names the wrong die, give ") + field("die") + ")"
}

pub(super) fn tens(tenth_face: i64) -> String {
    format!("faces:10,20,30,40,50,60,70,80,90,{tenth_face}")
}

/// The warning for a misgiving about an assumed die with so many sides.
pub(super) fn of_misgiving(misgiving: &Misgiving, assumed: usize, scope: Scope) -> Offer {
    let unlike = |because: String| {
        about_a_die(because + ", so these do not look like a single die's rolls")
            .or(scope.die(format!("d{assumed}")) + " if they are")
    };
    match *misgiving {
        Misgiving::OnlyOnes => {
            Offer::new("nothing but 1 came up, which does not show the die's size")
                .otherwise(words("give ") + field("die"))
        }
        Misgiving::Rival(ref rival) => of_rival(rival, assumed, scope),
        Misgiving::NothingBelow(lowest) => unlike(format!("nothing below {lowest} came up")),
        Misgiving::Gap { faces, highest } => {
            unlike(format!("{faces} faces in a row never came up"))
                .or(scope.only(field("skip").to(highest)) + format!(" if the {highest} is a slip"))
        }
        Misgiving::Size { highest } => {
            Offer::new(format!("the highest face is {highest}, and a d{assumed} was assumed"))
                .otherwise(words("if that is wrong, give ") + field("die"))
        }
    }
}

pub(super) fn of_rival(rival: &Rival, assumed: usize, scope: Scope) -> Offer {
    let problem = format!(
        "these look less like the rolls of a d{assumed} than like {}",
        in_words(rival, scope)
    );
    let ways = ways_to_test(rival, scope).into_iter();
    ways.fold(about_a_die(problem), Offer::or)
        .or(scope.die(format!("d{assumed}")) + " if they are a d" + assumed.to_string() + "'s")
}

fn spelling_of(source: Source) -> String {
    match source {
        Source::Die { sides } => format!("d{sides}"),
        Source::Tens { tenth_face } => tens(tenth_face),
        Source::Totals { dice, sides } => format!("{dice}d{sides}"),
        Source::Fudge => "4dF".into(),
        Source::Successes { dice, sides, target } => format!("{dice}d{sides}cs>={target}"),
        Source::TwoDigits => "d6".into(),
    }
}

fn in_words(Rival { source, codes, .. }: &Rival, scope: Scope) -> String {
    let spelling = spelling_of(*source);
    let what = match source {
        Source::Die { .. } => format!("the rolls of a {spelling}"),
        Source::Tens { .. } => "the rolls of a die that is marked in tens".into(),
        Source::Totals { .. } | Source::Fudge => format!("the totals of {spelling}"),
        Source::Successes { .. } => format!("counts of successes, such as those of {spelling}"),
        Source::TwoDigits => "throws of two dice, written as two digits".into(),
    };
    let written = joined(codes.iter().map(|&code| scope.written(code)), " and ");
    match (source, codes.len()) {
        (_, 0) => what,
        (Source::TwoDigits, 1) => format!("{what}, with {written} as a slip"),
        (Source::TwoDigits, _) => format!("{what}, with {written} as slips"),
        (_, 1) => format!("{what}, with {written} as a slip or a code for no roll"),
        _ => format!("{what}, with {written} as slips or codes for no roll"),
    }
}

fn ways_to_test(Rival { source, codes, .. }: &Rival, scope: Scope) -> Vec<Advice> {
    let (die, craps) = (field("die").exactly(spelling_of(*source)), field("craps"));
    let fields = match source {
        Source::TwoDigits => vec![craps],
        Source::Totals { dice: 2, sides: 6 } => vec![die, craps],
        _ => vec![die],
    };
    let skips = if codes.is_empty() { Advice::default() } else { words(" ") + scope.skips(codes) };
    // Many pools give much the same counts, and only the user knows which was rolled.
    let proviso =
        if matches!(source, Source::Successes { .. }) { " if that was the roll" } else { "" };
    fields.into_iter().map(|field| scope.only(field + skips.clone() + proviso)).collect()
}

/// `unusual` has the numbers that would have to be skipped for every die of the log to be assumed.
pub(super) fn of_unassumable(
    why: &Unassumable,
    counter: &Counter,
    unusual: &[i64],
    scope: Scope,
) -> Offer {
    let problem = match why.number {
        Some(number) => {
            format!(
                "line {}: no die numbered from 1 can show a {}",
                why.line,
                scope.written(number)
            )
        }
        None => "it has an open class, which hides the die's size".into(),
    };
    if let Some(rival) = &why.rival {
        let offer =
            about_a_die(format!("{problem}, and these look like {}", in_words(rival, scope)));
        return ways_to_test(rival, scope).into_iter().fold(offer, Offer::or);
    }
    let mut offer = Offer::new(problem);
    if why.number.is_some() {
        offer.ways.extend(die_with_these_faces(counter, scope));
    }
    if (1..=MAX_ADVISED).contains(&unusual.len()) {
        let what =
            if unusual.len() == 1 { " if that is no roll" } else { " if those are no rolls" };
        offer.ways.push(scope.skips(unusual) + what);
    }
    let name_it = words("say what was rolled with ") + field("die");
    offer.otherwise(name_it + ", or name the die in its heading or its label")
}

fn die_with_these_faces(counter: &Counter, scope: Scope) -> Option<Advice> {
    let numbers = counter.firsts().into_iter().map(|(_, number)| number);
    let (lowest, highest) = (numbers.clone().min()?, numbers.max()?);
    match (lowest, highest) {
        (0, 7..=9) => Some(scope.die("d10") + " for a d10 marked from 0"),
        (0, 50..=99) => Some(scope.die("d100") + " for a d100 marked from 00"),
        _ if highest.abs_diff(lowest) < MAX_ADVISED as u64 => Some(
            scope.die(format!("faces:{}", joined(lowest..=highest, ",")))
                + " for a die with those faces",
        ),
        _ => None,
    }
}
