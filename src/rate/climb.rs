//! The rating's rungs, and what a climb of them notes.

use std::cell::OnceCell;

use super::ladder::LADDER;
use super::ladder::Method::*;
use super::shortest::Shortest;
use super::{Rating, chains, dynamic, primitives, singles, trials};
use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::model::{Digit, Puzzle};
use crate::pattern::{Checkpoint, LinkGraph, Position, Singles, every, with_pattern_mask};
use crate::scheme::{Rung, Rungs, Swept};
use crate::step::{Candidate, Step, Technique, Witness};

/// How far the ladder led.
#[derive(Default)]
pub(crate) struct Climb {
    /// Each rung that was the highest yet, with the open candidates when it was first needed.
    pub highs: Vec<(Rating, usize)>,
    /// The open candidates at the end, so 0 if the puzzle is solved.
    pub left: usize,
    /// If it is not, the highest rung that was tried last.
    pub top: Rating,
    /// Whether a step disagreed with the solution, which is then not the only one.
    pub is_refuted: bool,
    pub assumes_uniqueness: bool,
    pub work: u64,
}

impl Climb {
    pub fn highest(&self) -> Rating {
        self.highs.last().map_or(Rating::default(), |&(rating, _)| rating)
    }
}

/// What a climb knows and may use.
#[derive(Clone, Copy)]
pub(crate) struct ClimbOptions<'a> {
    /// The climb ends before a step that disagrees with it.
    pub solution: &'a [Digit],
    /// Whether the patterns that assume one solution are used.
    pub uniqueness: bool,
    /// No higher rung is used.
    pub cap: Option<Rating>,
}

pub(crate) fn climb(puzzle: &Puzzle, options: ClimbOptions, budget: &Budget) -> Result<Climb, Stop> {
    let layout = puzzle.layout();
    let budget = budget.part(u64::MAX).paced(layout.reach());
    let is_spent = vec![false; LADDER.len()];
    let mut climber = Climber { options, budget, climb: Climb::default(), is_spent, graph: OnceCell::new() };
    let holds = with_pattern_mask!(layout.digits(), M => climber.climb(&mut Position::<M>::new(puzzle), None))?;
    Ok(Climb { work: climber.budget.spent(), is_refuted: !holds, ..climber.climb })
}

struct Climber<'a> {
    options: ClimbOptions<'a>,
    budget: Budget<'a>,
    climb: Climb,
    /// For each rule, whether it can no longer raise the rating, and finds nothing that the others would not.
    is_spent: Vec<bool>,
    /// That of this round, once a chain has asked for it.
    graph: OnceCell<LinkGraph>,
}

impl<M: Mask> Rungs<M> for Climber<'_> {
    fn count(&self) -> usize {
        LADDER.len()
    }

    fn start(&mut self, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Option<bool>, Stop> {
        // Singles lead to the same position in any order, so those that cannot raise the rating need no rounds.
        // The lowest rung is spent when all singles are.
        if self.is_spent[0] && position.cascade(since, Singles::Hidden, &mut self.budget, |_, _, _, _| {})?.is_some() {
            return Ok(Some(false));
        }
        (self.climb.left, self.graph) = (position.unplaced_candidates(), OnceCell::new());
        if self.climb.left == 0 {
            return Ok(Some(true));
        }
        self.budget.spend(position.layout().cells() * work::VISIT).map(|()| None)
    }

    fn sweep(&mut self, index: usize, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Swept, Stop> {
        let rule = &LADDER[index];
        let rungs_to = |top: Rating| (0..rule.lengths.len()).filter(|&rung| Rating::new(index, rung) <= top).count();
        let rungs = self.options.cap.map_or(rule.lengths.len(), rungs_to);
        if self.is_spent[index] || rungs == 0 || self.climb.left > rule.most_open {
            return Ok(Swept::Removals(Vec::new()));
        }
        // Trials are slow, and none can spoil another. So a length that was needed once is taken at once.
        let floor = if matches!(rule.method, Trials(_)) { rungs_to(self.climb.highest()).saturating_sub(1) } else { 0 };
        let mut found = Shortest::new(&rule.lengths[..rungs], floor);
        self.find(index, position, since, &mut found)?;
        self.climb.top = Rating::new(index, found.rung);
        let places = matches!(rule.method, LastCell | HiddenSingle { .. } | NakedSingle | Direct(_));
        if found.candidates.iter().any(|one| (self.options.solution[one.cell] == one.digit) != places) {
            return Ok(Swept::Contradiction);
        }
        Ok(if places { Swept::Placements(found.candidates) } else { Swept::Removals(found.candidates) })
    }

    fn note(&mut self, index: usize, _: usize) {
        let climb = &mut self.climb;
        climb.assumes_uniqueness |=
            matches!(LADDER[index].method, Steps(rung) if rung.is(Technique::assumes_uniqueness));
        if climb.top > climb.highest() {
            climb.highs.push((climb.top, climb.left));
            let has_passed = |method| LADDER[..=index].iter().any(|rule| rule.method == method);
            for (rule, is_spent) in LADDER.iter().zip(&mut self.is_spent) {
                *is_spent |= match rule.method {
                    LastCell | HiddenSingle { .. } | NakedSingle => has_passed(NakedSingle),
                    Direct(technique) => has_passed(Steps(Rung::Named(technique))),
                    _ => false,
                };
            }
        }
    }
}

impl Climber<'_> {
    fn find<M: Mask>(
        &mut self,
        index: usize,
        position: &mut Position<M>,
        since: Option<Checkpoint>,
        found: &mut Shortest,
    ) -> Result<(), Stop> {
        let Climber { options, budget, graph, .. } = self;
        let graph = |position: &Position<M>| graph.get_or_init(|| chains::graph(position));
        match LADDER[index].method {
            LastCell => found.candidates = singles::last_cells(position),
            HiddenSingle { in_block } => found.candidates = singles::hidden(position, in_block, since),
            NakedSingle => found.candidates.extend(position.singles(position.cell_sets()).map(|(_, single)| single)),
            Direct(technique) => {
                let mut sink = every(|step| found.candidates.extend(singles::left_by(&step, position)));
                Rung::Named(technique).sweep(position, budget, &mut sink)?;
            }
            Steps(rung) if rung.is(Technique::assumes_uniqueness) && !options.uniqueness => {}
            // With fewer digits, the rungs below have found every Hall set.
            Steps(Rung::Matching(_)) if position.layout().digits() < 10 => {}
            Steps(rung) => {
                let mut sink = every(|step| offer(step, found));
                position.focused(since, |position| rung.sweep(position, budget, &mut sink))?;
            }
            Primitives(technique) => _ = primitives::find(Some(technique), position, None, found, budget)?,
            Chains(links) => chains::find(graph(position), links, found, budget)?,
            Forcing => chains::forcing(graph(position), found, budget)?,
            Dynamic(links) => dynamic::find(graph(position), links, options.solution, found, budget)?,
            Trials(depth) => {
                let is_false = |one: &Candidate| options.solution[one.cell] != one.digit;
                for supposed in position.open_candidates().filter(is_false) {
                    if let Some(rounds) = trials::rounds(position, supposed, depth, found.bound(), budget)? {
                        found.offer(rounds, supposed);
                    }
                }
            }
        }
        Ok(())
    }
}

/// A rectangle is as long as the further sets that it needs: for type 3, the cells of its naked set.
fn offer(step: Step, found: &mut Shortest) {
    let length = if let Witness::Rectangle { support, .. } = &step.witness { support.len() } else { 0 };
    step.eliminations.into_iter().for_each(|target| found.offer(length as u32, target));
}
