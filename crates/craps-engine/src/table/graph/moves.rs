//! The answers of the step, remembered. Each is found once, at a real table, and then looked up.

use std::collections::BTreeMap;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Position, RollKinds, Seat};
use crate::table::money::Cents;
use crate::table::play::{Betting, Settlement, Worths};
use crate::table::strategy::Plan;
use crate::{Error, Roll};

/// A position's number in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PositionId(u32);

/// Where a roll leads, at any worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RollMove {
    pub(crate) settlement: Settlement,
    pub(crate) next: PositionId,
}

/// Where the betting leads, at any of these worths.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BetMove {
    pub(crate) worths: Worths,
    pub(crate) betting: Betting,
    pub(crate) next: PositionId,
}

/// The positions that one plan has been seen in, and the moves between them.
pub(crate) struct Graph {
    /// Where new moves are played.
    seat: Seat<Plan>,
    positions: IndexSet<Position, RandomState>,
    /// For each position, a row with a place for each kind of roll.
    rolls: Vec<Option<RollMove>>,
    kinds: RollKinds,
    /// For each position, the betting when the cash covers everything, which is the usual case.
    flush_bets: Vec<BetMove>,
    /// The betting that read the money, and so holds for one of very many worths.
    counted_bets: HashMap<(PositionId, Cents), BetMove>,
    /// For each position, all other betting, by the lowest worth that it holds for.
    other_bets: Vec<BTreeMap<Cents, BetMove>>,
    /// About how many bytes it takes.
    size: usize,
}

impl Graph {
    /// The position that the seat starts in.
    pub(crate) const START: PositionId = PositionId(0);

    pub(crate) fn new(seat: Seat<Plan>) -> Self {
        let mut graph = Self {
            kinds: RollKinds::new(seat.strategy.reads_faces()),
            seat,
            positions: IndexSet::default(),
            rolls: Vec::new(),
            flush_bets: Vec::new(),
            counted_bets: HashMap::default(),
            other_bets: Vec::new(),
            size: 0,
        };
        graph.add_seats_position();
        graph
    }

    /// About how many bytes it takes.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn position_count(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn kinds(&self) -> RollKinds {
        self.kinds
    }

    pub(crate) fn position(&self, id: PositionId) -> &Position {
        &self.positions[id.index()]
    }

    pub(crate) fn find(&self, position: &Position) -> Option<PositionId> {
        self.positions.get_index_of(position).map(PositionId::at)
    }

    #[inline]
    pub(crate) fn known_roll(&self, from: PositionId, roll: Roll) -> Option<&RollMove> {
        self.rolls[self.place_of_roll(from, roll)].as_ref()
    }

    #[inline]
    pub(crate) fn known_bet(&self, from: PositionId, worth: Cents) -> Option<&BetMove> {
        let flush = &self.flush_bets[from.index()];
        if flush.worths.contain(worth) {
            return Some(flush);
        }
        if let Some(counted) = self.counted_bets.get(&(from, worth)) {
            return Some(counted);
        }
        let (_, nearest) = self.other_bets[from.index()].range(..=worth).next_back()?;
        nearest.worths.contain(worth).then_some(nearest)
    }

    /// Plays a roll at the table, and remembers it.
    #[cold]
    pub(crate) fn learn_roll(
        &mut self,
        from: PositionId,
        worth: Cents,
        roll: Roll,
    ) -> Result<RollMove, Error> {
        self.seat.take_up(&self.positions[from.index()], worth);
        let settlement = self.seat.roll(roll, |_| {})?;
        let learnt = RollMove { settlement, next: self.add_seats_position() };
        let place = self.place_of_roll(from, roll);
        self.rolls[place] = Some(learnt);
        Ok(learnt)
    }

    /// Plays a turn of betting at the table, and remembers it.
    #[cold]
    pub(crate) fn learn_bet(&mut self, from: PositionId, worth: Cents) -> BetMove {
        self.seat.take_up(&self.positions[from.index()], worth);
        let (betting, worths) = self.seat.bet();
        let learnt = BetMove { worths, betting, next: self.add_seats_position() };
        if worths.highest == Worths::ALL.highest {
            self.flush_bets[from.index()] = learnt;
        } else if worths.lowest == worths.highest && self.seat.strategy.reads_money() {
            // A map that has just grown is more than half empty.
            self.size += 3 * size_of::<BetMove>();
            self.counted_bets.insert((from, worth), learnt);
        } else {
            let others = &mut self.other_bets[from.index()];
            // A tree's first node has room for a dozen entries, and later ones are half full.
            self.size += size_of::<BetMove>() * if others.is_empty() { 14 } else { 2 };
            others.insert(worths.lowest, learnt);
        }
        learnt
    }

    #[inline]
    fn place_of_roll(&self, from: PositionId, roll: Roll) -> usize {
        from.index() * self.kinds.count() + self.kinds.of(roll)
    }

    fn add_seats_position(&mut self) -> PositionId {
        let (index, is_new) = self.positions.insert_full(self.seat.position());
        let id = PositionId::at(index);
        if is_new {
            self.rolls.resize(self.rolls.len() + self.kinds.count(), None);
            self.flush_bets.push(BetMove {
                worths: Worths::NONE,
                betting: Betting::default(),
                next: id,
            });
            self.other_bets.push(BTreeMap::new());
            let moves =
                self.kinds.count() * size_of::<Option<RollMove>>() + 2 * size_of::<BetMove>();
            self.size += self.positions[index].size() + moves;
        }
        id
    }
}

impl PositionId {
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}
