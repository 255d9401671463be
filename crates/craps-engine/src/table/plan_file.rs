//! The strategy file.

use super::plan_entry::{Entry, Line, Move, OddsRule, Skip, When};
use super::toml_file::{self, Value};
use super::{Bet, Cents, Dollars, House, Plan};
use crate::{Error, Point};

const KEYS: &[&str] = &[
    "on",
    "amount",
    "odds",
    "odds_win",
    "working",
    "when",
    "skip",
    "max",
    "per_shooter",
    "steps",
    "win",
    "lose",
    "seven_out",
    "end",
    "each",
];

impl Plan {
    /// Reads a strategy file of up to 1 MiB, and checks its amounts against the table minimum.
    pub fn from_toml(text: &str, house: &House) -> Result<Self, Error> {
        toml_file::read(text, |file| {
            let (mut entries, mut lines) = (Vec::new(), Vec::new());
            for value in file.fields()? {
                if value.key != "bet" {
                    return Err(value.unknown_key(&["bet"]));
                }
                for table in value.one_or_more() {
                    entries.push(read_entry(table, entries.len(), &mut lines, house)?);
                }
            }
            Ok(Self::new(entries, lines))
        })
    }
}

/// Reads one `[[bet]]`, and adds a line for each of its names.
fn read_entry(
    table: Value,
    number: usize,
    lines: &mut Vec<Line>,
    house: &House,
) -> Result<Entry, Error> {
    let mut entry = Entry::default();
    let (mut names, mut steps, mut each, mut odds_key) = (Vec::new(), None, false, None);
    for value in table.fields()? {
        match value.key {
            "on" => names = value.one_or_more(),
            "amount" | "steps" if steps.is_some() => {
                return Err(value.error("give `amount` or `steps`, not both"));
            }
            "amount" => steps = Some(vec![value]),
            "steps" => {
                steps = Some(
                    value
                        .list()
                        .filter(|steps| !steps.is_empty())
                        .ok_or_else(|| value.must_be("a list of amounts"))?,
                )
            }
            "odds" | "odds_win" if odds_key.is_some() => {
                return Err(value.error("give `odds` or `odds_win`, not both"));
            }
            "odds" | "odds_win" => (entry.odds, odds_key) = (Some(read_odds(value)?), Some(value)),
            "working" => entry.working = Some(value.flag()?),
            "when" => {
                entry.when = value.choice(&[
                    ("always", When::Always),
                    ("point", When::Point),
                    ("come-out", When::ComeOut),
                ])?
            }
            "skip" => {
                entry.skip =
                    Some(value.choice(&[("point", Skip::Point), ("covered", Skip::Covered)])?)
            }
            "max" => entry.max = Some(read_count(value)?),
            "per_shooter" => entry.per_shooter = Some(read_count(value)?),
            "win" => entry.win = read_move(value)?,
            "lose" => entry.lose = read_move(value)?,
            "seven_out" => entry.seven_out = Some(read_move(value)?),
            "end" => entry.reset_at_end = value.choice(&[("hold", false), ("reset", true)])?,
            "each" => each = value.flag()?,
            _ => return Err(value.unknown_key(KEYS)),
        }
    }
    if names.is_empty() {
        return Err(table.error("a [[bet]] needs `on`, with a bet's name or a list of them"));
    }
    let first = lines.len();
    for &name in &names {
        let bet = name.bet()?;
        if lines.iter().any(|line| line.bet == bet) {
            return Err(name.error(format!("\"{bet}\" is named twice")));
        }
        lines.push(Line {
            bet,
            entry: number,
            leader: if each { lines.len() } else { first },
            steps: Vec::new(),
        });
    }
    let own = &mut lines[first..];
    if let Some(value) =
        odds_key.filter(|_| own.iter().all(|line| line.bet.odds_on(Point::Four).is_none()))
    {
        return Err(
            value.error("odds go only behind pass, dont-pass, come, dont-come and put bets")
        );
    }
    for step in steps.ok_or_else(|| table.error("a [[bet]] needs `amount` or `steps`"))? {
        let amounts = step.list().unwrap_or_else(|| vec![step; own.len()]);
        if amounts.len() != own.len() {
            return Err(step.error(format!(
                "`{}` lists {} amounts, but `on` has {}",
                step.key,
                amounts.len(),
                own.len()
            )));
        }
        for (line, amount) in own.iter_mut().zip(amounts) {
            line.steps.push(read_stake(amount, line.bet, house)?);
        }
    }
    Ok(entry)
}

fn read_stake(value: Value, bet: Bet, house: &House) -> Result<Cents, Error> {
    match value.money()? {
        stake if stake > 0 && stake < house.minimum && bet.has_minimum() => {
            Err(value.error(format!(
                "{} on {bet} is below the table minimum of {}",
                Dollars(stake),
                Dollars(house.minimum)
            )))
        }
        stake => Ok(stake),
    }
}

fn read_odds(value: Value) -> Result<OddsRule, Error> {
    if value.is_word("max") {
        return Ok(OddsRule::Max);
    }
    let multiple = value.multiple().map_err(|_| {
        value.must_be("\"max\" or a multiple from 0 to 100,000, with at most two decimals")
    })?;
    Ok(if value.key == "odds" { OddsRule::Stake(multiple) } else { OddsRule::ToWin(multiple) })
}

fn read_count(value: Value) -> Result<u64, Error> {
    value.whole().ok_or_else(|| value.must_be("a whole number, 0 or more"))
}

fn read_move(value: Value) -> Result<Move, Error> {
    if value.is_word("reset") {
        return Ok(Move::Reset);
    }
    value
        .whole()
        .map(Move::By)
        .ok_or_else(|| value.must_be("a whole number of steps, or \"reset\""))
}
