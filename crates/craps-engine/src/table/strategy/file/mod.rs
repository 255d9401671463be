//! Reading a strategy file.

mod section;

use std::collections::BTreeMap;

use dice_support::names::nearest;
use dice_support::text::{quoted, shortened};

use super::Plan;
use super::figures::{Measure, Span};
use super::formula::{Formula, Named, Number, Scope, is_built_in, is_name};
use super::script::{Rule, Script, When};
use crate::Error;
use crate::table::house::House;
use crate::table::money::Cents;
use crate::table::record::{Refusal, StrategyFile};
use crate::table::toml_file::{self, Value};

const PARTS: [&str; 4] = ["settings", "memory", "bet", "after"];

impl Plan {
    /// Reads a strategy file of up to 1 MiB, and checks its plain amounts against the table minimum.
    pub fn from_toml(text: &str, house: &House) -> Result<Self, Error> {
        read(text, &BTreeMap::new(), house)
    }

    /// Like [`Plan::from_toml`], with any settings that the file has been given.
    pub fn from_file(file: &StrategyFile, house: &House) -> Result<Self, Error> {
        read(&file.toml, &file.settings, house)
    }
}

fn read(text: &str, given: &BTreeMap<String, String>, house: &House) -> Result<Plan, Error> {
    toml_file::read(text, |file| {
        let mut reader = Reader { house, script: Script::default(), scope: Scope::default() };
        reader.scope.house = house.clone();

        // The names come first, wherever they are in the file.
        for part in file.fields()? {
            match part.key {
                "settings" => part.fields()?.try_for_each(|value| reader.read_setting(value))?,
                "memory" => part.fields()?.try_for_each(|value| reader.read_memory(value))?,
                _ => {}
            }
        }
        given.iter().try_for_each(|(name, value)| reader.change_setting(name, value))?;
        for part in file.fields()? {
            reader.scope.is_in_a_bet = part.key == "bet";
            match part.key {
                "settings" | "memory" => {}
                "bet" => part.one_or_more().try_for_each(|table| reader.read_section(table))?,
                "after" => part.one_or_more().try_for_each(|table| reader.read_rule(table))?,
                _ => return Err(part.unknown_key(&PARTS)),
            }
        }
        given.keys().try_for_each(|name| reader.check_within_limits(name))?;
        Ok(reader.finish())
    })
}

struct Reader<'a> {
    house: &'a House,
    script: Script,
    scope: Scope,
}

