//! The constraints of a puzzle, as every engine sees them.

use fixedbitset::FixedBitSet;
use itertools::Either;

use super::sum::{self, Terms};
use super::{Digit, DigitSet, Grid, MAX_SIDE, Sum, Unit, place_name};
use crate::bits::{Mask, Wide};
use crate::lists::Lists;

/// Constraints can cross each other far more often than there are constraints. Past this many seats
/// visited, crossings are not kept, but found each time that a pattern asks.
const CROSSING_WORK: usize = 1 << 22;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seat {
    pub unit: u32,
    /// The unit's [row](Layout::rows), if it is full.
    pub row: u32,
    pub position: u16,
    pub full: bool,
}

/// A cell's seats are in the order of their units.
fn is_among(seats: &[Seat], unit: usize) -> bool {
    seats.binary_search_by_key(&unit, |seat| seat.unit as usize).is_ok()
}

/// Starts each row at the next place where its digits meet none of an earlier row. So many small
/// constraints among many values take little room.
fn interleave(digits_of: &[DigitSet]) -> Vec<u32> {
    let (mut used, mut row) = (FixedBitSet::new(), 0);
    let place = |digits: &DigitSet| {
        let digits = digits.mask::<Wide>().ones();
        while digits.clone().any(|digit| used.contains(row + digit)) {
            row += 1;
        }
        digits.for_each(|digit| used.grow_and_insert(row + digit));
        row as u32
    };
    digits_of.iter().map(place).collect()
}

/// Where a layout came from, which decides what its cells and digits are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Grid(Grid),
    Variables { names: Vec<String>, values: Vec<i64> },
}

/// The cells, digits, units, views and sums of a puzzle. Puzzles of one shape share a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    digits: usize,
    /// Full units come first, so that tables about them need no second index.
    units: Vec<Unit>,
    full_units: usize,
    /// The digits of each unit. Empty if every unit has them all.
    digits_of: Vec<DigitSet>,
    /// For each full unit, where its row begins in a table by unit and digit.
    rows: Vec<u32>,
    reach: usize,
    views: Vec<View>,
    seats: Lists<Seat>,
    sums: Vec<Sum>,
    terms: Vec<Terms>,
    /// For each cell, the sums that it is in, as words of a bit set. Empty if there are no sums.
    sums_of: Lists<(u32, u64)>,
    /// Those of the first full units.
    crossings: Vec<Vec<(usize, Wide)>>,
    origin: Origin,
}

impl Layout {
    /// `units` must list the full ones first.
    pub(super) fn new(cells: usize, digits: usize, units: Vec<Unit>, views: Vec<View>, origin: Origin) -> Self {
        Self::with_digits_of(Vec::new(), cells, digits, units, views, origin)
    }

    /// The same, where each unit has only some of the digits.
    pub(super) fn with_digits_of(
        digits_of: Vec<DigitSet>,
        cells: usize,
        digits: usize,
        units: Vec<Unit>,
        views: Vec<View>,
        origin: Origin,
    ) -> Self {
        let is_full =
            |&(index, unit): &(usize, &Unit)| unit.cells.len() == digits_of.get(index).map_or(digits, |own| own.len());
        let full_units = units.iter().enumerate().take_while(is_full).count();
        let rows = match &digits_of[..] {
            [] => (0..full_units).map(|unit| (unit * digits) as u32).collect(),
            own => interleave(&own[..full_units]),
        };
        let by_cell = Lists::gather(cells, || {
            units.iter().enumerate().flat_map(|(index, unit)| {
                let row = rows.get(index).copied().unwrap_or(0);
                let seat =
                    move |at: usize| Seat { unit: index as u32, row, position: at as u16, full: index < full_units };
                unit.cells.iter().enumerate().map(move |(at, &cell)| (cell, seat(at)))
            })
        });
        let peers = |cell: usize| by_cell[cell].iter().map(|seat| units[seat.unit as usize].cells.len()).sum();
        let reach = (0..cells).map(peers).max().unwrap_or(0);
        let (sums, terms, sums_of, crossings) = Default::default();
        let mut layout = Layout {
            digits,
            units,
            full_units,
            digits_of,
            rows,
            reach,
            views,
            seats: by_cell,
            sums,
            terms,
            sums_of,
            crossings,
            origin,
        };
        let (mut shared, mut work) = (vec![Wide::EMPTY; layout.units.len()], 0);
        for unit in 0..full_units {
            work += layout.units[unit].cells.iter().map(|&cell| layout.seats(cell).len()).sum::<usize>();
            if work > CROSSING_WORK {
                break;
            }
            layout.crossings.push(layout.find_crossings(unit, &mut shared));
        }
        layout.sums = sum::all(&layout);
        if !layout.sums.is_empty() {
            layout.terms = layout.sums.iter().map(|sum| Terms::new(&layout, sum)).collect();
            let pairs = || (layout.sums.iter().zip(0..)).flat_map(|(sum, at)| sum.cells().map(move |cell| (cell, at)));
            let sums_of = Lists::<u32>::gather(cells, pairs);
            let word = |sums: &[u32]| (sums[0] / 64, sums.iter().fold(0, |word, sum| word | 1 << (sum % 64)));
            (0..cells).for_each(|cell| layout.sums_of.push(sums_of[cell].chunk_by(|a, b| a / 64 == b / 64).map(word)));
        }
        layout
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.seats.len()
    }

