//! `hallset solve`.

use hallset::format::{ByCell, cell_json};
use hallset::render::{self, Cells, Look};
use hallset::{
    Answer, Conflict, Culprit, Engine, Limits, Puzzle, Refusal, Scheme, Search, Searched, Solution, Solver, Stats,
    Uniqueness,
};
use itertools::Either;
use serde::Serialize;
use serde_json::{Value, json};

use crate::args::{Branching, Puzzles};
use crate::batch::{self, Command};
use crate::engine::{self, EngineChoice, Measured};
use crate::report::Status;

/// Solve puzzles, and say whether each solution is the only one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  hallset solve puzzles.csv.gz > solutions.txt
  hallset solve --first --time-limit 30 --json 25x25.txt
  hallset solve --engine learning --stats 25x25.txt
  hallset solve --rules latin square.txt")]
pub struct Args {
    /// Stop at the first solution, and look neither for a second nor for a minimal conflict
    #[arg(long)]
    first: bool,

    /// Search with just these rules at every node, and count the nodes (see propagate --help)
    #[arg(long = "scheme", value_name = "S", id = "searching", conflicts_with_all = ["engine", "stats"])]
    scheme: Option<Scheme>,

    #[command(flatten)]
    branching: Branching,

    #[command(flatten)]
    engine: EngineChoice,

    #[command(flatten)]
    puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let limits = args.puzzles.run.limits();
    if let Some(scheme) = args.scheme {
        let command = ByScheme { scheme, search: args.branching.search(args.first), limits };
        return batch::run(&command, &args.puzzles, &command.limits.cancel);
    }
    let solver = engine::solver(&args.puzzles.run, &limits).engine(args.engine.engine).first(args.first);
    batch::run(&Solve { choice: args.engine, solver, first: args.first }, &args.puzzles, &limits.cancel)
}

struct Solve {
    choice: EngineChoice,
    solver: Solver,
    first: bool,
}

impl Command for Solve {
    type Answer = (Measured<Answer>, Option<Conflict>);

    fn engine(&self) -> Engine {
        self.choice.engine
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let answers = match self.choice.stats {
            true => Either::Left(puzzles.iter().map(|puzzle| Measured::new(self.solver.solve_with_stats(puzzle)))),
            false => Either::Right(self.solver.solve_batch(puzzles.iter().copied()).into_iter().map(Measured::plain)),
        };
        let with_conflict = |(answer, puzzle): (Measured<Answer>, &&Puzzle)| {
            let is_wanted = !self.first && matches!(answer.result, Answer::Unsatisfiable(_));
            (answer, is_wanted.then(|| self.solver.conflict(puzzle)).flatten())
        };
        answers.zip(puzzles).map(with_conflict).collect()
    }

    fn status((answer, _): &Self::Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
        status(&answer.result, puzzle)
    }

    fn fields((answer, conflict): &Self::Answer, puzzle: &Puzzle) -> impl Serialize {
        answer.beside(fields(&answer.result, conflict.as_ref(), puzzle))
    }

    fn stats((answer, _): &Self::Answer) -> Option<&Stats> {
        answer.stats.as_deref()
    }

    fn write(&self, (answer, conflict): &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let (Answer::Unsatisfiable(why), Some(conflict)) = (&answer.result, conflict) else {
            return write(&answer.result, puzzle, look, out);
        };
        let (colon, then) = if look == Look::Drawn { (": ", '\n') } else { ("\t", '\t') };
        *out += &format!(
            "{}{colon}{}{then}{}",
            Status::Unsatisfiable.word(),
            why.describe(puzzle),
            conflict.describe(puzzle)
        );
        true
    }
}

struct ByScheme {
    scheme: Scheme,
    search: Search,
    limits: Limits,
}

