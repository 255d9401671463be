//! The running figures that formulas read, such as `shooter_rolls` and `won('pass')`.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::memory::{Memory, Slot};
use crate::Ending;
use crate::table::bet::Bet;
use crate::table::money::Cents;
use crate::table::record::Event;

/// What one roll adds to a figure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    Rolls,
    Total,
    SevenOuts,
    PointsMade,
    Profit,
    /// How far the worth is below its peak. Kept in place of the peak, it needs no look at the money.
    Fall,
    Net(Vec<Bet>),
    Wins(Vec<Bet>),
}

/// How long a figure runs before it starts again from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Span {
    Roll,
    Shooter,
    Session,
}

#[derive(Clone, Debug)]
struct Figure {
    slot: Slot,
    /// No formula can tell a higher value from this one, so it rises no further.
    most: i64,
}

/// Only those that the file reads.
#[derive(Clone, Debug, Default)]
pub(super) struct Figures(IndexMap<(Measure, Span), Figure, RandomState>);

impl Figures {
    /// Where a figure is kept, for a reader that tells its values apart up to `most`.
    pub(super) fn slot(&mut self, key: (Measure, Span), most: i64, memory: &mut Memory) -> Slot {
        let figure = self.0.entry(key).or_insert_with(|| Figure { slot: memory.add_slot(0), most });
        figure.most = figure.most.max(most);
        figure.slot
    }

    pub(super) fn has_span(&self, span: Span) -> bool {
        self.0.keys().any(|&(_, its)| its == span)
    }

    /// Adds a settled roll.
    pub(super) fn add(&self, events: &[Event], memory: &mut Memory) {
        for ((measure, _), Figure { slot, most }) in &self.0 {
            let sum = memory[*slot].saturating_add(measure.of(events));
            memory[*slot] = if *measure == Measure::Fall { sum.max(0) } else { sum.min(*most) };
        }
    }

    pub(super) fn clear(&self, span: Span, memory: &mut Memory) {
        for (_, figure) in self.0.iter().filter(|((_, its), _)| *its == span) {
            memory[figure.slot] = 0;
        }
    }
}

impl Measure {
    pub(super) fn is_money(&self) -> bool {
        matches!(self, Self::Profit | Self::Fall | Self::Net(_))
    }

    fn of(&self, events: &[Event]) -> i64 {
        let total =
            |event: &Event| if let Event::Roll { roll } = event { roll.total().into() } else { 0 };
        match self {
            Self::Rolls => 1,
            Self::Total => events.iter().map(total).sum(),
            Self::SevenOuts => (ending(events) == Some(Ending::SevenOut)).into(),
            Self::PointsMade => (ending(events) == Some(Ending::PointMade)).into(),
            Self::Profit => net_result(|_| true, events),
            Self::Fall => -net_result(|_| true, events),
            Self::Net(bets) => net_result(|bet| bets.contains(&bet), events),
            Self::Wins(bets) => {
                let is_win = |event: &&Event| matches!(event, Event::BetWon(stake) if bets.contains(&stake.bet));
                events.iter().filter(is_win).count() as i64
            }
        }
    }
}

/// How the roll ended the shooter's game, if it did.
pub(super) fn ending(events: &[Event]) -> Option<Ending> {
    if let Some(Event::RollSettled { ending, .. }) = events.last() { *ending } else { None }
}

pub(super) fn net_result(counts: impl Fn(Bet) -> bool, events: &[Event]) -> Cents {
    let result = |event: &Event| match event {
        Event::BetWon(stake) | Event::BetLost(stake) if counts(stake.bet) => stake.profit_cents,
        _ => 0,
    };
    events.iter().map(result).sum()
}
