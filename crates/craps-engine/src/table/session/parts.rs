//! A plan's parts, each with a graph of its own. Four bets with 20 steps each then have 80 positions
//! for each point, and not 160,000. Their moves add up to the plan's only while the cash covers them all.

use smallvec::SmallVec;

use super::dice::Dice;
use super::part_steps::{MOST_PARTS, PartSteps, Turn};
use super::score::Score;
use crate::Roll;
use crate::table::graph::{Graph, PositionId, RollKinds, Seat};
use crate::table::money::Cents;
use crate::table::play::{Betting, Layout, Settlement};
use crate::table::strategy::Plan;

/// The come-out and six points, each before and after the betting.
const STAGES: f64 = 14.0;

type ForEachPart<T> = SmallVec<[T; MOST_PARTS]>;

/// A method gives `None` where only the whole plan can say what happens. The score is then of no
/// more use.
pub(super) struct Parts {
    graphs: Vec<Graph>,
    positions: Vec<PositionId>,
    steps: PartSteps,
    most_bytes: usize,
}

impl Parts {
    /// `None` if the plan has no parts. The kinds are those that the whole plan tells apart.
    pub(super) fn new(seat: &Seat<Plan>, kinds: RollKinds, most_bytes: usize) -> Option<Self> {
        let graph = |strategy| Graph::new(Seat { strategy, ..seat.clone() });
        let graphs: Vec<Graph> = seat.strategy.parts(MOST_PARTS).into_iter().map(graph).collect();
        let (positions, steps) = (vec![Graph::START; graphs.len()], PartSteps::new(kinds));
        (!graphs.is_empty()).then_some(Self { graphs, positions, steps, most_bytes })
    }

    pub(super) fn is_full(&self) -> bool {
        self.steps.size() + self.graphs.iter().map(|graph| graph.size).sum::<usize>()
            > self.most_bytes
    }

    /// About how many ways the parts can stand together, at any one stage of the game.
    pub(super) fn combinations(&self) -> f64 {
        self.graphs.iter().map(|graph| (graph.position_count() as f64 / STAGES).max(1.0)).product()
    }

    pub(super) fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.graphs.iter().zip(&self.positions).map(|(graph, &at)| &graph.position(at).layout)
    }

    /// Starts a session and makes its first bets.
    pub(super) fn sit_down(&mut self, score: &mut Score) -> Option<()> {
        self.positions.fill(Graph::START);
        self.bet(score).map(drop)
    }

    /// Takes the steps that are known, and then, short of `last_roll`, one step of any kind.
    pub(super) fn advance(
        &mut self,
        last_roll: u64,
        dice: &mut Dice,
        score: &mut Score,
    ) -> Option<()> {
        self.steps.follow(&mut self.positions, last_roll, dice, score);
        if score.rolls == last_roll {
            return Some(());
        }
        let (from, roll) = (ForEachPart::from_slice(&self.positions), dice.roll());
        let settlements = self.roll(roll, score)?;
        if score.ended.is_none() {
            for (part, turn) in self.bet(score)?.iter().enumerate() {
                self.steps.add(part, (from[part], roll), &settlements[part], turn);
            }
        }
        Some(())
    }

    fn roll(&mut self, roll: Roll, score: &mut Score) -> Option<ForEachPart<Settlement>> {
        let (mut settlements, mut whole) = (ForEachPart::new(), Settlement::default());
        for (graph, position) in self.graphs.iter_mut().zip(&mut self.positions) {
            let rolled = match graph.known_roll(*position, roll) {
                Some(&known) => known,
                None => graph.learn_roll(*position, score.worth, roll).ok()?,
            };
            *position = rolled.next;
            whole.profit += rolled.settlement.profit;
            whole.staked += rolled.settlement.staked;
            whole.is_seven_out = rolled.settlement.is_seven_out;
            settlements.push(rolled.settlement);
        }
        score.after_roll(whole).ok().map(|()| settlements)
    }

    fn bet(&mut self, score: &mut Score) -> Option<ForEachPart<Turn>> {
        let (mut turns, mut whole, mut need) = (ForEachPart::new(), Betting::default(), 0);
        for (graph, position) in self.graphs.iter_mut().zip(&mut self.positions) {
            let turn = turn_of(graph, *position, score.worth)?;
            *position = turn.next;
            need += turn.need;
            whole.made += turn.betting.made;
            whole.refused += turn.betting.refused;
            whole.expected += turn.betting.expected;
            turns.push(turn);
        }
        (need <= score.worth && score.after_betting(whole).is_ok()).then_some(turns)
    }
}

/// `None` unless play goes on, and more money would change nothing.
fn turn_of(graph: &mut Graph, from: PositionId, worth: Cents) -> Option<Turn> {
    let bet = match graph.known_bet(from, worth) {
        Some(&known) => known,
        None => graph.learn_bet(from, worth),
    };
    let goes_on = bet.betting.end.is_none() && bet.betting.fault.is_none();
    let need = bet.worths.lowest.max(graph.position(from).layout.outlay());
    (bet.is_flush() && goes_on).then_some(Turn { betting: bet.betting, need, next: bet.next })
}
