//! Cutting a plan into parts that share nothing but the cash.

use super::Plan;
use super::memory::Slot;
use super::script::{PlannedBet, Script, Section, Skip};
use crate::table::bet::Bet;

/// What keeps bets in one part.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    /// They count towards one limit.
    Section(usize),
    Progression(Slot),
    /// They have so few ways to stand that it is quicker to look them up together.
    Simple,
    /// Nothing does.
    Alone(Bet),
}

impl Plan {
    /// Plans that together make just the bets that this one makes, while the cash covers them all.
    /// There are at most `most`, and none if it cannot be cut.
    pub(crate) fn parts(&self, most: usize) -> Vec<Self> {
        let script = &*self.script;
        let mut ties = Vec::new();
        for tie in script.bets.iter().map(|planned| script.tie(planned)) {
            if !ties.contains(&tie) {
                ties.push(tie);
            }
        }
        if ties.len() < 2 || script.looks_across_bets() || self.extra_steps() > 0 {
            return Vec::new();
        }
        let part = |ties| Self { script: script.part(ties).into(), memory: self.memory.clone() };
        ties.chunks(ties.len().div_ceil(most)).map(part).collect()
    }
}

impl Script {
    fn looks_across_bets(&self) -> bool {
        let skips_covered = |section: &Section| matches!(section.skip, Some(Skip::Covered));
        self.reads_money
            || self.reads_bets
            || self.names_odds
            || !self.rules.is_empty()
            || self.sections.iter().any(skips_covered)
    }

    fn tie(&self, planned: &PlannedBet) -> Tie {
        let section = &self.sections[planned.section];
        let has_many_states = matches!(planned.bet, Bet::Come | Bet::DontCome | Bet::Side(_));
        match planned.step {
            _ if section.max.is_some() || section.per_shooter.is_some() => {
                Tie::Section(planned.section)
            }
            Some(step) => Tie::Progression(step),
            None if section.has_one_stake() && !has_many_states => Tie::Simple,
            None => Tie::Alone(planned.bet),
        }
    }

    fn part(&self, ties: &[Tie]) -> Self {
        let (bets, places) = Default::default();
        let mut part = Self { bets, places, tells_come_outs_apart: false, ..self.clone() };
        for planned in self.bets.iter().filter(|planned| ties.contains(&self.tie(planned))) {
            part.add_bet(planned.clone());
        }
        part
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::House;

    #[test]
    fn a_plan_is_cut_only_where_no_bet_can_see_another() {
        let fire_and = |more: &str| format!("[[bet]]\non = 'fire'\namount = 1\n[[bet]]\n{more}");
        for (more, parts) in [
            ("on = 'all'\namount = 1", 2),
            ("on = ['pass', 'field', 'across']\namount = 30", 2),
            ("on = ['pass', 'come']\namount = 5", 3),
            ("on = ['come', 'dont-come']\namount = 5\nmax = 2", 2),
            ("on = ['place 5', 'place 9']\nsteps = [5, 10]\nwin = 1", 2),
            ("on = ['place 5', 'place 9']\nsteps = [5, 10]\nwin = 1\neach = true", 3),
            ("on = 'field'\namount = 'cash / 100'", 0),
            ("on = 'field'\namount = \"5 + stake('fire')\"", 0),
            ("on = 'place 5'\namount = 5\nskip = 'covered'", 0),
            ("on = 'field'\namount = 5\n[[after]]\nwhen = 'rolls > 9'\nstop = true", 0),
        ] {
            let plan = Plan::from_toml(&fire_and(more), &House::default()).unwrap();
            assert_eq!(plan.parts(8).len(), parts, "{more}");
            assert_eq!(plan.parts(2).len(), parts.min(2), "{more}");
        }
    }
}
