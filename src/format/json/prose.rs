//! Rules that a file states only in words or drawings, and the solution that it claims.

use crate::format::text::quote_up_to;
use crate::format::{Options, Parsed, ReadError};
use crate::model::{Digit, Puzzle};
use crate::solve::{Improper, Solver};

/// The most of a rule's words that an error quotes.
const QUOTED: usize = 300;

/// What a file says that Hallset does not solve by.
#[derive(Default)]
pub(crate) struct Unread {
    pub words: Vec<String>,
    /// The kinds of drawing.
    pub drawings: Vec<String>,
    /// Whether it has digits, and marks none as given.
    pub has_loose_digits: bool,
    /// A digit or 0 for each cell.
    pub solution: Option<Vec<Digit>>,
}

impl Unread {
    /// Lets the puzzle pass if nothing unread can change its answer: further rules leave a lone
    /// solution as it is, given that the file's puzzle has one.
    pub fn judge(mut self, puzzle: Puzzle, options: &Options) -> Parsed<Puzzle> {
        if options.ignore_prose {
            self = Unread { has_loose_digits: self.has_loose_digits, ..Unread::default() };
        }
        let claimed = self.solution.take().filter(|digits| digits.iter().any(|&digit| digit != 0));
        let doubt = self.doubt();
        let differs = || {
            let rules = doubt.as_ref().map_or(String::new(), |doubt| format!("; {doubt}"));
            format!("the file's solution is not that of its rules{rules}; --ignore-prose solves by the rules alone")
        };
        let is_whole = claimed.as_ref().is_none_or(|digits| !digits.contains(&0));
        if is_whole && claimed.as_ref().is_some_and(|digits| puzzle.verify(digits.clone()).is_none()) {
            return Err(differs().into());
        }
        if is_whole && doubt.is_none() && !self.has_loose_digits {
            return Ok(puzzle);
        }
        let agrees =
            |digits: &[Digit]| claimed.iter().flatten().zip(digits).all(|(own, digit)| *own == 0 || own == digit);
        let left = match Solver::only_solution(&puzzle, &options.limits.start()) {
            Ok(solution) if agrees(solution.digits()) => return Ok(puzzle),
            Ok(_) => return Err(differs().into()),
            Err(Improper::Unknown(stop)) => {
                let cause = format!("{stop} before the rules that the file encodes were shown to be all that it needs");
                return Err(ReadError { cause, ..stop.into() });
            }
            Err(Improper::Multiple(_)) if self.has_loose_digits && doubt.is_none() => {
                return Err("the grid has digits, but none is marked as given".into());
            }
            Err(Improper::Multiple(_)) => "several solutions",
            Err(Improper::Unsatisfiable(_)) => "no solution",
        };
        let Some(doubt) = &doubt else { return Ok(puzzle) };
        let loose = if self.has_loose_digits { "the grid has digits, but none is marked as given; " } else { "" };
        let hint = "--ignore-prose asks about the encoded rules alone";
        Err(format!("{loose}the rules that the file encodes leave {left}, and {doubt}; {hint}").into())
    }

    fn doubt(&self) -> Option<String> {
        let words = self.words.iter().flat_map(|words| words.split_whitespace()).collect::<Vec<_>>().join(" ");
        let quoted = (!words.is_empty()).then(|| format!("it says {}", quote_up_to(&words, QUOTED)));
        let kinds = self.drawings.iter().map(|kind| format!("{kind:?}")).collect::<Vec<_>>().join(", ");
        let drawn = (!kinds.is_empty()).then(|| format!("it has a drawing ({kinds}) that may stand for a rule"));
        quoted.into_iter().chain(drawn).reduce(|quoted, drawn| format!("{quoted}, and {drawn}"))
    }
}
