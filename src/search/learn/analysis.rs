//! Turns a conflict into a clause: the first unique implication point, then fewer literals.

use std::cmp::Reverse;

use super::formula::Formula;
use super::trail::{Falsified, Lit, PER_LITERAL, Reason};

/// Longer chains of reasons are not followed in the hope of dropping a literal.
const DEEPEST: usize = 100;

const SEEN: u8 = 1;
/// In the clause, or implied by it.
const IMPLIED: u8 = 2;
const NOT_IMPLIED: u8 = 4;
const SHRINKING: u8 = 8;

#[derive(Default)]
pub(super) struct Analysis {
    /// The learnt clause, from the latest literal to the earliest.
    pub clause: Vec<Lit>,
    /// The number of levels among its literals.
    pub glue: u32,
    /// The variables that were resolved on or kept.
    pub involved: Vec<u32>,
    /// The learnt clauses that were resolved with.
    pub used: Vec<u32>,
    /// The Hall sets that were resolved with, in all conflicts so far.
    pub hall_reasons: u64,
    marks: Vec<u8>,
    marked: Vec<u32>,
    /// For each level, the earliest position of a literal in the clause, plus one; or 0.
    earliest: Vec<u32>,
    scratch: Vec<Lit>,
    pub work: u64,
}

impl Analysis {
    pub fn new(vars: usize) -> Self {
        Analysis { marks: vec![0; vars], ..Analysis::default() }
    }

    /// The clause is empty if the conflict holds at the root.
    pub fn learn(&mut self, formula: &Formula, conflict: Falsified) {
        self.clause.clear();
        self.involved.clear();
        self.used.clear();
        // The matcher may notice a conflict some levels after it arose.
        let lits = formula.lits(&conflict.1).iter().chain(&conflict.0);
        let Some(top @ 1..) = lits.map(|&lit| formula.trail.level_of(lit)).max() else { return };
        self.resolve(formula, conflict, top);
        let causes = &formula.trail.causes;
        self.clause.sort_unstable_by_key(|lit| Reverse(causes[lit.var()].position));
        self.earliest.clear();
        self.earliest.resize(formula.trail.level() + 1, 0);
        for lit in &self.clause[1..] {
            self.marks[lit.var()] |= IMPLIED;
            self.earliest[causes[lit.var()].level as usize] = causes[lit.var()].position + 1;
        }
        let long = std::mem::take(&mut self.clause);
        self.clause = std::mem::take(&mut self.scratch);
        self.clause.clear();
        self.glue = 0;
        // From the lowest level up, since higher levels can use what lower ones have shown.
        for block in long.chunk_by(|a, b| causes[a.var()].level == causes[b.var()].level).rev() {
            let start = self.clause.len();
            self.glue += 1;
            for &lit in block.iter().rev() {
                if self.clause.len() == start || !self.follows(formula, lit.var(), 0) {
                    self.clause.push(lit);
                }
            }
            if self.clause.len() > start + 1
                && let Some(point) = self.implication_point(formula, start)
            {
                self.clause.truncate(start);
                self.clause.push(point);
            }
        }
        self.clause.reverse();
        self.scratch = long;
        self.work += PER_LITERAL * (self.involved.len() + self.marked.len()) as u64;
        for &var in self.involved.iter().chain(&self.marked) {
            self.marks[var as usize] = 0;
        }
        self.marked.clear();
    }

    /// Replaces literals of the level `top` by their reasons, until one is left.
    fn resolve(&mut self, formula: &Formula, (extra, reason): Falsified, top: usize) {
        let trail = &formula.trail;
        let mut open = 0;
        let visit = |this: &mut Self, lit: Lit, open: &mut usize| {
            let level = trail.level_of(lit);
            if this.marks[lit.var()] == 0 && level > 0 {
                this.marks[lit.var()] = SEEN;
                this.involved.push(lit.var() as u32);
                if level == top { *open += 1 } else { this.clause.push(lit) }
            }
        };
        extra.into_iter().for_each(|lit| visit(self, lit, &mut open));
        let mut reason = &reason;
        for &lit in trail.lits.iter().rev() {
            if *reason != Reason::Decision {
                match reason {
                    Reason::Clause(at) => self.used.push(*at),
                    Reason::Hall(_) => self.hall_reasons += 1,
                    _ => {}
                }
                formula.lits(reason).iter().for_each(|&lit| visit(self, lit, &mut open));
                reason = &Reason::Decision;
            }
            if self.marks[lit.var()] != 0 {
                open -= 1;
                if open == 0 {
                    return self.clause.push(!lit);
                }
                reason = &trail.causes[lit.var()].reason;
            }
        }
    }

    /// Whether the clause implies all the antecedents of `var`.
    fn follows(&mut self, formula: &Formula, var: usize, depth: usize) -> bool {
        formula.trail.causes[var].reason != Reason::Decision
            && formula.antecedents(var).all(|lit| self.is_implied(formula, lit.var(), depth + 1))
    }

    #[inline]
    fn is_implied(&mut self, formula: &Formula, var: usize, depth: usize) -> bool {
        let cause = &formula.trail.causes[var];
        if cause.level == 0 || self.marks[var] & IMPLIED != 0 {
            return true;
        }
        let earliest = self.earliest[cause.level as usize];
        if self.marks[var] & NOT_IMPLIED != 0 || earliest == 0 || cause.position < earliest || depth > DEEPEST {
            return false;
        }
        let implied = self.follows(formula, var, depth);
        self.marks[var] |= if implied { IMPLIED } else { NOT_IMPLIED };
        self.marked.push(var as u32);
        implied
    }

    /// One literal that can stand for all those of the clause from `start` on, which share a
    /// level, without bringing in any from a lower one.
    fn implication_point(&mut self, formula: &Formula, start: usize) -> Option<Lit> {
        let trail = &formula.trail;
        let latest = trail.causes[self.clause.last()?.var()];
        let mut open = self.clause.len() - start;
        self.clause[start..].iter().for_each(|lit| self.marks[lit.var()] |= SHRINKING);
        for &lit in trail.lits[..=latest.position as usize].iter().rev() {
            if self.marks[lit.var()] & SHRINKING == 0 {
                continue;
            }
            open -= 1;
            if open == 0 {
                self.marks[lit.var()] = IMPLIED;
                self.earliest[latest.level as usize] = trail.causes[lit.var()].position + 1;
                return Some(!lit);
            }
            for antecedent in formula.antecedents(lit.var()) {
                let var = antecedent.var();
                if trail.causes[var].level < latest.level {
                    self.is_implied(formula, var, 0).then_some(())?;
                } else if self.marks[var] & SHRINKING == 0 {
                    self.marks[var] |= SHRINKING;
                    self.marked.push(var as u32);
                    open += 1;
                }
            }
        }
        None
    }

    /// The decisions from which the value of a variable follows.
    pub fn decisions_behind(&mut self, formula: &Formula, var: usize) -> Vec<Lit> {
        let (mut decisions, mut pending) = (Vec::new(), vec![var]);
        while let Some(var) = pending.pop() {
            let cause = &formula.trail.causes[var];
            if cause.level > 0 && std::mem::replace(&mut self.marks[var], SEEN) == 0 {
                self.marked.push(var as u32);
                match cause.reason {
                    Reason::Decision => decisions.push(formula.trail.lits[cause.position as usize]),
                    _ => pending.extend(formula.antecedents(var).map(Lit::var)),
                }
            }
        }
        self.marked.drain(..).for_each(|var| self.marks[var as usize] = 0);
        decisions
    }
}
