//! Alternating inference chains. The techniques differ only in the links that they may use.
//!
//! For each candidate, a breadth-first search finds the shortest chain whose two ends both
//! clash with it. So every removal that some chain makes is found.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::position::Position;
use super::web::{Web, afford};
use super::{Flow, Found, Want, als};
use crate::bits::Mask;
use crate::step::{Candidate, Link, Step, Technique, Witness};

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Found) -> Flow {
    let web = Web::new(position, found)?;
    let digits = 0..position.layout().digits();
    // A chain stays within one family of links.
    let families: Vec<Vec<Link>> = match found.technique {
        Technique::XChain => digits.map(|digit| position.unit_links(digit, false)).collect(),
        Technique::XyChain => vec![position.cell_links().collect()],
        Technique::RemotePairs => {
            let pair = |link: &Link| (link.from[0].digit, link.to[0].digit);
            let links = position.cell_links().sorted_by_key(pair).chunk_by(pair);
            links.into_iter().map(|(_, links)| links.collect_vec()).filter(|links| links.len() >= 4).collect()
        }
        technique => {
            let mut links =
                position.cell_links().chain(digits.flat_map(|digit| position.unit_links(digit, true))).collect_vec();
            if technique == Technique::AlsChain {
                for (cells, digits) in als::all(position, 2, found)? {
                    found.spend(32 * digits.count().pow(2))?;
                    links.extend(
                        digits.ones().array_combinations().map(|[from, to]| position.link_within(&cells, from, to)),
                    );
                    afford(links.len() / 16, found)?;
                }
            }
            vec![links]
        }
    };

    let mut chains: Vec<Vec<Link>> = Vec::new();
    for links in &families {
        let mut graph = Graph::new(&web, links, found)?;
        for victim in 0..web.candidates.len() {
            let longest = match (found.want, chains.last()) {
                (Want::First, Some(best)) => best.len() - 1,
                _ => usize::MAX,
            };
            chains.extend(graph.shortest(victim, longest, found)?);
        }
    }
    chains.sort_by_key(Vec::len);
    let mut seen = HashSet::new();
    for chain in chains {
        let mut eliminations = web.eliminations(position, &chain);
        if found.technique == Technique::RemotePairs {
            eliminations.extend(web.eliminations(position, &chain.iter().map(Link::reversed).collect_vec()));
        }
        let step = Step::eliminating(found.technique, eliminations, Witness::Chain(chain));
        if seen.insert(step.eliminations.clone()) {
            found.push(step)?;
        }
    }
    Ok(())
}

/// The ends of the links, with the strong and weak links between them.
struct Graph<'a> {
    links: &'a [Link],
    /// For each end, the ends that are true if it is false, with the link and whether it runs backwards.
    strong: Vec<Vec<(usize, usize, bool)>>,
    /// For each end, the ends that are false if it is true.
    weak: Vec<FixedBitSet>,
    /// For each candidate, the ends that are false if it is true.
    denied: Vec<FixedBitSet>,
    /// For each end that the search made false, the false end and the link that led to it.
    cause: Vec<Option<(usize, usize, bool)>>,
}

impl<'a> Graph<'a> {
    fn new(web: &Web, links: &'a [Link], found: &mut Found) -> Flow<Self> {
        let mut ends: Vec<&[Candidate]> = Vec::new();
        let mut numbers = HashMap::new();
        let mut strong: Vec<Vec<_>> = Vec::new();
        for (index, link) in links.iter().enumerate() {
            found.spend(32)?;
            let [from, to] = [&link.from, &link.to].map(|end| {
                *numbers.entry(end).or_insert_with(|| {
                    ends.push(end);
                    strong.push(Vec::new());
                    ends.len() - 1
                })
            });
            strong[from].push((to, index, false));
            strong[to].push((from, index, true));
        }
        afford(ends.len(), found)?;
        let mut denied = vec![FixedBitSet::with_capacity(ends.len()); web.candidates.len()];
        for (number, &end) in ends.iter().enumerate() {
            found.spend(32)?;
            web.victims(end).ones().for_each(|victim| denied[victim].insert(number));
        }
        let weak = |end: &&[Candidate]| {
            let mut weak = denied[web.number(end[0])].clone();
            end[1..].iter().for_each(|&member| weak.intersect_with(&denied[web.number(member)]));
            weak
        };
        Ok(Graph { links, strong, weak: ends.iter().map(weak).collect(), cause: vec![None; ends.len()], denied })
    }

    /// The shortest chain, of at most `longest` links, whose ends both clash with `victim`.
    fn shortest(&mut self, victim: usize, longest: usize, found: &mut Found) -> Flow<Option<Vec<Link>>> {
        let goal = &self.denied[victim];
        if goal.is_clear() {
            return Ok(None);
        }
        let (mut off, mut on) = (goal.clone(), FixedBitSet::with_capacity(goal.len()));
        let mut queue = goal.ones().map(|end| (end, 1)).collect_vec();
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
