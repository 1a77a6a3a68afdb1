//! Inequality signs between cells.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, Description, Pen, Stroke};
use crate::model::primitive::Lowered;
use crate::model::{Digit, DigitSet, Place};

/// The half-width of a sign, in cells.
const SIGN: f64 = 0.11;

/// Each digit is greater than the one after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreaterThan {
    /// Its cells, from the greatest on.
    #[serde(with = "crate::model::json::places")]
    pub cells: Vec<Place>,
}

impl Definition for GreaterThan {
    fn places(&self) -> &[Place] {
        &self.cells
    }

    fn holds(&self, digits: &[Digit]) -> bool {
        digits.is_sorted_by(|a, b| a > b)
    }

    fn lower(&self, cells: &[usize], lowered: &mut Lowered) {
        cells.iter().tuple_windows().for_each(|(&greater, &less)| lowered.table([greater, less], DigitSet::less_than));
    }
}

impl Description for GreaterThan {
    fn noun(&self) -> &'static str {
        "greater-than sign"
    }

    fn may_hold(&self, candidates: &[DigitSet]) -> bool {
        candidates.iter().try_rfold(0, |last, digits| digits.iter().find(|&digit| digit > last)).is_some()
    }

    fn claim(&self, cells: &[String]) -> String {
        cells.join(" > ")
    }

    /// A sign halfway points at the lesser cell. A line joins cells that do not share a side.
    fn strokes(&self) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for pair in self.cells.windows(2).filter(|pair| pair[0] != pair[1]) {
            let line = Stroke::through(Pen::Thin, pair);
            let [(top, left), (bottom, right)] = [line.points[0], line.points[1]];
            let length = ((bottom - top).powi(2) + (right - left).powi(2)).sqrt();
            let (down, across) = (SIGN * (bottom - top) / length, SIGN * (right - left) / length);
            let at = |ahead: f64, aside: f64| {
                (
                    (top + bottom) / 2.0 + ahead * down + aside * across,
                    (left + right) / 2.0 + ahead * across - aside * down,
                )
            };
            strokes.extend((length > 1.0).then_some(line));
            strokes.push(Stroke { pen: Pen::Thick, points: vec![at(-0.8, 1.0), at(0.8, 0.0), at(-0.8, -1.0)] });
        }
        strokes
    }
}
