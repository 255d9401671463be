//! Player 1's lead over the rounds, against its expected band.

use duel_engine::Tally;
use plotters::prelude::*;

use super::canvas::{Axis, COLOURS, Drawn, around, band, image, legend, line, panel, whole};
use crate::render::spelling;
use crate::report::duel::Match;

/// The most points on the line, however long the match.
pub(crate) const LEAD_POINTS: u64 = 250;
const SPREADS_FOR_95: f64 = 1.96;

pub(super) fn draw(Match { dice, stages, round, .. }: &Match) -> Drawn<String> {
    let title = format!(
        "The lead: {} against {}",
        spelling(&dice.p1.spelling),
        spelling(&dice.p2.spelling)
    );
    let lead = |tally: &Tally| (tally.rounds as f64, tally.wins.p1 as f64 - tally.wins.p2 as f64);
    let leads: Vec<(f64, f64)> = [Tally::default()].iter().chain(stages).map(lead).collect();
    let (p1, p2) = round.as_ref().map_or((0.0, 0.0), |round| (round.p1.value(), round.p2.value()));
    let (drift, variance) = (p1 - p2, (p1 + p2 - (p1 - p2).powi(2)).max(0.0));
    let edges = |&(rounds, _): &(f64, f64)| {
        let reach = SPREADS_FOR_95 * (variance * rounds).sqrt();
        (rounds, drift * rounds - reach, drift * rounds + reach)
    };
    let edges: Vec<(f64, f64, f64)> = leads.iter().map(edges).collect();
    let rounds = leads.last().map_or(1.0, |lead| lead.0);
    let heights =
        leads.iter().zip(&edges).flat_map(|(&(_, lead), &(_, low, high))| [lead, low, high]);
    image(1, |areas| {
        let x = Axis { title: "Rounds", range: 0.0..rounds, label: &whole };
        let y =
            Axis { title: "Player 1's lead, in rounds won", range: around(heights), label: &whole };
        let mut chart = panel(&areas[0], &title, x, y, 7)?;
        let shade = COLOURS[0].mix(0.2);
        if round.is_some() {
            band(&mut chart, &edges, shade)?;
            line(&mut chart, [(0.0, 0.0), (rounds, drift * rounds)], COLOURS[0])?;
        }
        line(&mut chart, leads.iter().copied(), COLOURS[1])?;
        let entries = [
            ("Observed", COLOURS[1].into()),
            ("Expected", COLOURS[0].into()),
            ("95% chance band", shade),
        ];
        legend(&areas[0], if round.is_some() { &entries } else { &entries[..1] })
    })
}
