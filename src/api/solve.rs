//! Solving.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{BranchOptions, EngineOptions, PuzzleOutcome, PuzzleRequest, RunContext};
use crate::format::{ByCell, cell_json, cell_json_with};
use crate::model::{Puzzle, Solution};
use crate::render::differing;
use crate::scheme::{Refusal, Scheme};
use crate::solve::{Answer, Conflict, Culprit, Searched, Stats, Uniqueness};
use crate::status::Status;

/// Solve puzzles, and say whether each solution is the only one
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct SolveRequest {
    /// Stop at the first solution, and look neither for a second nor for a minimal conflict
    #[cfg_attr(feature = "cli", arg(long))]
    pub first: bool,

    /// Search with just these rules at every node, and count the nodes (see propagate --help)
    #[cfg_attr(feature = "cli", arg(long = "scheme", value_name = "S", id = "searching", conflicts_with_all = ["engine", "stats"]))]
    pub scheme: Option<Scheme>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub branching: BranchOptions,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub engine: EngineOptions,

    /// Whether to look for a minimal conflict, if not as `first` says.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub conflict: Option<bool>,
}

pub struct SolveOutcome {
    pub answer: Answer,
    pub conflict: Option<Conflict>,
    /// The nodes and the failures of a search under a scheme.
    pub tree: Option<(u64, u64)>,
    stats: Option<Box<Stats>>,
}

impl PuzzleRequest for SolveRequest {
    type Outcome = Result<SolveOutcome, Refusal>;

    fn check(&self) -> Result<(), String> {
        match (&self.scheme, self.branching.given(), self.engine.engine) {
            (None, Some(name), _) => Err(format!("{name} needs a scheme")),
            (Some(_), _, Some(_)) => Err("a scheme takes the place of the engine".into()),
            _ => Ok(()),
        }
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        self.engine.refusal(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<Self::Outcome> {
        let each = puzzles.iter().copied();
        if let Some(scheme) = &self.scheme {
            let search = self.branching.search(self.first);
            let outcome = |puzzle: &Puzzle| {
                let Searched { answer, nodes, failures, .. } = search.run(scheme, puzzle, &context.limits)?;
                Ok(SolveOutcome { answer, conflict: None, tree: Some((nodes, failures)), stats: None })
            };
            return each.map(outcome).collect();
        }
        let solver = self.engine.solver(context).first(self.first);
        let outcome = |puzzle: &Puzzle, answer: Answer, stats| {
            let is_wanted = matches!(answer, Answer::Unsatisfiable(_)) && self.conflict.unwrap_or(!self.first);
            let conflict = if is_wanted { solver.conflict(puzzle) } else { None };
            Ok(SolveOutcome { answer, conflict, tree: None, stats })
        };
        if self.engine.stats {
            let answers = each.map(|puzzle| (puzzle, solver.solve_with_stats(puzzle)));
            return answers.map(|(puzzle, (answer, stats))| outcome(puzzle, answer, Some(Box::new(stats)))).collect();
        }
        each.clone().zip(solver.solve_batch(each)).map(|(puzzle, answer)| outcome(puzzle, answer, None)).collect()
    }
}

#[derive(Serialize)]
struct SolveJson<'a> {
    solution: Option<ByCell<'a, i64>>,
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<ByCell<'a, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failures: Option<u64>,
}

impl PuzzleOutcome for SolveOutcome {
    fn status(&self) -> Status {
        Status::from(&self.answer)
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match &self.answer {
            Answer::Solved(..) => None,
            Answer::Unsatisfiable(why) => Some(why.describe(puzzle)),
            Answer::Unknown(stop) => Some(stop.to_string()),
        }
    }

    fn fields(&self, puzzle: &Puzzle) -> impl Serialize {
        let (answer, layout, (nodes, failures)) = (&self.answer, puzzle.layout(), self.tree.unzip());
        let values = |solution: &Solution| ByCell {
            layout,
            items: solution.digits().iter().enumerate().map(|(cell, &digit)| layout.value(cell, digit)).collect(),
        };
        let second = if let Answer::Solved(_, Uniqueness::Multiple(second)) = answer { Some(second) } else { None };
        let differences = |(a, b): (&Solution, &Solution)| {
            differing(a.digits(), b.digits()).into_iter().map(|cell| cell_json(layout, cell)).collect()
        };
        SolveJson {
            solution: answer.solution().map(values),
            unique: answer.is_unique(),
            second: second.map(values),
            differences: answer.solution().zip(second).map(differences),
            conflict: self.conflict.as_ref().map(|conflict| conflict_json(conflict, puzzle)),
            nodes,
            failures,
        }
    }

    fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }
}

fn conflict_json(conflict: &Conflict, puzzle: &Puzzle) -> Value {
    let (layout, mut clues, mut rules) = (puzzle.layout(), Vec::new(), Vec::new());
    for culprit in &conflict.culprits {
        match *culprit {
            Culprit::Given(cell) => clues.push(cell_json_with(layout, cell, "digit", puzzle.givens()[cell])),
            Culprit::Marks(cell) => {
                let marks = puzzle.marks().into_iter().flat_map(|marks| marks[cell].iter());
                let values: Value = marks.map(|digit| layout.value(cell, digit)).collect();
                clues.push(cell_json_with(layout, cell, "candidates", values));
            }
            Culprit::Unit(unit) => rules.push(layout.units()[unit].to_string()),
            Culprit::Clue(clue) => rules.push(layout.clue_name(clue)),
            Culprit::Rule(rule) => rules.push(rule.to_string()),
        }
    }
    json!({"clues": clues, "rules": rules, "minimal": conflict.is_minimal, "text": conflict.describe(puzzle)})
}
