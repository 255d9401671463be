//! The value of `odds duel --score`.

use dice_core::{MAX_COUNT, check_count};
use dice_support::decimal::{Decimal, grouped, without_digit_grouping};
use duel_engine::Ties;

use crate::failure::{Failure, Outcome};
use crate::report::duel::MatchRules;
use crate::report::score::Counts;

/// The duel assignment has a program print only the wins, so the ties may be missing.
#[derive(Clone, Copy)]
pub(super) struct TypedScore {
    wins: u64,
    losses: u64,
    ties: Option<u64>,
}

impl TypedScore {
    pub(super) fn parse(text: &str) -> Result<Self, &'static str> {
        let count = |text: &str| {
            let (text, count) =
                (text.trim(), Decimal::parse(&without_digit_grouping(text.trim()))?);
            // The 000 of 1,000,500 is no count.
            count.scaled(0).filter(|&count: &u64| {
                count <= MAX_COUNT && (text == "0" || !text.starts_with('0'))
            })
        };
        match text.split(',').map(count).collect::<Option<Vec<u64>>>().as_deref() {
            Some(&[wins, losses]) => Ok(Self { wins, losses, ties: None }),
            Some(&[wins, losses, ties]) => Ok(Self { wins, losses, ties: Some(ties) }),
            _ => Err(
                "a score is three whole numbers up to 10^15, with no commas inside them: 305,571,124",
            ),
        }
    }

    pub(super) fn counts(self, rounds: Option<u64>, rules: MatchRules) -> Outcome<Counts<u64>> {
        let refusal = |problem: &str| Failure::usage("--score", problem);
        let decided = self.wins + self.losses;
        let ties = match (self.ties, rules.tie_rule, rounds) {
            (Some(ties), Ties::None, _) => ties,
            (None, Ties::None, Some(rounds)) => rounds.saturating_sub(decided),
            (None, Ties::None, None) => {
                return Err(refusal("give the ties as a third number, or give --rounds"));
            }
            (Some(1..), ..) => return Err(refusal("with this rule of --ties, no round is tied")),
            _ => 0,
        };
        let played = check_count(decided + ties)
            .map_err(|_| refusal("the counts must come to between 1 and 10^15"))?;
        if rounds.is_some_and(|rounds| rounds != played) {
            return Err(refusal(&format!(
                "the counts come to {}, which is not --rounds",
                grouped(played)
            )));
        }
        let (most, least) = (self.wins.max(self.losses), self.wins.min(self.losses));
        if rules.first_to.is_some_and(|wins| most != wins || least == wins) {
            return Err(refusal("one player, and only one, must have the wins of --first-to"));
        }
        Ok(Counts::new([self.wins, self.losses, ties]))
    }
}
