//! The variables in order of how active they were in recent conflicts (VSIDS).

const ABSENT: u32 = u32::MAX;
/// Each conflict counts this much less than the next.
const DECAY: f32 = 0.997;
/// The most variables that are weighed for one decision.
const MOST_WEIGHED: usize = 400;

pub(super) struct ActivityOrder {
    activity: Vec<f32>,
    bump: f32,
    heap: Vec<u32>,
    /// Each variable's index in the heap.
    slots: Vec<u32>,
    queue: Vec<usize>,
}

impl ActivityOrder {
    /// Before any conflict, variables come in the order of their small positive `activity`.
    pub fn new(activity: Vec<f32>) -> Self {
        let all: Vec<u32> = (0..activity.len() as u32).collect();
        let mut order = ActivityOrder { activity, bump: 1.0, heap: all.clone(), slots: all, queue: Vec::new() };
        (0..order.heap.len() / 2).rev().for_each(|slot| order.sink(slot));
        order
    }

    /// Credits the variables that one conflict involved.
    pub fn note_conflict(&mut self, vars: &[u32]) {
        for &var in vars {
            self.activity[var as usize] += self.bump;
            if self.slots[var as usize] != ABSENT {
                self.rise(self.slots[var as usize] as usize);
            }
        }
        self.bump /= DECAY;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity = (*activity / self.bump).max(1e-25));
            self.bump = 1.0;
        }
    }

    #[inline]
    pub fn insert(&mut self, var: usize) {
        if self.slots[var] == ABSENT {
            self.heap.push(var as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    /// Among the most active variables, the one whose activity times `weight` is greatest.
    /// Weights are at most 1, and `None` for a variable that is set; such a one may leave the
    /// order until it is inserted again.
    pub fn best(&mut self, weight: impl Fn(usize) -> Option<f32>) -> Option<usize> {
        while weight(*self.heap.first()? as usize).is_none() {
            self.slots[self.heap.swap_remove(0) as usize] = ABSENT;
            if !self.heap.is_empty() {
                self.sink(0);
            }
        }
        let (mut best, mut top) = (self.heap[0] as usize, 0.0);
        self.queue.clear();
        self.queue.push(0);
        for next in 0..MOST_WEIGHED {
            let Some(&slot) = self.queue.get(next).filter(|&&slot| slot < self.heap.len()) else { break };
            let var = self.heap[slot] as usize;
            if self.activity[var] > top {
                self.queue.extend([2 * slot + 1, 2 * slot + 2]);
                let score = self.activity[var] * weight(var).unwrap_or(0.0);
                if score > top {
                    (best, top) = (var, score);
                }
            }
        }
        Some(best)
    }

    #[inline]
    fn rise(&mut self, mut slot: usize) {
        let var = self.heap[slot];
        while slot > 0 && self.activity[self.heap[(slot - 1) / 2] as usize] < self.activity[var as usize] {
            self.put(slot, self.heap[(slot - 1) / 2]);
            slot = (slot - 1) / 2;
        }
        self.put(slot, var);
    }

    fn sink(&mut self, mut slot: usize) {
        let var = self.heap[slot];
        while let Some(&left) = self.heap.get(2 * slot + 1) {
            let right = self.heap.get(2 * slot + 2).copied().unwrap_or(left);
            let child = 2 * slot + 1 + usize::from(self.activity[right as usize] > self.activity[left as usize]);
            if self.activity[self.heap[child] as usize] <= self.activity[var as usize] {
                break;
            }
            self.put(slot, self.heap[child]);
            slot = child;
        }
        self.put(slot, var);
    }

    #[inline]
    fn put(&mut self, slot: usize, var: u32) {
        self.heap[slot] = var;
        self.slots[var as usize] = slot as u32;
    }
}
