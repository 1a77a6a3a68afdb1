//! Régin's pruning of one bipartite graph, a word of edges at a time.

use crate::bits::{Mask, with_mask};
use crate::model::{DigitSet, MAX_SIDE};

/// Scratch space for pruning graphs of up to 256 nodes a side. It never allocates.
#[derive(Clone, Debug)]
pub(crate) struct BitMatcher<M> {
    /// For each matched value, its cell. It is complete after [`prune`](Self::prune) has succeeded.
    pub owner: [u8; MAX_SIDE],
    /// For each value seen by the search for an augmenting path, the cell it was seen from.
    parent: [u8; MAX_SIDE],
    queue: [u8; MAX_SIDE],
    /// The open components of the path-based search: their values, and where they lead.
    groups: [(M, M); MAX_SIDE],
    /// After [`prune`](Self::prune) has failed: values too few for the cells that have no others.
    pub shortage: M,
}

impl<M: Mask> BitMatcher<M> {
    pub fn new() -> Self {
        BitMatcher { owner: [0; _], parent: [0; _], queue: [0; _], groups: [Default::default(); _], shortage: M::EMPTY }
    }

    /// Removes from `edges` (the values of each cell) all that lie in no matching of every
    /// cell. Returns `None` if there is no such matching, or else whether any edge went.
    ///
    /// `mates` carries the matching from call to call. Whatever it holds is only a hint, so it
    /// needs no undo and survives a failure.
    pub fn prune(&mut self, edges: &mut [M], mates: &mut [u8]) -> Option<bool> {
        let matched = self.repair(edges, mates)?;
        Some(self.cut_between_components(edges, mates, matched))
    }

    /// Keeps the mates that are still edges, rematches the other cells, and returns the values used.
    #[inline]
    fn repair(&mut self, edges: &[M], mates: &mut [u8]) -> Option<M> {
        let mut matched = M::EMPTY;
        let mut unmatched = M::EMPTY;
        for (cell, (&values, &mate)) in edges.iter().zip(&*mates).enumerate() {
            if (values & !matched).has(mate.into()) {
                matched |= M::bit(mate.into());
                self.owner[usize::from(mate)] = cell as u8;
            } else {
                unmatched |= M::bit(cell);
            }
        }
        for cell in unmatched.ones() {
            matched |= M::bit(self.augment(cell, edges, mates, matched)?);
        }
        Some(matched)
    }

    /// Matches `start` along a shortest augmenting path, and returns the free value at its end.
    #[inline]
    fn augment(&mut self, start: usize, edges: &[M], mates: &mut [u8], matched: M) -> Option<usize> {
        let (mut head, mut tail) = (0, 0);
        let mut seen = M::EMPTY;
        let mut cell = start;
        while !edges[cell].meets(!matched) {
            for value in (edges[cell] & !seen).ones() {
                self.parent[value] = cell as u8;
                self.queue[tail] = self.owner[value];
                tail += 1;
            }
            seen |= edges[cell];
            if head == tail {
                self.shortage = seen;
                return None;
            }
            cell = self.queue[head].into();
            head += 1;
        }
        let free = (edges[cell] & !matched).lowest();
        let mut value = free as u8;
        loop {
            self.owner[usize::from(value)] = cell as u8;
            value = std::mem::replace(&mut mates[cell], value);
            if cell == start {
                return Some(free);
            }
            cell = self.parent[usize::from(value)].into();
        }
    }

    /// Gabow's path-based search for components, on the graph in which a matched value leads
    /// to all values of its cell. Each step takes in a whole mask of edges, so it needs O(n).
    #[inline]
    fn cut_between_components(&mut self, edges: &mut [M], mates: &[u8], matched: M) -> bool {
        // A fixed cell is a component by itself, with nothing to lose.
        let open = |(values, &mate): (&M, &u8)| if values.has_several() { M::bit(mate.into()) } else { M::EMPTY };
        let mut unvisited = edges.iter().zip(mates).map(open).fold(M::EMPTY, |all, value| all | value);
        // The values that can be given up, because a path leads from them to a free one.
        let mut spare = !matched;
        let mut changed = false;

        // The top group lives in `members` and `reach`; `below` is the union of the others.
        let (mut members, mut reach, mut below, mut depth) = (M::EMPTY, unvisited, M::EMPTY, 0);
        loop {
            if reach.meets(unvisited) {
                let value = (reach & unvisited).lowest();
                self.groups[depth] = (members, reach);
                depth += 1;
                below |= members;
                members = M::bit(value);
                unvisited &= !members;
                reach = edges[usize::from(self.owner[value])];
                while reach.meets(below) {
                    depth -= 1;
                    let (earlier, its_reach) = self.groups[depth];
                    below &= !earlier;
                    members |= earlier;
                    reach |= its_reach;
                }
            } else if depth == 0 {
                return changed;
            } else {
                let kept = if reach.meets(spare) {
                    spare |= members;
                    spare
                } else {
                    members
                };
                if reach.meets(!kept) {
                    changed = true;
                    members.ones().for_each(|value| edges[usize::from(self.owner[value])] &= kept);
                }
                depth -= 1;
                (members, reach) = self.groups[depth];
                below &= !members;
            }
        }
    }
}

/// The bit-parallel matcher for one alldifferent constraint over the digits 1 to 256.
///
/// It removes what [`PermutationGraph::prune`](crate::PermutationGraph::prune) removes, but
/// gives no witness. It keeps its matching, and the next call only repairs it.
///
/// ```
/// use hallset::{DigitSet, propagate::Matcher};
///
/// let mut cells = [DigitSet::from([1, 2]), DigitSet::from([1, 2]), DigitSet::from([1, 2, 3])];
/// assert!(Matcher::new(3).prune(&mut cells));
/// assert_eq!(cells[2].single(), Some(3));
/// ```
pub struct Matcher(Box<Prune>);

/// Hides the width of the masks.
type Prune = dyn FnMut(&mut [DigitSet]) -> bool + Send + Sync;

impl Matcher {
    /// A matcher for the digits from 1 to `side`. Larger candidates are dropped.
    pub fn new(side: usize) -> Self {
        let side = side.min(MAX_SIDE);
        with_mask!(side, M => Self::of_width::<M>(side))
    }

    fn of_width<M: Mask>(side: usize) -> Self {
        let (mut matcher, mut edges, mut mates) = (BitMatcher::new(), [M::EMPTY; MAX_SIDE], [0; MAX_SIDE]);
        Matcher(Box::new(move |cells| {
            let Some(edges) = edges[..side].get_mut(..cells.len()) else { return false };
            edges.iter_mut().zip(&*cells).for_each(|(values, set)| *values = set.mask::<M>() & M::below(side));
            let feasible = matcher.prune(edges, &mut mates[..cells.len()]).is_some();
            if feasible {
                cells.iter_mut().zip(edges).for_each(|(set, values)| *set = DigitSet::from_mask(*values));
            }
            feasible
        }))
    }

    /// Removes every candidate that no assignment of different digits uses. If there is no
    /// assignment at all, returns false and leaves the cells as they were.
    #[must_use]
    pub fn prune(&mut self, cells: &mut [DigitSet]) -> bool {
        self.0(cells)
    }
}
