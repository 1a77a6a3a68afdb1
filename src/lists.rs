//! Many short lists in one allocation.

use std::ops::{Index, Range};

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list lies in [`items`](Self::items).
    #[inline]
    pub fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    /// All the lists, end to end.
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Lists<U> {
        Lists { starts: self.starts.clone(), items: self.items.iter().copied().map(change).collect() }
    }
}

impl Lists<u32> {
    /// For each number below `keys`, the lists that hold it. `pause` is called now and then, and
    /// its error ends the work.
    pub fn transpose<E>(&self, keys: usize, pause: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let mut starts = vec![0; keys + 2];
        for items in self.items.chunks(1 << 16) {
            pause()?;
            items.iter().for_each(|&item| starts[item as usize + 2] += 1);
        }
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; self.items.len()];
        for list in 0..self.len() {
            if list.is_multiple_of(1 << 10) {
                pause()?;
            }
            for &item in &self[list] {
                let next = &mut starts[item as usize + 1];
                items[*next as usize] = list as u32;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Lists { starts, items })
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
