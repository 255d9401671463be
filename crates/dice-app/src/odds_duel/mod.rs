//! `odds duel`: the odds of a round and of a match.

mod score;
mod skew;

use dice_core::Error;
use duel_engine::{ByPlayer, Length, Winner};

pub use self::score::TypedScore;
pub use self::skew::AgainstFair;
use crate::common::die::DieFacts;
use crate::common::players::{MatchRules, both_players, describe_players};
use crate::common::score::{ByResult, Score};
use crate::common::typed_rolls::beyond_reach;
use crate::prelude::*;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "OddsDuelRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub players: MatchChoice,
    pub score: Option<TypedScore>,
}

pub type Report = Answered<Question, DuelOdds>;

#[derive(Serialize)]
pub struct Question {
    #[serde(flatten)]
    pub dice: ByPlayer<DieFacts>,
    pub rounds: Option<u64>,
    #[serde(flatten)]
    pub rules: MatchRules,
}

#[derive(Serialize)]
pub struct DuelOdds {
    pub round: ByResult,
    #[serde(rename = "match")]
    pub whole_match: ByResult,
    pub approximate: bool,
    pub favourite: Winner,
    pub rounds_to_win_95: Option<u64>,
    pub score: Option<Score>,
    pub against_fair: Option<AgainstFair>,
}

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    let workers = context.workers;
    let ([p1, p2], rules) = request.players.read(context)?;
    let rounds = request.players.rounds.map(Count::get);
    let score = request.score.as_ref().map(|score| score.counts(rounds, rules)).transpose()?;
    let rounds = rounds.or(score.map(|score| score.rounds())).unwrap_or(1);
    let solve = || -> Result<DuelOdds, Error> {
        let odds = p1.against(&p2, rules.tie_rule, workers)?;
        let length = rules.first_to.map_or(Length::Rounds(rounds), Length::FirstTo);
        let (round, whole_match) = (odds.of_round().into(), odds.of_match_with(length, workers)?);
        let against_fair =
            |counts| AgainstFair::new(counts, [&p1, &p2], &round, rules.tie_rule, workers);
        Ok(DuelOdds {
            against_fair: score.map(against_fair).transpose()?.flatten(),
            score: score.map(|counts| Score::new(counts, Some(&round))),
            round,
            approximate: whole_match.approximate,
            whole_match: whole_match.into(),
            favourite: odds.favourite(),
            rounds_to_win_95: odds.rounds_to_win(0.95, workers)?,
        })
    };
    let advice = "give them fewer dice or sides, or `duel` can still play it";
    let answer = solve().map_err(|error| beyond_reach(error, advice)).blame(both_players())?;
    let dice = ByPlayer { p1: p1.facts(workers), p2: p2.facts(workers) };
    let question = Question { dice, rounds: rules.first_to.is_none().then_some(rounds), rules };
    Ok(Answered { question, answer })
}

impl Findings for Report {
    fn describe(&self, doc: &mut Doc) {
        let Self { question: Question { dice, rounds, rules }, answer: odds } = self;
        describe_players(dice, doc);
        rules.describe(doc);
        let rows = |chances: &ByResult, level: &str| {
            [("Player 1 wins", &chances.p1), ("Player 2 wins", &chances.p2), (level, &chances.tie)]
                .map(|(label, chance)| chance_row(label, chance))
        };
        doc.table(&["One round", "Chance", ""], rows(&odds.round, "Tie"));
        let title = match (rounds, rules.first_to) {
            (&Some(rounds @ 2..), _) => Some(format!("Match of {}", counted(rounds, "round"))),
            (_, wins) => wins.map(|wins| format!("First to {}", counted(wins, "win"))),
        };
        if let Some(title) = title {
            let heading = if odds.approximate { "Chance (normal approximation)" } else { "Chance" };
            doc.table(&[&*title, heading, ""], rows(&odds.whole_match, "Draw"));
        }
        let about = |rounds: u64| format!("about {}", counted(rounds, "round"));
        let length = odds.rounds_to_win_95.map_or("more than 10^15 rounds".into(), about);
        let better = |player: u8| {
            format!(
                "Player {player} has the better die, and needs {length} to win the match 95% of the time."
            )
        };
        doc.conclude(match odds.favourite {
            Winner::P1 => better(1),
            Winner::P2 => better(2),
            Winner::Tie => "Neither die is the better one.".into(),
        });
        if let Some(score) = &odds.score {
            score.describe(rules.tie_rule, doc);
        }
        if let Some(against_fair) = &odds.against_fair {
            against_fair.describe(doc);
        }
    }

    /// The columns after `match` are of the score that was given, and each p-value is of all of it.
    fn rows(&self) -> Rows<'_> {
        let DuelOdds { round, whole_match, score, against_fair, .. } = &self.answer;
        let fair = against_fair.as_ref();
        Box::new(["p1", "p2", "tie"].into_iter().enumerate().map(move |(place, result)| {
            row! {
                "result" => result,
                "round" => round.each()[place],
                "match" => whole_match.each()[place],
                "count" => score.as_ref().map(|score| score.counts.each()[place]),
                "p_value" => score.as_ref().and_then(|score| score.p_value),
                "fair_p_value" => fair.and_then(|fair| fair.score.p_value),
                "skewed_towards" => fair.and_then(AgainstFair::favoured),
            }
        }))
    }
}
