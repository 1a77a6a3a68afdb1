//! Tries the ways to fill the cells of a condition, such that cells that see each other differ.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Checked, Marks};
use crate::limit::{Budget, work};
use crate::model::condition::{Automaton, Condition, Relation};
use crate::model::primitive::Term;
use crate::model::{DigitSet, linear};
use crate::step::Candidate;

/// Judges one condition, and remembers what has failed.
pub(super) struct Fillings<'a> {
    marks: &'a Marks<'a>,
    condition: &'a Condition,
    /// In the order in which they are filled.
    cells: Vec<usize>,
    /// For a sum: its terms, with those that have one weight and differ side by side.
    terms: Vec<Term>,
    /// The digits of the last cells, with the rest of a total or the state of an automaton.
    failed: HashSet<(Vec<DigitSet>, i64)>,
}

impl<'a> Fillings<'a> {
    pub fn new(marks: &'a Marks<'a>, condition: &'a Condition) -> Self {
        let (cells, terms) = match condition {
            Condition::Sum(terms, total) => {
                let sum = linear(marks.layout(), terms.iter().copied(), *total);
                (sum.cells().collect(), sum.terms)
            }
            Condition::Run(cells, _) => (cells.clone(), Vec::new()),
            Condition::Pairs(_) | Condition::Differ(..) => (condition.cells(), Vec::new()),
        };
        Fillings { marks, condition, cells, terms, failed: HashSet::new() }
    }

    /// Whether the condition can hold if a candidate is true.
    pub fn allows(&mut self, truth: Candidate, budget: &mut Budget) -> Checked<bool> {
        let digits = self.cells.iter().map(|&cell| self.marks.beside(truth, cell)).collect_vec();
        match self.condition {
            Condition::Differ(..) => Ok(true),
            Condition::Sum(_, total) => self.can_make(digits, *total, budget),
            Condition::Run(_, automaton) => {
                Ok(automaton.may_accept(0, 0, digits.iter().copied())
                    && self.can_accept(automaton, digits, 0, budget)?)
            }
            Condition::Pairs(pairs) => {
                let position = |cell: usize| self.cells.iter().position(|&own| own == cell).unwrap_or_default();
                let pairs = pairs.iter().map(|&(cells, relation)| (cells.map(position), relation)).collect_vec();
                self.can_pair(&pairs, digits, budget)
            }
        }
    }

    /// For each digit of the first of the last cells, what the others keep.
    fn choices(&self, digits: &[DigitSet]) -> Vec<(Candidate, Vec<DigitSet>)> {
        let cells = &self.cells[self.cells.len() - digits.len()..];
        let left = |chosen| {
            cells.iter().zip(digits).skip(1).map(|(&cell, &set)| set & self.marks.beside(chosen, cell)).collect()
        };
        digits[0].iter().map(|digit| Candidate { cell: cells[0], digit }).map(|chosen| (chosen, left(chosen))).collect()
    }

    /// Whether the last terms, which may take these digits, can make `total`.
    fn can_make(&mut self, digits: Vec<DigitSet>, total: i64, budget: &mut Budget) -> Checked<bool> {
        let terms = &self.terms[self.terms.len() - digits.len()..];
        let Some(&Term { weight, .. }) = terms.first() else { return Ok(total == 0) };
        budget.spend(work::STORED_SET * (1 + digits.len()))?;
        let (mut least, mut most, mut rest) = (0, 0, &digits[..]);
        for group in terms.chunk_by(|a, b| a.group == b.group) {
            let own = rest.split_off(..group.len()).unwrap_or_default();
            let Some((low, high)) = least_sum(own, group[0].weight).zip(least_sum(own, -group[0].weight)) else {
                return Ok(false);
            };
            (least, most) = (least + low, most - high);
        }
        if !(least..=most).contains(&total) || self.failed.contains(&(digits.clone(), total)) {
            return Ok(false);
        }
        for (chosen, left) in self.choices(&digits) {
            if self.can_make(left, total - weight * i64::from(chosen.digit), budget)? {
                return Ok(true);
            }
        }
        self.failed.insert((digits, total));
        Ok(false)
    }

    fn can_accept(
        &mut self,
        automaton: &Automaton,
        digits: Vec<DigitSet>,
        state: usize,
        budget: &mut Budget,
    ) -> Checked<bool> {
        budget.spend(work::STORED_SET * (1 + digits.len()))?;
        let key = (digits, state as i64);
        if key.0.is_empty() || key.0.contains(&DigitSet::EMPTY) || self.failed.contains(&key) {
            return Ok(key.0.is_empty());
        }
        for (chosen, left) in self.choices(&key.0) {
            if let Some(next) = (automaton.next)(self.cells.len() - key.0.len(), state, chosen.digit)
                && self.can_accept(automaton, left, next, budget)?
            {
                return Ok(true);
            }
        }
        self.failed.insert(key);
        Ok(false)
    }

    /// Drops the digits that have no partner in some pair, and then tries those of an open cell.
    fn can_pair(
        &self,
        pairs: &[([usize; 2], Relation)],
        mut digits: Vec<DigitSet>,
        budget: &mut Budget,
    ) -> Checked<bool> {
        let mut before = Vec::new();
        while before != digits {
            before.clone_from(&digits);
            for &([a, b], relation) in pairs.iter().chain(pairs.iter().rev()) {
                budget.spend(digits[a].len() * digits[b].len())?;
                let differ = self.marks.layout().sees(self.cells[a], self.cells[b]);
                let fits = |&(x, y): &(_, _)| relation.allows(x, y) && if x == y { !differ } else { a != b };
                let add = |(firsts, seconds), (x, y)| (firsts | DigitSet::from([x]), seconds | DigitSet::from([y]));
                let fitting = digits[a].iter().cartesian_product(digits[b].iter()).filter(fits);
                (digits[a], digits[b]) = fitting.fold((DigitSet::EMPTY, DigitSet::EMPTY), add);
            }
        }
        let open = digits.iter().position(|set| set.len() > 1).filter(|_| !digits.contains(&DigitSet::EMPTY));
        let Some(at) = open else { return Ok(!digits.contains(&DigitSet::EMPTY)) };
        for chosen in digits[at].iter().map(|digit| Candidate { cell: self.cells[at], digit }) {
            let left = self.cells.iter().zip(&digits).map(|(&cell, &set)| set & self.marks.beside(chosen, cell));
            if self.can_pair(pairs, left.collect(), budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A lower bound on the weighted sum of cells that differ: each takes the least value of the group that
/// is free and not below its own least. `None` if one finds no such value.
fn least_sum(cells: &[DigitSet], weight: i64) -> Option<i64> {
    let value = |digit| weight * i64::from(digit);
    let mut free = cells.iter().fold(DigitSet::EMPTY, |all, &set| all | set);
    let take = |set: &DigitSet| {
        let least = set.iter().map(value).min()?;
        let digit = free.iter().filter(|&digit| value(digit) >= least).min_by_key(|&digit| value(digit))?;
        free.remove(digit).then(|| value(digit))
    };
    cells.iter().map(take).sum()
}
