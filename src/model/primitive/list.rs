//! A layout's primitives, with the source of each and an index by cell.

use std::ops::{Index, Range};

use super::{Linear, Primitive, Source};
use crate::lists::Lists;

/// The sums of cages come first, then what other clues state, and then what is implied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Primitives {
    list: Vec<(Primitive, Source)>,
    siblings: Vec<Range<usize>>,
    cages: usize,
    stated: usize,
    /// For each cell, its primitives as the words of a bit set. Empty if there are no primitives.
    of_cell: Lists<(u32, u64)>,
}

impl Primitives {
    pub(in crate::model) fn new(cells: usize, parts: [Vec<(Primitive, Source)>; 3]) -> Self {
        let (cages, stated, mut of_cell) = (parts[0].len(), parts[0].len() + parts[1].len(), Lists::default());
        let list = itertools::concat(parts);
        let pairs =
            || list.iter().zip(0..).flat_map(|((primitive, _), at)| primitive.cells().map(move |cell| (cell, at)));
        let indices = Lists::<u32>::gather(cells, pairs);
        let word = |run: &[u32]| (run[0] / 64, run.iter().fold(0, |word, index| word | 1 << (index % 64)));
        (0..cells).for_each(|cell| of_cell.push(indices[cell].chunk_by(|a, b| a / 64 == b / 64).map(word)));
        let mut siblings = Vec::with_capacity(list.len());
        let are_siblings = |a: &Source, b: &Source| matches!(a, Source::Condition(_)) && a == b;
        for run in list.chunk_by(|a, b| are_siblings(&a.1, &b.1)) {
            siblings.extend(std::iter::repeat_n(siblings.len()..siblings.len() + run.len(), run.len()));
        }
        Primitives { list, siblings, cages, stated, of_cell }
    }

    /// The same with further implied ones.
    pub(in crate::model) fn with_more(&self, cells: usize, more: impl Iterator<Item = (Primitive, Source)>) -> Self {
        let [cages, others, implied] =
            [self.of_cages(), self.of_other_clues(), self.implied()].map(|part| self.list[part].to_vec());
        Self::new(cells, [cages, others, implied.into_iter().chain(more).collect()])
    }

    pub fn iter(&self) -> std::slice::Iter<'_, (Primitive, Source)> {
        self.list.iter()
    }

    pub(in crate::model) fn sums_mut(&mut self) -> impl Iterator<Item = &mut Linear> {
        self.list.iter_mut().filter_map(|(own, _)| if let Primitive::Linear(sum) = own { Some(sum) } else { None })
    }

    pub fn source(&self, index: usize) -> &Source {
        &self.list[index].1
    }

    /// The primitives of the same condition as this one. A sum stands alone.
    #[inline]
    pub fn siblings(&self, index: usize) -> Range<usize> {
        self.siblings[index].clone()
    }

    pub fn all(&self) -> Range<usize> {
        0..self.list.len()
    }

    /// Those that the clues lower to. With the units, they are the whole puzzle.
    pub fn stated(&self) -> Range<usize> {
        0..self.stated
    }

    pub fn of_cages(&self) -> Range<usize> {
        0..self.cages
    }

    pub fn of_other_clues(&self) -> Range<usize> {
        self.cages..self.stated
    }

    /// Those that the presolve adds, from the shortest to the longest.
    pub fn implied(&self) -> Range<usize> {
        self.stated..self.list.len()
    }

    /// The primitives of a cell, as the numbers and bits of words.
    #[inline]
    pub fn of_cell(&self, cell: usize) -> &[(u32, u64)] {
        if self.list.is_empty() { &[] } else { &self.of_cell[cell] }
    }
}

impl Index<usize> for Primitives {
    type Output = Primitive;

    #[inline]
    fn index(&self, index: usize) -> &Primitive {
        &self.list[index].0
    }
}
