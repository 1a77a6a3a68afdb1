//! A whole explanation as text: numbered steps, the ending, and a tally.

use std::fmt::Write;

use itertools::Itertools;

use super::grid::{Cells, Look};
use super::narrator::Narrator;
use super::reason::differences;
use super::style::{BOLD, GREEN, RED, RESET};
use super::text::list;
use super::walls::draw;
use crate::bits::Wide;
use crate::explain::Explainer;
use crate::model::{DigitSet, Puzzle};
use crate::pattern::Position;
use crate::scheme::Refusal;
use crate::step::{Candidate, Ending, Mode, Step, Trace, Witness};

/// No further grid is drawn once a trace's text would outgrow this many bytes.
const MOST_DRAWN: usize = 1 << 27;
/// An argument of more steps lists none of those inside its own inner arguments.
const MOST_LISTED: usize = 2000;

/// Appends the trace to `out`, with no line break at its end. [`Look::Drawn`] has ANSI colour.
/// With `grids`, each step is preceded by the pencil marks: its pattern in green, and what it
/// removes in red and in brackets. The grids end at 128 MiB of text.
pub fn trace(trace: &Trace, look: Look, grids: bool, out: &mut String) {
    let mut writer = Writer::new(&trace.puzzle, trace.mode, look, grids, out);
    trace.steps.iter().for_each(|step| writer.step(step));
    writer.finish(trace);
}

/// Explains a puzzle and writes its [`trace`] with grids. Each is drawn as its step is found, so
/// drawing counts against the time limit.
pub fn illustrate(explainer: &Explainer, puzzle: &Puzzle, look: Look, out: &mut String) -> Result<Trace, Refusal> {
    let mut writer = Writer::new(puzzle, explainer.mode, look, true, out);
    explainer.explain_watching(puzzle, &mut |step| writer.step(step)).inspect(|trace| writer.finish(trace))
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    position: Position<'a, Wide>,
    narrator: Narrator<'a>,
    mode: Mode,
    look: Look,
    /// The length of `out` that no grid may pass, while grids are drawn.
    end_of_grids: Option<usize>,
    steps: usize,
    out: &'a mut String,
}

impl<'a> Writer<'a> {
    fn new(puzzle: &'a Puzzle, mode: Mode, look: Look, grids: bool, out: &'a mut String) -> Self {
        let look = if look == Look::Line { Look::Rows } else { look };
        let end_of_grids = grids.then_some(out.len() + MOST_DRAWN);
        let (position, narrator) = (Position::new(puzzle), Narrator::new(puzzle, mode));
        Writer { puzzle, position, narrator, mode, look, end_of_grids, steps: 0, out }
    }

    fn step(&mut self, step: &Step) {
        if let Some(end) = self.end_of_grids {
            let candidates = self.position.digit_sets();
            let widest = candidates.iter().map(|digits| digits.len()).max().unwrap_or(0);
            if self.out.len() + candidates.len() * (widest + 1) * (self.puzzle.alphabet().width() + 1) <= end {
                marked_grid(self.puzzle, &candidates, step, self.look, self.out);
            } else {
                *self.out += &format!("No grids are drawn from here on: they would pass {} MiB.\n", MOST_DRAWN >> 20);
                self.end_of_grids = None;
            }
        }
        self.steps += 1;
        let depth = if step.size() <= MOST_LISTED { usize::MAX } else { 1 };
        write_step(&mut self.narrator, step, &format!("{:>3}. ", self.steps), depth, self.out);
        if self.mode != Mode::All {
            self.position.apply(step);
        }
    }

    fn finish(self, trace: &Trace) {
        let Writer { puzzle, position, look, out, .. } = self;
        let mut grid = |cells: Cells| {
            cells.write(puzzle, look, out);
            out.push('\n');
        };
        match &trace.ending {
            Ending::Solved(digits) => grid(Cells::Digits(digits)),
            Ending::Stalled(_) => grid(Cells::Candidates(&position.digit_sets())),
            Ending::Multiple([a, b]) => {
                grid(Cells::Candidates(&a.iter().zip(b).map(|(&a, &b)| DigitSet::from([a, b])).collect_vec()))
            }
            _ => {}
        }
        let mut lines = vec![conclusion(trace)];
        if trace.assumes_uniqueness {
            lines.push("These steps assume that the puzzle has one solution, which a search confirmed.".into());
        }
        if trace.mode != Mode::Next && !trace.steps.is_empty() {
            let tally = trace.tally().into_iter().sorted_by_key(|&(_, count)| std::cmp::Reverse(count));
            let tally = tally.map(|(technique, count)| format!("{} {count}", technique.words())).join(", ");
            lines.push(format!("Tally: {tally}."));
        }
        *out += &lines.into_iter().filter(|line| !line.is_empty()).join("\n");
        out.truncate(out.trim_end_matches('\n').len());
    }
}

