//! `hallset explain`.

use std::io::IsTerminal;
use std::path::PathBuf;

use hallset::api::ExplainRequest;
use hallset::render::Look;
use hallset::status::ExitStatus;

use crate::args::{PuzzleArgs, SCHEMES};
use crate::files::{Destination, has_title, keep_apart};
use crate::inputs::Input;
use crate::{batch, web};

/// Solve puzzles step by step, and say why each step is right
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset explain puzzle.txt
  hallset explain --next pencilmarks.txt
  hallset explain --all --scheme matching+fish puzzle.txt
  hallset explain --html steps.html puzzle.txt
  hallset explain --json puzzles.txt | hallset check"))]
pub struct ExplainArgs {
    #[command(flatten)]
    request: ExplainRequest,

    /// Draw the pencil marks before each step, with its pattern and its removals marked
    #[arg(long, conflicts_with = "json")]
    grids: bool,

    /// Also write a page that steps through the explanations, as one file that needs no server
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}

pub fn run(args: ExplainArgs) -> Result<ExitStatus, String> {
    let page = args.html.as_ref().map(|path| {
        let page = Destination::new(path, |file| has_title(file, web::SHARED_TITLE))?;
        keep_apart([&page], &Input::all(&args.puzzles.inputs))?;
        page.start(&web::shared_head())
    });
    let page = page.transpose().map_err(|error| format!("cannot write {error}"))?;
    let look = if std::io::stdout().is_terminal() { Look::Drawn } else { Look::Rows };
    let request = ExplainRequest { illustrate: args.grids.then_some(look), for_page: page.is_some(), ..args.request };
    batch::run(&request, &args.puzzles, page)
}
