//! Exactly-one and at-most-one groups, propagated without clauses.

use std::sync::Arc;

use super::trail::{Falsified, Lit, Reason, Trail};
use crate::lists::Lists;
use crate::search::cover::Cover;

/// One member of a tally.
const ONE: u64 = 1 << 40;
/// Added to the tally of a group that needs no further member, so that it never runs low.
const CONTENT: u64 = 1 << 52;

pub(super) struct Groups {
    cover: Arc<Cover>,
    pub members: Lists<Lit>,
    /// The number of members not yet seen to be false, above the sum of their codes. When one
    /// is left, the sum names it.
    tallies: Vec<u64>,
    /// How much of the trail has been seen.
    head: usize,
}

impl Groups {
    pub fn new(cover: &Arc<Cover>) -> Self {
        let members = cover.members.map(|candidate| Lit::new(candidate as usize, true));
        let tally = |group: usize| {
            members[group].iter().map(|&lit| share(lit)).sum::<u64>() + if group < cover.exact { 0 } else { CONTENT }
        };
        Groups { cover: cover.clone(), tallies: (0..members.len()).map(tally).collect(), members, head: 0 }
    }

    /// The fewest open members in any group of an open variable that needs one.
    #[inline]
    pub fn fewest_rivals(&self, var: usize) -> u64 {
        self.cover.groups[var].iter().fold(u64::MAX, |fewest, &group| fewest.min(self.tallies[group as usize])) / ONE
    }

    /// Runs to a fixpoint. A literal changes all its tallies even if it meets a conflict, so that
    /// undoing is exact.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Falsified> {
        let (groups_of, tallies) = (&self.cover.groups, &mut self.tallies[..]);
        while let Some(&lit) = trail.lits.get(self.head) {
            self.head += 1;
            let groups = &groups_of[lit.var()];
            if lit.holds() {
                groups.iter().for_each(|&group| tallies[group as usize] += CONTENT);
                groups.iter().try_for_each(|&group| trail.deny_others(&self.members[group as usize], lit))?;
                continue;
            }
            let mut emptied = None;
            for &group in groups {
                let tally = &mut tallies[group as usize];
                *tally -= share(!lit);
                if (ONE..2 * ONE).contains(tally) {
                    match trail.value(Lit(*tally as u32)) {
                        0 => trail.set(Lit(*tally as u32), Reason::Group(group)),
                        1.. => {}
                        _ => emptied = Some(group),
                    }
                }
            }
            if let Some(group) = emptied {
                return Err((None, Reason::Group(group)));
            }
        }
        Ok(())
    }

    /// Call it before the trail is cut to `kept` literals.
    pub fn undo(&mut self, trail: &Trail, kept: usize) {
        let (groups_of, tallies) = (&self.cover.groups, &mut self.tallies[..]);
        for &lit in trail.lits.get(kept..self.head).unwrap_or_default() {
            let change = if lit.holds() { CONTENT.wrapping_neg() } else { share(!lit) };
            for &group in &groups_of[lit.var()] {
                tallies[group as usize] = tallies[group as usize].wrapping_add(change);
            }
        }
        self.head = self.head.min(kept);
    }
}

/// What a member adds to a tally.
#[inline]
fn share(member: Lit) -> u64 {
    ONE + u64::from(member.0)
}
