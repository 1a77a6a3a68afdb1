//! Where a finder reports its steps and its work.

use crate::limit::{Budget, Stop};
use crate::step::{Candidate, Step, Technique, Witness};

/// Tables take a bit for each two things, so this many is 128 MiB.
const MOST_ITEMS: usize = 1 << 15;

/// Whether to return the first step, or to sweep the board for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    First,
    All,
}

/// Takes each step as it is found, so that none pile up, and returns whether it wants more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Step) -> bool;

/// Why a finder leaves its loops early.
pub(super) enum Exit {
    Enough,
    Stop(Stop),
}

pub(super) type Flow<T = ()> = Result<T, Exit>;

/// Passes on a finder's steps, and holds it to its budget.
pub(super) struct Collector<'a, 'b> {
    pub technique: Technique,
    pub want: Want,
    pub budget: &'a mut Budget<'b>,
    pub sink: Sink<'a>,
}

impl Collector<'_, '_> {
    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        self.budget.spend(work).map_err(Exit::Stop)
    }

    #[inline]
    pub fn poll(&mut self, work: usize) -> Flow {
        self.budget.poll(work).map_err(Exit::Stop)
    }

    /// Charges for a table of `items` by `items` bits, and refuses one that is too large.
    pub fn afford(&mut self, items: usize) -> Flow {
        hold(items)?;
        self.spend(items * items / 256)
    }

    /// The size of the technique that is looked for.
    pub fn size(&self) -> usize {
        self.technique.size().unwrap_or(0)
    }

    pub fn push(&mut self, step: Step) -> Flow {
        let work = step.eliminations.len().max(64);
        if (self.sink)(step) && self.want == Want::All { self.spend(work) } else { Err(Exit::Enough) }
    }

    /// A pattern that removes nothing is no step.
    #[inline]
    pub fn eliminate(&mut self, eliminations: Vec<Candidate>, witness: impl FnOnce() -> Witness) -> Flow {
        if eliminations.is_empty() {
            self.poll(16)
        } else {
            self.push(Step::eliminating(self.technique, eliminations, witness()))
        }
    }
}

/// Refuses a list that has grown too long for a table.
pub(super) fn hold(items: usize) -> Flow {
    if items > MOST_ITEMS { Err(Exit::Stop(Stop::Effort)) } else { Ok(()) }
}
