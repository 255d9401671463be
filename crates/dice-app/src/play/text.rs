//! What the dealer says.

use craps_engine::table::{
    Bet, Cents, Dollars, Event, House, Opening, Refusal, SessionEnd, Table, edge, payouts,
};
use craps_engine::{Ending, Message, Odds, Variant};
use dice_core::Seed;

use super::Report;
use super::felt::{as_odds, kind, standing};
use crate::common::house::HouseRules;
use crate::prelude::*;
use crate::table::events::in_words;

pub(super) const HELP: &str = "\
pass 10            makes a bet, or changes it to that amount; `bets` lists them
place 6 12         a bet with a number: place, buy, lay, put, big, hard
place 6 8 18       the same amount on each number
inside 44          a total over a group: inside, outside, across, hardways
across 81          a total that fits only without the point leaves it out
odds 30            odds behind your line bet; also `odds max`, and `odds 6 30`
press 6            doubles a bet; `press 6 6` adds $6 to it
chip 5 on field    adds a chip to a bet, or starts one at the minimum or more
down place 6       takes a bet down; also `down odds`, and `down` for all
off, on            calls your bets off, or on, which works on the come-out too
same               makes again the bets that came down on the last roll
follow             sets the table as the coach said
roll, or Enter     rolls; `roll 3-4` enters real dice
go                 rolls until a bet is decided or moves, or the point changes
come 10; go        several orders on one line
undo               takes back the last line; the same dice will come again
history            shows the rolls so far
session            says how much of your result is luck, and how much the edge
table              shows the layout again
quit               leaves, as do Ctrl-C and Ctrl-D
rules              says how craps is played";

pub(super) const ABOUT_EDGES: &str = "`bets` lists what can be bet now, with the house's edge: the share of a stake that is lost on average.";

pub(super) fn rules(variant: Variant) -> [&'static str; 3] {
    let [game, line_bets] = match variant {
        Variant::Crapless => [
            "A game of crapless craps starts with a come-out roll of two dice. A 7 wins the pass bet at once, and any other total becomes the point. The dice are then rolled until the point comes again, which wins, or a 7, which loses.",
            "`come` is the same bet, made once there is a point, with a number of its own. `odds` adds to either once it has its number, and is paid at the true odds. There are no don't bets.",
        ],
        _ => [
            "A game starts with a come-out roll of two dice. A 7 or 11 wins the pass bet at once, and a 2, 3 or 12 loses it. Any other total becomes the point. The dice are then rolled until the point comes again, which wins, or a 7, which loses.",
            "`dont-pass` is nearly the opposite. `come` and `dont-come` are the same two bets, made once there is a point, with a number of their own. `odds` adds to any of the four once it has its number, and is paid at the true odds.",
        ],
    };
    let others = "`place 6` wins if a 6 comes before a 7, and `hard 6` if it comes as 3-3 before any other 6 or a 7. `field` wins if the next roll is 2, 3, 4, 9, 10, 11 or 12.";
    [game, line_bets, others]
}

/// When a bet is made, for one who has tried it at another time.
pub(super) fn why_closed(opening: Opening) -> Option<&'static str> {
    match opening {
        Opening::ComeOut => Some(
            "A line bet is made before there is a point. Now you can add odds, or bet on come.",
        ),
        Opening::PointOn => Some(
            "This bet needs a point. Until there is one, a bet on the line does the same job: try pass.",
        ),
        Opening::NewShooter => Some("This bet is made before a new shooter's first roll."),
        Opening::AfterSeven => {
            Some("This bet is made before a new shooter's first roll, or just after a 7.")
        }
        _ => None,
    }
}

pub(super) fn welcome(house: &HouseRules, seed: Seed, doc: &mut Doc) {
    doc.say(format!("A craps table with {}, {}.", house.in_words, describe_seed(seed)));
    let first = Dollars(house.rules.minimum().max(1_000)).to_string();
    doc.say(format!(
        "Try `pass {}`, then press Enter to roll. `help` lists the commands, and `rules` explains the game.",
        &first[1..]
    ));
}

