//! A queue of indices that holds each at most once.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

#[derive(Clone, Debug)]
pub(crate) struct Worklist {
    queue: VecDeque<u32>,
    queued: FixedBitSet,
}

impl Worklist {
    /// An empty list for the indices below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Worklist { queue: VecDeque::with_capacity(capacity), queued: FixedBitSet::with_capacity(capacity) }
    }

    #[inline]
    pub fn push(&mut self, index: usize) {
        if !self.queued.put(index) {
            self.queue.push_back(index as u32);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let index = self.queue.pop_front()? as usize;
        self.queued.remove(index);
        Some(index)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
