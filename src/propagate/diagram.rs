//! The propagator for a decision diagram: a digit stays if some path has it. The reason for a removal is
//! the state of all its cells.
//!
//! One pass goes forward through the layers, and one back. Where few digits are open, each node carries
//! the sets of them that its group can have used, so a line's clue and its alldifferent are propagated as
//! one. A set is a bit in a vector, and a step with one digit moves all the sets by a mask and a shift.

use super::context::{Context, Propagator, Pruning};
use super::open_cells::OpenCells;
use crate::bits::Mask;
use crate::model::primitive::{Diagram, MOST_TRACKED};
use crate::model::{Digit, DigitSet};

/// Each bit stands for the set of tracked digits that its number spells in binary.
type Sets<const W: usize> = [u64; W];

/// How the sets move when they gain the tracked digit of one rank.
#[derive(Clone, Copy)]
struct Move {
    /// The sets that lack it.
    lacking: Sets<8>,
    bits: usize,
    words: usize,
}

/// The last is for a digit that is not tracked.
static MOVES: [Move; MOST_TRACKED + 1] = {
    let mut moves = [Move { lacking: [u64::MAX; 8], bits: 0, words: 0 }; MOST_TRACKED + 1];
    let mut at = 0;
    while at < MOST_TRACKED << MOST_TRACKED {
        let (rank, set) = (at >> MOST_TRACKED, at % (1 << MOST_TRACKED));
        moves[rank].lacking[set / 64] &= !((set as u64 >> rank & 1) << (set % 64));
        (moves[rank].bits, moves[rank].words) = ((1 << rank) % 64, (1 << rank) / 64);
        at += 1;
    }
    moves
};

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    digit: Digit,
    rank: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct DiagramPropagator<M> {
    /// For each node, the sets that reach it, and those of them that lead on to the end.
    reached: Vec<u64>,
    alive: Vec<u64>,
    /// The edges that were followed, and where each layer's begin.
    edges: Vec<Edge>,
    starts: Vec<usize>,
    pub open: OpenCells<M>,
}

impl<M: Mask> Propagator<M> for DiagramPropagator<M> {
    type Constraint<'a> = &'a Diagram;

    fn prune(&mut self, diagram: &Diagram, context: &mut impl Context<M>) -> Pruning {
        let (holds, is_exact) = match &diagram.sets {
            Some(sets) => (self.match_sets(diagram, sets, context.candidates()), true),
            None => self.follow_paths(diagram, context.candidates()),
        };
        self.open.apply(holds, diagram.cells.iter().copied(), |at| diagram.cells[at], context);
        Pruning { holds, is_exact, steps: self.edges.len() / 8 }
    }
}

impl<M: Mask> DiagramPropagator<M> {
    /// Where the order does not matter, a matching for each set is quicker than the paths.
    fn match_sets(&mut self, diagram: &Diagram, sets: &[DigitSet], candidates: &[M]) -> bool {
        let mut fixed = M::EMPTY;
        self.open.clear();
        self.edges.clear();
        for (at, digits) in diagram.cells.iter().map(|&cell| candidates[cell]).enumerate() {
            if digits.has_several() { self.open.push(at, digits) } else { fixed |= digits }
        }
        let (pool, size) = (self.open.pool(), self.open.len());
        let mut rests = Diagram::rests(sets, fixed, pool);
        if size == 0 || fixed.count() + size != diagram.cells.len() {
            return size == 0 && rests.any(M::is_empty);
        }
        self.open.required = pool;
        rests.for_each(|rest| self.open.admit(rest));
        !self.open.after[0].is_empty()
    }

    /// Returns whether there is a path, and whether the pruning is exact.
    fn follow_paths(&mut self, diagram: &Diagram, candidates: &[M]) -> (bool, bool) {
        self.open.clear();
        diagram.cells.iter().enumerate().for_each(|(at, &cell)| self.open.push(at, candidates[cell]));
        let pool =
            self.open.before.iter().filter(|digits| digits.has_several()).fold(M::EMPTY, |pool, &digits| pool | digits);
        let tracked = if diagram.tracks(pool.count()) { pool } else { M::EMPTY };
        let holds = match tracked.count() {
            0..=6 => self.forward::<1>(diagram, tracked) && self.backward::<1>(diagram, tracked),
            7 => self.forward::<2>(diagram, tracked) && self.backward::<2>(diagram, tracked),
            8 => self.forward::<4>(diagram, tracked) && self.backward::<4>(diagram, tracked),
            _ => self.forward::<8>(diagram, tracked) && self.backward::<8>(diagram, tracked),
        };
        (holds, diagram.is_apart && !tracked.is_empty())
    }

