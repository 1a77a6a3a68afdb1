//! One step of a trace as a picture.

use super::board::{corner, digits, framed, slot};
use super::picture::ALARM;
use crate::bits::Wide;
use crate::pattern::Position;
use crate::step::{Candidate, Mode, Trace};

/// The SVG of the position before the step with this index: its pattern ringed, its placements
/// boxed, its removals struck out, and its words below. `None` if there is no such step, or no grid.
pub fn step_svg(trace: &Trace, index: usize) -> Option<String> {
    let (puzzle, step, grid) = (&trace.puzzle, trace.steps.get(index)?, trace.puzzle.layout().grid()?);
    let mut position = Position::<Wide>::new(puzzle);
    trace.steps[..index].iter().filter(|_| trace.mode != Mode::All).for_each(|step| position.apply(step));
    let candidates = position.digit_sets();

    let mark = |&Candidate { cell, digit }: &Candidate| {
        let (x, y, pitch) = slot(puzzle, digit, false, corner(grid.place(cell)));
        let (left, top, own) = (x - pitch / 2.0, y - pitch / 2.0, Candidate { cell, digit });
        let square = format!(r#"<rect x="{left:.1}" y="{top:.1}" width="{pitch:.1}" height="{pitch:.1}""#);
        if step.eliminations.contains(&own) {
            format!(
                r##"{square} fill="#ffdcd8"/><path style="stroke:{ALARM}" d="M{left:.1} {top:.1}l{pitch:.1} {pitch:.1}"/>"##
            )
        } else {
            let radius = if step.placements.contains(&own) { 0.0 } else { pitch };
            format!(r##"{square} rx="{radius:.1}" fill="#bff0d5" stroke="#0a7140"/>"##)
        }
    };
    let pattern = step.pattern_in(puzzle.layout(), &candidates);
    let cell = |cell: usize| digits(puzzle, candidates[cell], position.is_placed(cell), corner(grid.place(cell)));
    let elements = pattern.iter().chain(&step.eliminations).map(mark).chain((0..grid.cells()).flat_map(cell));
    Some(framed(puzzle, grid, elements.collect(), &[step.describe(puzzle)]))
}
