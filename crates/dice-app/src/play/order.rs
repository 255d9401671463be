//! What the user types at the table.

use craps_engine::table::{Bet, Cents, Dollars, House};
use craps_engine::{Error, Point, Roll};
use dice_support::names::is_within_a_slip;
use dice_support::text::quoted;

use crate::common::phrases::joined;

const VERBS: [&str; 17] = [
    "undo", "history", "session", "roll", "help", "bets", "quit", "same", "follow", "table",
    "press", "down", "off", "on", "odds", "rules", "chip",
];

const FILLERS: [&str; 5] = ["the", "my", "for", "by", "each"];

pub(super) enum Order {
    /// With the faces of real dice, if they were given.
    Roll(Option<Roll>),
    /// Rolls until something is decided.
    Go,
    Undo,
    History,
    SoFar,
    Help,
    Rules,
    ListBets,
    Look,
    Follow,
    Quit,
    Change(Change),
}

impl Order {
    /// Whether it changes the game, rather than asking about it.
    pub(super) fn is_a_move(&self) -> bool {
        matches!(
            self,
            Self::Roll(_) | Self::Go | Self::Undo | Self::Follow | Self::Quit | Self::Change(_)
        )
    }
}

/// An order that may change the bets.
pub(super) enum Change {
    /// The total is shared among a group's bets.
    Make(Vec<Bet>, Cents),
    /// So much on each.
    MakeEach(Vec<Bet>, Cents),
    /// Adds a chip of this value to a bet, or starts the bet with it.
    Chip(Bet, Cents),
    /// A don't come bet that is on its number.
    Reduce(Bet, Point, Cents),
    /// Behind the bet on this number, or else the line bet. No amount is the most there can be.
    Odds {
        only_dont: bool,
        number: Option<Point>,
        stake: Option<Cents>,
    },
    /// No amount doubles it.
    Press(Target, Option<Cents>),
    Down(Target),
    Off(Target),
    On(Target),
    Same,
}

/// Some of the bets that are up.
pub(super) enum Target {
    All,
    AllOdds,
    /// Whatever is placed, bought or laid on it.
    Number(Point),
    Bets(Vec<Bet>),
    /// A come or don't come bet that is on its number.
    Moved(Bet, Point),
}

/// The orders of a line, which semicolons part. An empty line is one order, which rolls.
pub(super) fn in_line(line: &str) -> Vec<&str> {
    let orders = line.split([';', '；']);
    orders.filter(|order| !order.trim().is_empty() || line.trim().is_empty()).collect()
}

/// Reads orders in the terms of one house, which has its own points and side bets.
pub(super) struct Listener<'a> {
    pub(super) house: &'a House,
}

