//! Alternating inference chains. The techniques differ only in the links that they may use.
//!
//! For each candidate, a breadth-first search finds the shortest chain whose two ends both
//! clash with it. So every removal that some chain makes is found.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Collector, Flow, LinkGraph, Position, Want, als};
use crate::bits::Mask;
use crate::limit::work;
use crate::lists::Lists;
use crate::step::{Candidate, Link, Step, Technique, Witness};

/// The strong links that the technique may use. A chain stays within one family.
fn families<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow<Vec<Vec<Link>>> {
    let in_units = || position.all_digits().flat_map(|digit| position.listed_unit_links(digit, true));
    let grouped = || position.cell_links().chain(in_units()).collect_vec();
    Ok(match found.technique {
        Technique::XChain => {
            let digits = position.all_digits().filter(|&digit| position.digit_is_new(digit));
            digits.map(|digit| position.listed_unit_links(digit, false)).filter(|links| !links.is_empty()).collect()
        }
        Technique::XyChain => vec![position.cell_links().collect()],
        Technique::RemotePairs => {
            let pair = |link: &Link| (link.from[0].digit, link.to[0].digit);
            let links = position.cell_links().sorted_by_key(pair).chunk_by(pair);
            links.into_iter().map(|(_, links)| links.collect_vec()).filter(|links| links.len() >= 4).collect()
        }
        Technique::AlsChain => {
            let mut links = grouped();
            for (cells, digits) in als::all(position, 2, found)? {
                found.spend(work::LINK * digits.count().pow(2))?;
                links.extend(digits.digits().array_combinations().map(|[a, b]| position.link_within(&cells, a, b)));
                found.afford(links.len() / 16)?;
            }
            vec![links]
        }
        _ => vec![grouped()],
    })
}

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let families = families(position, found)?;
    if families.is_empty() {
        return Ok(());
    }
    let graph = LinkGraph::charged(position, found)?;
    let mut chains: Vec<Vec<Link>> = Vec::new();
    for links in &families {
        let mut ends = Ends::new(&graph, links, found)?;
        for target in 0..graph.len() {
            let best = chains.last().filter(|_| found.want == Want::First);
            chains.extend(ends.shortest(target, best.map_or(usize::MAX, |best| best.len() - 1), found)?);
        }
    }
    chains.sort_by_key(Vec::len);
    let mut seen = FxHashSet::default();
    for chain in chains {
        let mut eliminations = graph.eliminations(position, &chain);
        if found.technique == Technique::RemotePairs {
            eliminations.extend(graph.eliminations(position, &chain.iter().map(Link::reversed).collect_vec()));
        }
        let step = Step::eliminating(found.technique, eliminations, Witness::Chain(chain));
        if seen.insert(step.eliminations.clone()) {
            found.push(step)?;
        }
    }
    Ok(())
}

/// The ends of some strong links, which may be groups of candidates, and the links between them.
struct Ends<'a> {
    links: &'a [Link],
    /// For each end, the ends that are true if it is false, with the link and whether it runs backwards.
    strong: Lists<(usize, usize, bool)>,
    /// For each end, the ends that are false if it is true.
    weak: Vec<FixedBitSet>,
    /// For each candidate, the ends that are false if it is true.
    denied: Vec<FixedBitSet>,
    /// For each end that the search made false, the false end and the link that led to it.
    cause: Vec<Option<(usize, usize, bool)>>,
}

impl<'a> Ends<'a> {
    fn new(graph: &LinkGraph, links: &'a [Link], found: &mut Collector) -> Flow<Self> {
        let mut ends: Vec<&[Candidate]> = Vec::new();
        let mut numbers = FxHashMap::default();
        let mut pairs = Vec::with_capacity(2 * links.len());
        for (index, link) in links.iter().enumerate() {
            found.spend(work::LINK)?;
            let [from, to] = [&link.from, &link.to].map(|end| {
                *numbers.entry(end).or_insert_with(|| {
                    ends.push(end);
                    ends.len() - 1
                })
            });
            pairs.extend([(from, (to, index, false)), (to, (from, index, true))]);
        }
        let strong = Lists::gather(ends.len(), || pairs.iter().copied());
        found.afford(ends.len())?;
        let mut denied = vec![FixedBitSet::with_capacity(ends.len()); graph.len()];
        for (number, &end) in ends.iter().enumerate() {
            found.spend(work::LINK)?;
            graph.targets(end).ones().for_each(|target| denied[target].insert(number));
        }
        let weak = |end: &&[Candidate]| {
            let mut weak = denied[graph.number(end[0])].clone();
            end[1..].iter().for_each(|&member| weak.intersect_with(&denied[graph.number(member)]));
            weak
        };
        Ok(Ends { links, strong, weak: ends.iter().map(weak).collect(), cause: vec![None; ends.len()], denied })
    }

    /// The shortest chain, of at most `longest` links, whose ends both clash with `target`.
    fn shortest(&mut self, target: usize, longest: usize, found: &mut Collector) -> Flow<Option<Vec<Link>>> {
        let goal = &self.denied[target];
        if goal.is_clear() {
            return Ok(None);
        }
        let (mut off, mut on) = (goal.clone(), FixedBitSet::with_capacity(goal.len()));
        let mut queue = Vec::with_capacity(goal.len());
        queue.extend(goal.ones().map(|end| (end, 1)));
        queue.iter().for_each(|&(end, _)| self.cause[end] = None);
        let mut next = 0;
        while let Some(&(end, length)) = queue.get(next).filter(|&&(_, length)| length <= longest) {
            next += 1;
            found.spend(self.strong[end].len() + goal.len() / 64)?;
            for &(other, link, backwards) in &self.strong[end] {
                if goal.contains(other) {
                    let causes = std::iter::successors(Some((end, link, backwards)), |&(end, ..)| self.cause[end]);
                    let oriented = |(_, link, backwards): (_, usize, _)| {
                        if backwards { self.links[link].reversed() } else { self.links[link].clone() }
                    };
                    return Ok(Some(causes.map(oriented).collect_vec().into_iter().rev().collect()));
                }
                if on.put(other) {
                    continue;
                }
                let words = self.weak[other].as_slice().iter().zip(off.as_mut_slice());
                for (index, (&weak, off)) in words.enumerate().filter(|(_, (weak, off))| **weak & !**off != 0) {
                    for bit in ((weak & !*off) as u64).ones() {
                        let denied = index * usize::BITS as usize + bit;
                        self.cause[denied] = Some((end, link, backwards));
                        queue.push((denied, length + 1));
                    }
                    *off |= weak;
                }
            }
        }
        Ok(None)
    }
}
