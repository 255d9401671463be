//! `table`: strategies over sessions, played.

mod bulk;
mod chart;
pub(crate) mod events;
mod report;
mod story;
mod text;
#[cfg(feature = "page")]
pub(crate) mod view;
mod worths;

use craps_engine::Variant;
use craps_engine::table::{House, Limits};

pub use self::report::{Report, StrategyReport};
use self::story::Story;
use crate::common::chips::warn_of_rounding;
use crate::common::conditions::{Conditions, Source};
use crate::common::craps_dice::Dice;
use crate::common::house::HouseRules;
use crate::common::limits::{check_ruin_is_certain, that_can_finish};
use crate::common::log::Recording;
use crate::common::strategies::{self, Ready, Venue};
use crate::common::typed::at_most_one;
use crate::input::{
    Count, CrapsDice, HouseChoice, LimitChoice, RecordedRolls, Seeding, Strategy, Sweep,
};
use crate::prelude::*;

const DEFAULT_SESSIONS: u64 = 10_000;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "page", derive(ts_rs::TS), ts(rename = "TableRequest"))]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub strategies: Vec<Strategy>,
    pub set: Vec<Sweep>,
    pub sessions: Option<Count>,
    pub limits: LimitChoice,
    pub house: HouseChoice,
    pub dice: CrapsDice,
    pub seeding: Seeding,
    /// Rolls to play in place of the dice's, as one session.
    pub rolls: Option<RecordedRolls>,
    /// Whether to tell each roll of each session.
    pub events: bool,
    /// Whether to keep what the chart needs.
    pub chart: bool,
}

pub(crate) fn answer(request: &Request, context: &Context) -> Outcome<Report> {
    at_most_one([("sessions", request.sessions.is_some()), ("rolls", request.rolls.is_some())])?;
    let (house, dice) = (request.house.read()?, request.dice.chosen()?);
    let limits = match request.rolls {
        Some(_) => request.limits.as_given()?,
        None => request.limits.for_sessions(request.session_count())?,
    };
    let venue = Venue { house: &house.rules, odds: &dice.odds, limits };
    let strategies = strategies::read_all(&request.strategies, &request.set, venue, context)?;
    warn_of_rounding(&strategies, venue, context)?;
    if request.rolls.is_none() && request.limits.is_until_ruin() {
        check_ruin_is_certain(&strategies, venue, context)?;
    }
    let visit = Visit { request, strategies, context };
    let report = match &request.rolls {
        Some(rolls) => visit.play_recorded(rolls, limits, house)?,
        None => visit.play_rolled(dice, limits, house)?,
    };
    report.strategies.iter().for_each(|strategy| warn_if_idle(strategy, context));
    Ok(report)
}

impl Request {
    fn session_count(&self) -> u64 {
        self.sessions.map_or(DEFAULT_SESSIONS, Count::get)
    }
}

/// A request whose strategies have been read.
struct Visit<'a, 'host> {
    request: &'a Request,
    strategies: Vec<Ready>,
    context: &'a Context<'host>,
}

impl<'host> Visit<'_, 'host> {
    fn play_recorded(
        &self,
        rolls: &RecordedRolls,
        limits: Limits,
        house: HouseRules,
    ) -> Outcome<Report> {
        let mut recording = Recording::open(rolls, self.context)?;
        warn_of_another_house(&recording, &house, self.context);
        let (rolls_file, columns) = (recording.name.into(), recording.columns());
        let conditions =
            Conditions::of_one_session(Source::Recorded { rolls_file, columns }, limits, house);
        let story = self.begin(&conditions)?;
        let strategies = story.tell(0, &mut recording)?;
        Ok(Report { conditions, strategies, log: Some(recording.close(self.context)?) })
    }

    fn play_rolled(&self, dice: Dice, mut limits: Limits, house: HouseRules) -> Outcome<Report> {
        let Self { request, strategies, context } = self;
        let is_lifted = request.limits.is_lifted_by_goal();
        if is_lifted {
            limits = that_can_finish(limits, strategies, &dice, &house.rules, context)?;
        }
        let (seed, count) = (request.seeding.seed(context)?, request.session_count());
        let sessions = dice.sessions(count, seed, &house.rules, limits)?;
        let conditions = Conditions {
            source: Source::Rolled { seed, dice: dice.facts },
            limits,
            house,
            rolls_per_hour: Some(request.limits.pace()),
            sessions: count,
            kept_default_limit: is_lifted && !limits.open_ended,
        };
        let story = self.begin(&conditions)?;

        // The report always comes from the bulk run. Sessions are also played roll by roll for
        // their events, and a single one for the line of its chart.
        let is_traced = request.chart && count == 1;
        let is_wanted = |_: &u64| is_traced || (request.events && context.teller.is_heard());
        let mut traced = Vec::new();
        for number in (0..count).take_while(is_wanted) {
            traced = story.tell(number, &mut sessions.rolls(number))?;
        }
        let mut reports =
            bulk::play(strategies, &sessions, &conditions, request.chart && !is_traced, context)?;
        if is_traced {
            for (report, traced) in reports.iter_mut().zip(traced) {
                report.worths = traced.worths;
            }
        }
        Ok(Report { conditions, strategies: reports, log: None })
    }

    /// Tells the host what is about to be played.
    fn begin<'a>(&'a self, conditions: &'a Conditions) -> Outcome<Story<'a, 'host>> {
        let Self { request, strategies, context } = self;
        let mut doc = Doc::default();
        doc.say(conditions.in_words());
        context.host.announce(&doc);
        if request.events {
            let start =
                conditions.start(strategies.iter().map(|ready| ready.file.clone()).collect());
            let warnings = context.warnings.borrow().clone();
            context.tell(&events::Opening { start, warnings })?;
        }
        Ok(Story { strategies, conditions, is_told: request.events, context })
    }
}

fn warn_of_another_house(recording: &Recording, house: &HouseRules, context: &Context) {
    let recorded = recording.house().and_then(|text| House::from_record(text).ok());
    let Some(recorded) = recorded.filter(|recorded| *recorded != house.rules) else { return };
    let game = recorded.variant();
    if game == house.rules.variant() {
        let problem = " was played under other house rules than this run; give the same ";
        return context.warn(
            words(recording.name) + problem + field("house") + " and table limits to repeat it",
        );
    }
    let name = if game == Variant::Crapless { "crapless" } else { "craps" };
    let problem = format!(
        "{} was played under the rules of {name}, and this run is not; for that game, give ",
        recording.name
    );
    context.warn(words(problem) + field("house").to(name));
}

fn warn_if_idle(report: &StrategyReport, context: &Context) {
    let why = match (report.bets_made, report.bets_refused) {
        (0, 0) => words("; check its amounts, its `when` and the bankroll"),
        (0, _) => words(", since all were refused; ") + field("sessions").to(1) + " says why",
        _ => return,
    };
    context.warn(words(&report.name) + " never made a bet" + why);
}