impl Listener<'_> {
    pub(super) fn parse(&self, line: &str) -> Result<Order, String> {
        let words = self.words(line);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        Ok(match words[..] {
            [] | ["roll" | "r"] => Order::Roll(None),
            ["go" | "g"] | ["roll", "on"] | ["roll", "until", ..] => Order::Go,
            ["undo" | "u"] => Order::Undo,
            ["history" | "rolls"] => Order::History,
            ["session" | "stats" | "luck"] => Order::SoFar,
            ["roll" | "r", ref faces @ ..] => Order::Roll(Some(roll(&faces.join(" "))?)),
            [faces] if faces.len() == 3 && faces.contains('-') => Order::Roll(Some(roll(faces)?)),
            ["help" | "?" | "h", ..] => Order::Help,
            ["rules"] => Order::Rules,
            ["bets"] => Order::ListBets,
            ["table" | "look"] => Order::Look,
            ["follow"] => Order::Follow,
            ["quit" | "q" | "exit" | "leave"] => Order::Quit,
            _ => Order::Change(self.change(&words)?),
        })
    }

    fn change(&self, words: &[&str]) -> Result<Change, String> {
        Ok(match *words {
            ["same"] | ["same", "bet" | "bets"] => Change::Same,
            ["down" | "remove", ref rest @ ..] | ["take", "down", ref rest @ ..] => {
                Change::Down(self.target(rest)?)
            }
            ["off", ref rest @ ..] => Change::Off(self.target(rest)?),
            ["on" | "working", ref rest @ ..] => Change::On(self.target(rest)?),
            [ref rest @ .., "off"] => Change::Off(self.target(rest)?),
            [ref rest @ .., "on" | "working"] => Change::On(self.target(rest)?),
            ["press"] => return Err("Say what to press, as in `press 6` or `press inside`.".into()),
            ["press", ref rest @ ..] => match (self.target(rest), rest) {
                // In `press place 6 10`, the last number is an amount.
                (Ok(target), _) if self.on_several_numbers(rest).is_none() => {
                    Change::Press(target, None)
                }
                (_, [named @ .., more]) if !named.is_empty() => {
                    Change::Press(self.target(named)?, Some(money(more)?))
                }
                (target, _) => Change::Press(target?, None),
            },
            ["chip", amount, "on", ref named @ ..] => {
                Change::Chip(self.house.bet(&named.join(" ")).map_err(sentence)?, money(amount)?)
            }
            ["odds", ref rest @ ..] => self.odds(false, rest)?,
            ["dont-odds" | "don't-odds", ref rest @ ..]
            | ["lay" | "dont" | "don't", "odds", ref rest @ ..] => self.odds(true, rest)?,
            // All at once, since a call for each could overflow the stack.
            ["bet", ..] => {
                self.change(&words[words.iter().take_while(|&&word| word == "bet").count()..])?
            }
            // `$10 on pass`.
            [amount, "on", ref named @ ..] => self.stake(named, amount)?,
            [amount, ref named @ ..]
                if money(amount).is_ok()
                    && (amount.starts_with('$') || self.named(named).is_ok()) =>
            {
                self.stake(named, amount)?
            }
            _ if self.named(words).is_ok() => {
                return Err(format!("Say how much, as in `{} 10`.", words.join(" ")));
            }
            [ref named @ .., amount] if !named.is_empty() => self.stake(named, amount)?,
            _ => {
                return Err(unknown(
                    words,
                    "`help` lists the commands, and `bets` the bets.".into(),
                ));
            }
        })
    }

    fn odds(&self, only_dont: bool, words: &[&str]) -> Result<Change, String> {
        if only_dont {
            self.house.bet("dont-pass").map_err(sentence)?;
        }
        let (number, amount) = match *words {
            [amount] => (None, amount),
            [number, amount] | ["on", number, amount] => (Some(self.point(number)?), amount),
            _ => return Err("Say how much, as in `odds 30`, `odds max` or `odds 6 30`.".into()),
        };
        let stake = if ["max", "full"].contains(&amount) { None } else { Some(money(amount)?) };
        Ok(Change::Odds { only_dont, number, stake })
    }

    fn stake(&self, named: &[&str], amount: &str) -> Result<Change, String> {
        if let Some(bets) = self.on_several_numbers(named) {
            return Ok(Change::MakeEach(bets.map_err(sentence)?, money(amount)?));
        }
        match (self.named(named), self.target(named)) {
            (_, Ok(Target::Number(_))) => {
                Err(format!("Say which bet, as in `place {} {amount}`.", named.join(" ")))
            }
            (Ok(bets), _) => Ok(Change::Make(bets, money(amount)?)),
            (Err(error @ Error::NotInThisGame { .. }), _) => Err(sentence(error)),
            (_, Ok(Target::Moved(bet, number))) => Ok(Change::Reduce(bet, number, money(amount)?)),
            _ if self.point(amount).is_ok() && self.named(&[named, &["6"]].concat()).is_ok() => {
                Err(format!("There is no {} {amount}.", named.join(" ")))
            }
            (Err(error), _) => Err(unknown(named, sentence(error))),
        }
    }

    /// `place 6 8`, or `buy 4 and 10`.
    fn on_several_numbers(&self, named: &[&str]) -> Option<Result<Vec<Bet>, Error>> {
        let (kind, numbers) = named.split_first().filter(|_| self.named(named).is_err())?;
        let numbers = numbers.iter().flat_map(|word| word.split([',', '&']));
        let numbers: Vec<&str> = numbers.filter(|&word| !["", "and"].contains(&word)).collect();
        let is_such = self.named(&[kind, "6"]).is_ok()
            && numbers.iter().all(|word| word.parse::<u8>().is_ok());
        let bet = |number: &&str| self.house.bet(&format!("{kind} {number}"));
        (is_such && numbers.len() > 1).then(|| numbers.iter().map(bet).collect())
    }

    fn target(&self, words: &[&str]) -> Result<Target, String> {
        Ok(match *words {
            [] | ["all" | "everything"] => Target::All,
            ["odds"] => Target::AllOdds,
            [number] if self.point(number).is_ok() => Target::Number(self.point(number)?),
            [ref bet @ .., number]
                if matches!(self.named(bet).as_deref(), Ok([Bet::Come | Bet::DontCome])) =>
            {
                Target::Moved(self.named(bet).map_err(sentence)?[0], self.point(number)?)
            }
            _ => {
                let bets = self.on_several_numbers(words).unwrap_or_else(|| self.named(words));
                Target::Bets(bets.map_err(sentence)?)
            }
        })
    }

    /// The words that matter. A side bet's name is one word, whatever it is made of.
    fn words(&self, line: &str) -> Vec<String> {
        let split = |text: &str| -> Vec<String> {
            text.to_lowercase().split_whitespace().map(String::from).collect()
        };
        let side_bets = self.house.bets().filter(|bet| matches!(bet, Bet::Side(_)));
        let names: Vec<Vec<String>> = side_bets.map(|bet| split(&bet.to_string())).collect();
        let typed = split(line);
        let (mut words, mut rest) = (Vec::new(), &typed[..]);
        while let Some(first) = rest.first() {
            let name = names.iter().filter(|name| rest.starts_with(name)).map(Vec::len).max();
            let (word, later) = rest.split_at(name.unwrap_or(1));
            if name.is_some() || !FILLERS.contains(&first.as_str()) {
                words.push(word.join(" "));
            }
            rest = later;
        }
        words
    }

    fn named(&self, words: &[&str]) -> Result<Vec<Bet>, Error> {
        self.house.bets_named(&words.join(" "))
    }

    fn point(&self, text: &str) -> Result<Point, String> {
        let points = self.house.variant().points();
        let typed = points.clone().find(|point| text.parse() == Ok(point.total()));
        typed.ok_or_else(|| format!("The points here are {}.", joined(points, ", ")))
    }
}

