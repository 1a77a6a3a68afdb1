//! The named patterns. Each reads a position and reports steps; none uses the matcher.

mod agenda;
mod als;
mod chains;
mod colouring;
mod fish;
mod intersections;
mod links;
mod position;
mod singles;
mod subsets;
mod sue_de_coq;
mod turbot;
mod uniqueness;
mod web;
mod wings;

pub(crate) use position::{Mark, Position, candidate};
pub(crate) use singles::Singles;

use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::step::{Candidate, Step, Technique, Witness};

/// Evaluates `$body` with `$mask` naming a mask of at least `$width` bits. Two widths are
/// enough here, and each is another copy of every strategy.
macro_rules! with_pattern_mask {
    ($width:expr, $mask:ident => $body:expr) => {
        if $width <= 64 {
            type $mask = u64;
            $body
        } else {
            type $mask = $crate::bits::Wide;
            $body
        }
    };
}
pub(crate) use with_pattern_mask;

/// Whether to return the first step, or to sweep the board for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    First,
    All,
}

/// Takes each step as it is found, so that none pile up, and returns whether it wants more.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Step) -> bool;

/// Finds the steps of one technique in a position.
pub(crate) fn find<M: Mask>(
    technique: Technique,
    position: &Position<M>,
    want: Want,
    budget: &mut Budget,
    sink: Sink,
) -> Result<(), Stop> {
    use Technique::*;
    let mut found = Found { technique, want, budget, sink };
    let outcome = match technique {
        NakedSingle => singles::naked(position, &mut found),
        HiddenSingle => singles::hidden(position, &mut found),
        Pointing | Claiming => intersections::locked(position, &mut found),
        BlockBlock => intersections::block_block(position, &mut found),
        NakedSet(size) => subsets::naked(position, size, &mut found),
        HiddenSet(size) => subsets::hidden(position, size, &mut found),
        Fish(size) => fish::plain(position, size, &mut found),
        FinnedFish(size) | SashimiFish(size) => fish::finned(position, size, &mut found),
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle => turbot::find(position, &mut found),
        YWing | XyzWing => wings::y_wing(position, &mut found),
        WWing => wings::w_wing(position, &mut found),
        SimpleColouring => colouring::find(position, &mut found),
        RemotePairs | XChain | XyChain | Aic | AlsChain => chains::find(position, &mut found),
        AlsXz => als::xz(position, &mut found),
        SueDeCoq => sue_de_coq::find(position, &mut found),
        UniqueRectangle(kind) => uniqueness::rectangles(position, kind, &mut found),
        BugPlusOne => uniqueness::grave(position, &mut found),
        CageSum | CagePointing | InniesOuties => Ok(()),
        ChainExclusion | PileExclusion | HallInterval | Custom | Shaving | Contradiction => Ok(()),
    };
    match outcome {
        Err(Exit::Stop(stop)) => Err(stop),
        Ok(()) | Err(Exit::Enough) => Ok(()),
    }
}

/// Why a strategy leaves its loops early.
enum Exit {
    Enough,
    Stop(Stop),
}

type Flow<T = ()> = Result<T, Exit>;

/// Passes on a strategy's steps, and holds it to its budget.
struct Found<'a, 'b> {
    technique: Technique,
    want: Want,
    budget: &'a mut Budget<'b>,
    sink: Sink<'a>,
}

impl Found<'_, '_> {
    #[inline]
    fn spend(&mut self, work: usize) -> Flow {
        self.budget.spend(work).map_err(Exit::Stop)
    }

    #[inline]
    fn poll(&mut self, work: usize) -> Flow {
        self.budget.poll(work).map_err(Exit::Stop)
    }

    fn push(&mut self, step: Step) -> Flow {
        let work = step.eliminations.len().max(64);
        if (self.sink)(step) && self.want == Want::All { self.spend(work) } else { Err(Exit::Enough) }
    }

    /// A pattern that removes nothing is no step.
    #[inline]
    fn eliminate(&mut self, eliminations: Vec<Candidate>, witness: impl FnOnce() -> Witness) -> Flow {
        if eliminations.is_empty() {
            self.poll(16)
        } else {
            self.push(Step::eliminating(self.technique, eliminations, witness()))
        }
    }
}

/// Visits each choice of `size` among `items` whose masks have at most `most` members between
/// them, with the indices chosen and their union.
fn choose<M: Mask>(
    items: &[(usize, M)],
    (size, most): (usize, usize),
    found: &mut Found,
    visit: &mut dyn FnMut(&[usize], M, &mut Found) -> Flow,
) -> Flow {
    struct Search<'a, M> {
        chosen: Vec<usize>,
        size: usize,
        most: usize,
        visit: &'a mut dyn FnMut(&[usize], M, &mut Found) -> Flow,
    }
    fn extend<M: Mask>(search: &mut Search<M>, items: &[(usize, M)], union: M, found: &mut Found) -> Flow {
        let missing = search.size - search.chosen.len();
        if missing == 0 {
            return (search.visit)(&search.chosen, union, found);
        }
        found.spend(items.len())?;
        for (at, &(index, mask)) in items.iter().enumerate().take((items.len() + 1).saturating_sub(missing)) {
            if (union | mask).count() <= search.most {
                search.chosen.push(index);
                extend(search, &items[at + 1..], union | mask, found)?;
                search.chosen.pop();
            }
        }
        Ok(())
    }
    if items.len() < size {
        return found.spend(1);
    }
    extend(&mut Search { chosen: Vec::with_capacity(size), size, most, visit }, items, M::EMPTY, found)
}
