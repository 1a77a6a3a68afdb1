//! The rows of a board in JSON, with null where there is no cell.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use crate::model::{Grid, place_name};

/// They are kept end to end, since a list for each takes longer to make than a 9×9 does to solve.
pub(super) struct Rows<T> {
    pub items: Vec<Option<T>>,
    pub lengths: Vec<usize>,
}

impl<T> Rows<T> {
    /// The cells of a field that must have the shape of the board.
    pub fn cells(self, field: &str, grid: &Grid) -> Result<impl Iterator<Item = T> + use<T>, String> {
        let ((height, width), rows) = (grid.size(), self.lengths.len());
        let needs = if grid.extras().subgrids.is_empty() { "the size is" } else { "the subgrids span" };
        if rows != height {
            return Err(format!("\"{field}\" has {rows} rows, but {needs} {height}"));
        }
        for (row, &length) in self.lengths.iter().enumerate() {
            if length != width {
                return Err(format!("row {} of \"{field}\" has {length} cells, but {needs} {width}", row + 1));
            }
            for (column, item) in self.items[row * width..][..width].iter().enumerate() {
                if grid.cell_at((row, column)).is_some() != item.is_some() {
                    let name = place_name((row, column));
                    return Err(match item {
                        None => {
                            format!("\"{field}\" has null, for no cell, at {name}, which is in a grid; a blank is 0")
                        }
                        Some(_) => format!("{name} is in none of the subgrids, so it must be null in \"{field}\""),
                    });
                }
            }
        }
        Ok(self.items.into_iter().flatten())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut rows = Rows { items: Vec::with_capacity(81), lengths: Vec::with_capacity(9) };
        Append::<T, false>(&mut rows).deserialize(from).map(|()| rows)
    }
}

/// Reads a list of rows, or just one.
struct Append<'a, T, const IS_ROW: bool>(&'a mut Rows<T>);

impl<'de, T: Deserialize<'de>, const IS_ROW: bool> DeserializeSeed<'de> for Append<'_, T, IS_ROW> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>, const IS_ROW: bool> Visitor<'de> for Append<'_, T, IS_ROW> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if !IS_ROW {
            while list.next_element_seed(Append::<T, true>(self.0))?.is_some() {}
            return Ok(());
        }
        let start = self.0.items.len();
        while let Some(item) = list.next_element()? {
            self.0.items.push(item);
        }
        self.0.lengths.push(self.0.items.len() - start);
        Ok(())
    }
}
