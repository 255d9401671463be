//! Panels, axes and legends, which every chart shares.

use std::ops::Range;

use craps_engine::table::Cents;
use dice_support::text::shortened;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::render::numbers::{self, decimal};

pub(in crate::render) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Chart<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

const WIDTH: u32 = 900;
const PANEL_HEIGHT: u32 = 340;
const LEGEND_WIDTH: u32 = 190;
const LEGEND_CHARACTERS: usize = 22;
const MAX_OVERLAID: usize = 4;
const FONT: &str = "sans-serif";
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(super) const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

/// An image of `count` panels, one above the other.
pub(super) fn image(count: usize, draw: impl FnOnce(&[Area]) -> Drawn) -> Drawn<String> {
    let mut svg = String::new();
    let root =
        SVGBackend::with_string(&mut svg, (WIDTH, PANEL_HEIGHT * count as u32)).into_drawing_area();
    root.fill(&WHITE)?;
    draw(&root.split_evenly((count, 1)))?;
    root.present()?;
    drop(root);
    Ok(svg)
}

pub(super) struct Axis<'a> {
    pub(super) title: &'a str,
    pub(super) range: Range<f64>,
    pub(super) label: &'a dyn Fn(&f64) -> String,
}

/// An empty chart with its title and axes, and room for a legend at its right.
pub(super) fn panel<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    x: Axis,
    y: Axis,
    x_labels: usize,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .caption(shortened(title, 80), (FONT, 21))
        .margin(14)
        .margin_right(LEGEND_WIDTH)
        .x_label_area_size(44)
        .y_label_area_size(90)
        .build_cartesian_2d(x.range, y.range)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style((FONT, 14))
        .axis_desc_style((FONT, 16))
        .x_labels(x_labels)
        .y_labels(8)
        .x_desc(x.title)
        .y_desc(y.title)
        .x_label_formatter(x.label)
        .y_label_formatter(y.label)
        .draw()?;
    Ok(chart)
}

/// Writes the legend beside the chart, where it hides nothing.
pub(super) fn legend(area: &Area, entries: &[(&str, RGBAColor)]) -> Drawn {
    let left = (WIDTH - LEGEND_WIDTH + 14) as i32;
    let mut top = 50;
    for &(label, colour) in entries {
        area.draw(&Rectangle::new([(left, top), (left + 12, top + 12)], colour.filled()))?;
        for line in textwrap::wrap(&shortened(label, 2 * LEGEND_CHARACTERS), LEGEND_CHARACTERS) {
            area.draw(&Text::new(line, (left + 18, top + 1), (FONT, 14)))?;
            top += 20;
        }
    }
    Ok(())
}

/// The legend of lines that take the colours in order.
pub(super) fn legend_in_order<'a>(area: &Area, labels: impl IntoIterator<Item = &'a str>) -> Drawn {
    legend(area, &labels.into_iter().zip(COLOURS.map(RGBAColor::from)).collect::<Vec<_>>())
}

/// Even groups, each small enough to tell apart in one panel.
pub(super) fn groups<T>(all: &[T]) -> std::slice::Chunks<'_, T> {
    let panels = all.len().div_ceil(MAX_OVERLAID).max(1);
    all.chunks(all.len().div_ceil(panels).max(1))
}

/// The area between two lines, given as (x, low, high).
pub(super) fn band(chart: &mut Chart, edges: &[(f64, f64, f64)], colour: RGBAColor) -> Drawn {
    let outline = edges
        .iter()
        .map(|&(x, low, _)| (x, low))
        .chain(edges.iter().rev().map(|&(x, _, high)| (x, high)));
    chart.draw_series([Polygon::new(outline.collect::<Vec<_>>(), colour)]).map(drop)
}

pub(super) fn line(
    chart: &mut Chart,
    points: impl IntoIterator<Item = (f64, f64)>,
    colour: RGBColor,
) -> Drawn {
    chart.draw_series(LineSeries::new(points, colour.stroke_width(2))).map(drop)
}

/// A range around the values with a little room, and never empty.
pub(super) fn around(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let (low, high) = values
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let room = ((high - low) / 20.0).max(0.5).max(high.abs() * 1e-9);
    low - room..high + room
}

/// An axis label short enough for 10^15.
pub(super) fn compact(value: &f64) -> String {
    match value.abs() {
        1e12.. => format!("{}T", decimal(value / 1e12)),
        1e9.. => format!("{}B", decimal(value / 1e9)),
        1e6.. => format!("{}M", decimal(value / 1e6)),
        _ => decimal(value + 0.0),
    }
}

/// The label of an axis that counts, which has nothing between whole numbers.
pub(super) fn whole(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { compact(&value.round()) } else { String::new() }
}

pub(super) fn in_percent(percent: &f64) -> String {
    format!("{}%", compact(percent))
}

pub(super) fn dollars(cents: Cents) -> f64 {
    cents as f64 / 100.0
}

pub(super) fn money(dollars: &f64) -> String {
    match dollars.abs() {
        size if size < 1e6 => numbers::dollars(100.0 * dollars),
        size => format!("{}${}", if *dollars < 0.0 { "-" } else { "" }, compact(&size)),
    }
}
