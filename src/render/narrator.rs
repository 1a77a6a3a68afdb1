//! Puts the steps of a trace in words, each with the candidates that it starts from.

use crate::bits::Wide;
use crate::model::Puzzle;
use crate::pattern::Position;
use crate::step::{Mode, Step, Witness};

pub(crate) struct Narrator<'a> {
    puzzle: &'a Puzzle,
    /// Only the words for a clue need it.
    position: Option<Position<'a, Wide>>,
    /// With `All`, every step starts from the first position.
    moves_on: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(puzzle: &'a Puzzle, mode: Mode) -> Self {
        let has_clues = !puzzle.layout().primitives().of_other_clues().is_empty();
        Narrator { puzzle, position: has_clues.then(|| Position::new(puzzle)), moves_on: mode != Mode::All }
    }

    /// The words for the next step. `inside` gets them first, with the narrator of an argument's own steps.
    pub fn tell<T>(&mut self, step: &Step, inside: impl FnOnce(String, &mut Self) -> T) -> T {
        let words = step.describe_among(self.puzzle, self.position.as_ref().map(|position| position.candidates()));
        let (start, moves_on) = (self.position.as_ref().map(Position::checkpoint), self.moves_on);
        if let (Witness::Argument { assumption, .. }, Some(position)) = (&step.witness, &mut self.position) {
            position.place(*assumption);
        }
        self.moves_on = true;
        let result = inside(words, self);
        self.moves_on = moves_on;
        if let Some((position, start)) = self.position.as_mut().zip(start) {
            position.undo(start);
            if moves_on {
                position.apply(step);
            }
        }
        result
    }
}
