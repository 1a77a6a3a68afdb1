//! Climbs the ladder in rounds. Each applies all steps of the lowest rung that has any.

use std::cell::OnceCell;

use super::ladder::{LADDER, Rule};
use super::net::Net;
use super::shortest::Shortest;
use super::{Rating, chains, dynamic, singles, sums, trials};
use crate::bits::Mask;
use crate::limit::{Budget, Clock, Stop};
use crate::model::{Digit, Puzzle};
use crate::pattern::{self, Mark, Position, Want, with_pattern_mask};
use crate::scheme::exclusion;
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
pub(crate) struct Terms<'a> {
    /// The climb ends before a step that disagrees with it.
    pub solution: &'a [Digit],
    /// Whether the patterns that assume one solution are used.
    pub uniqueness: bool,
    /// No higher rung is used.
    pub cap: Option<Rating>,
}

pub(crate) fn climb(puzzle: &Puzzle, terms: Terms, clock: Clock) -> Result<Climb, Stop> {
    let (budget, climb) = (Budget::new(clock, u64::MAX).paced(puzzle.layout().reach()), Climb::default());
    with_pattern_mask!(puzzle.layout().digits(), M => Climber::<M> { position: Position::new(puzzle), terms, budget, climb, swept: vec![None; LADDER.len()] }.run())
}

struct Climber<'a, M> {
    position: Position<'a, M>,
    terms: Terms<'a>,
    budget: Budget<'a>,
    climb: Climb,
    /// For each flight, the position when its pattern last swept the board.
    swept: Vec<Option<Mark>>,
}

impl<M: Mask> Climber<'_, M> {
    fn run(mut self) -> Result<Climb, Stop> {
        loop {
            let open = (0..self.position.layout().cells()).filter(|&cell| !self.position.is_placed(cell));
            self.climb.left = open.map(|cell| self.position.digits(cell).count()).sum();
            if self.climb.left == 0 || !self.round()? {
                return Ok(Climb { work: self.budget.spent(), ..self.climb });
            }
        }
    }

    /// Returns false if no rung has a step.
    fn round(&mut self) -> Result<bool, Stop> {
        let (net, highest) = (OnceCell::new(), self.climb.highest());
        self.budget.spend(self.position.layout().cells() * 4)?;
        for (index, flight) in LADDER.iter().enumerate() {
            let rungs_to =
                |top: Rating| (0..flight.lengths.len()).filter(|&rung| Rating::new(index, rung) <= top).count();
            let rungs = self.terms.cap.map_or(flight.lengths.len(), rungs_to);
            if rungs == 0 || self.climb.left > flight.most_open {
                break;
            }
            // Trials are slow, and none can spoil another. So a length that was needed once is taken at once.
            let floor = if matches!(flight.rule, Rule::Trials(_)) { rungs_to(highest).saturating_sub(1) } else { 0 };
            let mut found = Shortest::new(&flight.lengths[..rungs], floor);
            self.find(index, &net, &mut found)?;
            self.climb.top = Rating::new(index, found.rung);
            if found.candidates.is_empty() {
                continue;
            }
            let places =
                matches!(flight.rule, Rule::LastCell | Rule::HiddenSingle { .. } | Rule::NakedSingle | Rule::Direct(_));
            if found.candidates.iter().any(|one| (self.terms.solution[one.cell] == one.digit) != places) {
                self.climb.is_refuted = true;
                return Ok(false);
            }
            for candidate in found.candidates {
                if places { self.position.place(candidate) } else { self.position.remove(candidate) }
            }
            self.climb.assumes_uniqueness |= matches!(flight.rule, Rule::Pattern(own) if own.assumes_uniqueness());
            self.climb.highs.extend((self.climb.top > highest).then_some((self.climb.top, self.climb.left)));
            return Ok(true);
        }
        Ok(false)
    }

    fn find(&mut self, index: usize, net: &OnceCell<Net>, found: &mut Shortest) -> Result<(), Stop> {
        let Climber { position, terms, budget, swept, .. } = self;
        let layout = position.layout();
        match LADDER[index].rule {
            Rule::LastCell => found.candidates = singles::last_cells(position),
            Rule::HiddenSingle { in_block } => found.candidates = singles::hidden(position, in_block),
            Rule::NakedSingle => found.candidates = singles::naked(position),
            Rule::Direct(technique) => pattern::find(technique, position, Want::All, budget, &mut |step| {
                found.candidates.extend(singles::left_by(&step, position));
                true
            })?,
            Rule::Pattern(technique) if technique.assumes_uniqueness() && !terms.uniqueness => {}
            Rule::Pattern(technique) => {
                position.focus(swept[index].replace(position.mark()));
                pattern::find(technique, position, Want::All, budget, &mut |step| offer(step, found))?;
                position.focus(None);
            }
            Rule::Sums(_) if layout.sums().is_empty() => {}
            Rule::Sums(technique) => {
                sums::find(Some(technique), 0..layout.sums().len(), position, found, budget)?;
            }
            // With fewer digits, the rungs below have found every Hall set.
            Rule::Matching(_) if layout.digits() < 10 => {}
            Rule::Matching(view) => {
                exclusion::find(position, view, Want::All, budget, &mut |step| offer(step, found))?;
            }
            Rule::Chains(links) => chains::alternating(net.get_or_init(|| Net::new(position)), links, found, budget)?,
            Rule::Forcing => chains::forcing(net.get_or_init(|| Net::new(position)), found, budget)?,
            Rule::Dynamic(links) => {
                dynamic::find(net.get_or_init(|| Net::new(position)), links, terms.solution, found, budget)?
            }
            Rule::Trials(depth) => {
                let is_false = |one: &Candidate| terms.solution[one.cell] != one.digit;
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

/// A rectangle of type 3 is as long as its naked set has further cells.
fn offer(step: Step, found: &mut Shortest) -> bool {
    let length = match &step.witness {
        Witness::Rectangle { support, .. } if step.technique == Technique::UniqueRectangle(3) => support.len(),
        _ => 0,
    };
    step.eliminations.into_iter().for_each(|victim| found.offer(length as u32, victim));
    true
}
