//! Puzzles with no grid: named variables and alldifferent constraints.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::layout::Origin;
use super::values::Values;
use super::{DigitSet, Layout, MAX_CELLS, MAX_SIDE, ModelError, Puzzle, Unit, UnitKind, refuse};
use crate::digit;

/// Builds a [`Puzzle`] from variables with integer values and alldifferent constraints.
///
/// ```
/// let timetable = hallset::Model::new()
///     .variable("algebra", [9, 10])
///     .variable("biology", [9, 10, 11])
///     .variable("chemistry", [9])
///     .all_different(["algebra", "biology", "chemistry"])
///     .build()?;
/// let answer = hallset::solve(&timetable);
/// assert_eq!(answer.solution().unwrap().value("biology"), Some(11));
/// # Ok::<(), hallset::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Model {
    variables: Vec<(String, Vec<i64>)>,
    constraints: Vec<Vec<String>>,
}

impl Model {
    /// A model with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one of `values`.
    pub fn variable(&mut self, name: impl Into<String>, values: impl IntoIterator<Item = i64>) -> &mut Self {
        // One more than the limit is enough for `build` to refuse a huge range.
        self.variables.push((name.into(), values.into_iter().unique().take(MAX_SIDE + 1).collect()));
        self
    }

    /// Requires the named variables to take different values.
    pub fn all_different(&mut self, names: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.constraints.push(names.into_iter().map(Into::into).collect());
        self
    }

    /// The puzzle whose cells are the variables in order, and whose digits stand for their
    /// [values](super::Layout::values). There may be 65,536 variables. Those that constraints join,
    /// directly or through others, may have 256 values between them.
    pub fn build(&self) -> Result<Puzzle, ModelError> {
        let cells = self.variables.len();
        if !(1..=MAX_CELLS).contains(&cells) {
            refuse!("the model has {cells} variables; it must have from 1 to {MAX_CELLS}");
        }
        let names = self.variables.iter().map(|(name, _)| name.clone()).collect_vec();
        if let Some(name) = names.iter().duplicates().next() {
            refuse!("there are two variables named {name:?}");
        }
        let (units, domains) = (self.units(&names)?, self.variables.iter().map(|(_, own)| &own[..]).collect_vec());
        let values = match Values::new(&domains, &units) {
            Ok(values) if values.digits() > 0 => values,
            Ok(_) => refuse!("no variable of the model has a value"),
            Err(cell) => refuse!(
                "{:?} and the variables that constraints join it to have more than {MAX_SIDE} distinct values",
                names[cell]
            ),
        };
        let digit = |cell: usize, value: &i64| digit::at(values.of(cell).partition_point(|other| other < value));
        let marks: Vec<DigitSet> =
            (0..cells).map(|cell| domains[cell].iter().map(|value| digit(cell, value)).collect()).collect();
        let with_digits = |unit: Unit| (unit.cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | marks[cell]), unit);
        // Those that are full whatever the domains come first, so that they stay full if those widen.
        let rank = |(digits, unit): &(DigitSet, Unit)| match unit.cells.len() {
            size if size != digits.len() => 2,
            size => usize::from(size != values.digits()),
        };
        let (digits_of, units) = units.into_iter().map(with_digits).sorted_by_key(rank).unzip();
        let layout = Layout::assemble(Origin::Variables { names, values }, units, digits_of, Vec::new(), |_| true);
        Puzzle::unmarked(Arc::new(layout), vec![0; cells])?.with_marks(marks)
    }

    fn units(&self, names: &[String]) -> Result<Vec<Unit>, ModelError> {
        let cell_of: HashMap<&String, usize> = names.iter().zip(0..).collect();
        let mut units = Vec::new();
        for (index, members) in self.constraints.iter().enumerate() {
            let kind = UnitKind::Constraint(index);
            if let Some(name) = members.iter().find(|name| !cell_of.contains_key(name)) {
                refuse!("{kind} names {name:?}, which is no variable");
            }
            if let Some(name) = members.iter().duplicates().next() {
                refuse!("{kind} names {name:?} twice");
            }
            let cells = members.iter().map(|name| cell_of[name]).collect();
            units.push(Unit { kind, subgrid: None, cells, clue: None });
        }
        Ok(units)
    }
}
