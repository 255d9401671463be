//! A plan's graph with the chances of the dice on its moves, learnt as far as it is asked for.

use std::ops::Range;

use super::Unsolved;
use super::budget::{Budget, TO_LEARN_A_MOVE};
use crate::table::graph::{BetMove, Graph, PositionId, Seat};
use crate::table::house::House;
use crate::table::money::{Cents, MAX_WORTH};
use crate::table::play::{Layout, Table};
use crate::table::strategy::Plan;
use crate::{Error, Odds, Roll};

/// All the rolls that do the same from one position.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) chance: f64,
    pub(super) profit: Cents,
    pub(super) next: PositionId,
    pub(super) is_seven_out: bool,
}

pub(super) struct Walk<'a> {
    pub(super) budget: Budget<'a>,
    graph: Graph,
    /// One roll of each kind that can come up, with the chance of its kind.
    rolls: Vec<(Roll, f64)>,
    pub(super) branches: Vec<Branch>,
    /// By position: where its branches are, which is nowhere until they are known.
    forks: Vec<Range<u32>>,
    /// The greatest amount that divides the profit of every known branch; 0 while none has any.
    pub(super) unit: Cents,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        plan: &Plan,
        odds: &Odds,
        house: &House,
        bankroll: Cents,
        budget: Budget<'a>,
    ) -> Result<Self, Error> {
        let table = Table::new(house, bankroll)?;
        let graph = Graph::new(Seat { table, strategy: plan.clone(), appraiser: None });
        let kinds = graph.kinds();
        let of_kind = |kind: usize| {
            let roll = Roll::distinct().find(|&roll| kinds.of(roll) == kind)?;
            Some((roll, odds.of_roll(|other| kinds.of(other) == kind)))
        };
        let rolls =
            (0..kinds.count()).filter_map(of_kind).filter(|&(_, chance)| chance > 0.0).collect();
        Ok(Self { budget, graph, rolls, branches: Vec::new(), forks: Vec::new(), unit: 0 })
    }

    pub(super) fn position_count(&self) -> usize {
        self.graph.position_count()
    }

    pub(super) fn layout(&self, position: PositionId) -> &Layout {
        self.graph.position(position).layout()
    }

    /// Where the branches from a position are in [`Self::branches`]. Its bets must have been made.
    #[inline]
    pub(super) fn roll(&mut self, from: PositionId) -> Result<Range<usize>, Unsolved> {
        if self.forks.get(from.index()).is_none_or(Range::is_empty) {
            self.learn_rolls(from)?;
        }
        let fork = &self.forks[from.index()];
        Ok(fork.start as usize..fork.end as usize)
    }

    #[inline]
    pub(super) fn bet(&mut self, from: PositionId, worth: Cents) -> Result<BetMove, Unsolved> {
        if let Some(&known) = self.graph.known_bet(from, worth) {
            return Ok(known);
        }
        self.pay_for_moves(2)?;
        Ok(self.graph.learn_bet(from, worth))
    }

    pub(super) fn bet_with_unlimited_cash(
        &mut self,
        from: PositionId,
    ) -> Result<BetMove, Unsolved> {
        self.bet(from, MAX_WORTH)
    }

    #[cold]
    fn learn_rolls(&mut self, from: PositionId) -> Result<(), Unsolved> {
        self.pay_for_moves(self.rolls.len() as u64)?;
        let (start, worth) = (self.branches.len(), self.layout(from).outlay());
        for &(roll, chance) in &self.rolls {
            let rolled = self.graph.learn_roll(from, worth, roll)?;
            let (profit, is_seven_out) = (rolled.settlement.profit, rolled.settlement.is_seven_out);
            let is_alike = |known: &&mut Branch| {
                (known.next, known.profit, known.is_seven_out)
                    == (rolled.next, profit, is_seven_out)
            };
            match self.branches[start..].iter_mut().find(is_alike) {
                Some(known) => known.chance += chance,
                None => {
                    self.branches.push(Branch { chance, profit, next: rolled.next, is_seven_out })
                }
            }
            self.unit = num_integer::gcd(self.unit, profit);
        }
        self.budget.has_cents = self.unit % 100 != 0;
        self.forks.resize(self.position_count(), 0..0);
        self.forks[from.index()] = start as u32..self.branches.len() as u32;
        Ok(())
    }

    fn pay_for_moves(&mut self, moves: u64) -> Result<(), Unsolved> {
        self.budget.check_graph(self.graph.size() + size_of_val(&*self.branches))?;
        self.budget.spend(moves * TO_LEARN_A_MOVE)
    }
}