impl Reader<'_> {
    fn read_setting(&mut self, value: Value) -> Result<(), Error> {
        self.script.settings.push(value.key.into());
        self.add_name(value, Named::Setting(read_number(value)?))
    }

    fn change_setting(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match (self.scope.named.get_mut(name), Number::parse(value)) {
            (Some(Named::Setting(setting)), Some(number)) => {
                *setting = number;
                Ok(())
            }
            _ => Err(Error::Setting { name: name.into(), value: value.into() }),
        }
    }

    /// A bet that the user asked for by name is not quietly raised or cut to the table's limits.
    fn check_within_limits(&self, name: &str) -> Result<(), Error> {
        let is_a_stake = self.scope.stakes.iter().any(|stake| stake == name);
        let setting = self.scope.named.get(name).filter(|_| is_a_stake);
        let Some(Named::Setting(number)) = setting else { return Ok(()) };
        let stake = number.of(100).unwrap_or(Cents::MAX);
        let (refusal, limit) = match (self.house.minimum(), self.house.maximum()) {
            (minimum @ 1.., _) if stake < minimum => (Refusal::Minimum, minimum),
            (_, Some(maximum)) if stake > maximum => (Refusal::Maximum, maximum),
            _ => return Ok(()),
        };
        Err(Error::SettingPastLimit { name: name.into(), stake, refusal, limit })
    }

    fn read_memory(&mut self, value: Value) -> Result<(), Error> {
        let hundredths = read_number(value)?.of(100).ok_or_else(|| value.must_be("smaller"))?;
        let slot = self.scope.memory.add_slot(hundredths);
        self.add_name(value, Named::Memory(slot))
    }

    fn add_name(&mut self, value: Value, named: Named) -> Result<(), Error> {
        let problem = if !is_name(value.key) {
            "cannot be written in a formula; use letters, digits and _"
        } else if is_built_in(value.key) {
            "is a built-in name; choose another"
        } else if self.scope.named.insert(value.key.into(), named).is_some() {
            "is both a setting and a memory"
        } else {
            return Ok(());
        };
        Err(value.error(format!("{} {problem}", quoted(value.key))))
    }

    fn read_rule(&mut self, table: Value) -> Result<(), Error> {
        let (mut rule, mut does_something) = (Rule::default(), false);
        for value in table.fields()? {
            does_something |= value.key != "when";
            match value.key {
                "when" => rule.when = self.read_when(value)?,
                "set" => value.fields()?.try_for_each(|value| self.read_set(value, &mut rule))?,
                "stop" => rule.stops = value.flag()?,
                _ => return Err(value.unknown_key(&["when", "set", "stop"])),
            }
        }
        self.script.rules.push(rule);
        if does_something { Ok(()) } else { Err(table.error("an [[after]] needs `set` or `stop`")) }
    }

    fn read_set(&mut self, value: Value, rule: &mut Rule) -> Result<(), Error> {
        let Some(&Named::Memory(slot)) = self.scope.named.get(value.key) else {
            let kept =
                self.scope.named.iter().filter(|(_, named)| matches!(named, Named::Memory(_)));
            let nearest = nearest(value.key, kept.map(|(name, _)| (name, name)));
            let hint =
                nearest.map_or(String::new(), |name| format!("; the nearest is {}", quoted(name)));
            let name = quoted(value.key);
            return Err(
                value.error(format!("{name} is not in [memory], so it cannot be set{hint}"))
            );
        };
        let formula = match value.text() {
            Some(text) => self.read_formula(value, text)?,
            None => Formula::constant(read_number(value)?, value.line()),
        };
        rule.set.push((slot, formula));
        Ok(())
    }

    fn read_when(&mut self, value: Value) -> Result<When, Error> {
        let words = [("always", When::Always), ("point", When::Point), ("come-out", When::ComeOut)];
        // A name of the file's own goes before a word that only looks like it.
        let is_own = value.text().is_some_and(|text| self.scope.named.contains_key(text.trim()));
        match (words.into_iter().find(|(word, _)| value.is_word(word) && !is_own), value.text()) {
            (Some((_, when)), _) => Ok(when),
            (None, Some(text)) => self.read_formula(value, text).map(When::Formula),
            (None, None) => {
                Err(value.must_be("\"always\", \"point\", \"come-out\" or a formula in quotes"))
            }
        }
    }

    fn read_formula(&mut self, value: Value, text: &str) -> Result<Formula, Error> {
        let blame =
            |problem: String| value.error(format!("in `{}`, {problem}", shortened(value.key, 40)));
        self.scope.formula(text, value.line()).map_err(blame)
    }

    fn finish(self) -> Plan {
        let Self { mut script, mut scope, .. } = self;
        let (has_rules, counts_hands) =
            (!script.rules.is_empty(), scope.figures.has_span(Span::Shooter));
        script.has_rolled = has_rules.then(|| scope.slot(Measure::Rolls, Span::Roll, 1));
        script.has_sevened_out =
            counts_hands.then(|| scope.slot(Measure::SevenOuts, Span::Roll, 1));
        (script.figures, script.reads_money) = (scope.figures, scope.reads_money);
        script.reads_bets = scope.reads_bets;
        let numbers = (scope.memory.heap_size() / size_of::<i64>()) as u64;
        let sets = script.rules.iter().map(|rule| 1 + rule.set.len() as u64);
        script.terms = scope.terms + numbers + sets.sum::<u64>();
        Plan { script: script.into(), memory: scope.memory }
    }
}

fn read_number(value: Value) -> Result<Number, Error> {
    Number::parse(value.digits().trim_start_matches('$'))
        .ok_or_else(|| value.must_be("a number of up to 18 digits"))
}
