//! What the names in a formula stand for.

use std::collections::BTreeMap;

use dice_support::names::nearest;
use dice_support::text::quoted;
use winnow::Parser;

use super::syntax::{self, KEYWORDS, Operator, Syntax};
use super::{Formula, Number, Term};
use crate::table::bet::Bet;
use crate::table::house::House;
use crate::table::strategy::figures::{Figures, Measure, Span};
use crate::table::strategy::memory::{Memory, Slot};

static FIGURES: [(&str, Measure, Span); 8] = [
    ("total", Measure::Total, Span::Roll),
    ("seven_out", Measure::SevenOuts, Span::Roll),
    ("point_made", Measure::PointsMade, Span::Roll),
    ("rolls", Measure::Rolls, Span::Session),
    ("shooters", Measure::SevenOuts, Span::Session),
    ("shooter_rolls", Measure::Rolls, Span::Shooter),
    ("shooter_points", Measure::PointsMade, Span::Shooter),
    ("shooter_profit", Measure::Profit, Span::Shooter),
];
const OF_THE_TABLE: [&str; 6] = ["point", "minimum", "cash", "worth", "profit", "peak_profit"];
const OF_A_BET: [&str; 3] = ["number", "unit", "hits"];
/// Each with how it is written.
const FUNCTIONS: [(&str, &str); 8] = [
    ("stake", "stake('place 6', ...)"),
    ("won", "won('pass', ...)"),
    ("hits", "hits('inside', ...)"),
    ("min", "min(a, b, ...)"),
    ("max", "max(a, b, ...)"),
    ("if", "if(test, a, b)"),
    ("floor", "floor(x) or floor(x, step)"),
    ("ceil", "ceil(x) or ceil(x, step)"),
];

fn built_in_values() -> impl Iterator<Item = &'static str> {
    FIGURES.iter().map(|&(name, ..)| name).chain(OF_THE_TABLE).chain(OF_A_BET)
}

pub(in crate::table::strategy) fn is_built_in(name: &str) -> bool {
    let functions = FUNCTIONS.map(|(name, _)| name);
    built_in_values().chain(functions).chain(KEYWORDS).any(|known| known == name)
}

pub(in crate::table::strategy) fn is_name(text: &str) -> bool {
    syntax::word.parse(text).is_ok()
}

/// A name that the file gives.
#[derive(Clone, Copy)]
pub(in crate::table::strategy) enum Named {
    Setting(Number),
    Memory(Slot),
}

/// The names of one file, and all that its formulas have been found to need.
#[derive(Default)]
pub(in crate::table::strategy) struct Scope {
    pub(crate) house: House,
    pub(crate) named: BTreeMap<String, Named>,
    pub(crate) figures: Figures,
    pub(crate) memory: Memory,
    pub(crate) reads_money: bool,
    pub(crate) reads_bets: bool,
    pub(crate) is_in_a_bet: bool,
    /// How far the formulas of that `[[bet]]` tell its bare `hits` apart, if any reads them.
    pub(crate) own_hits: Option<i64>,
    /// The names that stand for a bet: those that are a whole amount, or that a formula raises to
    /// the minimum, as in `max(base, minimum)`.
    pub(crate) stakes: Vec<String>,
    /// How many terms a turn may have to work out.
    pub(crate) terms: u64,
    can_change: bool,
}

type LookUp<T = Term> = Result<T, String>;

impl Scope {
    pub(crate) fn formula(&mut self, text: &str, line: u32) -> LookUp<Formula> {
        let others_read_money = std::mem::take(&mut self.reads_money);
        self.can_change = false;
        let term = self.term(&syntax::parse(text)?, i64::MAX)?;
        let Self { can_change, reads_money, .. } = *self;
        self.reads_money |= others_read_money;
        Ok(Formula { term, line, can_change, reads_money })
    }

    /// Where a figure is kept, for a reader that tells its values apart up to `most`.
    pub(crate) fn slot(&mut self, measure: Measure, span: Span, most: i64) -> Slot {
        self.figures.slot((measure, span), most, &mut self.memory)
    }

