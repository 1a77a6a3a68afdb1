//! DIMACS CNF with a variable for each candidate that the givens leave. Nothing else is deduced,
//! so that a SAT solver gets the whole puzzle.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;

use crate::bits::{Mask, Wide};
use crate::digit;
use crate::limit::Budget;
use crate::model::primitive::{Primitive, Term};
use crate::model::{Digit, Puzzle};
use crate::state;

/// Up to this size a group gets a clause for each pair, and above it a ladder of new variables.
const PAIRWISE: usize = 48;
const MOST_TEXT: usize = 1 << 29;

struct Cnf<'a> {
    budget: &'a Budget<'a>,
    /// The comments that name the variables.
    names: String,
    variables: i64,
    clauses: usize,
    text: String,
}

pub(super) fn write(puzzle: &Puzzle, budget: &Budget) -> Result<String, String> {
    let (layout, cells) = (puzzle.layout(), state::opening::<Wide>(puzzle));
    let mut formula = Cnf { budget, names: String::new(), variables: 0, clauses: 0, text: String::new() };
    let mut firsts = Vec::new();
    for (cell, digits) in cells.iter().enumerate() {
        firsts.push(formula.variables + 1);
        for digit in digits.digits() {
            let (name, value) = (layout.cell_name(cell), layout.value(cell, digit));
            let variable = formula.fresh();
            writeln!(formula.names, "c {variable} {}={value}", name.escape_debug()).expect("a string takes any text");
            formula.fits()?;
        }
    }
    let variable =
        |cell: usize, digit: Digit| cells[cell].has_digit(digit).then(|| firsts[cell] + cells[cell].rank(digit) as i64);
    for (cell, digits) in cells.iter().enumerate() {
        formula.group(&digits.digits().filter_map(|digit| variable(cell, digit)).collect_vec(), true)?;
    }
    for (unit, digit) in layout.units().iter().cartesian_product(digit::all(layout.digits())) {
        let members = unit.cells.iter().filter_map(|&cell| variable(cell, digit)).collect_vec();
        formula.group(&members, unit.cells.len() == layout.digits())?;
    }
    let choices =
        |cell: usize, digits: Wide| digits.digits().filter_map(move |digit| Some((variable(cell, digit)?, digit)));
    for index in layout.primitives().stated() {
        match &layout.primitives()[index] {
            Primitive::Linear(sum) => {
                let of_term = |&Term { cell, weight, .. }| {
                    choices(cell, cells[cell]).map(|(own, digit)| (own, weight * i64::from(digit))).collect()
                };
                formula.sum(sum.terms.iter().map(of_term).collect(), sum.total)?
            }
            // A variable for each node that is reached.
            Primitive::Diagram(diagram) => {
                let mut layer = BTreeMap::from([(0, formula.truth())]);
                for (at, &cell) in diagram.cells.iter().enumerate() {
                    let next = |node, digit| diagram.nodes.follow(at, node, digit);
                    layer = formula.advance(layer, &choices(cell, cells[cell]).collect_vec(), next)?;
                }
            }
            // Each candidate needs one of its supports.
            Primitive::Table(table) => {
                for (side, (cell, other)) in table.cells.into_iter().zip(table.cells.into_iter().rev()).enumerate() {
                    for (own, digit) in choices(cell, cells[cell]) {
                        let supports = choices(other, table.supports(side, digit)).map(|(support, _)| support);
                        formula.clause(&[-own].into_iter().chain(supports).collect_vec());
                    }
                }
                formula.fits()?
            }
        }
    }
    let Cnf { names, variables, clauses, mut text, .. } = formula;
    text.insert_str(0, &format!("{names}p cnf {variables} {clauses}"));
    Ok(text)
}

impl Cnf<'_> {
    fn fresh(&mut self) -> i64 {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: &[i64]) {
        self.clauses += 1;
        self.text.push('\n');
        literals.iter().for_each(|literal| write!(self.text, "{literal} ").expect("a string takes any text"));
        self.text.push('0');
    }

    /// At most one of `members`, and at least one if `exact`.
    fn group(&mut self, members: &[i64], exact: bool) -> Result<(), String> {
        if exact {
            self.clause(members);
        }
        if members.len() <= PAIRWISE {
            members.iter().array_combinations().for_each(|[a, b]| self.clause(&[-a, -b]));
        } else {
            // `earlier` holds if a member before this one does.
            let mut earlier = members[0];
            for &member in &members[1..] {
                let so_far = self.fresh();
                [[-earlier, -member], [-earlier, so_far], [-member, so_far]].iter().for_each(|pair| self.clause(pair));
                earlier = so_far;
            }
        }
        self.fits()
    }

    fn truth(&mut self) -> i64 {
        let variable = self.fresh();
        self.clause(&[variable]);
        variable
    }

    /// From the variables of some states to those of the states after one more cell. A choice that leads
    /// nowhere is barred.
    fn advance<S: Ord + Copy, T: Copy>(
        &mut self,
        states: BTreeMap<S, i64>,
        choices: &[(i64, T)],
        next: impl Fn(S, T) -> Option<S>,
    ) -> Result<BTreeMap<S, i64>, String> {
        let mut after = BTreeMap::new();
        for (state, reached) in states {
            for &(variable, choice) in choices {
                let next = next(state, choice).map(|next| *after.entry(next).or_insert_with(|| self.fresh()));
                self.clause(&[-reached, -variable].into_iter().chain(next).collect_vec());
            }
            self.fits()?;
        }
        Ok(after)
    }

    /// A variable for each running total after each cell. `cells` has each one's variables and what they add.
    fn sum(&mut self, cells: Vec<Vec<(i64, i64)>>, total: i64) -> Result<(), String> {
        let most = if cells.iter().flatten().all(|&(_, added)| added > 0) { total } else { i64::MAX };
        let mut totals = BTreeMap::from([(0, self.truth())]);
        for choices in cells {
            totals =
                self.advance(totals, &choices, |so_far, added| Some(so_far + added).filter(|&next| next <= most))?;
        }
        totals.into_iter().filter(|&(last, _)| last != total).for_each(|(_, reached)| self.clause(&[-reached]));
        Ok(())
    }

    fn fits(&self) -> Result<(), String> {
        if self.names.len() + self.text.len() > MOST_TEXT {
            return Err(format!("a formula of over {} MiB", MOST_TEXT >> 20));
        }
        self.budget.check().map_err(|stop| stop.to_string())
    }
}
