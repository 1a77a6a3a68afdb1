//! Queues of indices that hold each at most once.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::bits::Mask;
use crate::model::primitive::Primitives;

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

/// The primitives whose cells have changed. The first comes out first, so clues go before what they imply.
#[derive(Clone, Debug)]
pub(crate) struct PrimitiveQueue {
    words: Vec<u64>,
    /// The words before this are empty.
    first: usize,
}

impl PrimitiveQueue {
    /// Holds the primitives below `changed`.
    pub fn new(primitives: &Primitives, changed: usize) -> Self {
        let word = |at: usize| u64::below(changed.saturating_sub(64 * at).min(64));
        PrimitiveQueue { words: (0..primitives.all().len().div_ceil(64)).map(word).collect(), first: 0 }
    }

    #[inline]
    pub fn wake(&mut self, primitives: &Primitives, cell: usize) {
        for &(at, word) in primitives.of_cell(cell) {
            self.words[at as usize] |= word;
            self.first = self.first.min(at as usize);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.first += self.words[self.first..].iter().take_while(|&&word| word == 0).count();
        let word = self.words.get_mut(self.first)?;
        Some(64 * self.first + std::mem::replace(word, word.without_lowest()).lowest())
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.words[index / 64] &= !(1 << (index % 64));
    }

    pub fn clear(&mut self) {
        self.words[self.first..].fill(0);
        self.first = self.words.len();
    }
}

/// The same, where slow primitives wait for all others and then take turns.
#[derive(Clone, Debug)]
pub(crate) struct PrimitiveAgenda {
    pub changed: PrimitiveQueue,
    waiting: Worklist,
}

impl PrimitiveAgenda {
    /// Holds the primitives below `changed`.
    pub fn new(primitives: &Primitives, changed: usize) -> Self {
        let waiting = Worklist::new(primitives.all().len());
        PrimitiveAgenda { changed: PrimitiveQueue::new(primitives, changed), waiting }
    }

    /// The next of the primitives below `used`.
    #[inline]
    pub fn pop(&mut self, primitives: &Primitives, used: usize) -> Option<usize> {
        while let Some(index) = self.changed.pop().filter(|&index| index < used) {
            if !primitives[index].is_slow() {
                return Some(index);
            }
            self.waiting.push(index);
        }
        self.waiting.pop()
    }

    pub fn clear(&mut self) {
        self.changed.clear();
        self.waiting.clear();
    }
}
