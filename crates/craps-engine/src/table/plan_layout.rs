//! A strategy file arranged for speed: what can be known before play is worked out once.

use super::Bet;
use super::bet::BET_INDEXES;
use super::plan_entry::{Entry, Line, Skip, When};
use super::stage::Stage;
use crate::{Phase, Point};

/// A set of lines, one bit each in the file's order. There are fewer bets than bits.
pub(super) type LineSet = u128;

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) entries: Vec<Entry>,
    pub(super) lines: Vec<Line>,
    /// By bet index: the line that names the bet, as a set of one or of none.
    pub(super) naming: [LineSet; BET_INDEXES],
    /// By phase: the lines that `when` and `skip = "point"` leave in.
    pub(super) timely: [LineSet; 7],
    /// By stage: the lines whose flat bets may be made.
    pub(super) open: [LineSet; 4],
    /// By point: the lines that drop out when a pass or come bet covers it.
    pub(super) skipped_if_covered: [LineSet; 6],
    /// By entry: its lines.
    pub(super) of_entry: Vec<LineSet>,
    pub(super) has_steps: bool,
    pub(super) has_odds: bool,
    /// Whether a line such as `odds 6` asks for odds.
    pub(super) names_odds: bool,
    /// Whether results affect later bets.
    pub(super) has_memory: bool,
}

impl Layout {
    /// No two lines may name the same bet.
    pub(super) fn new(entries: Vec<Entry>, lines: Vec<Line>) -> Self {
        let set = |test: &dyn Fn(&Line, &Entry) -> bool| -> LineSet {
            (0..)
                .zip(&lines)
                .filter(|(_, line)| test(line, &entries[line.entry]))
                .map(|(place, _)| 1 << place)
                .sum()
        };
        let is_timely = |line: &Line, entry: &Entry, point: Option<Point>| {
            let is_skipped = matches!(entry.skip, Some(Skip::Point))
                && point.is_some()
                && line.bet.number() == point;
            !is_skipped
                && match entry.when {
                    When::Always => true,
                    When::Point => point.is_some(),
                    When::ComeOut => point.is_none(),
                }
        };
        let mut naming = [0; BET_INDEXES];
        (0..).zip(&lines).for_each(|(place, line)| naming[line.bet.index()] = 1 << place);
        let has_steps = lines.iter().any(|line| line.steps.len() > 1);
        let names_odds = lines.iter().any(|line| line.bet.is_odds());
        Self {
            naming,
            timely: Phase::ALL
                .map(|phase| set(&|line, entry| is_timely(line, entry, phase.point()))),
            open: Stage::ALL.map(|stage| set(&|line, _| stage.allows(line.bet))),
            skipped_if_covered: Point::ALL.map(|point| {
                set(&|line, entry| {
                    matches!(entry.skip, Some(Skip::Covered)) && line.bet.number() == Some(point)
                })
            }),
            of_entry: (0..entries.len()).map(|entry| set(&|line, _| line.entry == entry)).collect(),
            has_steps,
            has_odds: names_odds || entries.iter().any(|entry| entry.odds.is_some()),
            names_odds,
            has_memory: has_steps || entries.iter().any(|entry| entry.per_shooter.is_some()),
            entries,
            lines,
        }
    }

    #[inline]
    pub(super) fn line_of(&self, bet: Bet) -> Option<&Line> {
        self.first_of(self.naming[bet.index()])
    }

    #[inline]
    pub(super) fn first_of(&self, lines: LineSet) -> Option<&Line> {
        self.lines.get(lines.trailing_zeros() as usize)
    }
}
