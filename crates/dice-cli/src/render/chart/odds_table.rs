//! The exact spread of a session's profit, and the chance that a bankroll is enough.

use craps_engine::table::{Cents, Distribution};

use super::canvas::{
    Area, Axis, COLOURS, Drawn, dollars, groups, image, in_percent, legend_in_order, line, money,
    panel,
};
use super::profits::{self, Named};
use crate::report::odds_table::Solved;

/// The bankrolls shown go up to this percentile of what is needed.
const SHOWN_PERCENT: f64 = 99.5;
const POINTS: Cents = 400;

pub(super) fn draw(strategies: &[Solved]) -> Drawn<String> {
    let with = |part: fn(&Solved) -> Option<&Distribution>| -> Vec<Named<Distribution>> {
        strategies.iter().filter_map(|solved| Some((&*solved.name, part(solved)?))).collect()
    };
    let sessions = with(|solved| Some(&solved.session.as_ref()?.odds.profits));
    let needs = with(|solved| Some(&solved.bankroll_needed_cents.as_ref()?.distribution));
    let panels = groups(&sessions).len() + groups(&needs).len();
    if panels == 0 {
        return image(1, |areas| {
            bankrolls(&areas[0], "Nothing to draw: the report's notes say why", &[])
        });
    }
    image(panels, |areas| {
        let (of_profits, of_needs) = areas.split_at(groups(&sessions).len());
        profits::draw(of_profits, &sessions)?;
        let title = "Sessions in which a bankroll covers every bet";
        of_needs
            .iter()
            .zip(groups(&needs))
            .try_for_each(|(area, group)| bankrolls(area, title, group))
    })
}

fn bankrolls(area: &Area, title: &str, needs: &[Named<Distribution>]) -> Drawn {
    let most =
        needs.iter().filter_map(|(_, need)| need.percentile(SHOWN_PERCENT)).fold(100, Cents::max);
    let x = Axis { title: "Bankroll", range: 0.0..dollars(most), label: &money };
    let y = Axis { title: "Sessions", range: 0.0..101.0, label: &in_percent };
    let mut chart = panel(area, title, x, y, 8)?;
    for ((_, need), colour) in needs.iter().zip(COLOURS) {
        let (mut chances, mut covered) = (need.chances().peekable(), 0.0);
        let points = (0..=POINTS).map(|step| {
            let bankroll = (i128::from(most) * i128::from(step) / i128::from(POINTS)) as Cents;
            while let Some((_, chance)) = chances.next_if(|&(needed, _)| needed <= bankroll) {
                covered += chance;
            }
            (dollars(bankroll), 100.0 * covered)
        });
        line(&mut chart, points, colour)?;
    }
    legend_in_order(area, needs.iter().map(|&(name, _)| name))
}
