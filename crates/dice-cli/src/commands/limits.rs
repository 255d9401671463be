//! The flags that say how long a session lasts.

use clap::Args;
use craps_engine::table::{Cents, Dollars, Limits};
use dice_core::{MAX_COUNT, check_count};
use dice_support::decimal::{Decimal, without_digit_grouping};

use super::flags::count;
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub(super) struct BankrollFlag {
    /// Dollars at the start of a session [default: 1000]
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    bankroll: Option<Cents>,
}

#[derive(Args)]
pub(super) struct LimitFlags {
    #[command(flatten)]
    bankroll: BankrollFlag,
    /// Ends a session after this many rolls; `none` needs --win-goal or --shooters [default: 200]
    #[arg(long, value_name = "N", value_parser = roll_limit)]
    max_rolls: Option<RollLimit>,
    /// Ends a session at this many seven-outs, and lifts the default roll limit
    #[arg(long, value_name = "N", value_parser = count)]
    shooters: Option<u64>,
    /// Ends a session after this many hours of rolls
    #[arg(long, value_name = "H", value_parser = hours, conflicts_with = "max_rolls")]
    hours: Option<u64>,
    /// The pace of the table
    #[arg(long, value_name = "N", default_value = "100", value_parser = count)]
    pub(super) rolls_per_hour: u64,
    /// Ends a session once it is down by this much
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    stop_loss: Option<Cents>,
    /// Ends a session once it is up by this much
    #[arg(long, value_name = "DOLLARS", value_parser = amount)]
    win_goal: Option<Cents>,
}

#[derive(Clone, Copy)]
enum RollLimit {
    Rolls(u64),
    None,
}

/// Where the rolls come from, which decides how many a session may have.
#[derive(Clone, Copy)]
pub(super) enum Supply {
    Recorded,
    /// For this many sessions.
    Rolled(u64),
}

/// Hours are kept in millionths.
const HOUR_PLACES: u32 = 6;

fn amount(text: &str) -> Result<Cents, &'static str> {
    let cents = text.parse().ok().map(|Dollars(cents)| cents);
    cents.filter(|&cents| cents > 0).ok_or("an amount is $0.01 to $1,000,000,000, in whole cents")
}

fn roll_limit(text: &str) -> Result<RollLimit, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(RollLimit::None);
    }
    count(text).map(RollLimit::Rolls).map_err(|error| format!("{error}, or none"))
}

fn hours(text: &str) -> Result<u64, &'static str> {
    let hours = Decimal::parse(&without_digit_grouping(text))
        .and_then(|hours| hours.scaled(HOUR_PLACES.into()));
    hours
        .filter(|&hours| hours > 0)
        .ok_or("hours are a number above 0 with at most six decimals, such as 4 or 1.5")
}

impl BankrollFlag {
    /// With no other limit.
    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.bankroll_cents = self.bankroll.unwrap_or(limits.bankroll_cents);
        limits.max_rolls = MAX_COUNT;
        limits
    }
}

impl LimitFlags {
    pub(super) fn limits(&self, supply: Supply) -> Outcome<Limits> {
        let mut limits = self.bankroll.limits();
        (limits.stop_loss_cents, limits.win_goal_cents, limits.max_shooters) =
            (self.stop_loss, self.win_goal, self.shooters);
        let lifted = self.shooters.map(|_| RollLimit::None);
        match (self.in_hours()?.or(self.max_rolls).or(lifted), supply) {
            (Some(RollLimit::Rolls(rolls)), _) => limits.max_rolls = rolls,
            (_, Supply::Recorded) => {}
            (None, _) => limits.max_rolls = Limits::default().max_rolls,
            (Some(RollLimit::None), _) if self.win_goal.is_none() && self.shooters.is_none() => {
                return Err(Failure::usage(
                    "--max-rolls none",
                    "give --win-goal or --shooters, or a session might never end",
                ));
            }
            (Some(RollLimit::None), Supply::Rolled(sessions)) => {
                (limits.max_rolls, limits.open_ended) = (MAX_COUNT / sessions, true)
            }
        }
        Ok(limits)
    }

    fn in_hours(&self) -> Outcome<Option<RollLimit>> {
        let Some(hours) = self.hours else { return Ok(None) };
        let rolls = u128::from(hours) * u128::from(self.rolls_per_hour) / 10_u128.pow(HOUR_PLACES);
        let rolls = check_count(rolls.try_into().unwrap_or(u64::MAX));
        let rolls = rolls.map_err(|_| {
            Failure::usage("--hours", "the hours must come to between 1 and 10^15 rolls")
        })?;
        Ok(Some(RollLimit::Rolls(rolls)))
    }
}
