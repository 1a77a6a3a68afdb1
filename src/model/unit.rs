//! Cells that must differ, and what they are called.

use std::fmt;

use super::{Place, place_name};

/// What a unit is called. Numbers count from 0 and display from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitKind {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// From top left to bottom right.
    MainDiagonal,
    /// From bottom left to top right.
    AntiDiagonal,
    /// A windoku window, in reading order.
    Window(usize),
    /// The cells at one position of every box.
    DisjointGroup(usize),
    /// Two cells a knight's move apart.
    KnightMove,
    /// Two cells that touch at a corner.
    KingMove,
    /// A jigsaw region, by the number that the puzzle gave it. That displays as it is.
    Region(u32),
    /// A further unit of a grid, in the order given.
    Extra(usize),
    /// A killer cage.
    Cage {
        /// Its sum, if it has one.
        sum: Option<u32>,
        /// Its first cell in reading order.
        corner: Place,
    },
    /// An alldifferent constraint of a model, in the order given.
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

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            UnitKind::Row(i) => write!(f, "row {}", i + 1),
            UnitKind::Column(i) => write!(f, "column {}", i + 1),
            UnitKind::Box(i) => write!(f, "box {}", i + 1),
            UnitKind::MainDiagonal => f.write_str("the main diagonal"),
            UnitKind::AntiDiagonal => f.write_str("the anti-diagonal"),
            UnitKind::Window(i) => write!(f, "window {}", i + 1),
            UnitKind::DisjointGroup(i) => write!(f, "disjoint group {}", i + 1),
            UnitKind::KnightMove => f.write_str("a knight's move"),
            UnitKind::KingMove => f.write_str("a king's move"),
            UnitKind::Region(number) => write!(f, "region {number}"),
            UnitKind::Extra(i) => write!(f, "extra unit {}", i + 1),
            UnitKind::Cage { sum: Some(sum), corner } => write!(f, "the {sum} cage at {}", place_name(*corner)),
            UnitKind::Cage { sum: None, corner } => write!(f, "the cage at {}", place_name(*corner)),
            UnitKind::Constraint(i) => write!(f, "constraint {}", i + 1),
        }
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