    /// The number of digits.
    pub fn digits(&self) -> usize {
        self.digits
    }

    /// Every unit, the full ones first.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The units that have as many cells as [digits](Self::digits_of), and so hold each of those once.
    pub fn full_units(&self) -> &[Unit] {
        &self.units[..self.full_units]
    }

    /// The digits that a unit may hold: all in a grid, and in a model those of its own variables.
    #[inline]
    pub fn digits_of(&self, unit: usize) -> DigitSet {
        self.digits_of.get(unit).copied().unwrap_or_else(|| DigitSet::up_to(self.digits))
    }

    /// Whether some unit may not hold every digit.
    pub(super) fn narrows_units(&self) -> bool {
        !self.digits_of.is_empty()
    }

    /// For each full unit, where its row begins in a table by unit and digit. A unit owns only the
    /// entries of its own digits, and other rows may use the rest.
    #[inline]
    pub(crate) fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The length of that table.
    pub(crate) fn table_len(&self) -> usize {
        self.rows.last().map_or(0, |&row| row as usize + self.digits)
    }

    /// The most cells that the units of one cell have between them, with repeats.
    pub(crate) fn reach(&self) -> usize {
        self.reach
    }

    /// The digit and band views.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// The sums: first those of the cages, then the innies and outies that follow from them.
    pub fn sums(&self) -> &[Sum] {
        &self.sums
    }

    #[inline]
    pub(crate) fn terms(&self, sum: usize) -> &Terms {
        &self.terms[sum]
    }

    /// There must be some sum.
    #[inline]
    pub(crate) fn sums_of(&self, cell: usize) -> &[(u32, u64)] {
        &self.sums_of[cell]
    }

    /// The same with fewer units, each of which may hold any digit. Those of the views must stay.
    pub(crate) fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let units = (0..self.units.len()).filter(|&unit| keep(unit)).map(|unit| self.units[unit].clone()).collect();
        Layout::new(self.cells(), self.digits, units, self.views.clone(), self.origin.clone())
    }

    /// The units that `cell` lies in.
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.seats(cell).iter().map(|seat| seat.unit as usize)
    }

    /// Whether two different cells share a unit, and so must differ.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        let (own, others) = (self.seats(a), self.seats(b));
        if own.len() + others.len() > MAX_SIDE {
            let (few, many) = if own.len() < others.len() { (own, others) } else { (others, own) };
            return a != b && few.iter().any(|seat| is_among(many, seat.unit as usize));
        }
        a != b && own.iter().any(|seat| others.iter().any(|other| other.unit == seat.unit))
    }

    #[inline]
    pub(crate) fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell]
    }

    /// The units that share two or more cells with a full unit, and those cells' positions in it.
    #[inline]
    pub(crate) fn crossings(&self, unit: usize) -> impl Iterator<Item = (usize, Wide)> + use<'_> {
        match self.crossings.get(unit) {
            Some(kept) => Either::Left(kept.iter().copied()),
            None => Either::Right(self.find_crossings(unit, &mut vec![Wide::EMPTY; self.units.len()]).into_iter()),
        }
    }

    /// `shared` has an empty mask for each unit, and is left so.
    fn find_crossings(&self, unit: usize, shared: &mut [Wide]) -> Vec<(usize, Wide)> {
        let cells = &self.units[unit].cells;
        let seats = |at: usize| self.seats(cells[at]);
        // A variable in very many constraints is looked up in them, where a walk would be quadratic.
        let hub = (0..cells.len()).max_by_key(|&at| seats(at).len()).filter(|&at| seats(at).len() > MAX_SIDE);
        let others = || {
            let walked = (0..cells.len()).filter(move |&at| Some(at) != hub);
            walked.flat_map(|at| seats(at).iter().map(move |seat| (seat.unit as usize, at)))
        };
        for (other, position) in others() {
            let is_met = |&at: &usize| is_among(seats(at), other);
            shared[other] |= Wide::bit(position) | hub.filter(is_met).map_or(Wide::EMPTY, Wide::bit);
        }
        let met = others().map(|(other, _)| (other, std::mem::take(&mut shared[other])));
        met.filter(|&(other, positions)| other != unit && positions.has_several()).collect()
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
            Origin::Grid(grid) => place_name(grid.place(cell)),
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
