//! Pairs the jigsaw layouts of an input with their givens.

use super::batch::{Batch, Record};
use crate::format::ReadError;
use crate::format::line::plain;
use crate::format::source::LineSource;
use crate::format::text::jigsaw::{Regions, could_start};

/// The lines of words that may stand between the givens and their layout.
const MOST_BETWEEN: usize = 8;

#[derive(Default)]
pub(crate) struct Layouts {
    /// A layout that stood before its givens.
    leading: Option<Regions>,
    /// Its line, until a puzzle has taken it.
    unused: Option<usize>,
    /// If the input opens with a layout, each one holds for all the puzzles up to the next.
    pub all_lead: bool,
    any_followed: bool,
    /// Whether a blank line has come since the last puzzle.
    pub is_apart: bool,
}

impl Layouts {
    /// Gives a layout to the puzzle that it belongs to. That is the one before it, unless it stands nearer to the next.
    pub fn add(&mut self, regions: Regions, line: usize, batch: &mut Batch, is_followed: bool) -> Option<ReadError> {
        if self.all_lead || (self.is_apart && is_followed) {
            self.leading = Some(regions);
            return self.unused.replace(line).map(lone);
        }
        self.any_followed = true;
        let Some(slot) = batch.records.last_mut().and_then(Record::regions) else { return Some(lone(line)) };
        *slot = Some(regions);
        None
    }

    #[inline]
    pub fn give(&mut self, record: &mut Record) {
        self.is_apart = false;
        if self.leading.is_some()
            && let Some(slot) = record.regions()
        {
            (*slot, self.unused) = (if self.all_lead { self.leading.clone() } else { self.leading.take() }, None);
        }
    }

    pub fn unused(&mut self) -> Option<ReadError> {
        self.unused.take().map(lone)
    }

    /// Whether a layout may come next. It waits for input only if one has come before, since a
    /// person or a program may be waiting for the answer.
    pub fn may_follow(&self, source: &mut LineSource) -> bool {
        if plain::start(source.upcoming()).is_some() {
            return false;
        }
        for at in 0..MOST_BETWEEN {
            match if self.any_followed { source.peek(at) } else { source.peek_at_hand(at) } {
                Some(line) if line.class.is_filler() && !could_start(&line.text) => {}
                line => return line.is_some_and(|line| could_start(&line.text)),
            }
        }
        false
    }
}

fn lone(line: usize) -> ReadError {
    ReadError::new("this is the layout of a jigsaw's regions, with no givens beside it").on(line)
}
