//! The lines that clues are drawn with.

use crate::model::Place;

/// A line with round ends. One of a single point is a disc.
pub(crate) struct Stroke {
    pub pen: Pen,
    /// Rows and columns, which are whole numbers at the centres of cells.
    pub points: Vec<(f64, f64)>,
}

/// Each is a class in the style sheets of the picture and the page.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Pen {
    /// As the wall of a cell.
    Thin,
    /// As the wall of a box.
    Thick,
    /// Grey, a quarter of a cell wide.
    Broad,
    /// Grey, and nearly fills a cell.
    Bulb,
}

impl Stroke {
    pub fn through(pen: Pen, places: &[Place]) -> Self {
        Stroke { pen, points: places.iter().map(|&(row, column)| (row as f64, column as f64)).collect() }
    }
}
