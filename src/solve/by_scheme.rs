//! Plain depth-first search under a scheme, so that its strength can be weighed against its cost.

use std::str::FromStr;

use itertools::Itertools;
use strum::{Display, EnumMessage, VariantArray};

use super::{Answer, Solver};
use crate::limit::{Limits, Stop};
use crate::model::{Layout, Puzzle, Unit};
use crate::names;
use crate::scheme::{Cost, Refusal, Scheme};
use crate::search::Tally;

/// Which open cell to branch on. Its lowest digit is tried first, and then removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Branch {
    /// `first-fail`: the first cell with the fewest candidates.
    #[default]
    FirstFail,
    /// `input-order`: the first cell.
    InputOrder,
    /// `degree`: of the cells with the fewest candidates, the first with the most open cells in its units.
    Degree,
}

impl FromStr for Branch {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        names::parse(["branching rule", "rules"], text).map_err(|error| error.0)
    }
}

impl Branch {
    fn choose(self, layout: &Layout, sizes: &[usize]) -> Option<usize> {
        let mut open = sizes.iter().positions(|&size| size > 1);
        match self {
            Branch::InputOrder => open.next(),
            Branch::FirstFail => open.min_by_key(|&cell| sizes[cell]),
            Branch::Degree => {
                let open_cells = |unit: &Unit| unit.cells.iter().filter(|&&cell| sizes[cell] > 1).count();
                let open_cells = layout.units().iter().map(open_cells).collect_vec();
                let degree = |cell: usize| layout.units_of(cell).map(|unit| open_cells[unit]).sum::<usize>();
                open.min_set_by_key(|&cell| sizes[cell]).into_iter().min_by_key(|&cell| std::cmp::Reverse(degree(cell)))
            }
        }
    }
}

/// A search that runs a scheme to its fixpoint at every node.
///
/// ```
/// let puzzle = hallset::parse("1...............")?;
/// let outcome = hallset::Search::default().run(&"matching".parse()?, &puzzle, &Default::default())?;
/// assert_eq!((outcome.answer.is_unique(), outcome.failures), (Some(false), 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// Where to branch.
    pub branch: Branch,
    /// The most nodes to visit.
    pub node_limit: Option<u64>,
    /// Whether to stop at one solution, and not look for a second.
    pub first: bool,
}

/// The result of a [`Search`], and what it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Searched {
    /// The verified answer.
    pub answer: Answer,
    /// The limit that ended the search, even if it came after a solution.
    pub stop: Option<Stop>,
    /// The fixpoints computed, the root included.
    pub nodes: u64,
    /// Those that were contradictions.
    pub failures: u64,
    /// What the rules did in all of them.
    pub cost: Cost,
}

impl Search {
    /// Solves `puzzle` with the rules of `scheme`.
    pub fn run(&self, scheme: &Scheme, puzzle: &Puzzle, limits: &Limits) -> Result<Searched, Refusal> {
        let budget = &limits.start();
        let seen = scheme.view(puzzle);
        let mut runner = scheme.runner(&seen, None, budget, false);
        let (mut tally, mut nodes, mut failures, mut sizes) = (Tally::default(), 0, 0, Vec::new());
        let mut search = || loop {
            budget.check()?;
            if self.node_limit == Some(nodes) {
                return Err(Stop::Nodes);
            }
            nodes += 1;
            if runner.settle()? {
                sizes.clear();
                runner.sizes(&mut sizes);
                if let Some(cell) = self.branch.choose(puzzle.layout(), &sizes) {
                    runner.guess(cell);
                    continue;
                }
                tally.solutions[tally.count as usize] =
                    Some(runner.candidates().iter().filter_map(|digits| digits.single()).collect());
                tally.count += 1;
            } else {
                failures += 1;
            }
            if tally.count == if self.first { 1 } else { 2 } || !runner.refute() {
                return Ok(());
            }
        };
        let stop = match scheme.admits(puzzle, budget) {
            Ok(admitted) => admitted.map(|()| search().err())?,
            Err(stop) => Some(stop),
        };
        let mut cost = Cost::default();
        runner.report(&mut cost);
        let answer = Solver::new().first(self.first).limits(limits.clone()).answer(puzzle, Tally { stop, ..tally });
        Ok(Searched { answer, stop, nodes, failures, cost })
    }
}
