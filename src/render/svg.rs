//! A permutation graph as a picture: cells above, values below.

use std::fmt::Display;

use super::picture::{ALARM, Edge, FAINT, INK, NodeMark, Picture};
use crate::graph::PermutationGraph;

const MARGIN: usize = 70;
const CELLS_Y: usize = 36;
const VALUES_Y: usize = 196;
const RADIUS: usize = 16;
const HEIGHT: usize = 270;
const LEGEND_WIDTH: usize = 560;

/// The graph as a self-contained SVG document, marked like [`dot`](super::dot), with a legend.
pub fn svg<C: Display, V: Display>(graph: &PermutationGraph<C, V>) -> String {
    let Picture { cells, values, edges } = Picture::of(graph);
    let longest = cells.iter().chain(&values).map(|mark| mark.label.chars().count()).max().unwrap_or(0);
    let node_width = (2 * RADIUS).max(9 * longest + 12);
    let span = (cells.len().max(values.len()) * (node_width + 24)).max(LEGEND_WIDTH - MARGIN);
    let x = |index: usize, of: usize| MARGIN + span * (2 * index + 1) / (2 * of);
    let width = MARGIN + span + 10;

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="14" fill="{INK}">"#
        ),
        "<title>Permutation graph</title>".into(),
        format!(r##"<rect width="{width}" height="{HEIGHT}" fill="#ffffff"/>"##),
        text(12, CELLS_Y, "start", "cells"),
        text(12, VALUES_Y, "start", "values"),
    ];
    for &(kind, cell, value) in &edges {
        parts.push(line(kind, (x(cell, cells.len()), CELLS_Y + RADIUS), (x(value, values.len()), VALUES_Y - RADIUS)));
    }
    for (marks, y, corner) in [(&cells, CELLS_Y, 3), (&values, VALUES_Y, RADIUS)] {
        parts.extend(marks.iter().enumerate().map(|(i, mark)| node(mark, (x(i, marks.len()), y), node_width, corner)));
    }

    let y = HEIGHT - 22;
    for (kind, left) in [(Edge::Matched, 12), (Edge::Kept, 125), (Edge::Removed, 210)] {
        parts.extend([line(kind, (left, y), (left + 28, y)), text(left + 34, y, "start", &kind.to_string())]);
    }
    let failed = cells.iter().chain(&values).any(|mark| mark.violates);
    parts.push(text(330, y, "start", if failed { "red outline: no assignment" } else { "one fill: one component" }));
    parts.push("</svg>\n".into());
    parts.join("\n")
}

fn line(kind: Edge, (x1, y1): (usize, usize), (x2, y2): (usize, usize)) -> String {
    let (colour, style) = match kind {
        Edge::Kept => (FAINT, r#"stroke-width="1.2""#),
        Edge::Removed => (ALARM, r#"stroke-width="1.6" stroke-dasharray="6 4""#),
        Edge::Matched => (INK, r#"stroke-width="3.5""#),
    };
    format!(r#"<line class="{kind}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" {style}/>"#)
}

fn node(mark: &NodeMark, (x, y): (usize, usize), width: usize, corner: usize) -> String {
    let (stroke, weight) = if mark.violates { (ALARM, 4) } else { (INK, 1) };
    let (left, top, height, fill) = (x - width / 2, y - RADIUS, 2 * RADIUS, mark.fill());
    format!(
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{corner}" fill="{fill}" stroke="{stroke}" stroke-width="{weight}"/>{}"#,
        text(x, y, "middle", &mark.label)
    )
}

fn text(x: usize, y: usize, anchor: &str, content: &str) -> String {
    let escaped = super::escape(content);
    format!(r#"<text x="{x}" y="{}" text-anchor="{anchor}">{escaped}</text>"#, y + 5)
}
