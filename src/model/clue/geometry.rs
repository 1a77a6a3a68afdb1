//! What a clue may ask about the board that it is drawn on.

use crate::model::Place;

pub(crate) trait Geometry {
    /// The number of digits.
    fn side(&self) -> usize;

    /// The rows and columns of the whole board.
    fn size(&self) -> (usize, usize);

    fn cell_at(&self, place: Place) -> Option<usize>;

    /// The top left corners of the square grids that a place lies in.
    fn corners(&self, place: Place) -> Vec<Place>;

    /// The boxes or the region that a place lies in. They are equal just if they are the same.
    fn blocks(&self, place: Place) -> Vec<Place>;

    /// The cell that is so many rows down and columns across from a place, if there is one.
    fn beside(&self, (row, column): Place, (down, across): (isize, isize)) -> Option<Place> {
        let place = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
        self.cell_at(place).map(|_| place)
    }

    /// A place, and the cells that one move after another reaches from it.
    fn ray(&self, first: Place, step: (isize, isize)) -> Vec<Place> {
        std::iter::successors(Some(first), |&place| self.beside(place, step)).collect()
    }
}

/// The moves to the cells that share a side with one.
pub(crate) const ORTHOGONAL: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(crate) fn offset(from: Place, to: Place) -> (isize, isize) {
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}
