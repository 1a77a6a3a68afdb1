//! The page's plots, as SVG.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::compare::{Point, Summary, Totals};
use crate::decimal::tenths;
use crate::render::printable;
use PlotKind::{Bars, Lines, LogLines, Points};

const WIDTH: u32 = 960;
/// The legend stands to the right of each chart.
const CHART_WIDTH: u32 = 610;
const FONT: (&str, u32) = ("sans-serif", 16);
/// Okabe and Ito's colours, which are told apart with any colour vision.
const COLOURS: [(u8, u8, u8); 7] =
    [(0, 114, 178), (230, 159, 0), (0, 158, 115), (213, 94, 0), (204, 121, 167), (86, 180, 233), (0, 0, 0)];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;
type Series = Vec<Vec<(f64, f64)>>;

/// Each plot that has something to show, with its title.
pub(super) fn all(summary: &Summary) -> Vec<(&'static str, String)> {
    let puzzles = summary.puzzles.max(1) as f64;
    let each = |points: &dyn Fn(usize) -> Vec<(f64, f64)>| (0..summary.schemes.len()).map(points).collect_vec();
    let totals = |scheme: usize| &summary.schemes[scheme].totals;
    let trade =
        each(&|s| vec![((totals(s).seconds * 1e6 / puzzles).max(1e-3), totals(s).candidates_left as f64 / puzzles)]);
    let sizes = each(&|s| {
        summary.schemes[s].cost.hall_sets.iter().map(|(&size, &count)| (size as f64, count as f64)).collect()
    });
    let height = 380.max(30 + 24 * summary.schemes.len() as u32);
    let plot = |title, kind, axes, series: Series| {
        let has_points = series.iter().any(|points| !points.is_empty());
        Some(title).zip(has_points.then(|| svg(height, |area| chart(area, summary, kind, axes, &series)))?)
    };
    let sweep = |title, kind, y_name, measure: fn(&Totals) -> Option<f64>| {
        let mean = |p: &Point, s: usize| Some((p.givens.into(), measure(&p.schemes[s])? / p.puzzles as f64));
        let series = each(&|s| summary.sweep.iter().filter_map(|point| mean(point, s)).collect());
        plot(title, kind, ["cells given, %", y_name], series)
    };
    let levels = levels(summary);
    let diagram = svg(20 + 90 * levels.len() as u32, |area| diagram(area, summary, &levels));
    let size_axes = ["size of the Hall set", "sets that removed something (log scale)"];
    let plots = [
        diagram.map(|svg| ("Strength: a line joins a scheme to a weaker one below it", svg)),
        plot("Strength against time", Points, ["time a puzzle, µs (log scale)", "candidates left a puzzle"], trade),
        plot("Sizes of the Hall sets used", Bars, size_axes, sizes),
        sweep("Sweep: solved without search", Lines, "puzzles solved, %", |t| Some(t.solved as f64 * 100.0)),
        sweep("Sweep: candidates left", Lines, "candidates left a puzzle", |t| Some(t.candidates_left as f64)),
        sweep("Sweep: search", LogLines, "nodes a puzzle (log scale)", |t| Some(t.search?.nodes.max(1) as f64)),
    ];
    plots.into_iter().flatten().collect()
}

fn svg(height: u32, draw: impl FnOnce(&Area) -> Drawn) -> Option<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    area.fill(&WHITE).ok().and_then(|()| draw(&area).ok()).and_then(|()| area.present().ok())?;
    drop(area);
    Some(svg)
}

#[derive(Clone, Copy, PartialEq)]
enum PlotKind {
    Points,
    Bars,
    Lines,
    LogLines,
}

fn colour(scheme: usize) -> RGBColor {
    let (r, g, b) = COLOURS[scheme % COLOURS.len()];
    RGBColor(r, g, b)
}

