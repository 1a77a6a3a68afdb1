//! Solves a puzzle a step at a time, easiest step first.

use std::collections::HashSet;

use itertools::Itertools;

use crate::bits::Mask;
use crate::limit::{Budget, Limits, Stop};
use crate::model::Puzzle;
use crate::pattern::{Position, Want, with_pattern_mask};
use crate::scheme::{FullLadder, Offer, Refusal, Rung, Scheme, argument, exclusion};
use crate::search::{Weights, two_solutions};
use crate::step::{Ending, Mode, Step, Technique, Trace, Witness};

/// The work that a puzzle with clues, or a grid larger than 9×9, may take if there is no time limit, in units of
/// roughly one inner-loop turn.
const EFFORT: u64 = 1_000_000_000;
/// With clues other than cages, a grid can stay wide open for hundreds of steps. So the default rules look for almost
/// locked sets only among this many candidates, and after this much work they take the arguments that are quickest to find.
const MOST_FOR_SETS: usize = 250;
const PATIENCE: u64 = 250_000_000;
/// A list of all steps ends when their removals and sets are this many, which bounds its memory.
const MOST_LISTED: usize = 1 << 20;

/// Explains a puzzle with the default rules, which finish every 9×9 that has one solution and only units.
///
/// ```
/// let puzzle = hallset::parse("1.....2..3.....4")?;
/// let trace = hallset::explain(&puzzle);
/// assert_eq!(trace.steps[0].describe(&puzzle), "Naked single: r1c4 can only be 3.");
/// assert_eq!(hallset::check(&trace), hallset::Verdict::Valid);
/// # Ok::<(), hallset::ReadError>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Trace {
    Explainer::new().explain(puzzle).expect("only uniqueness patterns are ever refused")
}

/// Settings for explaining.
///
/// ```
/// use hallset::{Explainer, step::Mode};
///
/// let puzzle = hallset::parse("1.....2..3.....4")?;
/// let hints = Explainer::new().scheme("matching".parse()?).mode(Mode::All).explain(&puzzle)?;
/// assert!(hints.steps.iter().any(|step| step.describe(&puzzle).starts_with("Pile exclusion, a hidden single")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explainer {
    scheme: Scheme,
    is_default: bool,
    pub(crate) mode: Mode,
    limits: Limits,
}

impl Default for Explainer {
    fn default() -> Self {
        let scheme = Scheme::for_explaining(false);
        Explainer { scheme, is_default: true, mode: Mode::Path, limits: Limits::default() }
    }
}

impl Explainer {
    /// The default rules, the whole path, and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The default rules and the uniqueness patterns.
    pub fn with_uniqueness() -> Self {
        Explainer { scheme: Scheme::for_explaining(true), ..Self::default() }
    }

    /// Uses just these rules.
    pub fn scheme(self, scheme: Scheme) -> Self {
        Explainer { scheme, is_default: false, ..self }
    }

    /// Asks for the whole path, one hint, or all steps of the first position.
    pub fn mode(self, mode: Mode) -> Self {
        Explainer { mode, ..self }
    }

    /// Sets the switch for cancellation, and the time limit, which takes the place of the effort budget.
    pub fn limits(self, limits: Limits) -> Self {
        Explainer { limits, ..self }
    }

    /// The steps for a puzzle. Those found before a limit are kept.
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Trace, Refusal> {
        self.explain_watching(puzzle, &mut |_| {})
    }

