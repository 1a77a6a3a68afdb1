//! Goes through a trace, and hands each witness to the code that judges its kind.

use super::{Checked, Marks, Objection, chain, condition, cover, require, uniqueness};
use crate::limit::{Budget, Limits, Stop};
use crate::step::{Candidate, Ending, Mode, Step, Technique, Trace, Witness};

/// The work that proving uniqueness for a trace, or trying out one sum or clue, may take, a few seconds.
const EFFORT: u64 = 1_000_000_000;

/// What the checker makes of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every step follows from its witness, and the ending is true.
    Valid,
    /// Something does not hold.
    Flawed {
        /// The first bad step, from 1; `None` if it is the ending that is wrong.
        step: Option<usize>,
        /// What is wrong.
        reason: String,
    },
    /// A limit came first.
    Unknown(Stop),
}

/// Checks a trace.
pub fn check(trace: &Trace) -> Verdict {
    check_within(trace, &Limits::default())
}

/// As [`check`], unless a limit comes first.
pub fn check_within(trace: &Trace, limits: &Limits) -> Verdict {
    let mut checker = Checker { trace, budget: limits.start().part(EFFORT), uniqueness_proved: false };
    let mut marks = Marks::new(&trace.puzzle);
    let mut at = None;
    let steps = trace.steps.iter().enumerate().try_for_each(|(index, step)| {
        at = Some(index + 1);
        checker.step(&marks, step)?;
        if trace.mode != Mode::All {
            marks.apply(step);
        }
        Ok(())
    });
    match steps.inspect(|()| at = None).and_then(|()| ending(&marks, trace)) {
        Ok(()) => Verdict::Valid,
        Err(Objection::Flaw(reason)) => Verdict::Flawed { step: at, reason },
        Err(Objection::Stop(stop)) => Verdict::Unknown(stop),
    }
}

struct Checker<'a> {
    trace: &'a Trace,
    budget: Budget<'a>,
    uniqueness_proved: bool,
}

impl Checker<'_> {
    fn step(&mut self, marks: &Marks, step: &Step) -> Checked {
        self.budget.check()?;
        let Step { placements, eliminations, witness, technique, pattern } = step;
        require!(placements.is_empty() != eliminations.is_empty(), "a step must either place or eliminate");
        marks.require_present(placements.iter().chain(eliminations))?;
        require!(fits(pattern.unwrap_or(*technique), witness), "the witness does not have the shape of {technique}");

        let all_follow =
            |follows: &dyn Fn(Candidate) -> bool| match eliminations.iter().find(|&&target| !follows(target)) {
                Some(&target) => Err(Objection::Flaw(format!("the witness does not rule out {}", marks.name(target)))),
                None if placements.is_empty() => Ok(()),
                None => Err(Objection::Flaw("this kind of witness places nothing".into())),
            };
        match witness {
            Witness::Single(set) => {
                let members = marks.base(*set)?;
                require!(members.len() == 1, "{} has {} candidates, not one", marks.set_name(*set), members.len());
                require!(members == *placements, "the witness places {} and nothing else", marks.name(members[0]));
                require!(!marks.is_placed(members[0].cell), "{} is placed already", marks.name(members[0]));
                Ok(())
            }
            Witness::Cover { bases, covers, fins } => all_follow(&cover::hall_set(marks, bases, covers, fins)?),
            Witness::Chain(links) => all_follow(&chain::chain(marks, links)?),
            Witness::Colouring { links, colours } => all_follow(&chain::colouring(marks, links, colours)?),
            Witness::Rectangle { cells, digits, support } => {
                self.require_uniqueness()?;
                uniqueness::rectangle(marks, *cells, *digits, support, eliminations, &mut self.budget)?;
                all_follow(&|_| true)
            }
            Witness::Sum(sum) => {
                condition::sum(marks, sum, eliminations, self.budget.part(EFFORT))?;
                all_follow(&|_| true)
            }
            Witness::Clue { index, cells } => {
                condition::clue(marks, *index, cells, eliminations, self.budget.part(EFFORT))?;
                all_follow(&|_| true)
            }
            Witness::Unchecked(rule) => Err(Objection::Flaw(format!("the rule {rule:?} gives no witness"))),
            Witness::Grave(extra) => {
                self.require_uniqueness()?;
                uniqueness::grave(marks, *extra)?;
                all_follow(&|target| marks.clash(target, *extra))
            }
            Witness::Argument { assumption, steps, contradiction } => {
                all_follow(&|target| target == *assumption)?;
                let mut inside = marks.clone();
                inside.place(*assumption);
                for (index, step) in steps.iter().enumerate() {
                    self.step(&inside, step).map_err(|objection| match objection {
                        Objection::Flaw(reason) => Objection::Flaw(format!("in inner step {}, {reason}", index + 1)),
                        stop => stop,
                    })?;
                    inside.apply(step);
                }
                cover::violator(&inside, contradiction)
            }
        }
    }

    fn require_uniqueness(&mut self) -> Checked {
        require!(self.trace.assumes_uniqueness, "the step assumes uniqueness, and the trace does not say so");
        if !std::mem::replace(&mut self.uniqueness_proved, true) {
            let is_unique = !uniqueness::has_two_solutions(&self.trace.puzzle, &mut self.budget)?;
            require!(is_unique, "the givens have more than one solution");
        }
        Ok(())
    }
}

