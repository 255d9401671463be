//! Sessions whose betting holds for one worth alone, as when their odds have taken the last of the cash.
//!
//! They are in very many positions, and a row for each would be a fetch from afar for one chance. So their chances lie
//! side by side, and their moves are listed once.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::table::exact::strategy::Unsolved;
use crate::table::exact::strategy::budget::{Budget, TO_LOOK_UP};
use crate::table::exact::strategy::walk::Walk;
use crate::table::graph::PositionId;
use crate::table::money::Cents;

/// The steps that it takes to go through each, and the room of each in chances.
const TO_PASS_A_STATE: usize = 4;
const TO_FOLLOW_AN_EDGE: usize = 5;
const TO_PASS_A_LANDING: usize = 10;
const CELLS_PER_STATE: usize = 4;
const CELLS_PER_EDGE: usize = 2;
const CELLS_PER_LANDING: usize = 7;

#[derive(Default)]
pub(super) struct Lone {
    /// By position: its place in `states`, counted from 1, or else 0.
    places: Vec<u32>,
    states: Vec<State>,
    /// The rolls that are no seven-out, and those that are.
    edges: [Vec<Edge>; 2],
    /// Where rolls lead, with the betting yet to come: a position and a worth.
    landings: IndexMap<(PositionId, Cents), Onward, RandomState>,
}

/// With its bets made.
struct State {
    position: PositionId,
    worth: Cents,
    /// Once its edges are listed.
    can_bring: Option<Change>,
}

/// What a roll can bring.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub(super) money: bool,
    pub(super) seven_out: bool,
}

struct Edge {
    state: u32,
    landing: u32,
    chance: f64,
}

/// Where a landing's betting leads.
#[derive(Clone, Copy)]
pub(super) enum Onward {
    /// It has not been worked out, or ends the session.
    Unknown,
    State(u32),
    /// To this row, with this profit in the rows' unit.
    Row(PositionId, i64),
}

/// The chance of each state or of each landing. Those past its end are 0.
#[derive(Default)]
pub(super) struct Chances(Vec<f64>);

impl Chances {
    /// How many are not 0.
    pub(super) fn count(&self) -> usize {
        self.0.iter().filter(|&&chance| chance > 0.0).count()
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        place: u32,
        chance: f64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        self.make_room(place as usize + 1, budget)?;
        self.0[place as usize] += chance;
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, length: usize, budget: &mut Budget) -> Result<(), Unsolved> {
        if length > self.0.len() {
            budget.take_cells((length - self.0.len()) as u64)?;
            self.0.resize(length, 0.0);
        }
        Ok(())
    }

    /// Takes out each chance that is not 0, with its place.
    pub(super) fn drain(
        &mut self,
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (usize, f64)> + use<'_>, Unsolved> {
        budget.spend((TO_PASS_A_LANDING * self.0.len()) as u64)?;
        Ok(self.0.iter_mut().map(std::mem::take).enumerate().filter(|&(_, chance)| chance > 0.0))
    }

    pub(super) fn wipe(&mut self) {
        self.0.fill(0.0);
    }

    pub(super) fn release(self, budget: &mut Budget) {
        budget.return_cells(self.0.len());
    }
}

