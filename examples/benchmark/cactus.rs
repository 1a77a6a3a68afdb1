//! Cactus plots: how many puzzles each solver finishes within a given time.

use std::path::Path;

use itertools::Itertools;
use plotters::prelude::*;

use crate::Result;
use crate::large::Runs;

const COLUMNS: usize = 4;
const FONT: (&str, u32) = ("sans-serif", 15);
const COLOURS: [RGBColor; 5] =
    [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(0, 158, 115), RGBColor(204, 121, 167), BLACK];

/// One panel for each set. Seeds are pooled, so a puzzle counts as the share of its runs that ended.
pub fn draw(file: &Path, names: &[&str], sets: &[(String, Vec<Runs>)], limit: f64) -> Result<()> {
    let rows = sets.len().div_ceil(COLUMNS);
    let area = SVGBackend::new(file, (260 * COLUMNS as u32, 40 + 220 * rows as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let (legend, panels) = area.split_vertically(40);
    for ((name, colour), x) in names.iter().zip(COLOURS.iter().cycle()).zip((60..).step_by(190)) {
        legend.draw(&PathElement::new([(x, 20), (x + 30, 20)], colour.stroke_width(3)))?;
        legend.draw(&Text::new(*name, (x + 38, 14), FONT))?;
    }
    for ((title, solvers), panel) in sets.iter().zip(panels.split_evenly((rows, COLUMNS))) {
        let mut chart = ChartBuilder::on(&panel)
            .caption(title, FONT)
            .margin(10)
            .x_label_area_size(36)
            .y_label_area_size(40)
            .build_cartesian_2d((1e-3..limit).log_scale(), 0.0..solvers[0][0].len() as f64)?;
        let plain = |value: &f64| value.to_string();
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).x_labels(5).y_labels(4).x_label_formatter(&plain).y_label_formatter(&plain);
        mesh.label_style(("sans-serif", 13)).x_desc("seconds").y_desc("solved").draw()?;
        for (runs, colour) in solvers.iter().zip(COLOURS.iter().cycle()).filter(|(runs, _)| !runs[0].is_empty()) {
            let times =
                runs.iter().flatten().flatten().map(|time| time.max(1e-3)).sorted_by(f64::total_cmp).collect_vec();
            let solved = |count: usize| count as f64 / runs.len() as f64;
            let steps = times.iter().enumerate().flat_map(|(at, &time)| [(time, solved(at)), (time, solved(at + 1))]);
            chart.draw_series(LineSeries::new(steps.chain([(limit, solved(times.len()))]), colour.stroke_width(2)))?;
        }
    }
    Ok(area.present()?)
}
