//! Where a finder reports its steps and its work.

use crate::limit::{Budget, Stop, work};
use crate::step::{Candidate, Step, Technique, Violator, Witness};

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

/// A sink that wants every step.
#[inline]
pub(crate) fn every(mut take: impl FnMut(Step)) -> impl FnMut(Step) -> bool {
    move |step| {
        take(step);
        true
    }
}

/// Why a finder leaves its loops early.
#[derive(derive_more::From)]
pub(crate) enum Exit {
    Enough,
    #[from]
    Stop(Stop),
}

pub(crate) type Flow<T = ()> = Result<T, Exit>;

/// Passes on a finder's steps, and holds it to its budget.
pub(crate) struct Collector<'a, 'b> {
    pub technique: Technique,
    pub want: Want,
    pub budget: &'a mut Budget<'b>,
    sink: Sink<'a>,
    contradiction: Option<Violator>,
}

impl<'a, 'b> Collector<'a, 'b> {
    pub fn new(technique: Technique, want: Want, budget: &'a mut Budget<'b>, sink: Sink<'a>) -> Self {
        Collector { technique, want, budget, sink, contradiction: None }
    }

    /// Runs a finder to its end, or until no more steps are wanted, and returns a contradiction that it meets.
    #[inline]
    pub fn run(mut self, finder: impl FnOnce(&mut Self) -> Flow) -> Result<Option<Violator>, Stop> {
        if let Err(Exit::Stop(stop)) = finder(&mut self) { Err(stop) } else { Ok(self.contradiction) }
    }

    /// Ends the finder's work at a contradiction.
    pub fn fail(&mut self, contradiction: Violator) -> Flow {
        self.contradiction = Some(contradiction);
        Err(Exit::Enough)
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        self.budget.spend(work).map_err(Exit::Stop)
    }

    #[inline]
    pub fn poll(&mut self, work: usize) -> Flow {
        self.budget.poll(work).map_err(Exit::Stop)
    }

    /// Refuses a list that has grown too long for a table.
    pub fn hold(&self, items: usize) -> Flow {
        if items > MOST_ITEMS { Err(Exit::Stop(Stop::Effort)) } else { Ok(()) }
    }

    /// Charges for a table of `items` by `items` bits, and refuses one that is too large.
    pub fn afford(&mut self, items: usize) -> Flow {
        self.hold(items)?;
        self.spend(items * items / 256)
    }

    /// The size of the technique that is looked for.
    pub fn size(&self) -> usize {
        self.technique.size().unwrap_or(0)
    }

    /// Passes on steps that are paid for. For a first step, the sink chooses among them.
    pub fn show(&mut self, steps: impl IntoIterator<Item = Step>) -> Flow {
        if steps.into_iter().all(&mut *self.sink) { Ok(()) } else { Err(Exit::Enough) }
    }

    pub fn push(&mut self, step: Step) -> Flow {
        let cost = step.eliminations.len().max(work::STEP);
        if (self.sink)(step) && self.want == Want::All { self.spend(cost) } else { Err(Exit::Enough) }
    }

    /// A pattern that removes nothing is no step.
    #[inline]
    pub fn eliminate(&mut self, eliminations: Vec<Candidate>, witness: impl FnOnce() -> Witness) -> Flow {
        if eliminations.is_empty() {
            return self.poll(work::LIST);
        }
        self.push(Step::eliminating(self.technique, eliminations, witness()))
    }
}
