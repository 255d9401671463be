//! How the exact odds of strategies read.

use craps_engine::table::{Cents, Dollars, SessionEnd};

use super::report::{
    BANKROLL, BankrollNeeded, LONG_RUN, LongRunReport, Pick, SESSION, SessionReport, Solved,
};
use super::{Report, chart};
use crate::common::conditions::{Conditions, ENDINGS, ending_as_heading};
use crate::common::figures::Figures;
use crate::common::{lengths, profits};
use crate::prelude::*;

const MISSING: &str = "-";

impl Findings for Report {
    fn describe(&self, doc: &mut Doc) {
        let (conditions, strategies) = (&self.question, &self.answer.strategies);
        let sessions =
            || strategies.iter().filter_map(|solved| Some((solved, solved.part(SESSION)?)));
        let mut figures = Figures::of(strategies);
        if strategies.iter().any(|solved| solved.part(LONG_RUN).is_some()) {
            add_the_long_run(&mut figures);
        }
        if strategies.iter().any(|solved| solved.part(BANKROLL).is_some()) {
            add_the_bankroll(&mut figures);
        }
        if sessions().next().is_some() {
            let is_shown = |&end: &SessionEnd| {
                conditions.asks_about(end)
                    || sessions().any(|(_, session)| session.ended(end) > 0.0)
            };
            add_the_session(ENDINGS.into_iter().filter(is_shown), &mut figures);
        }
        if sessions().any(|(_, session)| lengths::differ(session.rolls_percentiles)) {
            add_the_lengths(conditions, &mut figures);
        }

        let is_exact = strategies.iter().all(|solved| solved.simulated.is_none());
        let method = if is_exact {
            "Nothing is rolled."
        } else {
            "Figures marked ~ are simulated, and the others exact."
        };
        doc.say(format!("{} {method}", conditions.in_words()));
        if !figures.is_empty() {
            figures.describe(|solved| &solved.name, doc);
        }
        let noted = strategies.iter().filter(|solved| !solved.notes.is_empty());
        for Solved { name, notes, .. } in noted {
            let notes = Advice::joined(notes.iter().map(|note| note.advice.clone()), " ");
            doc.say_apart(words(shortened(name, 40)) + ": " + notes);
        }
        let cut_off = sessions()
            .map(|(solved, session)| (&*solved.name, session.ended(SessionEnd::MaxRolls)));
        conditions.describe_cut_off(cut_off, doc);
        sessions().for_each(|(solved, session)| {
            profits::describe(&solved.label(SESSION), &session.profits, doc)
        });
        if !figures.is_empty() {
            doc.say_apart(format!(
                "The long run has unlimited cash, and an hour is {} rolls. The bankroll needed covers every bet of a session that has no stop-loss or win goal.",
                grouped(conditions.rolls_per_hour.unwrap_or(0)),
            ));
        }
    }

    fn chart(&self) -> Vec<Panel> {
        chart::panels(self)
    }

    fn rows(&self) -> Rows<'_> {
        Box::new(self.answer.strategies.iter().map(Solved::row))
    }
}

/// A figure of one part, marked if that is simulated.
fn cell<Part>(solved: &Solved, pick: Pick<Part>, figure: impl Fn(&Part) -> String) -> String {
    let simulated = solved.simulated(pick).map(|part| format!("~{}", figure(part)));
    simulated.or(pick(&solved.exact).map(figure)).unwrap_or(MISSING.into())
}

fn add_the_long_run(figures: &mut Figures<Solved>) {
    figures.add("In the long run", |_| String::new());
    let mut add = |label: &str, figure: fn(&LongRunReport) -> String| {
        figures.add(label, |solved| cell(solved, LONG_RUN, figure));
    };
    // A roll costs cents, so whole ones would say too little.
    add("  Profit per roll", |run| fine_dollars(run.profit_per_roll_cents / 100.0, 4));
    add("  Profit per shooter", |run| run.profit_per_shooter_cents.map_or(MISSING.into(), dollars));
    add("  Profit per hour", |run| dollars(run.profit_per_hour_cents));
    add("  Mean on the table", |run| dollars(run.mean_on_table_cents));
    figures.add("  Most on the table", |solved| {
        LONG_RUN(&solved.exact)
            .map_or(MISSING.into(), |run| run.most_on_table_cents.map_or("no most".into(), money))
    });
}

fn add_the_bankroll(figures: &mut Figures<Solved>) {
    figures.add("Bankroll needed", |_| String::new());
    let mut add = |label: &str, figure: fn(&BankrollNeeded) -> Cents| {
        figures.add(label, |solved| cell(solved, BANKROLL, |needed| money(figure(needed))));
    };
    add("  50 times in 100", |needed| needed.p50);
    add("  90 times in 100", |needed| needed.p90);
    add("  95 times in 100", |needed| needed.p95);
    add("  99 times in 100", |needed| needed.p99);
}

fn add_the_session(endings: impl Iterator<Item = SessionEnd>, figures: &mut Figures<Solved>) {
    figures.add("In this session", |_| String::new());
    let mut add = |label: &str, figure: &dyn Fn(&SessionReport) -> String| {
        figures.add(&format!("  {label}"), |solved| cell(solved, SESSION, figure));
    };
    add("Expected profit", &|session| dollars(session.expected_profit_cents));
    add("5th percentile", &|session| money(session.profit_percentiles_cents.p5));
    add("25th percentile", &|session| money(session.profit_percentiles_cents.p25));
    add("Median profit", &|session| money(session.profit_percentiles_cents.p50));
    add("75th percentile", &|session| money(session.profit_percentiles_cents.p75));
    add("95th percentile", &|session| money(session.profit_percentiles_cents.p95));
    add("Ended ahead", &|session| chance(session.ahead));
    for end in endings {
        add(ending_as_heading(end), &|session| chance(session.ended(end)));
    }
    figures.add("  Mean rolls", |solved| {
        cell(solved, SESSION, |session| match solved.simulated(SESSION) {
            Some(_) => grouped(roughly(session.mean_rolls)),
            None => grouped(format!("{:.1}", session.mean_rolls)),
        })
    });
}

fn add_the_lengths(conditions: &Conditions, figures: &mut Figures<Solved>) {
    figures.add(lengths::HEADING, |_| String::new());
    for (label, rolls) in lengths::LINES {
        figures.add(label, |solved| {
            cell(solved, SESSION, |session| {
                let rolls = rolls(session.rolls_percentiles);
                let is_simulated = solved.simulated(SESSION).is_some();
                conditions.length_in_words(if is_simulated { roughly(rolls as f64) } else { rolls })
            })
        });
    }
}

/// To two digits, which is all that the simulated sessions tell of their length.
fn roughly(rolls: f64) -> i64 {
    let step = 10_f64.powf((rolls.log10().floor() - 1.0).max(0.0));
    ((rolls / step).round() * step) as i64
}

fn money(cents: Cents) -> String {
    Dollars(cents).to_string()
}