    /// As [`explain`](Self::explain), and shows `watch` each step as it is found. Its time counts
    /// against the limit.
    pub(crate) fn explain_watching(&self, puzzle: &Puzzle, watch: &mut dyn FnMut(&Step)) -> Result<Trace, Refusal> {
        let (budget, digits) = (&self.limits.start(), puzzle.layout().digits());
        let mut steps = Vec::new();
        let ending = match self.scheme.admits(puzzle, budget) {
            Ok(admitted) => {
                admitted?;
                let seen = self.scheme.view(puzzle);
                let is_small = puzzle.layout().cells() <= 81 && puzzle.layout().has_only_units();
                let mut budget = budget.clone().paced(puzzle.layout().reach());
                budget.allow_unless_timed(if is_small { u64::MAX } else { EFFORT });
                with_pattern_mask!(digits, M => Explanation::<M> { settings: self, puzzle, position: Position::new(&seen), budget, watch, stall: None, weights: None }.run(&mut steps))
            }
            Err(stop) => Err(stop),
        };
        let ending = ending.unwrap_or_else(Ending::Unknown);
        let assumes_uniqueness = steps.iter().any(|step| step.technique.assumes_uniqueness());
        Ok(Trace { puzzle: puzzle.clone(), mode: self.mode, assumes_uniqueness, steps, ending })
    }
}

struct Explanation<'a, M> {
    settings: &'a Explainer,
    puzzle: &'a Puzzle,
    position: Position<'a, M>,
    budget: Budget<'a>,
    watch: &'a mut dyn FnMut(&Step),
    /// The ending if the rules stall, once a search has said what it is.
    stall: Option<Ending>,
    /// Those of the arguments that are found by search.
    weights: Option<Weights<'a>>,
}

