//! A shortcut past [`judge`]: most rolls leave most bets alone.

use std::sync::LazyLock;

use super::{House, Progress, Verdict, judge};
use crate::table::bet::{BET_INDEXES, Bet};
use crate::{Phase, Point, Roll};

/// The totals that can decide a bet or move it on, a bit each. On others the table need not ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DecidingTotals(u16);

impl DecidingTotals {
    /// For a bet that is on `number`, if it is a line, come or put bet.
    #[inline]
    pub(crate) fn of(bet: Bet, number: Option<Point>) -> Self {
        static KNOWN: LazyLock<[[DecidingTotals; 7]; BET_INDEXES]> = LazyLock::new(|| {
            // House rules change what a result pays, never whether there is one.
            let house = House::default();
            let mut known = [[DecidingTotals::default(); 7]; BET_INDEXES];
            for bet in Bet::every() {
                known[bet.index()] = Phase::ALL.map(|own| ask_the_rule(bet, own.point(), &house));
            }
            known
        });
        KNOWN[bet.index()][number.map_or(Phase::ComeOut, Phase::Point).index()]
    }

    #[inline]
    pub(crate) fn include(self, roll: Roll) -> bool {
        self.0 >> roll.total() & 1 == 1
    }
}

fn ask_the_rule(bet: Bet, number: Option<Point>, house: &House) -> DecidingTotals {
    let fresh = Progress { number, collected: 0 };
    let decides = |&roll: &Roll| {
        Phase::all().any(|phase| judge(bet, fresh, phase, roll, house) != Verdict::Stands(fresh))
    };
    let rolls = (2..=12).flat_map(Roll::from_total);
    DecidingTotals(rolls.filter(decides).map(|roll| 1 << roll.total()).sum())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_other_total_changes_a_bet_whatever_the_house_the_faces_or_its_progress() {
        let house = House::from_toml("bar = 2").unwrap();
        let rolls =
            (1..=6).flat_map(|first| (1..=6).flat_map(move |second| Roll::new(first, second)));
        for (bet, own) in Bet::every().flat_map(|bet| Phase::ALL.map(|own| (bet, own))) {
            let deciding = DecidingTotals::of(bet, own.point());
            let mut reached = vec![Progress { number: own.point(), collected: 0 }];
            let mut seen: HashSet<Progress> = reached.iter().copied().collect();
            while let Some(progress) = reached.pop() {
                for (roll, phase) in
                    rolls.clone().flat_map(|roll| Phase::ALL.map(|phase| (roll, phase)))
                {
                    let verdict = judge(bet, progress, phase, roll, &house);
                    assert!(
                        deciding.include(roll) || verdict == Verdict::Stands(progress),
                        "{bet} on {roll}"
                    );
                    if let Verdict::Stands(next) = verdict
                        && next.number == own.point()
                        && seen.insert(next)
                    {
                        reached.push(next);
                    }
                }
            }
        }
    }
}
