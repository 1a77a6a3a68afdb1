//! Witnesses that count: so many sets need a true candidate, and so many can hold one.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Checked, Marks, require};
use crate::step::{Candidate, Set, Violator};

/// For each cover, the bases' candidates in it; and the bases' candidates in none.
fn lay(marks: &Marks, bases: &[Set], covers: &[Set]) -> Checked<(Vec<Vec<Candidate>>, Vec<Candidate>)> {
    require!(!bases.is_empty() && bases.iter().all_unique(), "the bases must be different sets");
    let mut inside = HashSet::new();
    for &base in bases {
        for member in marks.base(base)? {
            require!(inside.insert(member), "{} lies in two bases", marks.name(member));
        }
    }
    let held = |cover: Set| Ok(marks.members(cover)?.into_iter().filter(|member| inside.contains(member)).collect());
    let covered = covers.iter().copied().map(held).collect::<Checked<Vec<Vec<_>>>>()?;
    for member in covered.iter().flatten() {
        inside.remove(member);
    }
    Ok((covered, inside.into_iter().sorted().collect()))
}

/// If no fin is true, each cover holds a true candidate of the bases. So a candidate goes if it
/// clashes with every fin, and with all that one cover holds.
pub(super) fn hall_set<'a>(
    marks: &'a Marks,
    bases: &[Set],
    covers: &'a [Set],
    fins: &'a [Candidate],
) -> Checked<impl Fn(Candidate) -> bool + use<'a>> {
    require!(bases.len() == covers.len(), "there are {} bases and {} covers", bases.len(), covers.len());
    let (covered, uncovered) = lay(marks, bases, covers)?;
    if let Some(&stray) = uncovered.iter().find(|member| !fins.contains(member)) {
        return Err(format!("{} lies in a base but in no cover", marks.name(stray)).into());
    }
    require!(fins.len() == uncovered.len(), "a fin is not an uncovered candidate of the bases");
    let is_shut_out = move |target| {
        covers.iter().zip(&covered).any(|(cover, held)| match held[..] {
            // Where a cover holds nothing, every candidate would pass; only its own do.
            [] => cover.holds(marks.layout(), target),
            _ => marks.clashes_with_all(target, held),
        })
    };
    Ok(move |target| marks.clashes_with_all(target, fins) && is_shut_out(target))
}

pub(super) fn violator(marks: &Marks, Violator { bases, covers }: &Violator) -> Checked {
    require!(bases.len() > covers.len(), "the contradiction needs more bases than covers");
    if let Some(&stray) = lay(marks, bases, covers)?.1.first() {
        return Err(format!("there is no contradiction, since {} is still possible", marks.name(stray)).into());
    }
    Ok(())
}