fn unknown(words: &[&str], otherwise: String) -> String {
    let first = words.first().copied().unwrap_or_default();
    match VERBS.into_iter().find(|verb| first.len() > 2 && is_within_a_slip(first, verb)) {
        Some(verb) if verb == first => {
            format!("`{verb}` is not written that way; `help` shows how.")
        }
        Some(verb) => format!("There is no command {}; the nearest is \"{verb}\".", quoted(first)),
        None if otherwise.starts_with('`') => {
            format!("There is no command {}. {otherwise}", quoted(first))
        }
        None => otherwise,
    }
}

/// An error of the library's, as a sentence.
pub(super) fn sentence(error: impl ToString) -> String {
    let mut text = error.to_string() + ".";
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

fn money(text: &str) -> Result<Cents, String> {
    text.parse()
        .map(|Dollars(cents)| cents)
        .map_err(|error| format!("{} is no amount: {error}.", quoted(text)))
}

fn roll(text: &str) -> Result<Roll, String> {
    let number = |text: &str| text.parse().unwrap_or(0_u8);
    let numbers: Vec<u8> =
        text.split([' ', '-', '+', ',']).filter(|part| !part.is_empty()).map(number).collect();
    let roll = match numbers[..] {
        [first, second] => Roll::new(first, second),
        [total] if !text.starts_with('-') => Roll::from_total(total),
        _ => Err(Error::Roll),
    };
    roll.map_err(sentence)
}
