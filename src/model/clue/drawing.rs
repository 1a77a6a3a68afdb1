//! The strokes and labels that clues are drawn with. Lengths are in cells.

use super::geometry::offset;
use crate::model::Place;

/// A row and a column, which are whole numbers at the centres of cells.
pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Colour {
    /// These three follow the page's theme.
    Ink,
    Paper,
    Grey,
    /// Lets the paper show through.
    Tint(&'static str),
    Solid(&'static str),
}

/// A line with round ends. One of a single point is a disc.
pub(crate) struct Stroke {
    pub points: Vec<Point>,
    pub width: f64,
    pub colour: Colour,
    pub is_square: bool,
    /// Strokes are drawn layer by layer.
    pub layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Shades,
    Lines,
    Rings,
    /// Over the walls of the cells.
    Top,
}

pub(crate) struct Label {
    pub point: Point,
    pub size: f64,
    pub text: String,
}

#[derive(Default)]
pub(crate) struct Drawing {
    pub strokes: Vec<Stroke>,
    pub labels: Vec<Label>,
}

pub(crate) fn centre((row, column): Place) -> Point {
    (row as f64, column as f64)
}

pub(crate) fn middle(places: &[Place]) -> Point {
    let (rows, columns) = places.iter().fold((0, 0), |(rows, columns), place| (rows + place.0, columns + place.1));
    (rows as f64 / places.len() as f64, columns as f64 / places.len() as f64)
}

/// The point that is `length` from one in a direction.
pub(crate) fn ahead(from: Point, (down, across): (isize, isize), length: f64) -> Point {
    let scale = length / norm(down as f64, across as f64).max(1.0);
    (from.0 + scale * down as f64, from.1 + scale * across as f64)
}

impl Drawing {
    pub fn stroke(&mut self, layer: Layer, points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) {
        self.strokes.push(Stroke { points: points.into_iter().collect(), width, colour, is_square: false, layer });
    }

    pub fn line(&mut self, places: &[Place], width: f64, colour: Colour) {
        self.stroke(Layer::Lines, places.iter().copied().map(centre), width, colour);
    }

    /// A circle in one cell, or a pill around several.
    pub fn ring(&mut self, places: &[Place]) {
        for (width, colour) in [(0.84, Colour::Solid("#888")), (0.76, Colour::Paper)] {
            self.stroke(Layer::Rings, places.iter().copied().map(centre), width, colour);
        }
    }

    pub fn shade(&mut self, place: Place, colour: Colour) {
        let points = vec![centre(place)];
        self.strokes.push(Stroke { points, width: 1.0, colour, is_square: true, layer: Layer::Shades });
    }

    /// A sign like `>` with its tip at a point.
    pub fn chevron(&mut self, layer: Layer, tip: Point, (down, across): (isize, isize), size: f64, colour: Colour) {
        let wing = |side: isize| ahead(ahead(tip, (down, across), -size), (side * across, -side * down), 0.8 * size);
        self.stroke(layer, [wing(1), tip, wing(-1)], 0.04, colour);
    }

    pub fn label(&mut self, point: Point, size: f64, text: impl ToString) {
        self.labels.push(Label { point, size, text: text.to_string() });
    }

    /// Halfway between two cells, with a thin line to each if they do not share a side.
    pub fn halfway(&mut self, pair: &[Place]) -> Point {
        let (down, across) = offset(pair[0], pair[1]);
        if down.abs() + across.abs() > 1 {
            self.line(pair, 0.03, Colour::Solid("#888"));
        }
        middle(pair)
    }

    /// A remark in the top right corner of a cell.
    pub fn remark(&mut self, place: Place, text: impl ToString) {
        let (row, column) = centre(place);
        self.label((row - 0.32, column + 0.24), 0.22, text);
    }

    /// A number before the first cell of a row or column, beyond any that is there. Returns its point.
    pub fn outside(&mut self, line: &[Place], text: impl ToString) -> Point {
        let (first, outward) = (centre(line[0]), offset(line[1], line[0]));
        let mut points = (0..8).map(|taken| ahead(first, outward, 0.95 + 0.75 * f64::from(taken)));
        let distance = |a: Point, b: Point| norm(a.0 - b.0, a.1 - b.1);
        let is_free = |&point: &Point| self.labels.iter().all(|label| distance(label.point, point) > 0.5);
        let point = points.find(is_free).unwrap_or(first);
        self.label(point, 0.42, text);
        point
    }
}

/// `f64::hypot` would tie a build to a newer glibc than anything else does.
fn norm(down: f64, across: f64) -> f64 {
    (down * down + across * across).sqrt()
}
