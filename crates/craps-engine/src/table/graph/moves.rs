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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl BetMove {
    /// Whether the cash covered everything, so that more of it would change nothing.
    pub(crate) fn is_flush(&self) -> bool {
        self.worths.highest == Worths::ALL.highest
    }
}

/// The positions that one plan has been seen in, and the moves between them.
pub(crate) struct Graph {
    /// Where new moves are played.
    seat: Seat<Plan>,
    positions: IndexSet<Position, RandomState>,
    /// The position that was last looked for. It is kept for its room, since most are known already.
    latest: Position,
    /// For each position, a row with a place for each kind of roll.
    rolls: Vec<Option<RollMove>>,
    pub(crate) kinds: RollKinds,
    /// For each position, the betting when the cash covers everything, which is the usual case.
    flush_bets: Vec<BetMove>,
    /// The betting that counted the money or spent the last of it, and so holds for a single worth.
    counted_bets: HashMap<(PositionId, Cents), BetMove>,
    /// All other betting, by the lowest worth that it holds for.
    other_bets: BTreeMap<(PositionId, Cents), BetMove>,
    /// About how many bytes it takes.
    pub(crate) size: usize,
}

impl Graph {
    /// The position that the seat starts in.
    pub(crate) const START: PositionId = PositionId(0);

    pub(crate) fn new(seat: Seat<Plan>) -> Self {
        let mut graph = Self {
            kinds: RollKinds { are_totals: !seat.strategy.reads_faces(seat.table.house()) },
            seat,
            positions: IndexSet::default(),
            latest: Position::default(),
            rolls: Vec::new(),
            flush_bets: Vec::new(),
            counted_bets: HashMap::default(),
            other_bets: BTreeMap::new(),
            size: 0,
        };
        graph.add_seats_position();
        graph
    }

    pub(crate) fn position_count(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn position(&self, id: PositionId) -> &Position {
        &self.positions[id.index()]
    }

    /// The position of another seat with the same plan, if it is known.
    pub(crate) fn find(&mut self, seat: &mut Seat<Plan>) -> Option<PositionId> {
        seat.note_position(&mut self.latest);
        self.find_latest()
    }

    fn find_latest(&self) -> Option<PositionId> {
        self.positions.get_index_of(&self.latest).map(PositionId::at)
    }

    #[inline]
    pub(crate) fn known_roll(&self, from: PositionId, roll: Roll) -> Option<&RollMove> {
        self.rolls[self.place_of_roll(from, roll)].as_ref()
    }

    #[inline(always)]
    pub(crate) fn known_bet(&self, from: PositionId, worth: Cents) -> Option<&BetMove> {
        let flush = &self.flush_bets[from.index()];
        if flush.worths.contain(worth) {
            return Some(flush);
        }
        if let Some(counted) = self.counted_bets.get(&(from, worth)) {
            return Some(counted);
        }
        let (&(position, _), nearest) = self.other_bets.range(..=(from, worth)).next_back()?;
        (position == from && nearest.worths.contain(worth)).then_some(nearest)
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
        if learnt.is_flush() {
            self.flush_bets[from.index()] = learnt;
        } else if worths.lowest == worths.highest {
            // A map that has just grown is more than half empty.
            self.size += 3 * size_of::<BetMove>();
            self.counted_bets.insert((from, worth), learnt);
        } else {
            // A tree's nodes are half full.
            self.size += 2 * size_of::<BetMove>();
            self.other_bets.insert((from, worths.lowest), learnt);
        }
        learnt
    }

    #[inline]
    fn place_of_roll(&self, from: PositionId, roll: Roll) -> usize {
        from.index() * self.kinds.count() + self.kinds.of(roll)
    }

    fn add_seats_position(&mut self) -> PositionId {
        self.seat.note_position(&mut self.latest);
        self.find_latest().unwrap_or_else(|| {
            let id = PositionId::at(self.positions.len());
            self.positions.insert(self.latest.clone());
            self.rolls.resize(self.rolls.len() + self.kinds.count(), None);
            let unknown = BetMove { worths: Worths::NONE, betting: Betting::default(), next: id };
            self.flush_bets.push(unknown);
            let moves = self.kinds.count() * size_of::<Option<RollMove>>() + size_of::<BetMove>();
            self.size += self.latest.size() + moves;
            id
        })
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
