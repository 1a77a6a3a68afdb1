//! Takes the conditions that clues state, and refuses those that make no sense on the board.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::geometry::{Geometry, ORTHOGONAL, offset};
use crate::model::condition::{Automaton, Condition, Relation};
use crate::model::{Digit, DigitSet, Place, UnitKind, place_name};

/// The most entries in the tables of all clues together. At worst they take about a gigabyte.
const MOST_ENTRIES: usize = 1 << 26;
/// What a pair or a term counts for.
const PER_ITEM: usize = 32;

/// An error completes a sentence that starts with the clue's name.
pub(crate) type Stated<T = ()> = Result<T, String>;

pub(crate) fn require(condition: bool, flaw: &str) -> Stated {
    if condition { Ok(()) } else { Err(flaw.into()) }
}

/// Each call states one condition, which is what a step of an explanation cites.
pub(crate) struct Statement<'a> {
    pub board: &'a dyn Geometry,
    /// The clue that is speaking.
    clue: usize,
    /// Each with its clue.
    pub(in crate::model) conditions: Vec<(usize, Condition)>,
    entries: usize,
    relations: HashSet<(usize, [i64; 2])>,
}

impl<'a> Statement<'a> {
    pub(in crate::model) fn new(board: &'a dyn Geometry) -> Self {
        Statement { board, clue: 0, conditions: Vec::new(), entries: 0, relations: HashSet::new() }
    }

    /// The next conditions are this clue's.
    pub(in crate::model) fn of(&mut self, clue: usize) -> &mut Self {
        self.clue = clue;
        self
    }

    /// What has been stated so far does not count against the limit.
    pub(in crate::model) fn uncounted(&mut self) -> &mut Self {
        self.entries = 0;
        self
    }

    pub fn side(&self) -> usize {
        self.board.side()
    }

    pub fn cell(&self, place: Place) -> Stated<usize> {
        self.board.cell_at(place).ok_or_else(|| format!("has {}, which is off the grid", place_name(place)))
    }

    fn add(&mut self, entries: usize, condition: Condition) -> Stated {
        self.entries = self.entries.saturating_add(entries);
        self.conditions.push((self.clue, condition));
        require(self.entries <= MOST_ENTRIES, "takes the clues' tables past the limit of 67 million entries")
    }

    pub fn differ(&mut self, kind: UnitKind, places: &[Place]) -> Stated {
        let cells: Vec<_> = places.iter().map(|&place| self.cell(place)).try_collect()?;
        require(cells.len() <= self.side(), "has more cells that must differ than there are digits")?;
        self.add(0, Condition::Differ(kind, cells))
    }

    pub fn pairs(&mut self, pairs: impl IntoIterator<Item = ([Place; 2], Relation)>) -> Stated {
        let on_board = |([a, b], relation): ([Place; 2], Relation)| Ok(([self.cell(a)?, self.cell(b)?], relation));
        let pairs = pairs.into_iter().map(on_board).collect::<Stated<Vec<_>>>()?;
        let new =
            pairs.iter().map(|(_, relation)| relation.key()).dedup().filter(|&key| self.relations.insert(key)).count();
        let entries = PER_ITEM * pairs.len() + new * self.side().pow(2);
        if pairs.is_empty() { Ok(()) } else { self.add(entries, Condition::Pairs(pairs)) }
    }

    /// Each cell of a line and the next.
    pub fn neighbours(&mut self, line: &[Place], relation: Relation) -> Stated {
        self.pairs(line.windows(2).map(|pair| ([pair[0], pair[1]], relation)))
    }

    /// A cell may stand in several terms.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Place, i64)>, total: i64) -> Stated {
        let mut merged: Vec<(usize, i64)> = Vec::new();
        for (place, weight) in terms {
            let cell = self.cell(place)?;
            match merged.iter_mut().find(|(other, _)| *other == cell) {
                Some((_, own)) => *own += weight,
                None => merged.push((cell, weight)),
            }
        }
        // Where all terms cancel, one is kept, so that a false total has a cell to empty.
        let first = merged.first().copied();
        merged.retain(|&(_, weight)| weight != 0);
        match first {
            _ if !merged.is_empty() => self.add(PER_ITEM * merged.len(), Condition::Sum(merged, total)),
            Some((cell, _)) if total != 0 => {
                self.add(0, Condition::Pairs(vec![([cell; 2], Relation(|_, _, _| false, [0; 2]))]))
            }
            _ => Ok(()),
        }
    }

    pub fn equal_sums(&mut self, one: &[Place], other: &[Place]) -> Stated {
        self.sum(one.iter().map(|&place| (place, 1)).chain(other.iter().map(|&place| (place, -1))), 0)
    }

    /// All the groups have one sum. A few are each compared with each. Many, or those among which is a
    /// lone cell, are compared with the shortest.
    pub fn common_sum(&mut self, groups: &[Vec<Place>]) -> Stated {
        let shortest = groups.iter().position_min_by_key(|group| group.len()).unwrap_or(0);
        let is_star = groups.len() > 12 || groups[shortest].len() == 1;
        for [a, b] in (0..groups.len()).array_combinations().filter(|pair| !is_star || pair.contains(&shortest)) {
            let (a, b) = if a == shortest && is_star { (b, a) } else { (a, b) };
            self.equal_sums(&groups[a], &groups[b])?;
        }
        Ok(())
    }

    /// An automaton reads the digits in order. `next` gets a position, a state below `states`, and a digit.
    /// A `name` says which others are the same automaton.
    pub fn run(
        &mut self,
        places: &[Place],
        states: usize,
        name: Option<(&'static str, usize)>,
        next: impl Fn(usize, usize, Digit) -> Option<usize> + Send + Sync + 'static,
    ) -> Stated {
        let cells = places.iter().map(|&place| self.cell(place)).try_collect()?;
        let entries = states.saturating_mul(places.len() * self.side());
        self.add(entries, Condition::Run(cells, Automaton { states, next: Arc::new(next), name, sets: None }))
    }

    /// Tells that the cells of the last automaton differ, and that it accepts just these sets, in any order.
    pub fn in_any_order(&mut self, sets: impl Iterator<Item = DigitSet>) {
        if let Some((_, Condition::Run(_, automaton))) = self.conditions.last_mut() {
            automaton.sets = Some(sets.collect());
        }
    }

    pub fn require_digits<'d>(&self, listed: impl IntoIterator<Item = &'d Digit>) -> Stated {
        let is_digit = |&digit: &Digit| (1..=self.side()).contains(&digit.into());
        require(listed.into_iter().all(is_digit), "lists a number that is no digit of the grid")
    }

    /// The cells of a clue outside the grid must be a whole row or column, from one end.
    pub fn require_line(&self, places: &[Place]) -> Stated {
        let step = places.windows(2).map(|pair| offset(pair[0], pair[1])).all_equal_value();
        let corners = |end: Option<&Place>| end.map_or(Vec::new(), |&end| self.board.corners(end));
        let is_whole = places.len() == self.side()
            && corners(places.first()).iter().any(|own| corners(places.last()).contains(own));
        let is_straight = step.is_ok_and(|step| ORTHOGONAL.contains(&step));
        require(is_whole && is_straight, "needs a whole row or column as its cells, from the clue inward")
    }
}
