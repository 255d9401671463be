//! Working out the best play for a goal, whether to report it or to play it.

use craps_engine::Error;
use craps_engine::table::{BestPlay, Bet, Goal};

use super::strategies::Venue;
use crate::prelude::*;

pub(crate) fn best_play(
    Venue { house, odds, limits }: Venue,
    only: Option<Bet>,
    context: &Context,
) -> Outcome<BestPlay> {
    let Some(win_goal_cents) = limits.win_goal_cents else {
        return refuse(
            field("win_goal"),
            "the best play depends on what you want to win, so give that",
        );
    };
    let goal = Goal { bankroll_cents: limits.bankroll_cents, win_goal_cents, only };
    context.work(BestPlay::PROGRESS, |workers| explained(BestPlay::new(goal, odds, house, workers)))
}

/// With what to change, where it fails.
pub(crate) fn explained<T>(found: Result<T, Error>) -> Outcome<T> {
    let money = || field("bankroll") + " and " + field("win_goal");
    match found {
        Err(error @ Error::GoalTooFine { chip: Some(chip), .. }) => refuse(
            money(),
            words(error)
                + "; bet in larger chips, with "
                + field("chip").to(chip as f64 / 100.0)
                + ", which also rounds each win down to them",
        ),
        Err(error @ Error::GoalTooFine { .. }) => {
            refuse(money(), words(error) + "; give a smaller goal")
        }
        Err(Error::Dice(dice_core::Error::BudgetSpent)) => refuse(
            money(),
            words("the best play is past one command's limit on work; give a larger ")
                + field("chip"),
        ),
        Err(error @ Error::NotInThisGame { .. }) => Err(error).blame(field("bets")),
        found => found.blame(money()),
    }
}
