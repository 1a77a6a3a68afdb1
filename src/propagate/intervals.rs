//! Bounds and range consistency on one unit, through its Hall intervals: runs of whole numbers
//! that contain as many cells as they have values.
//!
//! The pruner is that of López-Ortiz, Quimper, Tromp and van Beek (2003). It takes the cells by
//! their upper bounds and gives each the least free value from its lower bound on. When an upper
//! bound is taken, the run of taken values that ends there is a Hall interval. A mirrored pass
//! does the same downwards. Masks stand in for their path-compressed trees and buckets for their
//! sort, so a pass takes O(n) word operations.

use itertools::Itertools;

use crate::bits::Mask;
use crate::model::{Digit, Layout};

/// The end of a bucket.
const NONE: u32 = u32::MAX;

/// The number of whole numbers from one digit's value to a later one's, both included.
fn width(layout: &Layout, cell: usize, low: Digit, high: Digit) -> u64 {
    layout.value(cell, high).abs_diff(layout.value(cell, low)).saturating_add(1)
}

#[derive(Clone, Debug)]
pub(crate) struct IntervalPruner<'a, M> {
    layout: &'a Layout,
    /// The values that the gaps are those of.
    values: &'a [i64],
    /// Whether a cell loses all of a Hall interval, and not only its bounds.
    interior: bool,
    /// For each digit, how many whole numbers lie between its value and the next digit's.
    gaps: Vec<u64>,
    /// The digits that a gap follows, downwards and upwards.
    before_gaps: [M; 2],
    /// What is still free of the gap that follows each digit.
    room: Vec<u64>,
    /// The open cells, with what they keep and the next in their bucket.
    open: Vec<(usize, M, u32)>,
    /// For each digit, the first open cell that ends there.
    buckets: Vec<u32>,
}

impl<'a, M: Mask> IntervalPruner<'a, M> {
    pub fn new(layout: &'a Layout, interior: bool) -> Self {
        let (room, buckets) = (vec![0; layout.digits() + 1], vec![NONE; layout.digits() + 1]);
        let (gaps, before_gaps, open) = (room.clone(), [M::EMPTY; 2], Vec::new());
        IntervalPruner { layout, values: &[], interior, gaps, before_gaps, room, open, buckets }
    }

    #[cold]
    fn find_gaps(&mut self, cell: usize) {
        (self.values, self.before_gaps) = (self.layout.values(cell), [M::EMPTY; 2]);
        for (low, high) in self.layout.digits_in(cell).iter().tuple_windows() {
            self.gaps[usize::from(low)] = width(self.layout, cell, low, high) - 2;
            if self.gaps[usize::from(low)] > 0 {
                self.before_gaps = [self.before_gaps[0] | M::digit(high), self.before_gaps[1] | M::digit(low)];
            }
        }
    }

    /// Returns `None` if the cells cannot all differ within their bounds, or else whether any
    /// loses a digit. No cell may be empty. A bound that moves can allow more, in another call.
    pub fn prune(&mut self, cells: &[usize], candidates: &[M]) -> Option<bool> {
        let (mut fixed, mut pool) = (M::EMPTY, M::EMPTY);
        self.open.clear();
        for &cell in cells {
            let digits = candidates[cell];
            if digits.has_several() {
                self.open.push((cell, digits, NONE));
                pool |= digits;
            } else if fixed.meets(digits) {
                return None;
            } else {
                fixed |= digits;
            }
        }
        // Anything beyond singles needs a pair and a cell outside it.
        if self.open.len() < 3 && !pool.meets(fixed) {
            return Some(false);
        }
        if !std::ptr::eq(self.values, self.layout.values(cells[0])) {
            self.find_gaps(cells[0]);
        }
        Some(self.pass::<true>(fixed, pool)? | self.pass::<false>(fixed, pool)?)
    }

    /// After a successful [`prune`](Self::prune): each open cell, and what it keeps.
    pub fn kept(&self) -> impl Iterator<Item = (usize, M)> {
        self.open.iter().map(|&(cell, kept, _)| (cell, kept))
    }

