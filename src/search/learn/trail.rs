//! Literals, their values, and the order and reasons in which they were set.

use std::ops::Not;

/// The work of setting, undoing or analysing a literal, or of opening a clause.
pub(super) const PER_LITERAL: u64 = 8;

/// That a variable of the cover holds, or that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    #[inline]
    pub fn new(var: usize, holds: bool) -> Self {
        Lit((var as u32) << 1 | u32::from(!holds))
    }

    #[inline]
    pub fn var(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

/// A clause whose other literals were all false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reason {
    #[default]
    Decision,
    /// A clause of two, with this other literal.
    Pair(Lit),
    /// The last member of a group.
    Group(u32),
    Clause(u32),
    /// One that the theory keeps: a Hall set, or the premises of another propagator.
    Hall(u32),
    Primitive(u32),
}

/// A clause with every literal false: those of the reason, and perhaps one more.
pub(super) type Falsified = (Option<Lit>, Reason);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cause {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// For each literal: 1, -1, or 0 while it is open.
    values: Vec<i8>,
    pub causes: Vec<Cause>,
    pub lits: Vec<Lit>,
    /// Where each level above the root starts.
    pub levels: Vec<usize>,
}

impl Trail {
    pub fn new(vars: usize) -> Self {
        Trail { values: vec![0; 2 * vars], causes: vec![Cause::default(); vars], lits: Vec::new(), levels: Vec::new() }
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> i8 {
        self.values[lit.index()]
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub fn level_of(&self, lit: Lit) -> usize {
        self.causes[lit.var()].level as usize
    }

    /// Makes an open literal true.
    #[inline]
    pub fn set(&mut self, lit: Lit, reason: Reason) {
        self.record(lit, self.lits.len(), reason);
        self.lits.push(lit);
    }

    /// Makes all of a group false but `winner`. Most are false already, and which is hard to
    /// predict, so they are sifted out without a branch.
    #[inline]
    pub fn deny_others(&mut self, group: &[Lit], winner: Lit) -> Result<(), Falsified> {
        let start = self.lits.len();
        let mut winners = 0;
        for &lit in group {
            let value = self.value(lit);
            self.lits.push(!lit);
            self.lits.truncate(self.lits.len() - usize::from(value != 0));
            winners += usize::from(value > 0);
        }
        let reason = Reason::Pair(!winner);
        if winners > 1 {
            self.lits.truncate(start);
            return Err((group.iter().find(|&&lit| lit != winner && self.value(lit) > 0).map(|&lit| !lit), reason));
        }
        (start..self.lits.len()).for_each(|position| self.record(self.lits[position], position, reason));
        Ok(())
    }

    #[inline]
    fn record(&mut self, lit: Lit, position: usize, reason: Reason) {
        debug_assert_eq!(self.value(lit), 0);
        self.values[lit.index()] = 1;
        self.values[(!lit).index()] = -1;
        self.causes[lit.var()] = Cause { level: self.levels.len() as u32, position: position as u32, reason };
    }

    /// Opens a level, with a decision unless the literal is true already.
    pub fn decide(&mut self, lit: Lit) {
        self.levels.push(self.lits.len());
        if self.value(lit) == 0 {
            self.set(lit, Reason::Decision);
        }
    }

    /// Undoes every level above `level`.
    pub fn truncate(&mut self, level: usize) {
        for lit in self.lits.drain(self.levels[level]..) {
            self.values[lit.index()] = 0;
            self.values[(!lit).index()] = 0;
        }
        self.levels.truncate(level);
    }
}