/// Logarithmic axes are drawn as linear ones over the exponent.
fn chart(area: &Area, summary: &Summary, kind: PlotKind, [x_name, y_name]: [&str; 2], series: &Series) -> Drawn {
    let (log_x, log_y) = (kind == Points, matches!(kind, Bars | LogLines));
    let scale = |log: bool, value: f64| if log { value.log10() } else { value };
    let series: Series =
        series.iter().map(|points| points.iter().map(|&(x, y)| (scale(log_x, x), scale(log_y, y))).collect()).collect();
    let (low, high) = series.iter().flatten().map(|point| point.0).minmax().into_option().unwrap_or((0.0, 1.0));
    let (least, most) = series.iter().flatten().map(|point| point.1).minmax().into_option().unwrap_or((0.0, 1.0));
    // Points are compared with each other, and the rest with zero.
    let base = if kind == Points { least } else { 0.0 };
    let pad = 0.08 * (most - base).max(1.0);
    let (floor, top) = (if kind == Bars { -0.3 } else { base - pad / 2.0 }, most.max(base + 1.0) + pad);
    let margin = if log_x { 0.15 } else { 0.6 };
    let label = |log: bool, value: &f64| match if log { 10f64.powf(*value) } else { *value } {
        value if log && value >= 10.0 => format!("{value:.0}"),
        value => tenths(value).to_string(),
    };
    // Sizes, percentages of givens and counts of sets are whole, so a tick between two has no label.
    let whole = |log: bool, value: &f64| if tenths(*value).fract() == 0.0 { label(log, value) } else { String::new() };
    let x_label = |value: &f64| if log_x { label(true, value) } else { whole(false, value) };
    let y_label = |value: &f64| if kind == Bars { whole(true, value) } else { label(log_y, value) };

    let (plot, legend) = area.split_horizontally(CHART_WIDTH);
    let mut chart = ChartBuilder::on(&plot)
        .margin(10)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(low - margin..high + margin, floor..top)?;
    let y_ticks = if log_y { top as usize + 2 } else { 8 };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(FONT)
        .x_desc(x_name)
        .y_desc(y_name)
        .y_labels(y_ticks)
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .draw()?;
    let with_bars = series.iter().positions(|points| !points.is_empty()).collect_vec();
    for (slot, &scheme) in with_bars.iter().enumerate() {
        let (points, colour, number) = (series[scheme].iter().copied(), colour(scheme), (scheme + 1).to_string());
        let bar = 0.8 / with_bars.len() as f64;
        let left = |x: f64| x - 0.4 + bar * slot as f64;
        match kind {
            Bars => chart.draw_series(
                points.map(|(x, y)| Rectangle::new([(left(x), floor), (left(x) + bar, y)], colour.filled())),
            )?,
            Points => chart.draw_series(points.map(|at| {
                EmptyElement::at(at)
                    + Circle::new((0, 0), 6, colour.filled())
                    + Text::new(number.clone(), (8, -16), FONT)
            }))?,
            Lines | LogLines => {
                chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?
            }
        };
        let y = 24 + 24 * slot as i32;
        legend.draw(&Circle::new((10, y), 6, colour.filled()))?;
        let name = printable(&summary.schemes[scheme].name);
        legend.draw(&Text::new(format!("{number}  {name}"), (22, y - 6), FONT))?;
    }
    Ok(())
}

/// For each scheme, the earlier or later ones that it was never weaker than, and sometimes stronger.
fn dominated(summary: &Summary) -> Vec<Vec<usize>> {
    let mut below = vec![Vec::new(); summary.schemes.len()];
    for ([a, b], pair) in (0..summary.schemes.len()).array_combinations().zip(&summary.pairs) {
        match (pair.a_stronger, pair.b_stronger, pair.incomparable) {
            (1.., 0, 0) => below[a].push(b),
            (0, 1.., 0) => below[b].push(a),
            _ => {}
        }
    }
    below
}

/// The schemes by height, weakest first. Those that were always equal share an entry.
fn levels(summary: &Summary) -> Vec<Vec<Vec<usize>>> {
    let (below, count) = (dominated(summary), summary.schemes.len());
    let mut first_equal = (0..count).collect_vec();
    for ([a, b], pair) in (0..count).array_combinations().zip(&summary.pairs) {
        if pair.equal > 0 && pair.a_stronger + pair.b_stronger + pair.incomparable == 0 {
            first_equal[b] = first_equal[a];
        }
    }
    let mut heights = vec![0; count];
    for (_, (scheme, weaker)) in (0..count).cartesian_product(below.iter().enumerate()) {
        heights[scheme] = weaker.iter().map(|&other| heights[other] + 1).max().unwrap_or(0).min(count);
    }
    let group = |first: usize| first_equal.iter().positions(|&other| other == first).collect_vec();
    let groups = (0..count).map(group).filter(|group| !group.is_empty()).sorted_by_key(|group| heights[group[0]]);
    groups.chunk_by(|group| heights[group[0]]).into_iter().map(|(_, level)| level.collect()).collect()
}

/// The Hasse diagram of what was observed on these puzzles.
fn diagram(area: &Area, summary: &Summary, levels: &[Vec<Vec<usize>>]) -> Drawn {
    let below = dominated(summary);
    let is_over = |a: &[usize], b: &[usize]| below[a[0]].contains(&b[0]);
    let mut nodes = Vec::new();
    for (height, level) in levels.iter().enumerate() {
        let y = 90 * (levels.len() - height) as i32 - 35;
        for (slot, group) in level.iter().enumerate() {
            nodes.push((group, (WIDTH as usize * (2 * slot + 1) / (2 * level.len())) as i32, y));
        }
    }
    for (&(a, ax, ay), &(b, bx, by)) in nodes.iter().cartesian_product(&nodes) {
        if is_over(a, b) && !nodes.iter().any(|(middle, ..)| is_over(a, middle) && is_over(middle, b)) {
            area.draw(&PathElement::new([(ax, ay + 14), (bx, by - 14)], RGBColor(120, 120, 120).stroke_width(2)))?;
        }
    }
    for (group, x, y) in nodes {
        let name = printable(&group.iter().map(|&scheme| &summary.schemes[scheme].name).join(" = "));
        let half = 4 * name.chars().count() as i32 + 10;
        for style in [WHITE.filled(), colour(group[0]).stroke_width(2)] {
            area.draw(&Rectangle::new([(x - half, y - 14), (x + half, y + 14)], style))?;
        }
        area.draw(&Text::new(name, (x, y), TextStyle::from(FONT).pos(Pos::new(HPos::Center, VPos::Center))))?;
    }
    Ok(())
}
