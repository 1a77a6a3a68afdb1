//! The cells of a primitive that are still open, and what they keep of the combinations of digits that they may hold.

use super::context::Context;
use super::matcher::BitMatcher;
use crate::bits::Mask;
use crate::model::MAX_SIDE;

#[derive(Clone, Debug, Default)]
pub(super) struct OpenCells<M> {
    /// Their positions in the primitive, their candidates, and what they keep.
    pub at: Vec<usize>,
    pub before: Vec<M>,
    pub after: Vec<M>,
    /// Digits that one of them must hold.
    pub required: M,
    edges: Vec<M>,
    /// With its last matching. It is large, and most steps of an explanation never need it.
    matcher: Option<Box<(BitMatcher<M>, [u8; MAX_SIDE])>>,
}

impl<M: Mask> OpenCells<M> {
    #[inline]
    pub fn clear(&mut self) {
        self.at.clear();
        self.before.clear();
        self.after.clear();
        self.edges.clear();
        self.required = M::EMPTY;
    }

    #[inline]
    pub fn push(&mut self, at: usize, digits: M) {
        self.at.push(at);
        self.before.push(digits);
        self.after.push(M::EMPTY);
        self.edges.push(M::EMPTY);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.at.len()
    }

    #[inline]
    pub fn pool(&self) -> M {
        self.before.iter().fold(M::EMPTY, |pool, &digits| pool | digits)
    }

    #[inline]
    pub fn kept(&self) -> impl Iterator<Item = (usize, M)> + Clone {
        self.at.iter().copied().zip(self.after.iter().copied())
    }

    /// Keeps what some matching of the cells to the combination uses.
    #[inline]
    pub fn admit(&mut self, combination: M) {
        let (mut news, mut once, mut twice, mut is_dense) = (self.required & !combination, M::EMPTY, M::EMPTY, true);
        let mut any_empty = false;
        for ((edges, &before), &after) in self.edges.iter_mut().zip(&self.before).zip(&self.after) {
            *edges = before & combination;
            any_empty |= edges.is_empty();
            news |= *edges & !after;
            (once, twice) = (once | *edges, twice | once & *edges);
            is_dense &= !(combination & !before).has_several();
        }
        if any_empty || once != combination || news.is_empty() {
            return;
        }
        // If no cell lacks two digits and every digit fits two cells, there is no Hall set.
        let edges = &mut self.edges[..];
        let mut has_matching = || {
            let (matcher, mates) = &mut **self.matcher.get_or_insert_with(|| Box::new((BitMatcher::new(), [0; _])));
            matcher.prune(edges, &mut mates[..self.at.len()]).is_some()
        };
        if (is_dense && twice == combination) || has_matching() {
            self.after.iter_mut().zip(edges).for_each(|(after, edges)| *after |= *edges);
            self.required &= combination;
        }
    }

    /// Makes the removals, or states a failure. The reason is the state of all the primitive's cells.
    #[inline]
    pub fn apply(
        &self,
        holds: bool,
        cells: impl Iterator<Item = usize>,
        cell: impl Fn(usize) -> usize,
        context: &mut impl Context<M>,
    ) {
        if !holds || self.before.iter().zip(&self.after).any(|(before, after)| before != after) {
            context.because_of(cells);
            for ((at, after), &before) in self.kept().zip(&self.before) {
                if holds && before != after {
                    context.remove(cell(at), before & !after);
                }
            }
        }
    }
}