    /// Returns whether the end is reached.
    fn forward<const W: usize>(&mut self, diagram: &Diagram, tracked: M) -> bool {
        let nodes = &*diagram.nodes;
        self.reached.clear();
        self.reached.resize(nodes.len() * W, 0);
        self.edges.clear();
        self.starts.clear();
        let reached = self.reached.as_chunks_mut::<W>().0;
        reached[0][0] = 1;
        for (at, &digits) in self.open.before.iter().enumerate() {
            self.starts.push(self.edges.len());
            for digit in digits.digits() {
                let rank = if tracked.has_digit(digit) { tracked.rank(digit) } else { MOST_TRACKED };
                for &(from, to) in nodes.edges(at, digit) {
                    let (sets, own) = (entering(diagram, at, reached[from as usize]), &MOVES[rank]);
                    let mut moved = [0; W];
                    for word in 0..W {
                        moved[word] = (sets[word] & own.lacking[word]) << own.bits;
                    }
                    if is_any(&moved) {
                        let target = &mut reached[to as usize];
                        for word in 0..W {
                            target[word] |= moved[(word ^ own.words) % W];
                        }
                        self.edges.push(Edge { from, to, digit, rank: rank as u8 });
                    }
                }
            }
        }
        is_any(&reached[nodes.len() - 1])
    }

    /// Keeps the digits of the edges on which some set leads on to the end.
    fn backward<const W: usize>(&mut self, diagram: &Diagram, tracked: M) -> bool {
        let (reached, last) = (self.reached.as_chunks::<W>().0, diagram.nodes.len() - 1);
        self.alive.clear();
        self.alive.resize(self.reached.len(), 0);
        let alive = self.alive.as_chunks_mut::<W>().0;
        alive[last] = reached[last];
        // The sets that the group has after this layer.
        let (mut end, mut endings) = (self.edges.len(), reached[last]);
        for (at, kept) in self.open.after.iter_mut().enumerate().rev() {
            if diagram.starts_group.get(at + 1).is_none_or(|&starts| starts) && !diagram.crossings.is_empty() {
                let is_required = |(_, own): &(Digit, &Move)| {
                    endings.iter().zip(&own.lacking).all(|(sets, lacking)| sets & lacking == 0)
                };
                tracked
                    .digits()
                    .zip(&MOVES)
                    .filter(is_required)
                    .for_each(|(digit, _)| self.open.required |= M::digit(digit));
            }
            endings = [0; W];
            for &Edge { from, to, digit, rank } in &self.edges[self.starts[at]..end] {
                let (own, later, all) = (&MOVES[usize::from(rank)], &alive[to as usize], reached[from as usize]);
                let mut sets = entering(diagram, at, all);
                for word in 0..W {
                    sets[word] &= later[(word ^ own.words) % W] >> own.bits & own.lacking[word];
                }
                if is_any(&sets) {
                    *kept |= M::digit(digit);
                    let (sets, source) = (if diagram.starts_group[at] { all } else { sets }, &mut alive[from as usize]);
                    for word in 0..W {
                        source[word] |= sets[word];
                        endings[word] |= sets[word];
                    }
                }
            }
            end = self.starts[at];
        }
        true
    }
}

#[inline(always)]
fn is_any<const W: usize>(sets: &Sets<W>) -> bool {
    let mut all = 0;
    for word in sets {
        all |= word;
    }
    all != 0
}

/// A group starts with no digit used.
#[inline(always)]
fn entering<const W: usize>(diagram: &Diagram, at: usize, sets: Sets<W>) -> Sets<W> {
    let mut fresh = [0; W];
    fresh[0] = is_any(&sets).into();
    if diagram.starts_group[at] { fresh } else { sets }
}
