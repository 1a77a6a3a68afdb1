//! A sum or a renban with few combinations, as further variables and groups of the cover.
//!
//! Each combination is a variable, and just one holds. Each digit has two, *used* and *unused*.
//! The learner can then decide on those, and its clauses can speak of them.

use itertools::Itertools;

use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::primitive::{Diagram, Linear};
use crate::model::{Digit, DigitSet};

/// A sum with more ways to choose its digits, or with more combinations, has only its propagator.
const MOST_CHOICES: usize = 1 << 13;
const MOST_COMBINATIONS: usize = 128;

pub(super) struct Combinations<M> {
    /// The open cells of the sum, and their digits.
    pub cells: Vec<usize>,
    pool: M,
    sets: Vec<M>,
    /// The group of the combinations. Three follow for each digit of the pool.
    first_group: u32,
}

impl<M: Mask> Combinations<M> {
    /// The sum must be at its fixpoint. Its groups are taken from `groups`.
    pub fn of_sum(sum: &Linear, candidates: &[M], groups: &mut u32) -> Option<Self> {
        let weight = sum.terms.first().filter(|_| sum.is_one_group())?.weight;
        let (cells, fixed): (Vec<_>, Vec<_>) = sum.cells().partition(|&cell| candidates[cell].has_several());
        let rest = sum.total / weight - fixed.iter().map(|&cell| i64::from(candidates[cell].least())).sum::<i64>();
        let pool = cells.iter().fold(M::EMPTY, |pool, &cell| pool | candidates[cell]);
        // From a list, the number of choices is known before any is made.
        let choices = pool.digits().collect_vec().into_iter().combinations(cells.len());
        if cells.is_empty() || choices.size_hint().0 > MOST_CHOICES {
            return None;
        }
        let fitting = choices.filter(|digits| digits.iter().map(|&digit| i64::from(digit)).sum::<i64>() == rest);
        let sets = fitting.map(|digits| digits.into_iter().fold(M::EMPTY, |set, digit| set | M::digit(digit)));
        Self::new(cells, pool, sets.collect(), groups)
    }

    /// The same for cells that differ and hold one of these sets.
    pub fn of_sets(cells: &[usize], sets: &[DigitSet], candidates: &[M], groups: &mut u32) -> Option<Self> {
        let union = |cells: &[usize]| cells.iter().fold(M::EMPTY, |all, &cell| all | candidates[cell]);
        let (cells, fixed): (Vec<_>, Vec<_>) = cells.iter().partition(|&&cell| candidates[cell].has_several());
        let (pool, fixed) = (union(&cells), union(&fixed));
        Self::new(cells, pool, Diagram::rests(sets, fixed, pool).collect(), groups)
    }

    fn new(cells: Vec<usize>, pool: M, sets: Vec<M>, groups: &mut u32) -> Option<Self> {
        (!cells.is_empty() && sets.len() <= MOST_COMBINATIONS).then(|| {
            let first_group = std::mem::replace(groups, *groups + 1 + 3 * pool.count() as u32);
            Combinations { cells, pool, sets, first_group }
        })
    }

    /// The group of the digit's candidates and its *unused*. After it come that of its *used* and
    /// *unused*, and that of its *used* and the combinations without it.
    pub fn group(&self, digit: Digit) -> u32 {
        self.first_group + 1 + 3 * self.pool.rank(digit) as u32
    }

    /// Appends the groups of each variable. What is certain gets none, and its groups stay empty.
    pub fn add_variables(&self, groups: &mut Lists<u32>) {
        let certain = self.sets.iter().fold(self.pool, |all, &set| all & set);
        for group in (self.pool & !certain).digits().map(|digit| self.group(digit)) {
            groups.push([group, group + 1]);
            groups.push([group + 1, group + 2]);
        }
        for &set in self.sets.iter().filter(|_| self.sets.len() > 1) {
            groups.push((self.pool & !set).digits().map(|digit| self.group(digit) + 2).chain([self.first_group]));
        }
    }
}
