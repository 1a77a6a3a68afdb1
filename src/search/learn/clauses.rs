//! Learnt clauses: two watched literals each, and deletion of the long and idle.

use super::trail::{Falsified, Lit, PER_LITERAL, Reason, Trail};

/// Each conflict counts this much less towards a clause's activity than the next.
const DECAY: f32 = 0.9999;
/// The share of the clauses that a reduction deletes.
const DELETED: f64 = 0.3;
/// The clauses are reduced at once if they take more words than this.
const MOST_WORDS: usize = 1 << 24;

/// A clause in the arena is its length, where the last search for a watch ended, its index in
/// `infos`, and then its literals.
const HEADER: usize = 3;

#[derive(Clone, Copy)]
struct Watch {
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Copy)]
struct ClauseInfo {
    at: u32,
    /// How much it took part in recent conflicts. It is infinite for a clause that must stay.
    activity: f32,
}

pub(super) struct Clauses {
    arena: Vec<Lit>,
    infos: Vec<ClauseInfo>,
    watches: Vec<Vec<Watch>>,
    /// How much of the trail has been seen.
    head: usize,
    bump: f32,
    pub work: u64,
}

impl Clauses {
    pub fn new(vars: usize) -> Self {
        let watches = vec![Vec::new(); 2 * vars];
        Clauses { arena: Vec::new(), infos: Vec::new(), watches, head: 0, bump: 1.0, work: 0 }
    }

    pub fn len(&self) -> usize {
        self.infos.len()
    }

    pub fn is_full(&self) -> bool {
        self.arena.len() > MOST_WORDS
    }

    #[inline]
    pub fn lits(&self, at: u32) -> &[Lit] {
        &self.arena[at as usize + HEADER..][..self.arena[at as usize].index()]
    }

    /// Adds a clause of two or more literals, and watches the first two.
    pub fn add(&mut self, lits: &[Lit], must_stay: bool) -> u32 {
        self.store(lits, if must_stay { f32::INFINITY } else { self.bump })
    }

    fn store(&mut self, lits: &[Lit], activity: f32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([Lit(lits.len() as u32), Lit(2), Lit(self.infos.len() as u32)]);
        self.arena.extend(lits);
        self.infos.push(ClauseInfo { at: clause, activity });
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause });
        clause
    }

    /// Credits the clauses that one conflict used.
    pub fn note_use(&mut self, used: &[u32]) {
        used.iter().for_each(|&at| self.infos[self.arena[at as usize + 2].index()].activity += self.bump);
        self.bump /= DECAY;
    }

    pub fn has_work(&self, trail: &Trail) -> bool {
        self.head < trail.lits.len()
    }

    /// Visits the clauses that watch newly false literals, until one of them sets a literal.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Falsified> {
        let end = trail.lits.len();
        while self.head < end && trail.lits.len() == end {
            let lit = !trail.lits[self.head];
            self.head += 1;
            if !self.watches[lit.index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[lit.index()]);
                let outcome = self.visit(lit, &mut watches, trail);
                self.watches[lit.index()] = watches;
                outcome?;
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, lit: Lit, watches: &mut Vec<Watch>, trail: &mut Trail) -> Result<(), Falsified> {
        self.work += watches.len() as u64;
        let (mut next, mut kept, mut outcome) = (0, 0, Ok(()));
        let list = &mut watches[..];
        while let Some(&watch) = list.get(next) {
            next += 1;
            list[kept] = watch;
            kept += 1;
            if trail.value(watch.blocker) > 0 {
                continue;
            }
            self.work += PER_LITERAL;
            let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
            let lits = &mut rest[..header[0].index()];
            let other = Lit(lits[0].0 ^ lits[1].0 ^ lit.0);
            let value = trail.value(other);
            if value > 0 {
                list[kept - 1].blocker = other;
                continue;
            }
            let (from, is_open) = (header[1].index(), |&lit: &Lit| trail.value(lit) >= 0);
            let found = (lits[from..].iter().position(is_open).map(|at| at + from))
                .or_else(|| lits[2..from].iter().position(is_open).map(|at| at + 2));
            if let Some(at) = found {
                header[1] = Lit(at as u32);
                let new = lits[at];
                if trail.value(new) > 0 {
                    list[kept - 1].blocker = new;
                } else {
                    (lits[0], lits[1], lits[at]) = (other, new, lit);
                    self.watches[new.index()].push(Watch { blocker: other, clause: watch.clause });
                    kept -= 1;
                }
            } else if value == 0 {
                trail.set(other, Reason::Clause(watch.clause));
            } else {
                outcome = Err((None, Reason::Clause(watch.clause)));
                break;
            }
        }
        watches.drain(kept..next);
        outcome
    }

    pub fn undo(&mut self, kept: usize) {
        self.head = self.head.min(kept);
    }

    /// Deletes the least useful clauses, and drops what the root has decided. The trail must be
    /// at the root's fixpoint.
    pub fn reduce(&mut self, trail: &Trail) {
        self.work += (self.arena.len() + self.watches.len()) as u64;
        let (old, mut infos) = (std::mem::take(&mut self.arena), std::mem::take(&mut self.infos));
        let length = |info: &ClauseInfo| old[info.at as usize].index();
        // Positive floats sort as their bits do.
        infos.sort_by_cached_key(|info| (info.activity / (length(info) as f32).powi(2)).to_bits());
        let deleted = (infos.len() as f64 * DELETED).ceil() as usize;
        let deleted = deleted.min(infos.partition_point(|info| info.activity.is_finite()));
        for watches in &mut self.watches {
            watches.shrink_to(2 * watches.len() + 16);
            watches.clear();
        }
        let mut lits = Vec::new();
        for info in infos[deleted..].iter().rev() {
            lits.clear();
            lits.extend(old[info.at as usize + HEADER..][..length(info)].iter().filter(|&&lit| trail.value(lit) >= 0));
            if lits.iter().all(|&lit| trail.value(lit) == 0) {
                self.store(&lits, info.activity / self.bump);
            }
        }
        self.bump = 1.0;
    }
}
