//! A report's main table as CSV. Each row is a struct, whose fields are the header.

use std::fmt;
use std::io::{self, Write};

use craps_engine::table::{Cents, SessionEnd};
use dice_support::text::printable;
use serde::{Serialize, Serializer};

use crate::report::Report;
use crate::report::audit::{DieReport, ShooterReport, Subject};
use crate::report::odds::{BetEdge, DuelOdds};
use crate::report::odds_roll::{Line, OfRoll};
use crate::report::odds_table::Solved;
use crate::report::roll::FaceCounts;
use crate::report::table::StrategyReport;

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    match report {
        Report::Roll(counts) => write_rows(faces(&counts.faces), out),
        Report::DuelOdds(odds) => write_rows(duel_results(&odds.answer), out),
        Report::RollOdds(odds) => write_rows(odds.answer.rolls.iter().flat_map(totals), out),
        Report::CrapsOdds(odds) => write_rows(odds.answer.bets.iter().map(BetRow::new), out),
        Report::TableOdds(odds) => {
            write_rows(odds.answer.strategies.iter().map(SolvedRow::new), out)
        }
        Report::Table(comparison) => {
            write_rows(comparison.strategies.iter().map(PlayedRow::new), out)
        }
        Report::Audit(audit) => match &audit.answer.subject {
            Subject::Dice { dice } => write_rows(dice.iter().flat_map(audited_faces), out),
            Subject::Craps { all, shooters } => {
                write_rows([all].into_iter().chain(shooters).flat_map(audited_totals), out)
            }
        },
        Report::Games(_) | Report::Replay(_) | Report::Duel(_) | Report::Play(_) => {
            unreachable!("these commands have no --format csv")
        }
    }
}

fn write_rows(
    rows: impl IntoIterator<Item = impl Serialize>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        // A closed pipe must keep its kind, to end the run quietly.
        writer.serialize(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}

/// Users' text, with an apostrophe before what a spreadsheet would run as a formula.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0);
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        write!(f, "{guard}{text}")
    }
}

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize)]
struct FaceRow {
    face: i32,
    count: u64,
    expected: Option<f64>,
}

fn faces(counts: &FaceCounts) -> impl Iterator<Item = FaceRow> {
    let rolls = counts.rolls() as f64;
    let each = counts.model.faces().zip(&counts.counts).zip(counts.model.chances());
    each.map(move |((face, &count), chance)| FaceRow {
        face,
        count,
        expected: counts.model.is_known().then_some(chance * rolls),
    })
}

/// The last two are of the die or the shooter as a whole.
#[derive(Serialize)]
struct AuditRow<'a> {
    name: Text<'a>,
    face: i32,
    count: u64,
    expected: Option<f64>,
    p_value: f64,
    biased: Option<bool>,
}

fn audited_faces(die: &DieReport) -> impl Iterator<Item = AuditRow<'_>> {
    faces(&die.faces).map(|FaceRow { face, count, expected }| AuditRow {
        name: Text(&die.name),
        face,
        count,
        expected,
        p_value: die.audit.fit.p_value,
        biased: die.biased,
    })
}

fn audited_totals(shooter: &ShooterReport) -> impl Iterator<Item = AuditRow<'_>> {
    let totals = &shooter.totals;
    totals.faces.iter().zip(&totals.counts).zip(&totals.expected).map(
        |((&face, &count), &expected)| AuditRow {
            name: Text(shooter.name.as_deref().unwrap_or("all throws")),
            face,
            count,
            expected: Some(expected),
            p_value: totals.fit.p_value,
            biased: Some(shooter.biased),
        },
    )
}

#[derive(Serialize)]
struct TotalRow {
    roll: String,
    total: i32,
    chance: f64,
    at_least: f64,
    at_most: f64,
}

fn totals(odds: &OfRoll) -> impl Iterator<Item = TotalRow> {
    let roll = Text(&odds.roll.to_string()).to_string();
    let row = move |(&total, Line { chance, at_least, at_most }): (&i32, Line)| TotalRow {
        roll: roll.clone(),
        total,
        chance,
        at_least,
        at_most,
    };
    odds.faces.iter().zip(odds.lines(&odds.faces)).map(row)
}

