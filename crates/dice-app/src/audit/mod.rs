//! `audit`: is this die fair, and is this shooter?

mod advice;
mod choice;
mod claim;
mod counted;
mod counter;
mod dice;
mod known;
mod misfits;
mod reading;
mod report;
mod shooter;
mod text;
#[cfg(feature = "page")]
pub(crate) mod view;

use std::io::Read;

use dice_core::{Error, Expression, MAX_COUNT, Workers};
use dice_log::Account;
use dice_support::decimal::Decimal;

use self::report::{Audited, DieReport, Question, Subject};
use crate::common::log::{Log, LogAccount, Reading, Refusal, Use};
use crate::common::typed_rolls::parse_field;
use crate::prelude::*;

const DEFAULT_ALPHA: f64 = 0.01;
/// Of many dice, the rest have their warnings only beside their own figures.
const MAX_WARNINGS: usize = 10;
/// A chart has a panel for each die.
const MAX_PANELS: usize = 100;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "AuditRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The name of a log, which is the host's first input.
    pub file: Option<String>,
    /// In place of a log.
    pub counts: Option<Counts>,
    pub die: Option<String>,
    pub sheet: Option<String>,
    pub column: Vec<String>,
    pub by: Vec<String>,
    pub pool: bool,
    pub faces: Option<String>,
    pub skip: Vec<String>,
    pub skip_bad: bool,
    pub craps: bool,
    pub tally: bool,
    pub list: bool,
    pub alpha: Option<Alpha>,
    pub chart: bool,
}

pub type Report = Answered<Question, Audited>;

typed! {
    /// How often each face came up, separated by commas or spaces.
    Counts(Vec<u64>), counts
}

typed! {
    /// How often a fair die may be called biased.
    #[derive(Copy)]
    Alpha(f64), alpha
}

fn counts(text: &str) -> Result<Vec<u64>, &'static str> {
    let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_matches(',')).collect();
    // `1,005` could be one count or two, and so could `1,500` among counts that spaces part.
    let may_be_thousands = |word: &&str| {
        let is_group =
            |digits: &str| digits.len() == 3 && (digits.starts_with('0') || words.len() > 1);
        !word.starts_with('0') && word.split(',').skip(1).any(is_group)
    };
    if words.iter().any(may_be_thousands) {
        return Err("a comma parts two counts, and cannot mark thousands; write 1000 for 1,000");
    }
    let count = |text: &str| Decimal::parse(&text.replace('_', ""))?.scaled(0);
    let between_commas = text.trim().trim_end_matches(',').split(',');
    let counts: Option<Vec<u64>> = between_commas
        .flat_map(|part| part.split_whitespace().chain(part.trim().is_empty().then_some("")))
        .map(count)
        .collect();
    let counts = counts.ok_or("counts are whole numbers of 0 or more, separated by commas")?;
    let total = counts.iter().fold(0, |total: u64, &count| total.saturating_add(count));
    let is_in_range = (1..=MAX_COUNT).contains(&total);
    is_in_range.then_some(counts).ok_or("the counts must add up to between 1 and 10^15")
}

fn alpha(text: &str) -> Result<f64, &'static str> {
    let alpha = text.parse().ok().filter(|&alpha| 0.0 < alpha && alpha < 1.0);
    alpha.ok_or("alpha is a chance above 0 and below 1, such as 0.01")
}

/// What was tested, and how it was read.
struct Examined {
    subject: Subject,
    read: String,
    account: Account,
    /// Those of the account, in words.
    doubts: Vec<Advice>,
}

impl Request {
    fn open_log<'a, 'host: 'a>(
        &self,
        name: &'a str,
        context: &Context<'host>,
    ) -> Outcome<(Log<'a>, impl Read + use<'a, 'host>)> {
        let options = dice_log::Options {
            columns: self.column.clone(),
            by: self.by.clone(),
            faces: self.faces.clone(),
            skip: self.skip.clone(),
            skip_bad: self.skip_bad,
            tally: self.tally,
            list: self.list,
            pool: self.pool,
        };
        let (sheet, die) = (self.sheet.clone(), self.die.clone());
        let reading = Reading { options, sheet, die, craps: self.craps };
        Log::open(name, reading, Use { takes: |_| true, attempt }, context)
    }

    fn alpha(&self) -> f64 {
        self.alpha.map_or(DEFAULT_ALPHA, |Alpha(alpha)| alpha)
    }

    fn given_counts(&self) -> Outcome<&[u64]> {
        match &self.counts {
            Some(Counts(counts)) => Ok(counts),
            None => refuse(field("file") + " or " + field("counts"), "give one"),
        }
    }

    /// Says why the tests could not be finished.
    fn unfinished<T>(&self, error: Error) -> Outcome<T> {
        let culprit = self.file.as_ref().map_or(field("counts").into(), words);
        if error != Error::BudgetSpent {
            return Err(error).blame(culprit);
        }
        let problem =
            words("testing all its dice is past the limit on work; audit fewer at a time: ");
        let fewer = field("column") + ", or leave out " + field("by");
        refuse(culprit, problem + "split the log, name fewer with " + fewer)
    }
}

fn given_die(spelling: Option<&str>, workers: Workers) -> Outcome<Option<Expression>> {
    spelling.map(|text| parse_field("die", text, workers)).transpose()
}

fn attempt(mut text: &[u8], reading: &Reading, workers: Workers) -> Result<(), Refusal> {
    if reading.craps {
        shooter::die_of(reading.die.as_deref(), workers)?;
        Ok(shooter::count(&mut text, &reading.options).map(drop)?)
    } else {
        counted::count(&mut text, reading, workers).map(drop)
    }
}

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    at_most_one([("file", request.file.is_some()), ("counts", request.counts.is_some())])?;
    let examine = if request.craps { shooter::examine } else { dice::examine };
    let Examined { mut subject, read, account, doubts } = examine(request, context)?;
    let name = request.file.as_deref().unwrap_or_default();
    doubts.iter().for_each(|doubt| context.warn(words(name) + ": " + doubt.clone()));
    let doubts: Vec<_> = doubts.into_iter().map(|doubt| context.sentence(doubt)).collect();
    let log = LogAccount::from(account);
    let (dice, shooters) = match &mut subject {
        Subject::Dice { dice } => (dice, &[][..]),
        Subject::Craps { all, shooters } => (&mut all.dice, &shooters[..]),
    };
    if request.chart && dice.len() > MAX_PANELS {
        let problem = format!("a chart has room for {MAX_PANELS} dice, not {}", dice.len());
        return refuse(field("plot"), problem);
    }
    // A lone shooter's dice are those of all the throws.
    let of_each = shooters.iter().filter(|_| shooters.len() > 1).flat_map(|shooter| &shooter.dice);
    warn_of(dice.iter().chain(of_each), context);
    // A doubt about the log is a doubt about each die's verdict.
    dice.iter_mut().for_each(|die| die.warnings.extend_from_slice(&doubts));
    let question = Question { file: request.file.clone(), read, alpha: request.alpha() };
    Ok(Answered { question, answer: Audited { subject, log, by_label: !request.by.is_empty() } })
}

fn warn_of<'a>(dice: impl Iterator<Item = &'a DieReport>, context: &Context) {
    let mut warnings = dice.flat_map(|die| die.warnings.iter().map(move |warning| (die, warning)));
    for (die, warning) in warnings.by_ref().take(MAX_WARNINGS) {
        context.warn(words(&die.short_name) + ": " + warning.advice.clone());
    }
    if let more @ 1.. = warnings.count() {
        context.warn(field("format").to("json") + " has " + counted(more as u64, "more warning"));
    }
}
