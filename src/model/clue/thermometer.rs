//! Thermometers.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, Description, Pen, Stroke};
use crate::model::primitive::Lowered;
use crate::model::{Digit, DigitSet, Place};

/// Each digit is greater than the one before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thermometer {
    /// Its cells, from the bulb on.
    #[serde(with = "crate::model::json::places")]
    pub cells: Vec<Place>,
}

impl Definition for Thermometer {
    fn places(&self) -> &[Place] {
        &self.cells
    }

    fn holds(&self, digits: &[Digit]) -> bool {
        digits.is_sorted_by(|a, b| a < b)
    }

    fn lower(&self, cells: &[usize], lowered: &mut Lowered) {
        for (&lower, &higher) in cells.iter().tuple_windows() {
            lowered.table([higher, lower], DigitSet::less_than);
        }
    }
}

impl Description for Thermometer {
    fn noun(&self) -> &'static str {
        "thermometer"
    }

    fn may_hold(&self, candidates: &[DigitSet]) -> bool {
        candidates.iter().try_fold(0, |last, digits| digits.iter().find(|&digit| digit > last)).is_some()
    }

    fn claim(&self, cells: &[String]) -> String {
        cells.join(" < ")
    }

    fn strokes(&self) -> Vec<Stroke> {
        vec![Stroke::through(Pen::Broad, &self.cells), Stroke::through(Pen::Bulb, &self.cells[..1])]
    }
}
