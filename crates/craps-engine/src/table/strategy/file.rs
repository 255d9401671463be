//! Reading a strategy file.

use super::script::{
    Amounts, LossLimit, Move, Moves, OddsRule, PlannedBet, Progression, Script, Section, Skip, When,
};
use super::{Memory, Plan};
use crate::Error;
use crate::table::bet::Bet;
use crate::table::house::House;
use crate::table::money::{Cents, Dollars};
use crate::table::record::Refusal;
use crate::table::toml_file::{self, Value};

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
            let mut reader = Reader { house, script: Script::new(), memory: Memory::default() };
            for value in file.fields()? {
                if value.key != "bet" {
                    return Err(value.unknown_key(&["bet"]));
                }
                value.one_or_more().into_iter().try_for_each(|table| reader.read_section(table))?;
            }
            Ok(Self::new(reader.script, reader.memory))
        })
    }
}

struct Reader<'a> {
    house: &'a House,
    script: Script,
    memory: Memory,
}

/// A section's keys, with those that cannot be understood until all have been seen.
#[derive(Default)]
struct Draft<'a> {
    section: Section,
    names: Vec<Value<'a>>,
    steps: Option<Vec<Value<'a>>>,
    odds: Option<Value<'a>>,
    moves: Moves,
    /// Whether each name has its own place in the steps.
    each: bool,
}

impl Reader<'_> {
    fn read_section(&mut self, table: Value) -> Result<(), Error> {
        let mut draft = Draft::default();
        table.fields()?.into_iter().try_for_each(|value| self.read_key(value, &mut draft))?;
        let Draft { mut section, names, steps, odds, moves, each } = draft;
        if names.is_empty() {
            return Err(table.error("a [[bet]] needs `on`, with a bet's name or a list of them"));
        }
        section.bets = self.read_names(&names)?;
        if let Some(odds) = odds.filter(|_| !section.bets.iter().any(|bet| bet.takes_odds())) {
            return Err(
                odds.error("odds go only behind pass, dont-pass, come, dont-come and put bets")
            );
        }
        for step in steps.ok_or_else(|| table.error("a [[bet]] needs `amount` or `steps`"))? {
            section.steps.push(self.read_amounts(step, &section.bets)?);
        }
        let together = if each { 1 } else { section.bets.len() };
        self.add_section(section, together, moves);
        Ok(())
    }

    fn read_key<'a>(&mut self, value: Value<'a>, draft: &mut Draft<'a>) -> Result<(), Error> {
        let Draft { section, moves, .. } = draft;
        match value.key {
            "on" => draft.names = value.one_or_more(),
            "amount" | "steps" if draft.steps.is_some() => {
                return Err(value.error("give `amount` or `steps`, not both"));
            }
            "amount" => draft.steps = Some(vec![value]),
            "steps" => {
                let steps = value.list().filter(|steps| !steps.is_empty());
                draft.steps = Some(steps.ok_or_else(|| value.must_be("a list of amounts"))?);
            }
            "odds" | "odds_win" if draft.odds.is_some() => {
                return Err(value.error("give `odds` or `odds_win`, not both"));
            }
            "odds" | "odds_win" => {
                (section.odds, draft.odds) = (Some(read_odds(value)?), Some(value))
            }
            "working" => section.working = Some(value.flag()?),
            "when" => section.when = read_when(value)?,
            "skip" => {
                section.skip =
                    Some(value.choice(&[("point", Skip::Point), ("covered", Skip::Covered)])?);
            }
            "max" => section.max = Some(read_count(value)?),
            "per_shooter" => {
                let most = read_count(value)?.try_into().unwrap_or(i64::MAX);
                section.per_shooter = Some(LossLimit { most, lost: self.memory.add_slot(0) });
            }
            "win" => moves.win = read_move(value)?,
            "lose" => moves.lose = read_move(value)?,
            "seven_out" => moves.seven_out = Some(read_move(value)?),
            "end" => moves.reset_at_end = value.choice(&[("hold", false), ("reset", true)])?,
            "each" => draft.each = value.flag()?,
            _ => return Err(value.unknown_key(KEYS)),
        }
        Ok(())
    }

    fn read_names(&self, names: &[Value]) -> Result<Vec<Bet>, Error> {
        let mut bets = Vec::new();
        for name in names {
            let bet = name.bet()?;
            if bets.contains(&bet) || self.script.place_of(bet).is_some() {
                return Err(name.error(format!("\"{bet}\" is named twice")));
            }
            bets.push(bet);
        }
        Ok(bets)
    }

    fn read_amounts(&self, value: Value, bets: &[Bet]) -> Result<Amounts, Error> {
        let Some(amounts) = value.list() else {
            return self.read_stake(value, bets).map(Amounts::ForAll);
        };
        if amounts.len() != bets.len() {
            let (key, amounts, bets) = (value.key, amounts.len(), bets.len());
            return Err(
                value.error(format!("`{key}` lists {amounts} amounts, but `on` has {bets}"))
            );
        }
        let stakes =
            amounts.into_iter().zip(bets).map(|(amount, &bet)| self.read_stake(amount, &[bet]));
        stakes.collect::<Result<_, _>>().map(Amounts::ForEach)
    }

    /// An amount for each of these bets, where 0 is no bet.
    fn read_stake(&self, value: Value, bets: &[Bet]) -> Result<Cents, Error> {
        let stake = value.money()?;
        let is_too_small =
            |&&bet: &&Bet| self.house.check_stake(bet, stake) == Err(Refusal::Minimum);
        match bets.iter().find(is_too_small).filter(|_| stake > 0) {
            Some(bet) => {
                let (stake, minimum) = (Dollars(stake), Dollars(self.house.minimum()));
                Err(value
                    .error(format!("{stake} on {bet} is below the table minimum of {minimum}")))
            }
            None => Ok(stake),
        }
    }

    /// Each run of `together` bets shares a place in the steps.
    fn add_section(&mut self, section: Section, together: usize, moves: Moves) {
        let (number, steps) = (self.script.sections.len(), section.steps.len() as i64);
        for (run, bets) in section.bets.chunks(together).enumerate() {
            let step = (steps > 1).then(|| self.memory.add_slot(0));
            if let Some(step) = step {
                self.script.progressions.push(Progression {
                    bets: bets.to_vec(),
                    step,
                    steps,
                    moves,
                });
            }
            for (column, &bet) in (run * together..).zip(bets) {
                self.script.add_bet(PlannedBet { bet, section: number, column, step });
            }
        }
        self.script.sections.push(section);
    }
}

fn read_when(value: Value) -> Result<When, Error> {
    value.choice(&[("always", When::Always), ("point", When::Point), ("come-out", When::ComeOut)])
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
