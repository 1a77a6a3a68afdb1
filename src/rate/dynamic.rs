//! Dynamic chains: a candidate is supposed, and singles lead to a contradiction.
//!
//! A conclusion's length is the size of its smallest proof tree, by Knuth's form of Dijkstra's
//! search. Counting shared steps only once would need a choice among proofs, and so among labels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shortest::Shortest;
use crate::limit::{Budget, Stop, work};
use crate::model::Digit;
use crate::pattern::{LinkGraph, Links};

const NEVER: u32 = u32::MAX;

/// What is known of a set's members that are not yet false.
#[derive(Clone, Copy)]
struct Remainder {
    count: u32,
    /// Their numbers, exclusive-ored. With one left, it is that one.
    members: u32,
    /// The lengths of the others together.
    length: u32,
}

/// A length, a candidate and its truth in one word, which a heap compares with no branch. The shortest is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Conclusion(Reverse<u64>);

impl Conclusion {
    fn new(length: u32, candidate: u32, truth: bool) -> Self {
        Conclusion(Reverse(u64::from(length) << 32 | u64::from(candidate) << 1 | u64::from(truth)))
    }

    fn parts(self) -> (u32, u32, bool) {
        let Conclusion(Reverse(word)) = self;
        ((word >> 32) as u32, word as u32 >> 1, word & 1 == 1)
    }
}

/// Offers each candidate that leads to a contradiction. Those of `solution` never do.
pub(super) fn find(
    graph: &LinkGraph,
    links: Links,
    solution: &[Digit],
    found: &mut Shortest,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let members = |set: &[u32]| set.iter().fold(0, |all, one| all ^ one);
    let whole = |set: &[u32]| Remainder { count: set.len() as u32, members: members(set), length: 0 };
    let at_first: Vec<_> = (0..graph.sets.len()).map(|set| whole(&graph.sets[set])).collect();
    let (mut remainders, mut lengths, mut heap) = (at_first.clone(), vec![[NEVER; 2]; graph.len()], BinaryHeap::new());
    for (start, &supposed) in graph.candidates.iter().enumerate().filter(|(_, one)| solution[one.cell] != one.digit) {
        remainders.copy_from_slice(&at_first);
        lengths.fill([NEVER; 2]);
        heap.clear();
        lengths[start][1] = 1;
        heap.push(Conclusion::new(1, start as u32, true));
        let (mut best, mut cost) = (NEVER, graph.len() / 8);
        let is_useful = |length: u32, best: u32| length < best && length <= found.bound();
        while let Some((length, at, truth)) = heap.pop().map(Conclusion::parts).filter(|next| is_useful(next.0, best)) {
            cost += work::LIST;
            let [if_false, if_true] = lengths[at as usize];
            let mut reach = |candidate: u32, truth: bool, premises: u32| {
                // Sums of lengths can outgrow any word.
                let length = premises.saturating_add(1).min(NEVER - 2);
                let known = &mut lengths[candidate as usize][usize::from(truth)];
                if length < *known {
                    *known = length;
                    heap.push(Conclusion::new(length, candidate, truth));
                }
            };
            if truth {
                // Going on from a candidate that is false already would depend on the order of ties.
                let clashes = graph.weak[at as usize].iter().filter(|_| length == if_true && length < if_false);
                let linked = clashes.filter(|&&other| graph.joins(links, start as u32, other));
                linked.for_each(|&other| reach(other, false, length));
            } else if at as usize == start {
                best = length;
            } else if length == if_false {
                for &set in &graph.sets_of[at as usize][usize::from(links == Links::OneDigit)..] {
                    let rest = &mut remainders[set as usize];
                    rest.count -= 1;
                    rest.members ^= at;
                    rest.length = rest.length.saturating_add(length);
                    match rest.count {
                        0 => best = best.min(rest.length.min(NEVER - 1)),
                        1 => reach(rest.members, true, rest.length),
                        _ => {}
                    }
                }
            }
        }
        budget.spend(cost)?;
        if best != NEVER {
            found.offer(best, supposed);
        }
    }
    Ok(())
}
