//! The few forms in which a clue states its meaning.
//!
//! Solutions are verified and steps are checked by these, as they stand. The engines get primitives, which
//! the presolve compiles from them.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Digit, DigitSet, UnitKind};

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// The cells hold different digits, and are a unit of this kind. None stands twice.
    Differ(UnitKind, Vec<usize>),
    /// Each two cells are in their relation.
    Pairs(Vec<([usize; 2], Relation)>),
    /// The digits of the cells, each times its weight, add up to the total. None stands twice.
    Sum(Vec<(usize, i64)>, i64),
    /// The automaton accepts the digits of the cells, in order.
    Run(Vec<usize>, Automaton),
}

/// A test of what two digits are worth, with two numbers of its own. Relations are equal only if they test alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relation(pub fn(i64, i64, [i64; 2]) -> bool, pub [i64; 2]);

impl Relation {
    #[inline]
    pub fn allows(self, a: Digit, b: Digit) -> bool {
        self.0(a.into(), b.into(), self.1)
    }

    pub fn key(self) -> (usize, [i64; 2]) {
        (self.0 as usize, self.1)
    }
}

/// Reads a digit for each position. It starts in state 0, and accepts if it gets past the last.
#[derive(Clone)]
pub(crate) struct Automaton {
    /// The states are below this.
    pub states: usize,
    pub next: Arc<Transition>,
    /// Automata with one name and one number are the same, so they are unrolled once.
    pub name: Option<(&'static str, usize)>,
    /// If its cells differ and their order does not matter, the sets of digits that it accepts.
    pub sets: Option<Arc<[DigitSet]>>,
}

/// From a position, a state and a digit to the next state, if there is one.
pub(crate) type Transition = dyn Fn(usize, usize, Digit) -> Option<usize> + Send + Sync;

impl Automaton {
    /// Whether it accepts some choice among the candidates of the positions from `first` on.
    pub fn may_accept(&self, first: usize, state: usize, candidates: impl Iterator<Item = DigitSet>) -> bool {
        let after = |states: Vec<usize>, (digits, at): (DigitSet, usize)| {
            let moves = states.into_iter().cartesian_product(digits.iter());
            moves.filter_map(|(state, digit)| (self.next)(at, state, digit)).sorted_unstable().dedup().collect()
        };
        !candidates.zip(first..).fold(vec![state], after).is_empty()
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Automaton({} states)", self.states)
    }
}

impl Condition {
    /// Its cells in order, each once.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Condition::Differ(_, cells) | Condition::Run(cells, _) => each_once(cells.iter().copied()),
            Condition::Pairs(pairs) => each_once(pairs.iter().flat_map(|&(cells, _)| cells)),
            Condition::Sum(terms, _) => terms.iter().map(|&(cell, _)| cell).collect(),
        }
    }

    pub fn holds(&self, digit: impl Fn(usize) -> Digit) -> bool {
        match self {
            Condition::Differ(_, cells) => {
                cells.iter().map(|&cell| digit(cell)).collect::<DigitSet>().len() == cells.len()
            }
            Condition::Pairs(pairs) => pairs.iter().all(|&([a, b], relation)| relation.allows(digit(a), digit(b))),
            Condition::Sum(terms, total) => {
                *total == terms.iter().map(|&(cell, weight)| weight * i64::from(digit(cell))).sum::<i64>()
            }
            Condition::Run(cells, automaton) => {
                (0..cells.len()).try_fold(0, |state, at| (automaton.next)(at, state, digit(cells[at]))).is_some()
            }
        }
    }

    /// A quick look, which is false only if no choice among the candidates holds.
    pub fn may_hold(&self, candidates: impl Fn(usize) -> DigitSet) -> bool {
        match self {
            Condition::Differ(_, cells) => {
                cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | candidates(cell)).len() >= cells.len()
            }
            Condition::Pairs(pairs) => pairs.iter().all(|&([a, b], relation)| {
                candidates(a).iter().any(|first| candidates(b).iter().any(|second| relation.allows(first, second)))
            }),
            Condition::Sum(terms, total) => {
                let values = |cell, weight: i64| candidates(cell).iter().map(move |digit| weight * i64::from(digit));
                let least: Option<i64> = terms.iter().map(|&(cell, weight)| values(cell, weight).min()).sum();
                let most: Option<i64> = terms.iter().map(|&(cell, weight)| values(cell, weight).max()).sum();
                least.zip(most).is_some_and(|(least, most)| (least..=most).contains(total))
            }
            Condition::Run(cells, automaton) => automaton.may_accept(0, 0, cells.iter().map(|&cell| candidates(cell))),
        }
    }
}

/// Lines are short, so looking back is quicker than hashing.
fn each_once(cells: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = Vec::with_capacity(cells.size_hint().0);
    cells.for_each(|cell| seen.extend((!seen.iter().rev().contains(&cell)).then_some(cell)));
    seen
}
