//! A pool whose size and dice are settled, but which has not been rolled.

use std::rc::Rc;

use super::figure::{Figure, Measure, Numbers, View};
use super::totals::Totals;
use super::weighted::{Chances, Mixture, Outcome};
use super::work::{Pace, Work, bytes_for};
use super::{chains, deal, drop, keep, sums};
use crate::Error;
use crate::notation::operator::Test;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hand {
    pub(super) known: Numbers,
    pub(super) groups: Vec<Group>,
    /// The pool is these views of all the rest.
    pub(super) views: Vec<View>,
}

/// Like dice. A die is anything that gives one number, such as the body of a `repeat`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub(super) count: usize,
    pub(super) die: Rc<Totals>,
    /// A die that passes brings another.
    pub(super) joins_on: Option<Test>,
}

impl Outcome for Hand {
    fn bytes(&self) -> usize {
        let of_group = |Group { die, .. }: &Group| bytes_for(die.len(), die.bits()) as usize;
        size_of::<Self>() + self.known.bytes() + self.groups.iter().map(of_group).sum::<usize>()
    }
}

impl From<Numbers> for Hand {
    fn from(known: Numbers) -> Self {
        Self { known, ..Self::default() }
    }
}

impl Hand {
    pub(super) fn of(count: usize, die: Rc<Totals>, joins_on: Option<Test>) -> Self {
        let group = (count > 0).then_some(Group { count, die, joins_on });
        Self { groups: group.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn seen_through(mut self, view: View) -> Self {
        self.views.push(view);
        self
    }

    /// Neither may have views.
    pub(super) fn with(mut self, other: Self) -> Self {
        self.known = Numbers::of(self.known.0.into_iter().chain(other.known.0));
        for group in other.groups {
            let is_alike =
                |own: &&mut Group| own.joins_on == group.joins_on && own.die == group.die;
            match self.groups.iter_mut().find(is_alike) {
                Some(own) => own.count += group.count,
                None => self.groups.push(group),
            }
        }
        self
    }

    /// The chances of one measure of it. Most have a quicker way than [`deal::classes`].
    pub(super) fn measured(
        mut self,
        measure: Measure,
        work: &mut Work,
    ) -> Result<Chances<i64>, Error> {
        if self.groups.is_empty() {
            work.book_numbers(self.known.0.len() * (1 + self.views.len()))?;
            return Ok(Chances::Sure(
                measure.of(self.known.seen_through(&self.views).0.into_iter()),
            ));
        }
        let figure = Figure::from(measure).behind(&self.views);
        let size = self.known.size() + self.groups.iter().map(|group| group.count).sum::<usize>();
        let (window, later_views) = figure.window(size);
        let is_size_fixed = self.groups.iter().all(|group| group.joins_on.is_none());
        let is_window = measure.adds_up() && later_views.is_empty() && is_size_fixed;
        let success = if let Measure::Count(test) = measure { Some(test) } else { None };

        if (measure.adds_up() && self.views.is_empty()) || (is_window && window.len() == size) {
            return self.added_up(measure, success, work);
        } else if is_window && window.is_empty() {
            return Ok(Chances::Sure(0));
        } else if is_window
            && (window.start == 0 || window.end == size)
            && let Some(Group { count, die, .. }) = self.groups.pop_if(|only| only.count == size)
        {
            let (die, dropped) = (Rc::unwrap_or_clone(die), count - window.len());
            return Ok(Chances::from(match drop::is_quicker(count, window.len()) {
                true => drop::totals(die, count, (dropped, window.start > 0), success, work)?,
                false => keep::totals(die, count, window, success, work)?,
            }));
        }
        let mut totals = Mixture::new();
        for (numbers, weight) in self.classes(&[measure.into()], work)?.weighted().weights {
            totals.add(weight, Chances::Sure(measure.of(numbers.0.into_iter())), work)?;
        }
        Ok(totals.finish())
    }

    fn added_up(
        self,
        measure: Measure,
        success: Option<Test>,
        work: &mut Work,
    ) -> Result<Chances<i64>, Error> {
        let mut all = (!self.known.0.is_empty())
            .then(|| Totals::certain(measure.of(self.known.0.into_iter())));
        for Group { count, die, joins_on } in self.groups {
            let die = Rc::unwrap_or_clone(die);
            let scores = match joins_on {
                Some(test) => chains::scores(&die, test, success, work)?,
                None => sums::scores(die, success, work)?,
            };
            let sum = sums::of_many(scores, count, work)?;
            all = Some(match all {
                Some(earlier) => earlier.plus(&sum, work)?,
                None => sum,
            });
        }
        Ok(all.map_or(Chances::Sure(0), Chances::from))
    }

    /// One throw of it for each way that these figures can come out together, with the weight of all
    /// the throws that come out so.
    pub(super) fn classes(
        self,
        figures: &[Figure],
        work: &mut Work,
    ) -> Result<Chances<Numbers>, Error> {
        if self.groups.is_empty() {
            work.book_numbers(self.known.0.len() * (1 + self.views.len()))?;
            return Ok(Chances::Sure(self.known.seen_through(&self.views)));
        }
        let Some(place) = self.groups.iter().position(|group| group.joins_on.is_some()) else {
            return deal::classes(&self, figures, work);
        };
        let (mut rest, mut classes) = (self, Mixture::new());
        let chained = chains::settled(&rest.groups.remove(place), work)?;
        let mut pace = Pace::of(chained.len());
        for (dice, weight) in chained {
            classes.add(weight, rest.clone().with(dice).classes(figures, work)?, work)?;
            pace.check(work)?;
        }
        Ok(classes.finish())
    }
}
