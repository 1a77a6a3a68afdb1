//! The groups, the learnt clauses and the propagators, over one trail.

use std::sync::Arc;

use super::clauses::Clauses;
use super::groups::Groups;
use super::theory::{self, Theory};
use super::trail::{Falsified, Lit, PER_LITERAL, Reason, Trail};
use crate::search::cover::Cover;

pub(super) struct Formula {
    pub trail: Trail,
    pub groups: Groups,
    pub clauses: Clauses,
    theory: Box<dyn Theory>,
    work: u64,
}

impl Formula {
    pub fn new(cover: &Arc<Cover>, matching: bool) -> Self {
        let vars = cover.groups.len();
        let (groups, theory) = (Groups::new(cover), theory::new(cover, matching));
        Formula { trail: Trail::new(vars), groups, clauses: Clauses::new(vars), theory, work: 0 }
    }

    pub fn work(&self) -> u64 {
        self.work + self.clauses.work + PER_LITERAL * self.trail.lits.len() as u64
    }

    /// Runs to a fixpoint, the cheapest rule first.
    pub fn propagate(&mut self) -> Result<(), Falsified> {
        loop {
            self.groups.propagate(&mut self.trail)?;
            if self.clauses.has_work(&self.trail) {
                self.clauses.propagate(&mut self.trail)?;
                continue;
            }
            self.theory.propagate(&mut self.trail, &mut self.work)?;
            if !self.clauses.has_work(&self.trail) {
                return Ok(());
            }
        }
    }

    /// The literals of a reason. The one that it set may be among them.
    #[inline]
    pub fn lits<'a>(&'a self, reason: &'a Reason) -> &'a [Lit] {
        match reason {
            Reason::Decision => &[],
            Reason::Pair(other) => std::slice::from_ref(other),
            Reason::Group(group) => &self.groups.members[*group as usize],
            Reason::Clause(at) => self.clauses.lits(*at),
            Reason::Hall(index) | Reason::Primitive(index) => self.theory.lits(*index),
        }
    }

    /// The false literals that set a variable.
    #[inline]
    pub fn antecedents(&self, var: usize) -> impl Iterator<Item = Lit> {
        self.lits(&self.trail.causes[var].reason).iter().copied().filter(move |lit| lit.var() != var)
    }

    /// Undoes every level above `level`.
    pub fn backtrack(&mut self, level: usize) {
        if let Some(&kept) = self.trail.levels.get(level) {
            self.work += PER_LITERAL * (self.trail.lits.len() - kept) as u64;
            self.groups.undo(&self.trail, kept);
            self.theory.undo(&self.trail, kept);
            self.clauses.undo(kept);
            self.trail.truncate(level);
        }
    }
}
