//! `hallset explain`.

use std::path::PathBuf;

use hallset::render::{self, Look};
use hallset::step::{Mode, Trace};
use hallset::{Explainer, Puzzle, Refusal, Scheme};

use crate::args::{Puzzles, SCHEMES};
use crate::batch::{self, Command};
use crate::files::{Destination, has_title};
use crate::inputs::Input;
use crate::output::complain;
use crate::web;

/// Solve puzzles step by step, and say why each step is right
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset explain puzzle.txt
  hallset explain --next pencilmarks.txt
  hallset explain --all --scheme matching+fish puzzle.txt
  hallset explain --html steps.html puzzle.txt
  hallset explain --json puzzles.txt | hallset check"))]
pub struct Args {
    /// Use just these rules [default: all that need no uniqueness, easiest first]
    #[arg(long, value_name = "S")]
    scheme: Option<Scheme>,

    /// Add unique rectangles and BUG+1 to the default rules
    #[arg(long, conflicts_with = "scheme")]
    uniqueness: bool,

    /// Give one hint. A terminal gets its grid too
    #[arg(long)]
    next: bool,

    /// List every step that the position offers
    #[arg(long, conflicts_with = "next")]
    all: bool,

    /// Draw the pencil marks before each step, with its pattern and its removals marked
    #[arg(long, conflicts_with = "json")]
    grids: bool,

    /// Also write a page that steps through the explanations, as one file that needs no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let limits = args.puzzles.run.limits();
    let explainer = match args.scheme {
        Some(scheme) => Explainer::new().scheme(scheme),
        None if args.uniqueness => Explainer::with_uniqueness(),
        None => Explainer::new(),
    };
    let mode = match () {
        () if args.next => Mode::Next,
        () if args.all => Mode::All,
        () => Mode::Path,
    };
    let command = Explain {
        explainer: explainer.mode(mode).limits(limits.clone()),
        grids: args.grids,
        html: args.html.is_some(),
    };
    let page = args.html.as_ref().map(|path| {
        Destination::new(path, |file| has_title(file, web::SHARED_TITLE))?
            .start_alone(&Input::all(&args.puzzles.inputs), &web::shared_head())
    });
    match page.transpose() {
        Ok(page) => batch::run_saving(&command, &args.puzzles, &limits.cancel, page),
        Err(error) => {
            complain(&format!("cannot write {error}"));
            2
        }
    }
}

struct Explain {
    explainer: Explainer,
    grids: bool,
    html: bool,
}

impl Command for Explain {
    type Answer = Result<Trace, Refusal>;
    const IS_DOCUMENT: bool = true;

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        puzzle.layout().grid().is_none().then(|| "explain needs a grid; compare shows the steps on a model".into())
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        puzzles.iter().map(|puzzle| self.explainer.explain(puzzle)).collect()
    }

    fn saved(&self, answer: &Self::Answer) -> Result<String, String> {
        answer.as_ref().ok().filter(|_| self.html).map_or(Ok(String::new()), web::explanation)
    }

    fn write(&self, answer: &Self::Answer, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let grids = |trace: &Trace| self.grids || (look == Look::Drawn && trace.mode == Mode::Next);
        answer.as_ref().map(|trace| render::trace(trace, look, grids(trace), out)).is_ok()
    }
}
