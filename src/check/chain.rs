//! Witnesses that follow links.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Checked, Marks, require};
use crate::step::{Candidate, Link, Set};

/// Checks that one end of the link is true. Returns the groups of an almost locked set's other
/// digits, each of which has a true candidate unless both ends do.
fn strong(marks: &Marks, Link { sets, from, to }: &Link) -> Checked<Vec<Vec<Candidate>>> {
    require!(!sets.is_empty() && !from.is_empty() && !to.is_empty(), "a link needs a set and two ends");
    marks.require_present(from.iter().chain(to))?;
    let members = sets.iter().map(|&set| marks.base(set)).flatten_ok().collect::<Checked<Vec<_>>>()?;
    if let [set] = sets[..] {
        let ends: HashSet<_> = from.iter().chain(to).collect();
        require!(ends == members.iter().collect(), "the link's ends are not the candidates of {}", marks.set_name(set));
        return Ok(Vec::new());
    }
    let cells: Option<Vec<usize>> = sets.iter().map(Set::cell).collect();
    let all_see = |cells: &Vec<usize>| cells.iter().array_combinations().all(|[&a, &b]| marks.layout().sees(a, b));
    require!(cells.as_ref().is_some_and(all_see), "an almost locked set must be cells that see each other");
    let mut groups = members.into_iter().sorted().into_group_map_by(|member| member.digit);
    let (cells, digits) = (sets.len(), groups.len());
    require!(digits == cells + 1, "the {cells} cells have {digits} digits, so they are not almost locked");
    for end in [from, to] {
        let is_whole = groups.remove(&end[0].digit) == Some(end.iter().copied().sorted().collect());
        require!(is_whole, "a link's end is not all places of one digit in its set");
    }
    Ok(groups.into_values().collect())
}

/// One end of a chain is true. If the ends clash too, then each weak link has a true side.
pub(super) fn chain<'a>(marks: &'a Marks, links: &'a [Link]) -> Checked<impl Fn(Candidate) -> bool + use<'a>> {
    require!(!links.is_empty(), "the chain has no links");
    let locked = links.iter().map(|link| strong(marks, link)).flatten_ok().collect::<Checked<Vec<_>>>()?;
    let weak = |a: &[Candidate], b: &[Candidate]| a.iter().all(|&member| marks.clashes_with_all(member, b));
    let gap = |ends: &[(&Vec<_>, &Vec<_>)]| ends.iter().tuple_windows().position(|(link, next)| !weak(link.1, next.0));
    let forwards = links.iter().map(|link| (&link.from, &link.to)).collect_vec();
    if let Some(gap) = gap(&forwards) {
        return Err(format!("link {} does not clash with link {}", gap + 1, gap + 2).into());
    }
    // Remote pairs are also a chain with each link turned round.
    let mirrored = links.iter().map(|link| (&link.to, &link.from)).collect_vec();
    let mut certain = Vec::new();
    for ends in [forwards, mirrored].iter().filter(|ends| gap(ends).is_none()) {
        let (start, end) = (ends[0].0, ends[ends.len() - 1].1);
        certain.push([&start[..], end].concat());
        if weak(start, end) {
            certain.extend(ends.iter().tuple_windows().map(|(link, next)| [&link.1[..], next.0].concat()));
            certain.extend(locked.iter().cloned());
        }
    }
    Ok(move |target| certain.iter().any(|group| marks.clashes_with_all(target, group)))
}

/// Exactly one colour is true. So a candidate goes if it clashes with both colours, or if its
/// own colour clashes with itself.
pub(super) fn colouring<'a>(
    marks: &'a Marks,
    links: &[Set],
    colours: &'a [Vec<Candidate>; 2],
) -> Checked<impl Fn(Candidate) -> bool + use<'a>> {
    require!(!colours[0].is_empty() && colours.iter().flatten().all_unique(), "each candidate must have one colour");
    let mut joined = HashSet::from([colours[0][0]]);
    for &link in links {
        let members = marks.base(link)?;
        let one_of_each =
            members.len() == 2 && colours.iter().all(|colour| members.iter().any(|member| colour.contains(member)));
        require!(one_of_each, "{} is not one candidate of each colour", marks.set_name(link));
        let joins = members.iter().any(|member| joined.contains(member));
        require!(joins, "{} does not join the links before it", marks.set_name(link));
        joined.extend(members);
    }
    let reach_all = !links.is_empty() && joined.len() == colours[0].len() + colours[1].len();
    require!(reach_all, "the links do not reach every coloured candidate");
    let meets = |target: Candidate, colour: &Vec<Candidate>| colour.iter().any(|&member| marks.clash(target, member));
    let is_false = move |colour: &Vec<Candidate>| colour.iter().any(|&member| meets(member, colour));
    Ok(move |target| {
        colours.iter().all(|colour| meets(target, colour))
            || colours.iter().any(|colour| colour.contains(&target) && is_false(colour))
    })
}
