//! How the best play for a goal reads.

use craps_engine::Point;
use craps_engine::table::{Cents, Dollars};

use super::{BestWay, LineAndOdds, PlainWay, Question, Range, Report, chart};
use crate::prelude::*;

const DOLLAR: Cents = 100;

impl Findings for Report {
    fn describe(&self, doc: &mut Doc) {
        let Self { question, answer } = self;
        let (bankroll, goal) = (question.bankroll_cents, question.goal_cents());
        let first = answer.plays.iter().find(|play| play.worth_cents == bankroll);
        let first = first.map(|play| format!(" Start with {}.", play.bets.in_words()));
        let (from, to) = (Dollars(bankroll), Dollars(goal));
        doc.lead(format!(
            "The best play turns {from} into {to} with a chance of {}.{}",
            chance(answer.chance),
            first.unwrap_or_default()
        ));
        doc.say_apart(question.in_words());

        let row = |way: String, its: f64| vec![way, chance(its)];
        let ours = [
            row("The best play".into(), answer.chance),
            row("The card below".into(), answer.card_chance),
        ];
        let plain = answer.plain_ways.iter().map(|way| row(way.name(), way.chance));
        doc.table(
            &["Way of betting".into(), format!("Reaches {to}")],
            ours.into_iter().chain(plain),
        );
        let chip = question.house.rules.chip();
        if chip > DOLLAR && answer.plain_ways.iter().any(|way| way.full_odds) {
            doc.say_apart(format!(
                "Every win is rounded down to whole {} chips. The best play allows for that, but full odds lose by it, and would do better at a table that pays to the dollar.",
                Dollars(chip)
            ));
        }
        // Other dice may give the player an edge on bets that are not looked at here.
        let scope = if question.are_dice_fair { "" } else { " of line bets" };
        doc.say_apart(match answer.player_advantage {
            true => "These dice give the player an edge on a line bet or its odds. With fair dice, no play beats the house.".into(),
            false => format!(
                "No play{scope} beats the house. Even a game with no edge would get there only {} of the time, and any other session ends with too little to bet. The best play just gives the edge the least to work on.",
                chance(bankroll as f64 / goal as f64)
            ),
        });
        doc.say_apart("It takes no account of how long you would like to play, and may be over in a few rolls. To see how long, and to set it beside slower ways, compare the strategy `best-play` with them in `odds table`.");
        describe_card(answer, doc);
    }

    fn chart(&self) -> Vec<Panel> {
        chart::panels(self)
    }

    fn rows(&self) -> Rows<'_> {
        Box::new(self.answer.plays.iter().map(|play| {
            let odds = |total: u8| {
                play.bets
                    .odds_cents
                    .0
                    .iter()
                    .find(|(point, _)| point.total() == total)
                    .map(|&(_, odds)| odds)
            };
            row! {
                "worth_cents" => play.worth_cents,
                "bet" => play.bets.bet.to_string(),
                "amount_cents" => play.bets.amount_cents,
                "chance" => play.chance,
                "odds_2_cents" => odds(2),
                "odds_3_cents" => odds(3),
                "odds_4_cents" => odds(4),
                "odds_5_cents" => odds(5),
                "odds_6_cents" => odds(6),
                "odds_8_cents" => odds(8),
                "odds_9_cents" => odds(9),
                "odds_10_cents" => odds(10),
                "odds_11_cents" => odds(11),
                "odds_12_cents" => odds(12),
            }
        }))
    }
}

fn describe_card(BestWay { card, .. }: &BestWay, doc: &mut Doc) {
    let Some(first) = card.first() else { return };
    let has_odds =
        card.iter().flat_map(|range| &range.bets.odds_cents.0).any(|&(_, odds)| odds > 0);
    let points = first.bets.odds_cents.0.iter().map(|&(point, _)| point).filter(|_| has_odds);
    let columns =
        alike(points, |point| Vec::from_iter(card.iter().map(|range| range.bets.odds_on(point))));
    let heading = |(place, points): (usize, &Vec<Point>)| {
        format!("{}{}", if place == 0 { "Odds on " } else { "" }, joined(points, ", "))
    };
    let header =
        ["With".into(), "Bet".into()].into_iter().chain(columns.iter().enumerate().map(heading));
    let row = |Range { from_cents, to_cents, bets }: &Range| {
        let worths = match from_cents == to_cents {
            true => Dollars(*from_cents).to_string(),
            false => format!("{} to {}", Dollars(*from_cents), Dollars(*to_cents)),
        };
        let odds = columns.iter().map(|points| Dollars(bets.odds_on(points[0])).to_string());
        [worths, format!("{} {}", bets.bet, Dollars(bets.amount_cents))]
            .into_iter()
            .chain(odds)
            .collect()
    };
    doc.heading("A card for the table");
    doc.table(&Vec::from_iter(header), card.iter().map(row));
    let advice = "If you have less than the card asks for, bet what you have. If a smaller line bet, or smaller odds, would reach the goal with one win, bet only that much. The best play for every amount is in ";
    doc.say_apart(words(advice) + field("format").to("csv") + ".");
}

/// Such as `5, 6, 8 or 9`.
fn either(points: &[Point]) -> String {
    match points {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", joined(others, ", ")),
        _ => joined(points, ""),
    }
}

/// The points in groups, for each of which `key` is the same.
fn alike<Key: PartialEq>(
    points: impl Iterator<Item = Point>,
    key: impl Fn(Point) -> Key,
) -> Vec<Vec<Point>> {
    let mut groups: Vec<Vec<Point>> = Vec::new();
    for point in points {
        match groups.iter_mut().find(|group| key(group[0]) == key(point)) {
            Some(group) => group.push(point),
            None => groups.push(vec![point]),
        }
    }
    groups
}

impl Question {
    pub(super) fn goal_cents(&self) -> Cents {
        self.bankroll_cents + self.win_goal_cents
    }

    pub(super) fn in_words(&self) -> String {
        format!(
            "One {} bet at a time, with its odds, from {} to {} with no limit of rolls, under {}. {}.",
            joined(&self.bets, " or "),
            Dollars(self.bankroll_cents),
            Dollars(self.goal_cents()),
            self.house.in_words,
            self.dice.in_brief()
        )
    }
}

impl PlainWay {
    pub(super) fn name(&self) -> String {
        format!(
            "Always {} on {}{}",
            Dollars(self.amount_cents),
            self.bet,
            if self.full_odds { ", with full odds" } else { "" }
        )
    }
}

impl LineAndOdds {
    fn odds_on(&self, point: Point) -> Cents {
        self.odds_cents.0.iter().find(|&&(own, _)| own == point).map_or(0, |&(_, odds)| odds)
    }

    /// Such as `$15 on pass, with odds of $45 on 4 or 10; $60 on 5 or 9`.
    fn in_words(&self) -> String {
        let points = self.odds_cents.0.iter().map(|&(point, _)| point);
        let groups = alike(points, |point| self.odds_on(point));
        let amount = |points: &Vec<Point>| Dollars(self.odds_on(points[0]));
        let odds = match &groups[..] {
            [all] if amount(all).0 == 0 => "no odds".into(),
            [all] => format!("{} in odds on any point", amount(all)),
            _ => format!(
                "odds of {}",
                joined(
                    groups.iter().map(|points| format!("{} on {}", amount(points), either(points))),
                    "; "
                )
            ),
        };
        format!("{} on {}, then {odds}", Dollars(self.amount_cents), self.bet)
    }
}
