//! Patterns of givens, and the cells that they tie together.

use std::str::FromStr;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use strum::{EnumMessage, VariantArray};

use super::error::RequestError;
use crate::model::{Layout, Place};
use crate::names::{self, UnknownName};

/// A symmetry of the givens' places. It parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Symmetry {
    /// `none`.
    #[default]
    None,
    /// `rotate-180`, or `rotational`: a half turn.
    #[strum(serialize = "rotate-180", serialize = "rotational")]
    HalfTurn,
    /// `rotate-90`: a quarter turn.
    #[strum(serialize = "rotate-90")]
    QuarterTurn,
    /// `mirror`: left against right.
    Mirror,
    /// `flip`: top against bottom.
    Flip,
    /// `diagonal`: about the main diagonal.
    Diagonal,
    /// `anti-diagonal`.
    AntiDiagonal,
    /// `full`: all of them.
    Full,
}

impl FromStr for Symmetry {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        names::parse(["symmetry", "symmetries"], text)
    }
}

impl Symmetry {
    /// The groups of cells that are given or blank together.
    pub(super) fn orbits(self, layout: &Layout) -> Result<Vec<Vec<usize>>, RequestError> {
        let mut orbits = Vec::new();
        for cell in 0..layout.cells() {
            let orbit = match layout.grid() {
                _ if self == Symmetry::None => Some(vec![cell]),
                grid => grid.and_then(|grid| {
                    let images = self.images(grid.place(cell), grid.size())?;
                    images.into_iter().map(|place| grid.cell_at(place)).chain([Some(cell)]).collect()
                }),
            };
            let orbit = orbit.ok_or_else(|| RequestError("the board does not have that symmetry".into()))?;
            if orbit.iter().all(|&other| other >= cell) {
                orbits.push(orbit.into_iter().sorted_unstable().dedup().collect());
            }
        }
        Ok(orbits)
    }

    /// `None` if it needs a square board.
    fn images(self, (r, c): Place, (rows, columns): (usize, usize)) -> Option<Vec<Place>> {
        let (far_r, far_c) = (rows - 1 - r, columns - 1 - c);
        Some(match self {
            Symmetry::None => Vec::new(),
            Symmetry::HalfTurn => vec![(far_r, far_c)],
            Symmetry::Mirror => vec![(r, far_c)],
            Symmetry::Flip => vec![(far_r, c)],
            _ if rows != columns => return None,
            Symmetry::QuarterTurn => vec![(c, far_r), (far_r, far_c), (far_c, r)],
            Symmetry::Diagonal => vec![(c, r)],
            Symmetry::AntiDiagonal => vec![(far_c, far_r)],
            Symmetry::Full => {
                vec![(r, far_c), (far_r, c), (far_r, far_c), (c, r), (c, far_r), (far_c, r), (far_c, far_r)]
            }
        })
    }
}

/// Exactly `count` cells, in whole orbits.
pub(super) fn choose(orbits: &[Vec<usize>], count: usize, rng: &mut Pcg64Mcg) -> Option<Vec<usize>> {
    let mut orbits = orbits.iter().collect_vec();
    orbits.shuffle(rng);
    // Sizes are powers of two, so a number can be made if the largest that fit make it.
    let mut unused = [8, 4, 2, 1].map(|size| (size, orbits.iter().filter(|cells| cells.len() == size).count()));
    let can_make = |rest: usize, unused: &[(usize, usize)]| {
        unused.iter().fold(rest, |rest, &(size, count)| rest - size * count.min(rest / size)) == 0
    };
    let mut holes = Vec::new();
    for cells in orbits {
        unused.iter_mut().filter(|(size, _)| *size == cells.len()).for_each(|(_, count)| *count -= 1);
        if (count - holes.len()).checked_sub(cells.len()).is_some_and(|rest| can_make(rest, &unused)) {
            holes.extend(cells);
        }
    }
    (holes.len() == count).then_some(holes)
}