#[derive(Serialize)]
struct ResultRow {
    result: &'static str,
    round: f64,
    r#match: f64,
}

fn duel_results(DuelOdds { round, whole_match, .. }: &DuelOdds) -> [ResultRow; 3] {
    [
        ("p1", &round.p1, &whole_match.p1),
        ("p2", &round.p2, &whole_match.p2),
        ("tie", &round.tie, &whole_match.tie),
    ]
    .map(|(result, round, whole)| ResultRow {
        result,
        round: round.value(),
        r#match: whole.value(),
    })
}

/// The fraction is in two cells, since a spreadsheet takes `1/36` for a date.
#[derive(Serialize)]
struct BetRow {
    bet: String,
    edge: Option<f64>,
    numerator: Option<String>,
    denominator: Option<String>,
    player_advantage: bool,
}

impl BetRow {
    fn new(BetEdge { bet, edge, player_advantage }: &BetEdge) -> Self {
        Self {
            bet: bet.to_string(),
            edge: edge.as_ref().map(|edge| edge.value()),
            numerator: edge.as_ref().and_then(|edge| edge.numerator()),
            denominator: edge.as_ref().and_then(|edge| edge.denominator()),
            player_advantage: *player_advantage,
        }
    }
}

#[derive(Serialize)]
struct PlayedRow<'a> {
    name: Text<'a>,
    sessions: u64,
    rolls: u64,
    expected_profit_cents: Option<f64>,
    expected_profit_low_cents: Option<f64>,
    expected_profit_high_cents: Option<f64>,
    expected_profit_per_hour_cents: Option<f64>,
    mean_profit_cents: f64,
    mean_profit_low_cents: Option<f64>,
    mean_profit_high_cents: Option<f64>,
    profit_p5_cents: Cents,
    profit_p25_cents: Cents,
    profit_p50_cents: Cents,
    profit_p75_cents: Cents,
    profit_p95_cents: Cents,
    ahead: f64,
    risk_of_ruin: f64,
    ended_ruin: u64,
    ended_stop_loss: u64,
    ended_win_goal: u64,
    ended_max_rolls: u64,
    ended_end_of_log: u64,
    ended_shooters: u64,
    ended_stopped: u64,
    mean_drawdown_cents: f64,
    worst_drawdown_cents: Cents,
    total_staked_cents: i128,
    loss_per_dollar_staked: Option<f64>,
    bets_made: u64,
    bets_refused: u64,
}

impl<'a> PlayedRow<'a> {
    fn new(report: &'a StrategyReport) -> Self {
        let (expected, mean) = (report.expected.per_session, report.mean_profit_cents);
        let (profits, ended) =
            (report.profit_percentiles_cents, |end: SessionEnd| report.summary.ended(end));
        Self {
            name: Text(&report.name),
            sessions: report.sessions,
            rolls: report.rolls,
            expected_profit_cents: expected.map(|expected| expected.value),
            expected_profit_low_cents: expected.and_then(|expected| expected.low),
            expected_profit_high_cents: expected.and_then(|expected| expected.high),
            expected_profit_per_hour_cents: report.expected.per_hour.map(|hourly| hourly.value),
            mean_profit_cents: mean.value,
            mean_profit_low_cents: mean.low,
            mean_profit_high_cents: mean.high,
            profit_p5_cents: profits.p5,
            profit_p25_cents: profits.p25,
            profit_p50_cents: profits.p50,
            profit_p75_cents: profits.p75,
            profit_p95_cents: profits.p95,
            ahead: report.ahead.value,
            risk_of_ruin: report.risk_of_ruin.value,
            ended_ruin: ended(SessionEnd::Ruin),
            ended_stop_loss: ended(SessionEnd::StopLoss),
            ended_win_goal: ended(SessionEnd::WinGoal),
            ended_max_rolls: ended(SessionEnd::MaxRolls),
            ended_end_of_log: ended(SessionEnd::EndOfLog),
            ended_shooters: ended(SessionEnd::Shooters),
            ended_stopped: ended(SessionEnd::Stopped),
            mean_drawdown_cents: report.mean_drawdown_cents,
            worst_drawdown_cents: report.worst_drawdown_cents,
            total_staked_cents: report.total_staked_cents,
            loss_per_dollar_staked: report.loss_per_dollar_staked,
            bets_made: report.bets_made,
            bets_refused: report.bets_refused,
        }
    }
}

