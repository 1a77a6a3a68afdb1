//! Many short lists in one allocation.

use std::ops::{Index, Range};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    /// With room for so many items, in as many lists.
    pub fn with_capacity(items: usize) -> Self {
        let mut starts = Vec::with_capacity(items + 1);
        starts.push(0);
        Lists { starts, items: Vec::with_capacity(items) }
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// Puts each item in the list with its key. `pairs` is called twice.
    pub fn gather<I: Iterator<Item = (usize, T)>>(keys: usize, pairs: impl Fn() -> I) -> Self
    where
        T: Default,
    {
        let mut starts = vec![0; keys + 2];
        pairs().for_each(|(key, _)| starts[key + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        pairs().for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
        starts.pop();
        Lists { starts, items }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list lies in [`items`](Self::items).
    #[inline]
    pub fn span(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|span| &self.items[span[0] as usize..span[1] as usize])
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

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