/// The ending in words. A hint has none.
pub(crate) fn conclusion(trace: &Trace) -> String {
    let (puzzle, guesses) = (&trace.puzzle, trace.guesses());
    match &trace.ending {
        Ending::Solved(_) if !guesses.is_empty() => {
            let steps = list(&guesses.iter().map(usize::to_string).collect_vec());
            let plural = if guesses.len() == 1 { "" } else { "s" };
            format!(
                "Solved, and the solution is unique. Patterns were not enough: a guess had to be tried and refuted at step{plural} {steps}."
            )
        }
        Ending::Solved(_) if trace.assumes_uniqueness => "Solved with no guess.".into(),
        Ending::Solved(_) => "Solved by logic alone, which proves that the solution is unique.".into(),
        Ending::Open => String::new(),
        Ending::Stalled(false) => format!("Stalled after step {}: these rules find nothing more.", trace.steps.len()),
        Ending::Stalled(true) => format!("Stalled after step {}: the effort budget is spent.", trace.steps.len()),
        Ending::Multiple([a, b]) => format!(
            "There are multiple solutions, so no deduction can finish the puzzle. Two of them differ at {}.",
            differences(puzzle, a, b)
        ),
        Ending::Unsatisfiable(violator) => format!("Unsatisfiable: {}.", violator.describe(puzzle)),
        Ending::Unknown(stop) => format!("Unknown: {stop}."),
    }
}

/// Lists the steps inside arguments to a depth.
fn write_step(narrator: &mut Narrator, step: &Step, prefix: &str, depth: usize, out: &mut String) {
    narrator.tell(step, |words, narrator| {
        let remark = if depth == 0 && step.size() > 1 { " (The JSON trace has its steps.)" } else { "" };
        writeln!(out, "{prefix}{words}{remark}").expect("a string takes any text");
        if let (Witness::Argument { steps, .. }, 1..) = (&step.witness, depth) {
            let inner = format!("{}- ", " ".repeat(prefix.len()));
            steps.iter().for_each(|step| write_step(narrator, step, &inner, depth - 1, out));
        }
    });
}

fn marked_grid(puzzle: &Puzzle, candidates: &[DigitSet], step: &Step, look: Look, out: &mut String) {
    let Some(grid) = puzzle.layout().grid() else { return };
    let [eliminations, pattern] = [&step.eliminations, &step.pattern_in(puzzle.layout(), candidates)].map(|marked| {
        let mut cells = vec![DigitSet::EMPTY; candidates.len()];
        marked.iter().for_each(|candidate| cells[candidate.cell].insert(candidate.digit));
        move |candidate: Candidate| cells[candidate.cell].contains(candidate.digit)
    });
    let symbol = |candidate: Candidate| {
        let name = puzzle.digit_name(candidate.cell, candidate.digit);
        let (colour, text) = match () {
            () if eliminations(candidate) => (RED, format!("({name})")),
            () if step.placements.contains(&candidate) => (GREEN, format!("[{name}]")),
            () if pattern(candidate) => (GREEN, name),
            () if puzzle.givens()[candidate.cell] != 0 => (BOLD, name),
            () => return name,
        };
        if look == Look::Drawn { format!("{colour}{text}{RESET}") } else { text }
    };
    let between = if puzzle.alphabet().width() == 1 { "" } else { "/" };
    let cell =
        |(cell, digits): (usize, &DigitSet)| digits.iter().map(|digit| symbol(Candidate { cell, digit })).join(between);
    out.extend([&draw(grid, &candidates.iter().enumerate().map(cell).collect_vec(), true, false), "\n"]);
}