    /// Takes from each cell the Hall intervals that end before it does, with the digits rising or falling.
    fn pass<const UP: bool>(&mut self, fixed: M, pool: M) -> Option<bool> {
        let first = |set: M| if UP { set.least() } else { set.greatest() };
        let last = |set: M| if UP { set.greatest() } else { set.least() };
        let before = |digit: Digit| if UP { M::less_than(digit) } else { !M::up_to(digit) };
        let mut ends = M::EMPTY;
        for (index, (_, digits, next)) in self.open.iter_mut().enumerate() {
            let end = last(*digits);
            *next = if ends.has_digit(end) { self.buckets[usize::from(end)] } else { NONE };
            self.buckets[usize::from(end)] = index as u32;
            ends |= M::digit(end);
        }
        let (mut free, mut free_gaps, mut hall, mut changed) =
            (!fixed, self.before_gaps[usize::from(UP)], fixed, false);
        for digit in (free_gaps & before(last(pool)) & !before(first(pool))).digits() {
            self.room[usize::from(digit)] = self.gaps[usize::from(digit) - usize::from(!UP)];
        }
        while !ends.is_empty() {
            let end = first(ends);
            ends &= !M::digit(end);
            let (within, mut index) = (before(end) | M::digit(end), self.buckets[usize::from(end)]);
            while let Some((_, digits, next)) = self.open.get_mut(index as usize) {
                let choices = (free & within | free_gaps & before(end)) & !before(first(*digits));
                let outside = *digits & !hall;
                if choices.is_empty() || outside.is_empty() {
                    return None;
                }
                let choice = first(choices);
                if free.has_digit(choice) {
                    free &= !M::digit(choice);
                } else {
                    self.room[usize::from(choice)] -= 1;
                    if self.room[usize::from(choice)] == 0 {
                        free_gaps &= !M::digit(choice);
                    }
                }
                let kept = if self.interior { outside } else { *digits & !before(first(outside)) };
                changed |= kept != *digits;
                (*digits, index) = (kept, *next);
            }
            if !free.has_digit(end) {
                let untaken = (free | free_gaps) & before(end);
                hall |= if untaken.is_empty() { within } else { within & !before(last(untaken)) & !untaken };
            }
        }
        Some(changed)
    }
}

/// Cells whose bounds lie in an interval of no more values than there are cells.
pub(crate) struct HallInterval<M> {
    pub digits: M,
    pub cells: Vec<usize>,
    /// The other cells that lose digits to it, and those.
    pub losses: Vec<(usize, M)>,
}

/// The witnesses of a unit's removals, narrowest first; or an interval with too many cells. Each
/// removal goes to the first that makes it.
pub(crate) fn hall_intervals<M: Mask>(
    layout: &Layout,
    unit: usize,
    candidates: &[M],
    interior: bool,
) -> Result<Vec<HallInterval<M>>, HallInterval<M>> {
    let cells = &layout.units()[unit].cells;
    let spans =
        cells.iter().map(|&cell| (candidates[cell].greatest(), candidates[cell].least())).sorted().collect_vec();
    let mut tight = Vec::new();
    for low in spans.iter().fold(M::EMPTY, |lows, &(_, low)| lows | M::digit(low)).digits() {
        let mut inside = 0;
        for group in spans.chunk_by(|a, b| a.0 == b.0).filter(|group| group[0].0 >= low) {
            inside += group.iter().filter(|&&(_, own)| own >= low).count() as u64;
            let (high, width) = (group[0].0, width(layout, cells[0], low, group[0].0));
            tight.extend((inside >= width).then_some((inside == width, width, low, high)));
        }
    }
    let (mut left, mut intervals) = (cells.iter().map(|&cell| candidates[cell]).collect_vec(), Vec::new());
    for (fits, _, low, high) in tight.into_iter().sorted() {
        let digits = M::up_to(high) & !M::less_than(low);
        let mut losses = Vec::new();
        for (&cell, left) in cells.iter().zip(&mut left).filter(|(_, left)| left.meets(digits)) {
            let own = candidates[cell];
            if own.meets(!digits) && (interior || digits.has_digit(own.least()) || digits.has_digit(own.greatest())) {
                losses.push((cell, own & digits));
                *left &= !digits;
            }
        }
        if !fits || !losses.is_empty() {
            let cells = cells.iter().copied().filter(|&cell| !candidates[cell].meets(!digits)).collect();
            let interval = HallInterval { digits, cells, losses };
            if !fits {
                return Err(interval);
            }
            intervals.push(interval);
        }
    }
    Ok(intervals)
}
