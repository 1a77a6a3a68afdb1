//! The units through which a step's cells see each other, where its witness does not list them.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::model::Layout;
use crate::step::{Candidate, Link, Set, Step, Technique, Witness};

/// A few units that join each cell to those of its partners that it sees, in rising order.
pub(super) fn joining(layout: &Layout, cells: impl IntoIterator<Item = (usize, Vec<usize>)>) -> Vec<usize> {
    let mut named = Vec::new();
    for (cell, mut partners) in cells {
        partners.retain(|&partner| layout.sees(cell, partner));
        while !partners.is_empty() {
            let holds = |unit: usize, partner: usize| layout.units_of(partner).contains(&unit);
            let held = |unit: usize| partners.iter().filter(|&&partner| holds(unit, partner)).count();
            let best = layout.units_of(cell).min_by_key(|&unit| (Reverse(held(unit)), !named.contains(&unit)));
            let Some(unit) = best else { break };
            partners.retain(|&partner| !holds(unit, partner));
            named.extend((!named.contains(&unit)).then_some(unit));
        }
    }
    named.sort_unstable();
    named
}

/// The units in which each of one group sees each of another.
pub(super) fn between(layout: &Layout, one: &[Candidate], other: &[Candidate]) -> Vec<usize> {
    joining(layout, one.iter().map(|member| (member.cell, cells(other.iter().filter(|own| own.digit == member.digit)))))
}

/// The clues by which members of one group clash with those of another, where no cell or unit makes them.
pub(super) fn clues(layout: &Layout, one: &[Candidate], other: &[Candidate]) -> Vec<usize> {
    let pairs = one.iter().cartesian_product(other).filter(|&(&a, &b)| !is_plain_clash(layout, a, b));
    let clue = |(a, b): (&Candidate, &Candidate)| {
        // A step does not keep its position, so a clue that forbids the two outright is the likelier.
        let own =
            |cell| [a, b].iter().find(|one| one.cell == cell).map_or(layout.digits_in(cell), |one| [one.digit].into());
        let conditions = layout.conditions_between(a.cell, b.cell).filter(|_| a.cell != b.cell);
        conditions.min_by_key(|(_, condition)| condition.may_hold(own)).map(|&(clue, _)| clue)
    };
    pairs.filter_map(clue).collect()
}

fn is_plain_clash(layout: &Layout, a: Candidate, b: Candidate) -> bool {
    if a.cell == b.cell { a.digit != b.digit } else { a.digit == b.digit && layout.sees(a.cell, b.cell) }
}

/// The units in which a step's removals see its pattern, besides the covers of its witness.
pub(super) fn removals(layout: &Layout, step: &Step) -> Vec<usize> {
    let pattern = step.witness.sets().iter().filter_map(Set::cell).collect_vec();
    let partners = |target: Candidate| match &step.witness {
        Witness::Cover { fins, .. } if !fins.is_empty() => cells(fins),
        Witness::Cover { covers, .. } if covers.iter().any(|cover| cover.holds(layout, target)) => Vec::new(),
        Witness::Chain(links) => chain_partners(layout, step.technique, links, target),
        Witness::Colouring { colours, .. } if !colours.iter().flatten().contains(&target) => {
            let seen = |colour: &Vec<Candidate>| cells(colour).into_iter().find(|&cell| layout.sees(target.cell, cell));
            colours.iter().filter_map(seen).collect()
        }
        _ if pattern.contains(&target.cell) => Vec::new(),
        _ => pattern.clone(),
    };
    let seen = step.eliminations.iter().map(|&target| (target.cell, partners(target)));
    joining(layout, seen.dedup())
}

/// Whether a candidate clashes with every one of both groups.
pub(super) fn clashes(layout: &Layout, target: Candidate, groups: [&[Candidate]; 2]) -> bool {
    let by_clue = |other: Candidate| !clues(layout, &[target], &[other]).is_empty();
    groups.into_iter().flatten().all(|&other| is_plain_clash(layout, target, other) || by_clue(other))
}

/// A target clashes with the ends of the chain, with both sides of a joint of a loop, or with an
/// almost locked set in one.
fn chain_partners(layout: &Layout, technique: Technique, links: &[Link], target: Candidate) -> Vec<usize> {
    let Some((first, last)) = links.first().zip(links.last()) else { return Vec::new() };
    let mirrored = (technique == Technique::RemotePairs).then_some([&first.to[..], &last.from]);
    let joints = links.iter().tuple_windows().map(|(link, next)| [&link.to[..], &next.from]);
    let mut pairs = [[&first.from[..], &last.to]].into_iter().chain(mirrored).chain(joints);
    match pairs.find(|&groups| clashes(layout, target, groups)) {
        Some(groups) => cells(groups.concat().iter().filter(|&&other| is_plain_clash(layout, target, other))),
        None => {
            links.iter().filter(|link| link.sets.len() > 1).flat_map(|link| &link.sets).filter_map(Set::cell).collect()
        }
    }
}

fn cells<'a>(group: impl IntoIterator<Item = &'a Candidate>) -> Vec<usize> {
    group.into_iter().map(|member| member.cell).collect()
}