impl Command for ByScheme {
    type Answer = Result<Searched, Refusal>;

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        puzzles.iter().map(|puzzle| self.search.run(&self.scheme, puzzle, &self.limits)).collect()
    }

    fn status(answer: &Self::Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
        answer.as_ref().map_or_else(
            |refusal| (Status::Invalid, Some(refusal.to_string())),
            |searched| status(&searched.answer, puzzle),
        )
    }

    fn fields(answer: &Self::Answer, puzzle: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<T> {
            #[serde(flatten)]
            answer: T,
            nodes: u64,
            failures: u64,
        }
        answer.as_ref().ok().map(|searched| Fields {
            answer: fields(&searched.answer, None, puzzle),
            nodes: searched.nodes,
            failures: searched.failures,
        })
    }

    fn write(&self, answer: &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(searched) = answer.as_ref().ok().filter(|searched| write(&searched.answer, puzzle, look, out)) else {
            return false;
        };
        if look == Look::Drawn {
            *out += &format!("\nnodes: {}, failures: {}", searched.nodes, searched.failures);
        }
        true
    }
}

fn status(answer: &Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
    match answer {
        Answer::Solved(..) => (Status::Solved, None),
        Answer::Unsatisfiable(why) => (Status::Unsatisfiable, Some(why.describe(puzzle))),
        Answer::Unknown(stop) => (Status::Unknown, Some(stop.to_string())),
    }
}

fn fields<'a>(answer: &Answer, conflict: Option<&Conflict>, puzzle: &'a Puzzle) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Fields<'a> {
        solution: Option<ByCell<'a, i64>>,
        unique: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        second: Option<ByCell<'a, i64>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        differences: Option<Vec<Value>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        conflict: Option<Value>,
    }
    let layout = puzzle.layout();
    let values = |solution: &Solution| ByCell {
        layout,
        items: solution.digits().iter().map(|&digit| layout.value(digit)).collect(),
    };
    let both =
        if let Answer::Solved(first, Uniqueness::Multiple(second)) = answer { Some((first, second)) } else { None };
    let differing = |(a, b): (&Solution, &Solution)| {
        (0..layout.cells())
            .filter(|&cell| a.digits()[cell] != b.digits()[cell])
            .map(|cell| cell_json(layout, cell))
            .collect()
    };
    Fields {
        solution: answer.solution().map(values),
        unique: answer.is_unique(),
        second: both.map(|(_, second)| values(second)),
        differences: both.map(differing),
        conflict: conflict.map(|conflict| conflict_json(conflict, puzzle)),
    }
}

fn conflict_json(conflict: &Conflict, puzzle: &Puzzle) -> Value {
    let (layout, mut clues, mut rules) = (puzzle.layout(), Vec::new(), Vec::new());
    let mut clue = |cell: usize, field: &str, value: Value| {
        let mut fields = cell_json(layout, cell);
        fields[field] = value;
        clues.push(fields);
    };
    for culprit in &conflict.culprits {
        match *culprit {
            Culprit::Given(cell) => clue(cell, "digit", puzzle.givens()[cell].into()),
            Culprit::Marks(cell) => {
                let marks = puzzle.marks().into_iter().flat_map(|marks| marks[cell].iter());
                clue(cell, "candidates", marks.map(|digit| layout.value(digit)).collect());
            }
            Culprit::Unit(unit) => rules.push(layout.units()[unit].to_string()),
            Culprit::Rule(rule) => rules.push(rule.to_string()),
        }
    }
    json!({"clues": clues, "rules": rules, "minimal": conflict.is_minimal, "text": conflict.describe(puzzle)})
}

fn write(answer: &Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
    let Answer::Solved(solution, uniqueness) = answer else { return false };
    let mut show =
        |solution: &Solution, remark| batch::write_cells(Cells::Digits(solution.digits()), puzzle, look, remark, out);
    match (look, uniqueness) {
        (Look::Drawn, Uniqueness::Unique) => show(solution, Some("solved: this is the only solution")),
        (Look::Drawn, Uniqueness::Unknown) => show(solution, Some("solved: there may be other solutions")),
        (Look::Drawn, Uniqueness::Multiple(second)) => {
            show(solution, Some(""));
            show(second, None);
            let places = render::differences(puzzle, solution.digits(), second.digits());
            *out += &format!("\nsolved: there are multiple solutions, and these two differ at {places}");
        }
        (_, Uniqueness::Multiple(_)) => show(solution, Some("multiple")),
        _ => show(solution, None),
    }
    true
}