fn fits(technique: Technique, witness: &Witness) -> bool {
    use Technique::*;
    match (technique, witness) {
        (NakedSet(size) | HiddenSet(size) | Fish(size), Witness::Cover { bases, fins, .. }) => {
            bases.len() == size && fins.is_empty()
        }
        (FinnedFish(size) | SashimiFish(size), Witness::Cover { bases, .. }) => bases.len() == size,
        (Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | XyzWing | AlsXz, Witness::Chain(links)) => {
            links.len() == 2
        }
        (CageSum | CagePointing, Witness::Sum(sum)) => sum.is_cage(),
        (InniesOuties, Witness::Sum(sum)) => !sum.is_cage(),
        (YWing | WWing, Witness::Chain(links)) => links.len() == 3,
        (
            Pointing | Claiming | BlockBlock | SueDeCoq | HallInterval | ChainExclusion | PileExclusion,
            Witness::Cover { .. },
        )
        | (RemotePairs | XChain | XyChain | Aic | AlsChain, Witness::Chain(_))
        | (NakedSingle | HiddenSingle, Witness::Single(_))
        | (SimpleColouring, Witness::Colouring { .. })
        | (UniqueRectangle(_), Witness::Rectangle { .. })
        | (Clue | CluePointing, Witness::Clue { .. })
        | (Custom, Witness::Unchecked(_))
        | (BugPlusOne, Witness::Grave(_))
        | (Shaving | Contradiction, Witness::Argument { .. }) => true,
        _ => false,
    }
}

fn ending(marks: &Marks, trace: &Trace) -> Checked {
    let is_solution = |digits: &Vec<_>| trace.puzzle.verify(digits.clone()).is_some();
    match (&trace.ending, marks.placed_digits()) {
        (Ending::Solved(claimed), placed) => {
            require!(placed.is_some(), "the status is solved, but the steps leave cells open");
            require!(placed.as_ref() == Some(claimed), "the solution is not what the steps give");
            require!(is_solution(claimed), "the solution breaks a rule");
        }
        (Ending::Multiple([a, b]), _) => require!(
            a != b && is_solution(a) && is_solution(b),
            "the status is multiple, but two solutions are not given"
        ),
        (Ending::Unsatisfiable(violator), _) => cover::violator(marks, violator)?,
        (Ending::Open | Ending::Stalled(_), placed) => {
            // A full grid that breaks a clue still has a step to show it.
            let is_over = placed.is_some_and(|digits| is_solution(&digits) || trace.puzzle.layout().has_only_units());
            require!(!is_over, "the steps place every cell, but the status is not solved");
        }
        (Ending::Unknown(_), _) => {}
    }
    Ok(())
}