impl Lone {
    /// The state of sessions whose betting holds for this worth alone. `None` if another worth has
    /// the position's one state, so that these need its row.
    #[inline]
    pub(super) fn state(
        &mut self,
        position: PositionId,
        worth: Cents,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Unsolved> {
        if self.places.len() <= position.index() {
            self.places.resize(position.index() + 1, 0);
        }
        if self.places[position.index()] == 0 {
            budget.take_cells(CELLS_PER_STATE as u64)?;
            self.states.push(State { position, worth, can_bring: None });
            self.places[position.index()] = self.states.len() as u32;
        }
        let state = self.places[position.index()] - 1;
        Ok((self.states[state as usize].worth == worth).then_some(state))
    }

    /// Lists the edges of the likely states, and drops the others. Gives the chance that was dropped, and
    /// what the next roll can bring.
    pub(super) fn learn_rolls(
        &mut self,
        states: &mut Chances,
        negligible: f64,
        walk: &mut Walk,
    ) -> Result<(f64, Change), Unsolved> {
        walk.budget.spend((TO_PASS_A_STATE * states.0.len()) as u64)?;
        let (mut dropped, mut any) = (0.0, Change::default());
        for (state, chance) in states.0.iter_mut().enumerate() {
            if *chance < negligible {
                dropped += std::mem::take(chance);
                continue;
            }
            let change =
                self.states[state].can_bring.map_or_else(|| self.list_edges(state, walk), Ok)?;
            any.money |= change.money;
            any.seven_out |= change.seven_out;
        }
        Ok((dropped, any))
    }

    #[cold]
    fn list_edges(&mut self, state: usize, walk: &mut Walk) -> Result<Change, Unsolved> {
        let State { position, worth, .. } = self.states[state];
        let (branches, known, mut change) =
            (walk.roll(position)?, self.landings.len(), Change::default());
        for branch in &walk.branches[branches.clone()] {
            let landing = self.landings.entry((branch.next, worth + branch.units * walk.unit));
            let edge = Edge {
                state: state as u32,
                landing: landing.index() as u32,
                chance: branch.chance,
            };
            landing.or_insert(Onward::Unknown);
            self.edges[usize::from(branch.is_seven_out)].push(edge);
            change.money |= branch.units != 0;
            change.seven_out |= branch.is_seven_out;
        }
        self.states[state].can_bring = Some(change);
        walk.budget.spend(TO_LOOK_UP * branches.len() as u64)?;
        let cells =
            CELLS_PER_EDGE * branches.len() + CELLS_PER_LANDING * (self.landings.len() - known);
        walk.budget.take_cells(cells as u64)?;
        Ok(change)
    }

    /// Takes the states through the rolls that are seven-outs, or through the others.
    pub(super) fn roll(
        &self,
        states: &Chances,
        is_seven_out: bool,
        landings: &mut Chances,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if states.0.is_empty() {
            return Ok(());
        }
        let edges = &self.edges[usize::from(is_seven_out)];
        budget.spend((TO_FOLLOW_AN_EDGE * edges.len()) as u64)?;
        landings.make_room(self.landings.len(), budget)?;
        for edge in edges {
            landings.0[edge.landing as usize] +=
                edge.chance * states.0.get(edge.state as usize).unwrap_or(&0.0);
        }
        Ok(())
    }

    pub(super) fn is_mostly_empty(&self, in_use: usize) -> bool {
        self.states.len() > 4 * in_use + 100
    }

    pub(super) fn clear(&mut self, budget: &mut Budget) {
        let edges = self.edges[0].len() + self.edges[1].len();
        budget.return_cells(
            CELLS_PER_STATE * self.states.len()
                + CELLS_PER_EDGE * edges
                + CELLS_PER_LANDING * self.landings.len(),
        );
        for state in self.states.drain(..) {
            self.places[state.position.index()] = 0;
        }
        (self.edges, self.landings) = Default::default();
    }

    /// A state's position and worth.
    pub(super) fn place_of(&self, state: usize) -> (PositionId, Cents) {
        (self.states[state].position, self.states[state].worth)
    }

    /// Its position and worth, and where it leads.
    #[inline]
    pub(super) fn landing(&self, landing: usize) -> ((PositionId, Cents), Onward) {
        let (&place, &onward) = self.landings.get_index(landing).expect("a chance is of a landing");
        (place, onward)
    }

    pub(super) fn remember(&mut self, landing: usize, onward: Onward) {
        self.landings[landing] = onward;
    }

    /// Call it when the rows' unit has changed.
    pub(super) fn forget_onwards(&mut self) {
        self.landings.values_mut().for_each(|onward| *onward = Onward::Unknown);
    }
}
