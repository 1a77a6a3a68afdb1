//! Chains that never branch, found breadth first, so that each has its least length.

use std::convert::Infallible;

use super::shortest::Shortest;
use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::pattern::{LinkGraph, Links, Position};

/// The graph of a rating's chains, in which the two open cells of a primitive are linked too.
pub(super) fn graph<M: Mask>(position: &Position<M>) -> LinkGraph {
    let more = position.primitive_links(position.layout().primitives().all());
    let Ok(graph) = LinkGraph::new(position, &more, |_| Ok::<_, Infallible>(()));
    graph
}

/// A breadth-first search for what follows from one candidate.
struct Implications<'a> {
    graph: &'a LinkGraph,
    links: Links,
    /// The last search that found a candidate false, and true.
    seen: Vec<[u32; 2]>,
    searches: u32,
    /// The true candidates, each with the strong links that led to it.
    queue: Vec<(u32, u32)>,
}

impl<'a> Implications<'a> {
    fn new(graph: &'a LinkGraph, links: Links) -> Self {
        Implications { graph, links, seen: vec![[0; 2]; graph.len()], searches: 0, queue: Vec::new() }
    }

    #[inline]
    fn is_new(&mut self, candidate: u32, truth: bool) -> bool {
        std::mem::replace(&mut self.seen[candidate as usize][usize::from(truth)], self.searches) != self.searches
    }

    #[inline]
    fn refute(&mut self, candidate: u32, strong_links: u32) {
        for &partner in &self.graph.strong[candidate as usize] {
            if self.graph.joins(self.links, candidate, partner) && self.is_new(partner, true) {
                self.queue.push((partner, strong_links + 1));
            }
        }
    }

    /// Supposes `start` true or false. `visit` gets each true candidate with each that it makes
    /// false, and the strong links so far, which are at most `longest`. Returns the work done.
    #[inline]
    fn run(&mut self, start: u32, truth: bool, longest: u32, mut visit: impl FnMut(u32, u32, u32)) -> usize {
        self.searches += 1;
        self.queue.clear();
        self.is_new(start, truth);
        match truth {
            true => self.queue.push((start, 0)),
            false => self.refute(start, 0),
        }
        let mut next = 0;
        while let Some(&(on, strong_links)) = self.queue.get(next).filter(|&&(_, length)| length <= longest) {
            next += 1;
            for &off in &self.graph.weak[on as usize] {
                if self.graph.joins(self.links, on, off) {
                    visit(on, off, strong_links);
                    if self.is_new(off, false) {
                        self.refute(off, strong_links);
                    }
                }
            }
        }
        work::LIST * next + 1
    }
}

/// Offers what clashes with both ends of a chain. Its length is its strong links, and one less for a loop.
pub(super) fn find(graph: &LinkGraph, links: Links, found: &mut Shortest, budget: &mut Budget) -> Result<(), Stop> {
    let (mut search, mut clashes_with) = (Implications::new(graph, links), vec![u32::MAX; graph.len()]);
    for start in (0..graph.len() as u32).filter(|&start| !graph.strong[start as usize].is_empty()) {
        for &other in graph.weak[start as usize].iter().filter(|&&other| graph.joins(links, start, other)) {
            clashes_with[other as usize] = start;
        }
        let cost = search.run(start, false, found.bound().saturating_add(1), |end, target, strong_links| {
            if clashes_with[target as usize] == start {
                let is_loop = clashes_with[end as usize] == start;
                found.offer(strong_links - u32::from(is_loop), graph.candidates[target as usize]);
            }
        });
        budget.spend(cost)?;
    }
    Ok(())
}

/// Offers what is false whichever member of a set is true. The length is that of all the
/// branches together, in candidates.
pub(super) fn forcing(graph: &LinkGraph, found: &mut Shortest, budget: &mut Budget) -> Result<(), Stop> {
    const NEVER: u16 = u16::MAX;
    let (mut search, mut lengths) = (Implications::new(graph, Links::All), vec![NEVER; graph.len().pow(2)]);
    for (start, row) in (0..).zip(lengths.chunks_mut(graph.len())) {
        let cost = search.run(start, true, u32::MAX, |_, off, strong_links| {
            row[off as usize] = row[off as usize].min((2 * strong_links + 2).try_into().unwrap_or(NEVER));
        });
        budget.spend(cost)?;
    }
    let mut totals = vec![0u16; graph.len()];
    for set in (0..graph.sets.len()).map(|set| &graph.sets[set]) {
        budget.spend(set.len() * graph.len() / 8)?;
        totals.fill(0);
        for row in set.iter().map(|&member| &lengths[member as usize * graph.len()..]) {
            totals.iter_mut().zip(row).for_each(|(total, &length)| *total = total.saturating_add(length));
        }
        for (&total, &target) in totals.iter().zip(&graph.candidates).filter(|&(&total, _)| total != NEVER) {
            found.offer(total.into(), target);
        }
    }
    Ok(())
}
