//! The constraints of a puzzle, as every engine sees them.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use itertools::{Either, Itertools};

use super::condition::Condition;
use super::primitive::{Crossings, Primitive, Primitives};
use super::values::Values;
use super::{Clue, Digit, DigitSet, Grid, MAX_SIDE, Rule, Unit, View, place_name};
use crate::bits::{Mask, Wide};
use crate::digit;
use crate::lists::Lists;

/// Constraints can cross each other far more often than there are constraints. Past this many occurrences
/// visited, crossings are not kept, but found each time that a pattern asks.
const CROSSING_WORK: usize = 1 << 22;

/// A cell's place in one of its units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occurrence {
    pub unit: u32,
    /// The unit's [row](Layout::rows), if it is full.
    pub row: u32,
    /// Only that in a full unit is used.
    pub position: u8,
    pub full: bool,
}

/// A cell's occurrences are in the order of their units.
fn is_among(occurrences: &[Occurrence], unit: usize) -> bool {
    occurrences.binary_search_by_key(&unit, |occurrence| occurrence.unit as usize).is_ok()
}

/// Where a layout came from, which decides what its cells and digits are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Grid(Grid),
    Variables { names: Vec<String>, values: Values },
}

/// The cells, digits, units, views and primitives of a puzzle. Puzzles of one shape share a layout.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) digits: usize,
    /// Full units come first, so that tables about them need no second index.
    pub(super) units: Vec<Unit>,
    /// The digits of each unit. Empty if every unit has them all.
    pub(super) digits_of: Vec<DigitSet>,
    /// For each full unit, where its row begins in a table by unit and digit.
    pub(super) rows: Vec<u32>,
    pub(super) reach: usize,
    pub(super) views: Vec<View>,
    pub(super) occurrences: Lists<Occurrence>,
    /// What the clues state besides units, each with its clue, in that order.
    pub(super) conditions: Vec<(usize, Condition)>,
    /// For each cell, those of them that are not a cage's. Only chains need them.
    pub(super) conditions_at: OnceLock<Lists<usize>>,
    /// The names that several clues have.
    pub(super) shared_names: OnceLock<HashSet<String>>,
    pub(super) primitives: Primitives,
    pub(super) tightened: OnceLock<Arc<Layout>>,
    /// For each cell, a bit for each of its units. Units 128 apart share a bit.
    pub(super) unit_bits: Vec<u128>,
    /// Those of the first full units. Only patterns need them.
    pub(super) crossings: OnceLock<Vec<Vec<(usize, Wide)>>>,
    pub(super) origin: Origin,
}

/// The other fields follow from these.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, &self.units, &self.digits_of, &self.primitives)
            == (&other.origin, &other.units, &other.digits_of, &other.primitives)
    }
}

impl Eq for Layout {}

