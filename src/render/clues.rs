//! The drawings of a grid's clues as SVG elements, for pictures and for the page.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::style::{CELL, MARGIN};
use super::text::escape;
use crate::model::Grid;
use crate::model::clue::drawing::{Colour, Drawing, Label, Layer, Point, Stroke};

#[derive(Serialize)]
pub(super) struct ClueShapes {
    /// Those under the walls of the cells, and those over them.
    pub under: Vec<Element>,
    pub over: Vec<Element>,
    /// How far they reach past the grid: above, to the left, below and to the right.
    pub overhang: [usize; 4],
}

/// A tag, its attributes and its text.
#[derive(Serialize)]
pub(super) struct Element(&'static str, Vec<(&'static str, String)>, String);

impl ClueShapes {
    pub fn of(grid: &Grid) -> Self {
        let mut drawing = Drawing::default();
        grid.clues().iter().for_each(|clue| clue.definition().draw(&mut drawing, grid));
        let Drawing { mut strokes, labels } = drawing;
        strokes.sort_by_key(|stroke| stroke.layer);
        let (under, over) = strokes.split_at(strokes.partition_point(|stroke| stroke.layer < Layer::Top));
        let (rows, columns) = (grid.size().0 as f64, grid.size().1 as f64);
        let past = |label: &Label| {
            [-0.5 - label.point.0, -0.5 - label.point.1, label.point.0 + 0.5 - rows, label.point.1 + 0.5 - columns]
        };
        let reach = |side: usize| {
            let outside = labels.iter().map(|label| past(label)[side]).filter(|&past| past > 0.0);
            outside.map(|past| past + 0.4).fold(0.0, f64::max)
        };
        ClueShapes {
            under: under.iter().map(polyline).collect(),
            over: over.iter().map(polyline).chain(labels.iter().map(text)).collect(),
            overhang: [0, 1, 2, 3].map(|side| (reach(side) * CELL as f64) as usize),
        }
    }
}

fn pixels(length: f64) -> String {
    format!("{}", (length * CELL as f64 * 10.0).round() / 10.0)
}

fn position((row, column): Point) -> [String; 2] {
    [column, row].map(|line| pixels(line + 0.5 + MARGIN as f64 / CELL as f64))
}

fn polyline(Stroke { points, width, colour, is_square, .. }: &Stroke) -> Element {
    // A line of no length is not drawn everywhere.
    let nudged = points.iter().all_equal().then(|| (points[0].0, points[0].1 + 0.002));
    let (stroke, opacity) = match *colour {
        Colour::Ink => ("#000", "1"),
        Colour::Paper => ("#fff", "1"),
        Colour::Grey => ("#ccc", "1"),
        Colour::Tint(colour) => (colour, ".55"),
        Colour::Solid(colour) => (colour, "1"),
    };
    let attributes = [
        ("class", <&str>::from(colour).into()),
        ("points", points.iter().copied().chain(nudged).map(|point| position(point).join(",")).join(" ")),
        ("fill", "none".into()),
        ("stroke", stroke.into()),
        ("stroke-opacity", opacity.into()),
        ("stroke-width", pixels(*width)),
        ("stroke-linecap", if *is_square { "square" } else { "round" }.into()),
        ("stroke-linejoin", "round".into()),
    ];
    Element("polyline", attributes.into(), String::new())
}

fn text(Label { point, size, text }: &Label) -> Element {
    let [x, y] = position((point.0 + 0.36 * size, point.1));
    Element("text", vec![("class", "clue".into()), ("x", x), ("y", y), ("font-size", pixels(*size))], text.clone())
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Element(tag, attributes, text) = self;
        let attributes = attributes.iter().format_with(" ", |(name, value), f| f(&format_args!(r#"{name}="{value}""#)));
        write!(f, "<{tag} {attributes}>{}</{tag}>", escape(text))
    }
}