impl<M: Mask> Explanation<'_, M> {
    fn run(mut self, steps: &mut Vec<Step>) -> Result<Ending, Stop> {
        match self.deduce(steps) {
            Err(Stop::Effort) if self.settings.mode == Mode::Path && self.has_several_solutions()? => {
                self.stall.ok_or(Stop::Fault)
            }
            Err(Stop::Effort) => Ok(Ending::Stalled(true)),
            ending => ending,
        }
    }

    fn deduce(&mut self, steps: &mut Vec<Step>) -> Result<Ending, Stop> {
        let (ladder, mode) = (&self.settings.scheme.ladder, self.settings.mode);
        if let Some(clash) = self.position.clash() {
            return Ok(Ending::Unsatisfiable(clash));
        }
        // A unit that cannot be filled is told at once, and not after the easier steps.
        self.budget.check()?;
        if let Some(empty) = self.position.empty_set(ladder.singles) {
            return Ok(Ending::Unsatisfiable(empty.into()));
        }
        if ladder.strength().units
            && let Some(violator) = exclusion::unmatchable_unit(&self.position, &self.budget)?
        {
            return Ok(Ending::Unsatisfiable(violator));
        }
        if mode == Mode::All {
            self.list_all(ladder, steps)?;
        }
        loop {
            match self.position.solution().map(|digits| self.puzzle.verify(digits)) {
                Some(Some(solution)) => return Ok(Ending::Solved(solution.digits().to_vec())),
                Some(None) if self.puzzle.layout().has_only_units() => return Err(Stop::Fault),
                // A full grid that breaks a clue has a step that shows it.
                Some(None) | None => {}
            }
            if mode != Mode::Path && !steps.is_empty() {
                return Ok(Ending::Open);
            }
            match self.next(ladder)? {
                Offer::Contradiction(violator) => return Ok(Ending::Unsatisfiable(violator)),
                Offer::Stall => return Ok(self.stall.take().unwrap_or(Ending::Stalled(false))),
                Offer::Step(step) => {
                    if mode != Mode::All {
                        self.position.apply(&step);
                    }
                    (self.watch)(&step);
                    steps.push(step);
                }
            }
        }
    }

    /// Candidates are tried out only where the other rules find nothing, or give up on a position
    /// that is too large for them.
    fn next(&mut self, ladder: &FullLadder) -> Result<Offer, Stop> {
        let is_trial = |rung: Rung| rung.is(Technique::is_trial);
        let is_hurried = self.settings.is_default && !self.puzzle.layout().primitives().of_other_clues().is_empty();
        let is_loose = is_hurried && self.position.unplaced_candidates() > MOST_FOR_SETS;
        let seeks_sets = |own| matches!(own, Technique::SueDeCoq | Technique::AlsXz | Technique::AlsChain);
        let is_skipped = |rung: Rung| is_loose && rung.is(seeks_sets);
        let plain = ladder.next(&mut self.position, |rung| !is_trial(rung) && !is_skipped(rung), &mut self.budget);
        match plain {
            Ok(Offer::Stall) => {}
            Err(Stop::Effort) => self.budget.spend(0)?,
            _ => return plain,
        }
        // With several solutions, trying candidates out cannot finish the grid either.
        if self.has_several_solutions()? && self.settings.is_default {
            return plain;
        }
        let patience = if is_hurried && self.position.knows_a_solution() { PATIENCE } else { u64::MAX };
        match self.budget.until(patience, |budget| ladder.next(&mut self.position, is_trial, budget)) {
            Ok(Offer::Stall) => plain,
            Err(Stop::Effort) if patience < u64::MAX => {
                let weights = self.weights.get_or_insert_with(|| Weights::new(self.puzzle.layout(), 0));
                argument::by_search(&mut self.position, weights, &mut self.budget).map(Offer::Step)
            }
            offer => offer,
        }
    }

    /// Searches the first time that it is asked, and tells the position which candidates are true.
    fn has_several_solutions(&mut self) -> Result<bool, Stop> {
        if self.stall.is_none() {
            let tally = two_solutions(self.puzzle, &self.budget);
            let verified =
                |digits| self.puzzle.verify(digits).map(|solution| solution.digits().to_vec()).ok_or(Stop::Fault);
            let found: Vec<_> = tally.solutions.into_iter().flatten().map(verified).try_collect()?;
            found.iter().for_each(|solution| self.position.remember(solution));
            self.stall = Some(match (found.try_into(), tally.stop) {
                (Ok(both), _) => Ending::Multiple(both),
                (_, None | Some(Stop::Effort)) => Ending::Stalled(false),
                (_, Some(stop)) => return Err(stop),
            });
        }
        Ok(matches!(self.stall, Some(Ending::Multiple(_))))
    }

    /// Every step of every rule, each under the easiest name that fits it. The default rules try
    /// candidates out only where there is no other step.
    fn list_all(&mut self, ladder: &FullLadder, steps: &mut Vec<Step>) -> Result<(), Stop> {
        let (mut listed, mut removed, mut length) = (HashSet::new(), HashSet::new(), 0);
        for &rung in ladder.rungs.iter().filter(|rung| !(self.settings.is_default && rung.is(Technique::is_trial))) {
            let mut found = Vec::new();
            let mut sink = |step: Step| {
                let is_stub = matches!(&step.witness, Witness::Chain(links) if links.len() == 1);
                let is_renamed = step.pattern.is_some_and(|pattern| ladder.has(pattern));
                let key = (step.witness.sets().into_iter().sorted().collect_vec(), step.eliminations.clone());
                let is_old = is_stub && step.eliminations.iter().all(|gone| removed.contains(gone));
                if !is_renamed && !is_old && listed.insert(key) {
                    removed.extend(step.eliminations.iter().copied());
                    length += step.length();
                    found.push(step);
                }
                length < MOST_LISTED
            };
            let collector = rung.collector(Want::All, &mut self.budget, &mut sink);
            let outcome = collector.run(|all| ladder.find(rung, &mut self.position, all));
            if !matches!(rung, Rung::Named(technique) if !technique.is_trial()) {
                found.sort_by_cached_key(|step| (step.size(), step.witness.sets().len()));
            }
            for step in found {
                self.budget.check()?;
                (self.watch)(&step);
                steps.push(step);
            }
            outcome?;
            if length >= MOST_LISTED {
                return Err(Stop::Effort);
            }
        }
        Ok(())
    }
}