    /// If it is a count, its reader tells its values apart up to `most`.
    fn term(&mut self, syntax: &Syntax, most: i64) -> LookUp {
        self.terms += 1;
        Ok(match syntax {
            Syntax::Number(digits) => {
                let wrong = || format!("{} is not a number of up to 18 digits", quoted(digits));
                Term::Constant(Number::parse(digits).ok_or_else(wrong)?)
            }
            Syntax::Quoted(text) => {
                return Err(format!("{} in quotes goes only in stake, won or hits", quoted(text)));
            }
            Syntax::Name(name) => self.value(name, most)?,
            Syntax::Call(name, arguments) => self.call(name, arguments, most)?,
            Syntax::Not(test) => Term::Not(Box::new(self.term(test, 1)?)),
            Syntax::Binary(operator, operands) => {
                let [left, right] = &**operands;
                let (of_left, of_right) = match operator {
                    Operator::And | Operator::Or => (1, 1),
                    Operator::AtLeast | Operator::Less => {
                        (self.reaching(right), self.just_above(left))
                    }
                    Operator::AtMost | Operator::More => {
                        (self.just_above(right), self.reaching(left))
                    }
                    Operator::Equal | Operator::Unequal => {
                        (self.just_above(right), self.just_above(left))
                    }
                    _ => (i64::MAX, i64::MAX),
                };
                let operands = [self.term(left, of_left)?, self.term(right, of_right)?];
                Term::Binary(*operator, Box::new(operands))
            }
            Syntax::In(value, choices) => {
                let most = choices.iter().map(|choice| self.just_above(choice)).max().unwrap_or(0);
                Term::In(Box::new(self.term(value, most)?), self.terms(choices, i64::MAX)?)
            }
        })
    }

    fn terms(&mut self, all: &[Syntax], most: i64) -> LookUp<Vec<Term>> {
        all.iter().map(|syntax| self.term(syntax, most)).collect()
    }

    /// Counts from here up all compare alike with a constant.
    fn just_above(&self, syntax: &Syntax) -> i64 {
        self.constant(syntax).map_or(i64::MAX, |number| number.floor().saturating_add(1).max(0))
    }

    /// Counts from here up are all at least a constant.
    fn reaching(&self, syntax: &Syntax) -> i64 {
        self.constant(syntax)
            .map_or(i64::MAX, |number| number.negated().floor().saturating_neg().max(0))
    }

    fn constant(&self, syntax: &Syntax) -> Option<Number> {
        match syntax {
            Syntax::Number(digits) => Number::parse(digits),
            Syntax::Name(name) => match self.named.get(*name) {
                Some(&Named::Setting(number)) => Some(number),
                _ => None,
            },
            _ => None,
        }
    }

    fn figure(&mut self, measure: Measure, span: Span, most: i64) -> Term {
        self.can_change = true;
        self.reads_bets |= measure.is_money() || matches!(measure, Measure::Wins(_));
        if measure.is_money() {
            Term::Hundredths(self.slot(measure, span, i64::MAX))
        } else {
            Term::Whole(self.slot(measure, span, most))
        }
    }

    fn value(&mut self, name: &str, most: i64) -> LookUp {
        if let Some((_, measure, span)) = FIGURES.iter().find(|(known, ..)| *known == name) {
            return Ok(self.figure(measure.clone(), *span, most));
        } else if OF_A_BET.contains(&name) && !self.is_in_a_bet {
            return Err(format!("`{name}` belongs to a bet, so it goes only in a [[bet]]"));
        }
        let term = match (name, self.named.get(name)) {
            (_, Some(&Named::Setting(number))) => Term::Constant(number),
            (_, Some(&Named::Memory(slot))) => Term::Hundredths(slot),
            ("point", _) => Term::Point,
            ("minimum", _) => Term::Minimum,
            ("cash", _) => Term::Cash,
            ("worth", _) => Term::Worth,
            ("profit", _) => Term::Profit,
            ("peak_profit", _) => {
                let fall = self.figure(Measure::Fall, Span::Session, most);
                self.reads_money = true;
                Term::Binary(Operator::Plus, Box::new([Term::Profit, fall]))
            }
            ("number", _) => Term::OwnNumber,
            ("unit", _) => Term::OwnUnit,
            ("hits", _) => Term::OwnHits,
            _ => return Err(self.unknown(name)),
        };
        self.reads_money |= matches!(term, Term::Cash | Term::Worth | Term::Profit);
        if let Term::OwnHits = term {
            self.own_hits = self.own_hits.max(Some(most));
        }
        self.can_change |=
            !matches!(term, Term::Constant(_) | Term::Minimum | Term::OwnNumber | Term::OwnUnit);
        Ok(term)
    }

