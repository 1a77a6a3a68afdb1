//! Measured numbers in reports, where a whole one has no decimal point.

use serde::{Serialize, Serializer};

/// It displays with one decimal, or with none if that is 0.
pub(crate) fn tenths(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 10.0).round() / 10.0 + 0.0
}

/// For `serialize_with`, on an `f64` or an optional one.
pub(crate) fn serialize<S: Serializer>(number: &(impl Copy + Into<Option<f64>>), to: S) -> Result<S::Ok, S::Error> {
    match (*number).into() {
        Some(number) if number.fract() == 0.0 => to.serialize_i64(number as i64),
        other => other.serialize(to),
    }
}
