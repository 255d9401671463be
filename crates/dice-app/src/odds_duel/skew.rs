//! A score beside that of fair dice. The assignment lets each student load a die in their own way, so this
//! takes no notice of the weights.

use dice_core::{AnyDie, Die, DieKind, Error, Rollable, Workers};
use dice_stats::binomial_p;
use duel_engine::{Ties, Winner};

use crate::common::die::Contender;
use crate::common::score::{ByResult, Counts, Score};
use crate::prelude::*;

#[derive(Serialize)]
pub struct AgainstFair {
    /// Beside what fair dice with the same sides would give.
    #[serde(flatten)]
    pub score: Score,
    /// Of player 1's share of the rounds that were not tied, in both directions.
    pub skew_p_value: f64,
    pub skewed_towards: Option<Winner>,
    #[serde(skip)]
    is_loaded: [bool; 2],
}

impl AgainstFair {
    /// Only dice with the faces from 1 up have a fair twin.
    pub(super) fn new(
        counts: Counts<u64>,
        players: [&Contender; 2],
        round: &ByResult,
        ties: Ties,
        workers: Workers,
    ) -> Result<Option<Self>, Error> {
        let [Some(p1), Some(p2)] = players.map(|player| player.roll.as_die()) else {
            return Ok(None);
        };
        let kinds = [p1.kind(), p2.kind()];
        if kinds.contains(&DieKind::Custom) {
            return Ok(None);
        }
        let is_loaded = kinds.map(|kind| kind == DieKind::Loaded);
        let twin = |die: &AnyDie| {
            Die::new(die.sides()).map(|fair| Contender::new(AnyDie::from(fair).into()))
        };
        let of_twins: ByResult;
        let fair = if is_loaded.contains(&true) {
            of_twins = twin(p1)?.against(&twin(p2)?, ties, workers)?.of_round().into();
            &of_twins
        } else {
            round
        };

        let ([wins, losses, _], [to_win, to_lose, _]) = (counts.each(), fair.each());
        let (decided, share) = (wins + losses, to_win / (to_win + to_lose));
        // Two dice of one side only ever tie.
        let skew_p_value = if share.is_nan() { 1.0 } else { binomial_p(wins, decided, share) };
        let ahead = if wins as f64 > share * decided as f64 { Winner::P1 } else { Winner::P2 };
        let skewed_towards = (skew_p_value < SURPRISING).then_some(ahead);
        Ok(Some(Self {
            score: Score::new(counts, Some(fair)),
            skew_p_value,
            skewed_towards,
            is_loaded,
        }))
    }

    pub(super) fn favoured(&self) -> Option<&'static str> {
        self.skewed_towards.map(|player| if player == Winner::P1 { "p1" } else { "p2" })
    }

    pub(super) fn describe(&self, doc: &mut Doc) {
        let has_loaded = self.is_loaded.contains(&true);
        if let Some(expected) = self.score.expected.filter(|_| has_loaded) {
            let [p1, p2, ties] = expected.each().map(expectation);
            doc.say_apart(format!(
                "That is for the weights above, and your program may load its die in another way. Fair dice would average {p1} wins for player 1, {p2} for player 2 and {ties} ties."
            ));
        }
        doc.conclude(match self.skewed_towards {
            Some(Winner::P1) => self.skewed(1),
            Some(_) => self.skewed(2),
            None if self.score.p_value.is_some_and(|p| p < SURPRISING) => {
                "The score is not what fair dice would give, but it is not clearly skewed towards either player. Check how the ties are counted.".into()
            }
            None if self.is_loaded == [true; 2] => {
                "The score is what fair dice would give. Two loaded dice may cancel out, so try each against a fair one.".into()
            }
            None if has_loaded => {
                "The score is what fair dice would give, so it does not show that a die is loaded. A slight loading needs more rounds to show.".into()
            }
            None => "The score is what fair dice would give.".into(),
        });
    }

    fn skewed(&self, player: usize) -> String {
        let other = 3 - player;
        let meaning = match (self.is_loaded[player - 1], self.is_loaded[other - 1]) {
            (true, false) => "That is the loaded player, as it should be.".into(),
            (false, true) => format!(
                "That is the wrong way, since player {other} has the loaded die. Check that it favours the high faces, and that it went to player {other}."
            ),
            (true, true) => "Both dice are loaded, and that player gains more by it.".into(),
            (false, false) => "That makes sense if your program loads that player's die, and not if both are fair.".into(),
        };
        let p = p_value(self.skew_p_value);
        format!(
            "The score is skewed towards player {player}, who won more than fair dice would give ({p}). {meaning}"
        )
    }
}
