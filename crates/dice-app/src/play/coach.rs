//! A strategy that looks on, and says what it would do and why.

use std::sync::Arc;

use craps_engine::table::{
    BestPlay, Bet, Dollars, Event, Plan, SessionEnd, Stake, Strategy, Table, edge,
};
use craps_engine::{Odds, Roll};

use crate::built_in::summary;
use crate::common::strategies::Ready;
use crate::prelude::*;
use crate::table::events::in_words;

const MAX_REASONS: usize = 3;

#[derive(Clone)]
pub(super) struct Coach {
    about: Arc<About>,
    plan: Plan,
    /// The latest win or loss of each bet.
    results: Vec<Stake>,
    /// The table as the coach would have it for the next roll, and that in words.
    advised: Option<Table>,
    pub(super) advice: String,
}

/// What stays the same throughout a game.
struct About {
    name: String,
    /// The comment that its file starts with.
    summary: Option<String>,
    best: Option<Arc<BestPlay>>,
    /// Of each bet that its file names.
    edges: Vec<(Bet, f64)>,
}

impl Coach {
    pub(super) fn new(Ready { file, plan, best }: Ready, table: &Table, odds: &Odds) -> Self {
        let house = table.house();
        let behind =
            |bet: Bet| house.variant().points().filter_map(move |point| bet.odds_on(point));
        let bets = plan.bets().chain(plan.bets().flat_map(behind));
        let edges = bets.filter_map(|bet| Some((bet, edge(bet, odds, house)?.value()))).collect();
        let summary = file.toml.starts_with("# ").then(|| shortened(summary(&file.toml), 200));
        let about = About { name: shortened(&file.name, 30), summary, best, edges };
        Self {
            about: about.into(),
            plan,
            results: Vec::new(),
            advised: None,
            advice: String::new(),
        }
    }

    pub(super) fn introduction(&self) -> Option<String> {
        Some(format!("Your coach is {}. {}", self.about.name, self.about.summary.as_ref()?))
    }

    /// Works out what it would do. Call it once before each roll.
    pub(super) fn consider(&mut self, real: &Table) -> Outcome {
        let mut table = real.clone();
        // A strategy never calls its bets off. Those that cannot be off refuse, and are on.
        real.wagers().iter().for_each(|wager| table.set_off(wager.spot(), false).unwrap_or(()));
        let were_off = table.wagers() != real.wagers();
        let mut steps = Vec::from_iter(were_off.then(|| "call your bets on".to_owned()));
        self.plan.bet(&mut table);
        // A table gives its events only with a roll, so a copy takes one.
        let mut copy = table.clone();
        let events = Roll::new(1, 2).and_then(|any| copy.roll(any)).blame(&*self.about.name)?;
        let betting =
            events.split(|event| matches!(event, Event::Roll { .. })).next().unwrap_or_default();
        steps.extend(betting.iter().filter_map(in_words));
        let advice = match table.leaving() {
            Some(_) => "leave the table".into(),
            None if steps.is_empty() => "change nothing".into(),
            None => steps.join("; "),
        };
        self.advice = format!("Coach {}: {advice}. {}", self.about.name, self.why(&table, betting));
        self.advised = Some(table);
        Ok(())
    }

    fn why(&self, advised: &Table, betting: &[Event]) -> String {
        let reasons = self.reasons(advised, betting);
        match (advised.leaving(), &self.about.best) {
            (Some(SessionEnd::Ruin), _) => "There is too little left to bet its way.".into(),
            (Some(_), _) => "Its plan says to stop here.".into(),
            (None, Some(best)) => why_it_is_best(best, advised, betting),
            (None, None) if !reasons.is_empty() => joined(reasons.iter().take(MAX_REASONS), " "),
            (None, None) if advised.wagers().is_empty() => {
                "Its plan has no bet for now, so it waits.".into()
            }
            (None, None) => "All that its plan wants for this roll is up.".into(),
        }
    }

