//! The constraints of a puzzle, as every engine sees them.

use std::fmt;

use super::{Digit, Grid};
use crate::bits::{Mask, Wide};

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
    /// An alldifferent constraint of a model, in the order given.
    Constraint(usize),
}

impl UnitKind {
    /// Whether it is a row or a column.
    pub fn is_line(self) -> bool {
        matches!(self, UnitKind::Row(_) | UnitKind::Column(_))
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
            UnitKind::Constraint(i) => write!(f, "constraint {}", i + 1),
        }
    }
}

/// Cells that must all differ. A unit is *full* when it has as many cells as there are digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Its name.
    pub kind: UnitKind,
    /// Its cells.
    pub cells: Vec<usize>,
}

/// Which graph a [`View`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewKind {
    /// Rows against columns. Its Hall sets are fish. The cells of each unit are in the order of
    /// the units on the other side.
    Digit,
    /// The lines of a band or stack against its boxes. Its Hall sets are locked candidates.
    Band,
}

/// Two families of disjoint full units that cover the same cells.
///
/// The cells of any one digit match the left units one to one with the right units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Which graph this is.
    pub kind: ViewKind,
    /// The units on the left.
    pub left: Vec<usize>,
    /// The units on the right.
    pub right: Vec<usize>,
    /// For each cell of each left unit in turn, the index in `right` of its other unit.
    pub(crate) crossing: Vec<u8>,
}

impl View {
    pub(super) fn new(kind: ViewKind, left: Vec<usize>, right: Vec<usize>, units: &[Unit]) -> Self {
        let cells = |family: &[usize]| -> Vec<(usize, usize)> {
            let members = family.iter().enumerate();
            members.flat_map(|(i, &unit)| units[unit].cells.iter().map(move |&cell| (cell, i))).collect()
        };
        let right_cells = cells(&right);
        let mut right_of = vec![0; right_cells.iter().map(|&(cell, _)| cell + 1).max().unwrap_or(0)];
        for (cell, i) in right_cells {
            right_of[cell] = i as u8;
        }
        let crossing = cells(&left).iter().map(|&(cell, _)| right_of[cell]).collect();
        View { kind, left, right, crossing }
    }
}

/// A cell's place in one of its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    pub unit: u32,
    pub position: u16,
    pub full: bool,
}

/// Where a layout came from, which decides what its cells and digits are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Grid(Grid),
    Variables { names: Vec<String>, values: Vec<i64> },
}

/// The cells, digits, units and views of a puzzle. Puzzles of one shape share a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    digits: usize,
    /// Full units come first, so that tables about them need no second index.
    units: Vec<Unit>,
    full_units: usize,
    views: Vec<View>,
    seats: Vec<Seat>,
    first_seat: Vec<u32>,
    crossings: Vec<Vec<(usize, Wide)>>,
    origin: Origin,
}

impl Layout {
    /// `units` must list the full ones first.
    pub(super) fn new(cells: usize, digits: usize, units: Vec<Unit>, views: Vec<View>, origin: Origin) -> Self {
        let full_units = units.iter().take_while(|unit| unit.cells.len() == digits).count();
        let mut by_cell = vec![Vec::new(); cells];
        for (index, unit) in units.iter().enumerate() {
            for (position, &cell) in unit.cells.iter().enumerate() {
                by_cell[cell].push(Seat { unit: index as u32, position: position as u16, full: index < full_units });
            }
        }
        let mut shared = vec![Wide::EMPTY; units.len()];
        let crossings_of = |(index, unit): (usize, &Unit)| {
            let others = || {
                unit.cells
                    .iter()
                    .enumerate()
                    .flat_map(|(at, &cell)| by_cell[cell].iter().map(move |seat| (seat.unit as usize, at)))
            };
            others().for_each(|(other, position)| shared[other] |= Wide::bit(position));
            let met = others().map(|(other, _)| (other, std::mem::take(&mut shared[other])));
            met.filter(|&(other, positions)| other != index && positions.has_several()).collect()
        };
        let crossings = units[..full_units].iter().enumerate().map(crossings_of).collect();
        let mut seats = Vec::new();
        let mut first_seat = vec![0];
        for of_cell in by_cell {
            seats.extend(of_cell);
            first_seat.push(seats.len() as u32);
        }
        Layout { digits, units, full_units, views, seats, first_seat, crossings, origin }
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.first_seat.len() - 1
    }

    /// The number of digits.
    pub fn digits(&self) -> usize {
        self.digits
    }

    /// Every unit, the full ones first.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The units that hold every digit once.
    pub fn full_units(&self) -> &[Unit] {
        &self.units[..self.full_units]
    }

    /// The digit and band views.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The units that `cell` lies in.
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.seats(cell).iter().map(|seat| seat.unit as usize)
    }

    /// Whether two different cells share a unit, and so must differ.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.seats(a).iter().any(|seat| self.seats(b).iter().any(|other| other.unit == seat.unit))
    }

    #[inline]
    pub(crate) fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[self.first_seat[cell] as usize..self.first_seat[cell + 1] as usize]
    }

    /// The units that share two or more cells with a full unit, and those cells' positions in it.
    #[inline]
    pub(crate) fn crossings(&self, unit: usize) -> &[(usize, Wide)] {
        &self.crossings[unit]
    }

    /// The grid, whose cells are numbered in reading order; `None` for a [`Model`](super::Model).
    pub fn grid(&self) -> Option<&Grid> {
        match &self.origin {
            Origin::Grid(grid) => Some(grid),
            Origin::Variables { .. } => None,
        }
    }

    /// `r2c5` in a grid, or a variable's name.
    pub fn cell_name(&self, cell: usize) -> String {
        match &self.origin {
            Origin::Grid(grid) => format!("r{}c{}", cell / grid.side() + 1, cell % grid.side() + 1),
            Origin::Variables { names, .. } => names[cell].clone(),
        }
    }

    /// The value of a model that `digit` stands for. In a grid it is the digit itself.
    pub fn value(&self, digit: Digit) -> i64 {
        match &self.origin {
            Origin::Grid(_) => digit.into(),
            Origin::Variables { values, .. } => values[usize::from(digit) - 1],
        }
    }
}
