//! The chance of each total of some rolls, and of that or more.

use super::canvas::{
    Area, Axis, COLOURS, Drawn, around, groups, image, in_percent, legend_in_order, line, panel,
    whole,
};
use crate::render::numbers::grouped;
use crate::render::spelling;
use crate::report::odds_roll::{Line, OfRoll};

/// Totals are shown where some roll has this much chance on both sides.
const TAIL: f64 = 5e-4;
const MAX_STEPS: i64 = 200;

pub(super) fn draw(rolls: &[OfRoll]) -> Drawn<String> {
    image(2 * groups(rolls).len(), |areas| {
        areas.chunks(2).zip(groups(rolls)).try_for_each(|(areas, group)| {
            let steps = Steps::new(group);
            let each = if steps.width == 1 {
                "total".into()
            } else {
                format!("run of {} totals", grouped(steps.width))
            };
            steps.draw(&areas[0], &format!("The chance of each {each}"), group, |line| {
                line.chance
            })?;
            steps.draw(&areas[1], "The chance of that total or more", group, |line| line.at_least)
        })
    })
}

/// Equal runs of totals, between one for all below them and one for all above.
struct Steps {
    starts: Vec<i32>,
    width: i64,
}

impl Steps {
    fn new(rolls: &[OfRoll]) -> Self {
        let likely = |roll: &OfRoll| -> Vec<i64> {
            let lines = roll.faces.iter().zip(roll.lines(&roll.faces));
            lines
                .filter(|(_, line)| line.at_least.min(line.at_most) > TAIL)
                .map(|(&face, _)| face.into())
                .collect()
        };
        let (low, high) = rolls
            .iter()
            .flat_map(likely)
            .fold((i64::MAX, i64::MIN), |(low, high), total| (low.min(total), high.max(total)));
        let width = (high - low) / MAX_STEPS + 1;
        let starts = (low..=high + width)
            .step_by(width as usize)
            .filter_map(|start| i32::try_from(start).ok());
        Self { starts: [i32::MIN].into_iter().chain(starts).collect(), width }
    }

    fn draw(
        &self,
        area: &Area,
        title: &str,
        rolls: &[OfRoll],
        height: impl Fn(&Line) -> f64,
    ) -> Drawn {
        let outline = |roll: &OfRoll| -> Vec<(f64, f64)> {
            let steps = self
                .starts
                .iter()
                .zip(roll.lines(&self.starts))
                .skip(1)
                .take((self.starts.len() - 2).max(1));
            let corners = |(&start, line): (&i32, Line)| {
                [0.0, self.width as f64]
                    .map(|side| (f64::from(start) - 0.5 + side, 100.0 * height(&line)))
            };
            steps.flat_map(corners).collect()
        };
        let outlines: Vec<Vec<(f64, f64)>> = rolls.iter().map(outline).collect();
        let tallest =
            outlines.iter().flatten().fold(0.0, |tallest, &(_, height)| f64::max(tallest, height));
        let x = Axis {
            title: "Total",
            range: around(outlines.iter().flatten().map(|&(total, _)| total)),
            label: &whole,
        };
        let y = Axis { title: "Chance", range: 0.0..1.05 * tallest, label: &in_percent };
        let mut chart = panel(area, title, x, y, 12)?;
        outlines
            .into_iter()
            .zip(COLOURS)
            .try_for_each(|(outline, colour)| line(&mut chart, outline, colour))?;
        let names: Vec<String> = rolls.iter().map(|roll| spelling(&roll.roll)).collect();
        legend_in_order(area, names.iter().map(String::as_str))
    }
}
