//! What each command found, as typed data. Its serialized form is the command's JSON, and what is
//! marked `skip` is there for text and charts alone.

pub(crate) mod audit;
pub(crate) mod check;
mod circles;
pub(crate) mod craps;
mod die;
pub(crate) mod duel;
pub(crate) mod league;
pub(crate) mod log;
pub(crate) mod odds;
pub(crate) mod odds_roll;
pub(crate) mod odds_table;
pub(crate) mod roll;
pub(crate) mod score;
pub(crate) mod table;
pub(crate) mod worths;

use serde::{Serialize, Serializer};

pub(crate) use self::die::{Contender, DieFacts};
use crate::failure::{Failure, Outcome};

#[derive(Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "a run makes only one")]
pub(crate) enum Report {
    Games(craps::Games),
    Replay(craps::Replay),
    Duel(duel::Match),
    Roll(roll::Counts),
    DuelOdds(Answered<odds::DuelQuestion, odds::DuelOdds>),
    CrapsOdds(Answered<odds::CrapsQuestion, odds::CrapsOdds>),
    RollOdds(Answered<odds_roll::Question, odds_roll::RollOdds>),
    TableOdds(Answered<table::Conditions, odds_table::TableOdds>),
    Table(table::Comparison),
    Play(table::Comparison),
    Audit(Answered<audit::Question, audit::Findings>),
    League(Answered<league::Question, league::Standings>),
    Check(Answered<check::Question, check::Grades>),
    Seeds(Answered<check::Question, check::Seeds>),
}

impl Report {
    pub(crate) fn command(&self) -> &'static str {
        match self {
            Self::Games(_) | Self::Replay(_) => "craps",
            Self::Duel(_) => "duel",
            Self::Roll(_) => "roll",
            Self::DuelOdds(_) => "odds duel",
            Self::CrapsOdds(_) => "odds craps",
            Self::RollOdds(_) => "odds roll",
            Self::TableOdds(_) => "odds table",
            Self::Table(_) => "table",
            Self::Play(_) => "play",
            Self::Audit(_) => "audit",
            Self::League(_) => "league",
            Self::Check(_) | Self::Seeds(_) => "check",
        }
    }

    /// How the command ends, once this has been shown.
    pub(crate) fn outcome(&self) -> Outcome {
        let Self::Check(checked) = self else { return Ok(()) };
        let transcripts = &checked.answer.transcripts;
        if let Some(unread) = transcripts.iter().find(|transcript| transcript.is_unread()) {
            return Err(Failure::reading(&unread.file, "it counts as failed"));
        }
        transcripts.iter().all(|transcript| transcript.passed).then_some(()).ok_or(Failure::Wrong)
    }
}

/// The report of a command that has no events of its own, so that its two halves stand for them.
#[derive(Serialize)]
pub(crate) struct Answered<Question, Answer> {
    #[serde(flatten)]
    pub(crate) question: Question,
    #[serde(flatten)]
    pub(crate) answer: Answer,
}

/// Values by key, which serialize as an object in this order.
pub(crate) struct Keyed<Key, Value>(pub(crate) Vec<(Key, Value)>);

impl<Key: Copy, Value> Keyed<Key, Value> {
    pub(crate) fn new(keys: impl IntoIterator<Item = Key>, value: impl Fn(Key) -> Value) -> Self {
        Self(keys.into_iter().map(|key| (key, value(key))).collect())
    }
}

impl<Key: Serialize, Value: Serialize> Serialize for Keyed<Key, Value> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