#[derive(Serialize)]
struct SolvedRow<'a> {
    name: Text<'a>,
    profit_per_roll_cents: Option<f64>,
    profit_per_shooter_cents: Option<f64>,
    profit_per_hour_cents: Option<f64>,
    mean_on_table_cents: Option<f64>,
    most_on_table_cents: Option<Cents>,
    bankroll_p50_cents: Option<Cents>,
    bankroll_p90_cents: Option<Cents>,
    bankroll_p95_cents: Option<Cents>,
    bankroll_p99_cents: Option<Cents>,
    expected_profit_cents: Option<f64>,
    mean_profit_cents: Option<f64>,
    profit_p5_cents: Option<Cents>,
    profit_p25_cents: Option<Cents>,
    profit_p50_cents: Option<Cents>,
    profit_p75_cents: Option<Cents>,
    profit_p95_cents: Option<Cents>,
    ahead: Option<f64>,
    mean_rolls: Option<f64>,
    ended_ruin: Option<f64>,
    ended_stop_loss: Option<f64>,
    ended_win_goal: Option<f64>,
    ended_max_rolls: Option<f64>,
    ended_shooters: Option<f64>,
    ended_stopped: Option<f64>,
    left_out: Option<f64>,
    notes: String,
}

impl<'a> SolvedRow<'a> {
    fn new(solved: &'a Solved) -> Self {
        let (long_run, session) = (solved.long_run.as_ref(), solved.session.as_ref());
        let needed = solved.bankroll_needed_cents.as_ref();
        let profits = session.map(|session| session.profit_percentiles_cents);
        let ended = |end: SessionEnd| session.map(|session| session.odds.ended(end).min(1.0));
        Self {
            name: Text(&solved.name),
            profit_per_roll_cents: long_run.map(|run| run.profit_per_roll_cents),
            profit_per_shooter_cents: long_run.and_then(|run| run.profit_per_shooter_cents),
            profit_per_hour_cents: long_run.map(|run| run.profit_per_hour_cents),
            mean_on_table_cents: long_run.map(|run| run.mean_on_table_cents),
            most_on_table_cents: long_run.and_then(|run| run.most_on_table_cents),
            bankroll_p50_cents: needed.map(|needed| needed.p50),
            bankroll_p90_cents: needed.map(|needed| needed.p90),
            bankroll_p95_cents: needed.map(|needed| needed.p95),
            bankroll_p99_cents: needed.map(|needed| needed.p99),
            expected_profit_cents: session.map(|session| session.expected_profit_cents),
            mean_profit_cents: session.map(|session| session.mean_profit_cents),
            profit_p5_cents: profits.map(|profits| profits.p5),
            profit_p25_cents: profits.map(|profits| profits.p25),
            profit_p50_cents: profits.map(|profits| profits.p50),
            profit_p75_cents: profits.map(|profits| profits.p75),
            profit_p95_cents: profits.map(|profits| profits.p95),
            ahead: session.map(|session| session.ahead),
            mean_rolls: session.map(|session| session.mean_rolls),
            ended_ruin: ended(SessionEnd::Ruin),
            ended_stop_loss: ended(SessionEnd::StopLoss),
            ended_win_goal: ended(SessionEnd::WinGoal),
            ended_max_rolls: ended(SessionEnd::MaxRolls),
            ended_shooters: ended(SessionEnd::Shooters),
            ended_stopped: ended(SessionEnd::Stopped),
            left_out: session.map(|session| session.left_out),
            notes: solved.notes.join(" "),
        }
    }
}