impl Layout {
    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.occurrences.len()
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
        &self.units[..self.rows.len()]
    }

    /// The digits that a unit may hold: all in a grid, and in a model those of its own variables.
    #[inline]
    pub fn digits_of(&self, unit: usize) -> DigitSet {
        DigitSet::from_mask(self.digits_as::<Wide>(unit))
    }

    /// The same in a mask that is wide enough for the digits.
    #[inline]
    pub(crate) fn digits_as<M: Mask>(&self, unit: usize) -> M {
        self.digits_of.get(unit).map_or_else(|| M::below(self.digits), |digits| digits.mask())
    }

    /// For each full unit, where its row begins in a table by unit and digit. A unit owns only the
    /// entries of its own digits, and other rows may use the rest.
    #[inline]
    pub(crate) fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The length of that table.
    pub(crate) fn table_len(&self) -> usize {
        self.rows.last().map_or(0, |&row| row as usize + self.digits + 1)
    }

    /// The most cells that the units of one cell have between them, with repeats.
    pub(crate) fn reach(&self) -> usize {
        self.reach
    }

    /// The digit and band views.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// What holds besides the units.
    #[inline]
    pub(crate) fn primitives(&self) -> &Primitives {
        &self.primitives
    }

    /// Whether singles alone would find any fault of a full grid.
    #[inline]
    pub(crate) fn has_only_units(&self) -> bool {
        self.primitives.all().is_empty()
    }

    /// Whether some cage or clue adds digits up.
    pub(crate) fn has_sums(&self) -> bool {
        self.conditions.iter().any(|(_, condition)| matches!(condition, Condition::Sum(..)))
    }

    /// Whether an engine that `accepts` some primitives can take all of these.
    pub(crate) fn suits(&self, accepts: fn(&Primitive) -> bool) -> bool {
        self.primitives.iter().all(|(primitive, _)| accepts(primitive))
    }

    /// The grid's [clues](Grid::clues). A model has none.
    pub fn clues(&self) -> &[Clue] {
        self.grid().map_or(&[], Grid::clues)
    }

    pub(crate) fn conditions(&self) -> &[(usize, Condition)] {
        &self.conditions
    }

    /// Those of one clue or rule.
    pub(crate) fn conditions_of(&self, clue: usize) -> impl Iterator<Item = &Condition> {
        let from = &self.conditions[self.conditions.partition_point(|&(other, _)| other < clue)..];
        from.iter().take_while(move |&&(other, _)| other == clue).map(|(_, condition)| condition)
    }

    /// The conditions that have both cells, each with its clue. Cages are left out.
    pub(crate) fn conditions_between(&self, a: usize, b: usize) -> impl Iterator<Item = &(usize, Condition)> {
        let pairs = || {
            let first_cage = self.grid().map_or(0, Grid::first_cage);
            let own = self.conditions.iter().take_while(move |(clue, _)| *clue < first_cage);
            own.zip(0..).flat_map(|((_, own), index)| own.cells().into_iter().map(move |cell| (cell, index)))
        };
        let at = self.conditions_at.get_or_init(|| Lists::gather(self.cells(), pairs));
        at[a].iter().filter(move |index| at[b].binary_search(index).is_ok()).map(|&index| &self.conditions[index])
    }

    /// The units that `cell` lies in.
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.occurrences(cell).iter().map(|occurrence| occurrence.unit as usize)
    }

    /// Whether two different cells share a unit, and so must differ.
    #[inline]
    pub fn sees(&self, a: usize, b: usize) -> bool {
        let may = (a != b) & (self.unit_bits[a] & self.unit_bits[b] != 0);
        if self.units.len() <= 128 { may } else { may && self.have_a_unit(a, b) }
    }

    fn have_a_unit(&self, a: usize, b: usize) -> bool {
        let (own, others) = (self.occurrences(a), self.occurrences(b));
        let (few, many) = if own.len() < others.len() { (own, others) } else { (others, own) };
        few.iter().any(|occurrence| is_among(many, occurrence.unit as usize))
    }

    #[inline]
    pub(crate) fn occurrences(&self, cell: usize) -> &[Occurrence] {
        &self.occurrences[cell]
    }

    /// Those in full units, which come first.
    #[inline]
    pub(crate) fn full_occurrences(&self, cell: usize) -> impl Iterator<Item = &Occurrence> {
        self.occurrences[cell].iter().take_while(|occurrence| occurrence.full)
    }

    #[inline]
    pub(crate) fn full_units_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.full_occurrences(cell).map(|occurrence| occurrence.unit as usize)
    }

    /// The units that share two or more cells with a full unit, and those cells' positions in it.
    #[inline]
    pub(crate) fn crossings(&self, unit: usize) -> impl Iterator<Item = (usize, Wide)> + use<'_> {
        match self.crossings.get_or_init(|| self.first_crossings()).get(unit) {
            Some(kept) => Either::Left(kept.iter().copied()),
            None => Either::Right(self.find_crossings(unit, &mut vec![Wide::EMPTY; self.units.len()]).into_iter()),
        }
    }

    /// The crossings of a primitive with these cells.
    pub(crate) fn crossings_of(&self, cells: impl ExactSizeIterator<Item = usize>) -> Crossings {
        let (mut crossings, count): (Crossings, _) = (Vec::with_capacity(16), cells.len());
        for (at, cell) in cells.enumerate().filter(|_| count <= 64) {
            for occurrence in self.full_occurrences(cell) {
                let (unit, position) = (occurrence.unit as usize, Wide::bit(occurrence.position.into()));
                match crossings.iter_mut().find(|(other, ..)| *other == unit) {
                    Some((_, inside, positions)) => (*inside, *positions) = (*inside | 1 << at, *positions | position),
                    None => crossings.push((unit, 1 << at, position)),
                }
            }
        }
        crossings.retain(|(_, inside, _)| inside.has_several());
        crossings
    }

    fn first_crossings(&self) -> Vec<Vec<(usize, Wide)>> {
        let (mut shared, mut work) = (vec![Wide::EMPTY; self.units.len()], 0);
        let is_cheap = |&unit: &usize| {
            work += self.units[unit].cells.iter().map(|&cell| self.occurrences(cell).len()).sum::<usize>();
            work <= CROSSING_WORK
        };
        (0..self.rows.len()).take_while(is_cheap).map(|unit| self.find_crossings(unit, &mut shared)).collect()
    }

    /// `shared` has an empty mask for each unit, and is left so.
    fn find_crossings(&self, unit: usize, shared: &mut [Wide]) -> Vec<(usize, Wide)> {
        let cells = &self.units[unit].cells;
        let occurrences = |at: usize| self.occurrences(cells[at]);
        // A variable in very many constraints is looked up in them, where a walk would be quadratic.
        let hub =
            (0..cells.len()).max_by_key(|&at| occurrences(at).len()).filter(|&at| occurrences(at).len() > MAX_SIDE);
        let others = || {
            let walked = (0..cells.len()).filter(move |&at| Some(at) != hub);
            walked.flat_map(|at| occurrences(at).iter().map(move |occurrence| (occurrence.unit as usize, at)))
        };
        for (other, position) in others() {
            let is_met = |&at: &usize| is_among(occurrences(at), other);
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

    /// The rule that has this number among the clues, if one does.
    pub(crate) fn rule_of_clue(&self, clue: usize) -> Option<Rule> {
        self.grid()?.rules().get(clue.checked_sub(self.clues().len())?).copied()
    }

    /// What one of the [clues](Self::clues) is called: "the thermometer at r1c1", with its number if another would
    /// have that name too. The grid's rules follow its clues, as in "the rule all-xv".
    pub fn clue_name(&self, clue: usize) -> String {
        let name = |clue: &Clue| format!("the {} {}", clue.definition().noun(), clue.definition().location());
        let Some(own) = self.clues().get(clue).map(name) else {
            return self.rule_of_clue(clue).map_or("a cage".into(), |rule| format!("the rule {rule}"));
        };
        let shared = self.shared_names.get_or_init(|| self.clues().iter().map(name).duplicates().collect());
        if shared.contains(&own) { format!("{own} (constraint {})", clue + 1) } else { own }
    }

    /// The values that the digits of `cell` stand for, in rising order. In a grid they are the digits themselves.
    pub fn values(&self, cell: usize) -> &[i64] {
        match &self.origin {
            Origin::Grid(_) => Values::of_grid(self.digits),
            Origin::Variables { values, .. } => values.of(cell),
        }
    }

    /// The digits that stand for a value in `cell`.
    pub(crate) fn digits_in(&self, cell: usize) -> DigitSet {
        DigitSet::up_to(self.values(cell).len())
    }

    /// The value that `digit` stands for in `cell`.
    pub fn value(&self, cell: usize, digit: Digit) -> i64 {
        self.values(cell)[digit::index(digit)]
    }
}
