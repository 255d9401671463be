//! `odds goal`: the play that is likeliest to reach a goal, beside the plain ways of betting.

mod chart;
mod text;

use craps_engine::Point;
use craps_engine::table::{BestPlay, Bet, Card, CardRow, Cents, GoalChances, LinePlay};

use crate::common::craps_dice::DiceFacts;
use crate::common::goal::{self, explained};
use crate::common::house::HouseRules;
use crate::common::strategies::Venue;
use crate::prelude::*;

/// What the built-in strategies bet, unless the table asks for more.
const PLAIN_STAKE: Cents = 1_000;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "OddsGoalRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub bankroll: Option<Amount>,
    pub win_goal: Option<Amount>,
    pub bets: Option<LineBet>,
    pub house: HouseChoice,
    pub dice: CrapsDice,
}

typed! {
    /// `pass` or `dont-pass`.
    #[derive(Copy)]
    LineBet(Bet), |text: &str| text.parse().ok().filter(|bet| matches!(bet, Bet::Pass | Bet::DontPass)).ok_or("the bet is pass or dont-pass")
}

pub type Report = Answered<Question, BestWay>;

#[derive(Serialize)]
pub struct Question {
    #[serde(flatten)]
    pub dice: DiceFacts,
    pub bankroll_cents: Cents,
    pub win_goal_cents: Cents,
    pub bets: Vec<Bet>,
    pub house: HouseRules,
    #[serde(skip)]
    are_dice_fair: bool,
}

#[derive(Serialize)]
pub struct BestWay {
    pub chance: f64,
    pub player_advantage: bool,
    pub plain_ways: Vec<PlainWay>,
    pub card_chance: f64,
    pub card: Vec<Range>,
    pub plays: Vec<Play>,
    #[serde(skip)]
    chances: GoalChances,
}

/// The same bet every time.
#[derive(Serialize)]
pub struct PlainWay {
    pub bet: Bet,
    pub amount_cents: Cents,
    pub full_odds: bool,
    pub chance: f64,
    #[serde(skip)]
    chances: GoalChances,
}

#[derive(Serialize)]
pub struct LineAndOdds {
    pub bet: Bet,
    pub amount_cents: Cents,
    pub odds_cents: Keyed<Point, Cents>,
}

#[derive(Serialize)]
pub struct Play {
    pub worth_cents: Cents,
    #[serde(flatten)]
    pub bets: LineAndOdds,
    pub chance: f64,
}

/// A line of the card.
#[derive(Serialize)]
pub struct Range {
    pub from_cents: Cents,
    pub to_cents: Cents,
    #[serde(flatten)]
    pub bets: LineAndOdds,
}

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    let (house, dice) = (request.house.read()?, request.dice.chosen()?);
    let limits = LimitChoice {
        bankroll: request.bankroll,
        win_goal: request.win_goal,
        ..Default::default()
    }
    .as_given()?;
    let venue = Venue { house: &house.rules, odds: &dice.odds, limits };
    let best = goal::best_play(venue, request.bets.map(|LineBet(bet)| bet), context)?;
    let bets: Vec<Bet> =
        house.rules.bets().filter(|&bet| best.bets().any(|own| own == bet)).collect();
    let (chances, Card { rows, chances: card_chances, .. }) =
        (best.chances(), explained(best.card(context.workers))?);
    let answer = BestWay {
        chance: chances.at_the_start,
        player_advantage: best.has_an_edge(),
        plain_ways: plain_ways(&best, &bets, PLAIN_STAKE.min(limits.bankroll_cents), context)?,
        card_chance: card_chances.at_the_start,
        card: rows.into_iter().map(Range::from).collect(),
        plays: best.plays().map(Play::from).collect(),
        chances,
    };
    let (bankroll_cents, win_goal_cents) =
        (limits.bankroll_cents, best.goal_cents() - limits.bankroll_cents);
    let are_dice_fair = dice.facts.are_fair();
    Ok(Answered {
        question: Question {
            dice: dice.facts,
            bankroll_cents,
            win_goal_cents,
            bets,
            house,
            are_dice_fair,
        },
        answer,
    })
}

fn plain_ways(
    best: &BestPlay,
    bets: &[Bet],
    stake: Cents,
    context: &Context,
) -> Outcome<Vec<PlainWay>> {
    let mut ways: Vec<PlainWay> = Vec::new();
    for (bet, full_odds) in bets.iter().flat_map(|&bet| [(bet, false), (bet, true)]) {
        let steady = explained(best.steady_chances((bet, stake), full_odds, context.workers))?;
        // At a table with no odds, the two ways are one.
        let is_new = |(_, chances): &(Cents, GoalChances)| {
            !full_odds || ways.last().is_none_or(|flat| flat.chances != *chances)
        };
        if let Some((amount_cents, chances)) = steady.filter(is_new) {
            ways.push(PlainWay {
                bet,
                amount_cents,
                full_odds,
                chance: chances.at_the_start,
                chances,
            });
        }
    }
    Ok(ways)
}

impl From<LinePlay> for Play {
    fn from(LinePlay { worth_cents, bet, amount_cents, odds_cents, chance, .. }: LinePlay) -> Self {
        Self {
            worth_cents,
            bets: LineAndOdds { bet, amount_cents, odds_cents: Keyed(odds_cents) },
            chance,
        }
    }
}

impl From<CardRow> for Range {
    fn from(CardRow { from_cents, to_cents, bet, amount_cents, odds_cents, .. }: CardRow) -> Self {
        Self {
            from_cents,
            to_cents,
            bets: LineAndOdds { bet, amount_cents, odds_cents: Keyed(odds_cents) },
        }
    }
}