pub(super) fn roll(events: &[Event], doc: &mut Doc) {
    let mut total = 0;
    for event in events.iter().skip_while(|event| !matches!(event, Event::Roll { .. })) {
        match event {
            Event::Roll { roll, .. } => {
                total = roll.total();
                doc.line(Message::Roll(*roll).to_string());
            }
            Event::RollSettled { ending: Some(ending), .. } => doc.line(match ending {
                Ending::Natural => format!("{total} on the come-out: a winner for the pass line."),
                Ending::Craps => format!("{total} on the come-out: craps."),
                Ending::PointMade => "The point is made.".into(),
                Ending::SevenOut => "Seven out. A new shooter is coming.".into(),
            }),
            Event::RollSettled { .. } => {}
            _ => in_words(event).iter().for_each(|line| doc.line(format!("  {line}"))),
        }
    }
}

pub(super) fn describe_refusal(bet: Bet, stake: Cents, reason: Refusal, table: &Table) -> String {
    let house = table.house();
    let closed = house.opening(bet).and_then(why_closed);
    if let Some(why) = closed.filter(|_| reason == Refusal::Timing) {
        return format!("Refused, for {bet}. {why}");
    }
    let why = match reason {
        Refusal::Cash => format!("{reason}; you have {}", Dollars(table.cash())),
        Refusal::Minimum if stake == 0 => "a bet is more than $0; `down` takes one down".into(),
        Refusal::Minimum => format!("{reason} of {}", Dollars(house.minimum())),
        Refusal::Maximum => match house.maximum() {
            Some(maximum) => format!("{reason} of {}", Dollars(maximum)),
            None => "past the limit of $1,000,000,000 on a bet".into(),
        },
        Refusal::OddsLimit if matches!(bet, Bet::DontPass | Bet::DontCome) => {
            "its odds would be over the limit; lower them first".into()
        }
        Refusal::OddsLimit => format!("{reason}; `odds max` takes the most"),
        Refusal::Locked => "it must stay as it is until it wins or loses".into(),
        _ => reason.to_string(),
    };
    format!("Refused, for {bet}: {why}.")
}

/// What a bet pays, and its house edge.
pub(super) fn terms(bet: Bet, house: &House, odds: &Odds) -> [String; 2] {
    let pays = joined(payouts(bet, house).iter().map(as_odds), " or ");
    let vig = if bet.has_vig() { ", less vig" } else { "" };
    let edge = edge(bet, odds, house).map(|edge| percent(edge.value(), 2));
    [pays + vig, edge.unwrap_or("never resolves".into())]
}

/// Bets of one kind that pay alike share a line.
pub(super) fn open_bets(table: &Table, odds: &Odds, doc: &mut Doc) {
    let house = table.house();
    let mut rows: Vec<(Bet, Vec<String>)> = Vec::new();
    for bet in house.bets().filter(|&bet| table.is_open(bet)) {
        let [pays, edge] = terms(bet, house, odds);
        let row = vec![bet.to_string(), pays, edge];
        let alike = rows
            .iter_mut()
            .find(|(first, cells)| kind(*first) == kind(bet) && cells[1..] == row[1..]);
        match alike {
            Some((_, cells)) if cells[0].len() < 18 => cells[0] += &row[0].replace(&kind(bet), ","),
            Some((_, cells)) if !cells[0].ends_with("...") => cells[0] += ", ...",
            Some(_) => {}
            None => rows.push((bet, row)),
        }
    }
    doc.table(&["Open now", "Pays", "House edge"], rows.into_iter().map(|(_, row)| row));
}

impl Findings for Report {
    fn describe(&self, doc: &mut Doc) {
        let Some(session) = self.table.strategies.first() else { return };
        let (profit, rolls) =
            (session.summary.total_profit as Cents, counted(session.rolls, "roll"));
        let how =
            match [SessionEnd::Ruin, SessionEnd::WinGoal].map(|end| session.summary.ended(end)) {
                [1, _] => "You are ruined",
                [_, 1] => "You reach your goal",
                _ => "You leave",
            };
        let worth = Dollars(self.table.conditions.limits.bankroll_cents + profit);
        doc.say_apart(format!(
            "{how} after {rolls} with {worth}: {}. Your worst fall was {}, and bets of {} were settled. {}",
            standing(profit),
            Dollars(session.worst_drawdown_cents),
            dollars(session.total_staked_cents as f64),
            self.luck_and_edge,
        ));
    }
}