    /// Each reason once, with the bets that it is for.
    fn reasons(&self, advised: &Table, betting: &[Event]) -> Vec<String> {
        let mut reasons: Vec<(String, Vec<Bet>)> = Vec::new();
        for (bet, reason) in betting.iter().filter_map(|event| self.reason(event, advised)) {
            match reasons.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, bets)) => bets.push(bet),
                None => reasons.push((reason, vec![bet])),
            }
        }
        reasons
            .into_iter()
            .map(|(reason, bets)| reason.replace("BETS", &joined(bets, " and ")))
            .collect()
    }

    fn reason(&self, event: &Event, advised: &Table) -> Option<(Bet, String)> {
        match event {
            Event::BetMade(made) => Some((made.bet, self.reason_to_bet(made)?)),
            Event::BetRemoved(Stake { bet, .. })
                if !bet.is_odds() && advised.wagers().iter().all(|wager| wager.bet() != *bet) =>
            {
                let when =
                    if advised.phase().point().is_some() { "now" } else { "on this come-out" };
                Some((*bet, format!("Its plan does not want BETS {when}.")))
            }
            _ => None,
        }
    }

    fn reason_to_bet(&self, made: &Stake) -> Option<String> {
        let &(_, edge) = self.about.edges.iter().find(|(bet, _)| *bet == made.bet)?;
        let last = self
            .results
            .iter()
            .find(|last| last.bet == made.bet && last.stake_cents != made.stake_cents);
        Some(match last {
            _ if made.bet.is_odds() && edge == 0.0 => {
                "Odds are paid in full, so the house has no edge on them.".into()
            }
            Some(last) if !made.bet.is_odds() => {
                let result = if last.profit_cents > 0 { "won" } else { "lost" };
                let way = if made.stake_cents > last.stake_cents { "up" } else { "down" };
                format!(
                    "The last {} on BETS {result}, and its plan now steps {way}.",
                    Dollars(last.stake_cents)
                )
            }
            _ if edge < 0.0 => format!(
                "Its plan calls for BETS now, where you have an edge of {}.",
                percent(-edge, 2)
            ),
            _ => format!(
                "Its plan calls for BETS now, where the house has an edge of {}.",
                percent(edge, 2)
            ),
        })
    }

    /// The table after its latest advice, unless that was to leave.
    pub(super) fn advised_table(&self) -> Option<Table> {
        self.advised.clone().filter(|table| table.leaving().is_none())
    }

    /// It hears the results of the user's own bets.
    pub(super) fn hear(&mut self, events: &[Event]) {
        self.plan.settled(events);
        for event in events {
            if let Event::BetWon(result) | Event::BetLost(result) = event {
                self.results.retain(|earlier| earlier.bet != result.bet);
                self.results.push(*result);
            }
        }
    }
}

fn why_it_is_best(best: &BestPlay, advised: &Table, betting: &[Event]) -> String {
    let goal = Dollars(best.goal_cents());
    let is_its_own = |bet: Bet| bet.is_odds() || best.bets().any(|own| own == bet);
    let lines = advised.wagers().iter().filter(|wager| !wager.bet().is_odds()).count();
    match (advised.phase().point(), best.play_at(advised.worth())) {
        _ if lines > 1 || !advised.wagers().iter().all(|wager| is_its_own(wager.bet())) => format!(
            "It is the best way to {goal} only with one line bet and its odds, so take down any others."
        ),
        (None, Some(play)) => format!(
            "From {}, no bet has a better chance of reaching {goal}: {}.",
            Dollars(play.worth_cents),
            chance(play.chance)
        ),
        _ if advised.wagers().is_empty() => "It waits for the next come-out.".into(),
        _ if betting.is_empty() => {
            format!("No more odds would raise the chance of reaching {goal}.")
        }
        _ => format!("These odds give the best chance of reaching {goal}."),
    }
}