    fn unknown(&self, name: &str) -> String {
        if ["come", "come_out", "comeout"].contains(&name) {
            return "in a formula, the come-out is `not point`".into();
        }
        if let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) {
            return format!("`{name}` is written {usage}");
        }
        let names =
            self.named.keys().map(String::as_str).chain(built_in_values().map(|name| name as &str));
        let nearest = nearest(name, names.map(|name| (name, name))).unwrap_or_default();
        format!("there is no name {}; the nearest is {}", quoted(name), quoted(nearest))
    }

    fn call(&mut self, name: &str, arguments: &[Syntax], most: i64) -> LookUp {
        let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let nearest = nearest(name, FUNCTIONS.map(|(name, _)| (name, name)));
            let (name, nearest) = (quoted(name), nearest.unwrap_or_default());
            return Err(format!("there is no function {name}; the nearest is \"{nearest}\""));
        };
        let misused = || format!("`{name}` is written {usage}");
        let bets = |house: &House| bets_in(arguments, house)?.ok_or_else(misused);
        let one = Syntax::Number("1");
        let mut pair = |number: &Syntax, step: &Syntax| -> LookUp<Box<[Term; 2]>> {
            Ok(Box::new([self.term(number, i64::MAX)?, self.term(step, i64::MAX)?]))
        };
        Ok(match (name, arguments) {
            ("floor", [number]) => Term::Floor(pair(number, &one)?),
            ("floor", [number, step]) => Term::Floor(pair(number, step)?),
            ("ceil", [number]) => Term::Ceil(pair(number, &one)?),
            ("ceil", [number, step]) => Term::Ceil(pair(number, step)?),
            ("min", _) => {
                let most = arguments.iter().map(|other| self.reaching(other)).min();
                Term::Min(self.terms(arguments, most.unwrap_or(i64::MAX))?)
            }
            ("max", _) => {
                let names = || arguments.iter().filter_map(Syntax::name);
                if names().any(|name| name == "minimum") {
                    self.stakes.extend(names().map(String::from));
                }
                Term::Max(self.terms(arguments, i64::MAX)?)
            }
            ("if", [test, yes, no]) => Term::If(Box::new([
                self.term(test, 1)?,
                self.term(yes, i64::MAX)?,
                self.term(no, i64::MAX)?,
            ])),
            ("won", _) => self.figure(Measure::Net(bets(&self.house)?), Span::Roll, most),
            ("hits", _) => self.figure(Measure::Wins(bets(&self.house)?), Span::Shooter, most),
            ("stake", _) => {
                (self.can_change, self.reads_bets) = (true, true);
                Term::Stake(bets(&self.house)?)
            }
            _ => return Err(misused()),
        })
    }
}

/// The bets that these names in quotes stand for, each once. `None` if one is not in quotes.
fn bets_in(arguments: &[Syntax], house: &House) -> LookUp<Option<Vec<Bet>>> {
    let mut bets = Vec::new();
    for argument in arguments {
        let Syntax::Quoted(name) = argument else { return Ok(None) };
        bets.extend(house.bets_named(name).map_err(|error| error.to_string())?);
    }
    Ok(Some(house.bets().filter(|bet| bets.contains(bet)).collect()))
}
