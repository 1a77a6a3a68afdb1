//! The engines by name.

use std::str::FromStr;

use itertools::Itertools;
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::model::Puzzle;
use crate::search::kernel::{self, Simd};
use crate::search::{Members, Route, walk};

/// Which search a [`Solver`](super::Solver) runs. It parses from and displays as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// `auto`: the kernel, bitboards or matching for small puzzles, and the portfolio for large ones and
    /// wherever those stall.
    #[default]
    Auto,
    /// `matching`: backtracking over the matching propagator, for any puzzle.
    Matching,
    /// The classic 9×9 kernel: `kernel-avx512`, `kernel-avx2` or `kernel-portable`, or just
    /// `kernel` for the best that this processor has.
    #[strum(to_string = "kernel-{0}")]
    Kernel(Simd),
    /// `portfolio`: the walk and clause learning in turns.
    Portfolio,
    /// `learning`: clause learning, with the matcher as a propagator.
    Learning,
    /// `learning-singles`: clause learning without the matcher, to measure what that adds.
    LearningSingles,
    /// `walk`: the walk on partial matchings. It proves nothing, so it gives up after a bounded
    /// effort unless there is a time limit. Counting goes to the portfolio.
    Walk,
}

/// An engine that does not exist, or cannot do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No engine has this name.
    #[error("unknown engine {0:?}; the engines are {names}, kernel", names = Engine::all().join(", "))]
    Unknown(String),
    /// The processor lacks the engine's instructions.
    #[error("this processor cannot run {0}")]
    Unavailable(Engine),
    /// The kernel was given another kind of puzzle.
    #[error("the kernel solves only classic 9×9 puzzles; use the engine auto or matching")]
    NotClassic,
    /// The walk was given a puzzle with sums or other clues.
    #[error("the walk cannot solve a puzzle with {0}; use the engine auto or learning")]
    HasClues(&'static str),
}

impl Engine {
    fn all() -> impl Iterator<Item = Engine> {
        Engine::iter().filter(|engine| !matches!(engine, Engine::Kernel(_))).chain(Simd::iter().map(Engine::Kernel))
    }

    pub(super) fn route(self) -> Route {
        match self {
            Engine::Auto => Route::Auto,
            Engine::Matching => Route::Backtrack,
            Engine::Kernel(simd) => Route::Kernel(simd),
            Engine::Portfolio => Route::Portfolio(Members::Both),
            Engine::Learning => Route::Portfolio(Members::Learner { matching: true }),
            Engine::LearningSingles => Route::Portfolio(Members::Learner { matching: false }),
            Engine::Walk => Route::Portfolio(Members::Walk),
        }
    }

    /// Whether this engine itself can search `puzzle` on this processor.
    pub fn check(self, puzzle: &Puzzle) -> Result<(), EngineError> {
        match self {
            Engine::Kernel(simd) if !simd.is_available() => Err(EngineError::Unavailable(self)),
            Engine::Kernel(_) if !kernel::suits(puzzle) => Err(EngineError::NotClassic),
            Engine::Walk if !puzzle.layout().suits(walk::accepts) => {
                let has_only_sums = puzzle.layout().primitives().of_other_clues().is_empty();
                Err(EngineError::HasClues(if has_only_sums { "sums" } else { "constraints" }))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for Engine {
    type Err = EngineError;

    fn from_str(text: &str) -> Result<Self, EngineError> {
        match Engine::all().find(|engine| engine.to_string() == text) {
            Some(engine @ Engine::Kernel(simd)) if !simd.is_available() => Err(EngineError::Unavailable(engine)),
            Some(engine) => Ok(engine),
            None if text == "kernel" => Ok(Engine::Kernel(Simd::best())),
            None => Err(EngineError::Unknown(text.to_owned())),
        }
    }
}
