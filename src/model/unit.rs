//! Cells that must differ, and what they are called.

use std::fmt;

use super::{Place, place_name};

/// What a unit is called. Numbers count from 0 and display from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum UnitKind {
    /// A row, from the top.
    #[display("row {}", _0 + 1)]
    Row(usize),
    /// A column, from the left.
    #[display("column {}", _0 + 1)]
    Column(usize),
    /// A box, in reading order.
    #[display("box {}", _0 + 1)]
    Box(usize),
    /// From top left to bottom right.
    #[display("the main diagonal")]
    MainDiagonal,
    /// From bottom left to top right.
    #[display("the anti-diagonal")]
    AntiDiagonal,
    /// A windoku window, in reading order.
    #[display("window {}", _0 + 1)]
    Window(usize),
    /// The cells at one position of every box.
    #[display("disjoint group {}", _0 + 1)]
    DisjointGroup(usize),
    /// Two cells a knight's move apart.
    #[display("a knight's move")]
    KnightMove,
    /// Two cells that touch at a corner.
    #[display("a king's move")]
    KingMove,
    /// A jigsaw region, by the number that the puzzle gave it. That displays as it is.
    #[display("region {_0}")]
    Region(u32),
    /// A further unit of a grid, in the order given.
    #[display("extra unit {}", _0 + 1)]
    Extra(usize),
    /// A killer cage.
    #[display("the {}cage at {}", sum.map_or(String::new(), |sum| format!("{sum} ")), place_name(*corner))]
    Cage {
        /// Its sum, if it has one.
        sum: Option<u32>,
        /// Its first cell in reading order.
        corner: Place,
    },
    /// The cells of a clue that must differ, such as a renban.
    #[display("the {noun} at {}", place_name(*first))]
    Clue {
        /// What the clue is called.
        noun: &'static str,
        /// Its first cell.
        first: Place,
    },
    /// An alldifferent constraint of a model, in the order given.
    #[display("constraint {}", _0 + 1)]
    Constraint(usize),
}

impl UnitKind {
    /// Whether it is a row or a column.
    pub fn is_line(self) -> bool {
        matches!(self, UnitKind::Row(_) | UnitKind::Column(_))
    }

    /// Whether it is a box or a region.
    pub fn is_block(self) -> bool {
        matches!(self, UnitKind::Box(_) | UnitKind::Region(_))
    }
}

/// Cells that must all differ. A unit is *full* when it has as many cells as it has
/// [digits](super::Layout::digits_of). It displays as its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// What it is.
    pub kind: UnitKind,
    /// Where grids overlap, the first that it is a unit of.
    pub subgrid: Option<usize>,
    /// Its cells.
    pub cells: Vec<usize>,
    /// The clue that it is lowered from, if any.
    pub(crate) clue: Option<usize>,
}

impl Unit {
    /// What its digits add up to, if it is a cage with a sum.
    pub fn sum(&self) -> Option<u32> {
        if let UnitKind::Cage { sum, .. } = self.kind { sum } else { None }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind)?;
        self.subgrid.iter().try_for_each(|subgrid| write!(f, " of grid {}", subgrid + 1))
    }
}
