//! The enumeration behind subsets, fish and almost locked sets.

use super::collector::{Collector, Flow};
use crate::bits::Mask;

/// Visits each choice of `size` among `items` whose masks have at most `most` members between
/// them, with the items chosen and their union.
pub(super) fn choose<T: Copy, M: Mask>(
    items: &[(T, M)],
    (size, most): (usize, usize),
    found: &mut Collector,
    visit: Visit<T, M>,
) -> Flow {
    if items.len() < size {
        return found.spend(1);
    }
    Chooser { chosen: Vec::with_capacity(size), size, most, visit }.extend(items, M::EMPTY, found)
}

type Visit<'a, T, M> = &'a mut dyn FnMut(&[T], M, &mut Collector) -> Flow;

struct Chooser<'a, T, M> {
    chosen: Vec<T>,
    size: usize,
    most: usize,
    visit: Visit<'a, T, M>,
}

impl<T: Copy, M: Mask> Chooser<'_, T, M> {
    fn extend(&mut self, items: &[(T, M)], union: M, found: &mut Collector) -> Flow {
        let missing = self.size - self.chosen.len();
        if missing == 0 {
            return (self.visit)(&self.chosen, union, found);
        }
        found.spend(items.len())?;
        for (at, &(item, mask)) in items.iter().enumerate().take((items.len() + 1).saturating_sub(missing)) {
            if (union | mask).count() <= self.most {
                self.chosen.push(item);
                self.extend(&items[at + 1..], union | mask, found)?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
