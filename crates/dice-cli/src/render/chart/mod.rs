//! SVG charts, for `--plot`.

mod canvas;
mod faces;
mod lead;
mod odds_roll;
mod odds_table;
mod profits;
mod sessions;

pub(super) use self::canvas::Drawn;
pub(crate) use self::lead::LEAD_POINTS;
use crate::report::Report;

/// The most dice in one chart, which has a panel for each.
pub(crate) const MAX_PANELS: usize = 100;

pub(super) fn draw(report: &Report) -> Drawn<String> {
    match report {
        Report::Roll(counts) => faces::of_rolls(counts),
        Report::Audit(audit) => faces::of_audit(&audit.answer.subject),
        Report::Duel(played) => lead::draw(played),
        Report::Table(comparison) => sessions::draw(comparison),
        Report::RollOdds(odds) => odds_roll::draw(&odds.answer.rolls),
        Report::TableOdds(odds) => odds_table::draw(&odds.answer.strategies),
        _ => unreachable!("the other commands have no --plot"),
    }
}
