//! Whole numbers and places as JSON writes them, for the clues and for puzzle JSON.

use serde::{Deserialize, Deserializer, Serializer};

use super::Place;

pub(crate) type Large = Whole<{ u32::MAX }>;

/// A whole number up to `MAX`. Data frames write 5 as `5.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Whole<const MAX: u32>(pub u32);

impl<const MAX: u32> TryFrom<f64> for Whole<MAX> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = f64::from(number as u32) == number && number as u32 <= MAX;
        fits.then_some(Whole(number as u32))
            .ok_or_else(|| format!("{number:?} is not 0 or a whole number from 1 to {MAX}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[Large; 2]")]
pub(crate) struct PlaceJson(pub Place);

impl TryFrom<[Large; 2]> for PlaceJson {
    type Error = String;

    fn try_from([Whole(row), Whole(column)]: [Large; 2]) -> Result<Self, String> {
        let off_the_grid = || format!("[{row}, {column}] is off the grid, whose rows and columns count from 1");
        (row as usize).checked_sub(1).zip((column as usize).checked_sub(1)).map(PlaceJson).ok_or_else(off_the_grid)
    }
}

/// For `#[serde(with)]` on a list of places.
pub(crate) mod places {
    use super::*;

    pub fn serialize<S: Serializer>(places: &[Place], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(places.iter().map(|&(row, column)| [row + 1, column + 1]))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Place>, D::Error> {
        Ok(Vec::<PlaceJson>::deserialize(deserializer)?.into_iter().map(|place| place.0).collect())
    }
}
