//! Chains that never branch, found breadth first, so that each has its least length.

use std::convert::Infallible;

use super::shortest::Shortest;
use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::lists::Lists;
use crate::pattern::{LinkGraph, Links, Position};

/// The graph of a rating's chains, in which the two open cells of a primitive are linked too.
pub(super) fn graph<M: Mask>(position: &Position<M>) -> LinkGraph {
    let more = position.primitive_links(position.layout().primitives().all());
    let Ok(graph) = LinkGraph::new(position, &more, |_| Ok::<_, Infallible>(()));
    graph
}

const NEVER: u16 = u16::MAX;

/// A breadth-first search for what follows from one candidate.
struct Implications<'a> {
    graph: &'a LinkGraph,
    links: Links,
    /// What is true if a candidate is, by a weak link and then a strong one.
    next: Lists<u32>,
    /// For each candidate that the last search made true, the strong links that led to it. Others have [`NEVER`].
    lengths: Vec<u16>,
    /// Starts with so many candidates that it made true.
    queue: Vec<u32>,
    reached: usize,
}

impl<'a> Implications<'a> {
    /// A search that is only started from what is false need not know what follows from a candidate with no strong link.
    fn new(graph: &'a LinkGraph, links: Links, starts_from_truth: bool) -> Self {
        let (mut next, mut partners) = (Lists::default(), Vec::new());
        for on in 0..graph.len() as u32 {
            let is_reached =
                starts_from_truth || graph.strong[on as usize].iter().any(|&off| graph.joins(links, on, off));
            for &off in
                graph.weak[on as usize].iter().take_while(|_| is_reached).filter(|&&off| graph.joins(links, on, off))
            {
                partners.extend(graph.strong[off as usize].iter().filter(|&&other| graph.joins(links, off, other)));
            }
            next.push(partners.drain(..));
        }
        Implications {
            graph,
            links,
            next,
            lengths: vec![NEVER; graph.len()],
            queue: vec![0; graph.len() + 1],
            reached: 0,
        }
    }

    /// The candidate is always written, and kept if it is new, since no branch could foresee that.
    #[inline]
    fn reach(lengths: &mut [u16], queue: &mut [u32], reached: &mut usize, candidate: u32, length: u16) {
        let known = &mut lengths[candidate as usize];
        queue[*reached] = candidate;
        *reached += usize::from(*known == NEVER);
        *known = length.min(*known);
    }

    /// Supposes `start` true or false, and follows chains of up to `longest` strong links. Returns the work done.
    #[inline]
    fn run(&mut self, start: u32, truth: bool, longest: u32) -> usize {
        let Implications { graph, links, next, lengths, queue, reached } = self;
        queue[..std::mem::take(reached)].iter().for_each(|&old| lengths[old as usize] = NEVER);
        let firsts = if truth { &[start] } else { &graph.strong[start as usize] };
        for &first in firsts.iter().filter(|&&first| graph.joins(*links, start, first)) {
            Self::reach(lengths, queue, reached, first, (!truth).into());
        }
        let mut done = 0;
        while done < *reached && u32::from(lengths[queue[done] as usize]) < longest {
            let (on, length) = (queue[done] as usize, lengths[queue[done] as usize] + 1);
            next[on].iter().for_each(|&other| Self::reach(lengths, queue, reached, other, length));
            done += 1;
        }
        work::LIST * *reached + 1
    }
}

/// Offers what clashes with both ends of a chain. Its length is its strong links, and one less for a loop.
pub(super) fn find(graph: &LinkGraph, links: Links, found: &mut Shortest, budget: &mut Budget) -> Result<(), Stop> {
    let (mut search, mut clashes_with) = (Implications::new(graph, links, false), vec![u32::MAX; graph.len()]);
    for start in 0..graph.len() as u32 {
        if !graph.strong[start as usize].iter().any(|&other| graph.joins(links, start, other)) {
            continue;
        }
        let targets = || graph.weak[start as usize].iter().filter(|&&other| graph.joins(links, start, other));
        targets().for_each(|&other| clashes_with[other as usize] = start);
        budget.spend(search.run(start, false, found.bound().saturating_add(1)))?;
        for &target in targets() {
            // What has not been reached stays far longer than any chain.
            let length = |&end: &u32| search.lengths[end as usize] - u16::from(clashes_with[end as usize] == start);
            let least = graph.weak[target as usize].iter().map(length).fold(NEVER, u16::min);
            if least < NEVER - 1 {
                found.offer(least.into(), graph.candidates[target as usize]);
            }
        }
    }
    Ok(())
}

/// Offers what is false whichever member of a set is true. The length is that of all the
/// branches together, in candidates.
pub(super) fn forcing(graph: &LinkGraph, found: &mut Shortest, budget: &mut Budget) -> Result<(), Stop> {
    let (mut search, mut lengths) = (Implications::new(graph, Links::All, true), vec![NEVER; graph.len().pow(2)]);
    for (start, row) in (0..).zip(lengths.chunks_mut(graph.len())) {
        budget.spend(search.run(start, true, u32::MAX))?;
        for &on in &search.queue[..search.reached] {
            let length = search.lengths[on as usize].saturating_add(1).saturating_mul(2);
            graph.weak[on as usize].iter().for_each(|&off| row[off as usize] = row[off as usize].min(length));
        }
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
