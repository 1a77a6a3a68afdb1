//! `hallset generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::ops::{Range, RangeInclusive};

use hallset::format::{Options, Reader, Status, Target};
use hallset::generate::{Generator, Miss, Request, Symmetry};
use hallset::rate::RatingTier;
use hallset::render::{Cells, Look, printable};
use hallset::{Alphabet, BoxShape, Grid, Puzzle, Rule, Scheme};

use crate::args::{Run, SCHEMES};
use crate::inputs::Input;
use crate::output::{Output, complain, write_failure};
use crate::report::{Audience, Report, locate};
use crate::{pipeline, progress};

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset generate --count 10 --seed 1
  hallset generate --tier hard --symmetry rotate-180
  hallset generate --killer --to svg > killer.svg
  hallset generate --needs x-wing --count 5
  hallset generate --size 16 --solved-by matching --not-by singles+subsets
  hallset generate --size 36 --holes 55% --to lloyd-amos"))]
pub struct Args {
    /// How many puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Any format of convert [default: drawn on a terminal; else line if that holds the rules, or json]
    #[arg(long, visible_alias = "format", value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Target>,

    /// The digits' symbols in order, such as 0-9A-F
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,

    /// The number of digits [default: 9, or what --box gives]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    size: Option<usize>,

    /// The boxes' rows and columns [default: the squarest that is wider than tall]
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    boxes: Option<BoxShape>,

    /// Any of latin, diagonal, windoku, disjoint-groups, anti-knight, anti-king
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Rules")]
    rules: Vec<Rule>,

    /// Take the board and all rules from this puzzle, such as a samurai
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["size", "boxes"], help_heading = "Rules")]
    like: Option<std::ffi::OsString>,

    /// Random regions in place of the boxes
    #[arg(long, help_heading = "Rules")]
    jigsaw: bool,

    /// Random cages with sums
    #[arg(long, help_heading = "Rules")]
    killer: bool,

    /// Of the givens: rotate-180, rotate-90, mirror, flip, diagonal, anti-diagonal or full
    #[arg(long, value_name = "NAME", default_value = "none", help_heading = "Rules")]
    symmetry: Symmetry,

    /// easy, medium, hard, diabolical or extreme
    #[arg(long, value_name = "NAME", help_heading = "Difficulty")]
    tier: Option<RatingTier>,

    /// A rating or a range, such as 4.2, 7-8 or 9-
    #[arg(long, value_name = "LOW-HIGH", value_parser = ratings, allow_hyphen_values = true, help_heading = "Difficulty")]
    rating: Option<RangeInclusive<f64>>,

    /// A technique that finishes the puzzle where all easier ones stall
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Difficulty")]
    needs: Option<String>,

    /// A scheme that must solve it. The puzzle is then minimal for that [default above 16×16: matching]
    #[arg(long, visible_alias = "scheme", value_name = "S", help_heading = "Difficulty")]
    solved_by: Option<Scheme>,

    /// A scheme that must not solve it
    #[arg(long, value_name = "S", help_heading = "Difficulty")]
    not_by: Option<Scheme>,

    /// Blank this many cells of a full grid, or a share such as 55%. It may have many solutions
    #[arg(long, value_name = "N", value_parser = holes, help_heading = "Difficulty")]
    holes: Option<Holes>,

    #[command(flatten)]
    run: Run,
}

impl Args {
    pub fn like(&self) -> Option<Input> {
        Input::all(std::slice::from_ref(self.like.as_ref()?)).pop()
    }
}

#[derive(Clone, Copy)]
enum Holes {
    Count(usize),
    Share(f64),
}

fn holes(text: &str) -> Result<Holes, &'static str> {
    let share =
        text.strip_suffix('%').map_or(text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
    let share = share.ok().filter(|share| (0.0..=1.0).contains(share)).map(Holes::Share);
    text.parse().map(Holes::Count).ok().or(share).ok_or("expected a number of cells, or a share such as 55%")
}

fn ratings(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once(['-', '+', ':'])).unwrap_or((text, text));
    let end = |text: &str, open: f64| if text.is_empty() { Ok(open) } else { text.trim_start_matches('=').parse() };
    match (end(low.trim(), 0.0), end(high.trim(), f64::INFINITY)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a rating or a range, such as 4.2, 7-8 or 9-"),
    }
}

pub fn run(args: Args) -> u8 {
    let (limits, seed) = (args.run.limits(), args.run.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32));
    let plan = match Plan::new(&args) {
        Ok(plan) => Plan { generator: plan.generator.seed(seed).limits(limits.clone()), ..plan },
        Err(message) => {
            complain(&printable(&message));
            return 2;
        }
    };
    if args.run.seed.is_none() && io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "--seed {seed} repeats this run");
    }
    if let Some(scheme) = plan.generator.default_scheme() {
        let _ = writeln!(
            io::stderr(),
            "puzzles of this size are minimal for the scheme {scheme}; --solved-by names another"
        );
    }
    let audience = if plan.to.is_none() { Audience::Terminal } else { Audience::Drawing };
    let (head, tail) = plan.to.map_or(("", ""), Target::frame);
    if let Err(error) = io::stdout().write_all(head.as_bytes()) {
        return write_failure(&error);
    }
    let output =
        Output::new(audience, progress::counter(args.count)).closing(|_| io::stdout().write_all(tail.as_bytes()));
    let (size, bar) = (plan.generator.batch_size(), output.progress().clone());
    let jobs = (0..args.count).step_by(size as usize).map(|first| first..args.count.min(first.saturating_add(size)));
    let work = |indices: Range<u64>| {
        let report = plan.report(indices);
        bar.inc(report.totals.sum());
        report
    };
    pipeline::run(jobs, work, args.run.threads, &limits.cancel, output)
}

struct Plan {
    generator: Generator,
    /// `None` draws the puzzles.
    to: Option<Target>,
    alphabet: Option<Alphabet>,
}

impl Plan {
    /// Refuses now whatever would fail for every puzzle.
    fn new(args: &Args) -> Result<Self, String> {
        let grid = grid(args)?;
        let holes = args.holes.map(|holes| match holes {
            Holes::Count(count) => count,
            Holes::Share(share) => (share * grid.cells() as f64).round() as usize,
        });
        let Args { jigsaw, killer, symmetry, tier, .. } = *args;
        let (ratings, needs, solved_by, not_by) =
            (args.rating.clone(), args.needs.clone(), args.solved_by.clone(), args.not_by.clone());
        let request = Request { jigsaw, killer, symmetry, tier, ratings, needs, solved_by, not_by, holes };
        let generator = Generator::new(grid.clone(), request).map_err(|error| error.to_string())?;
        let fits_a_line = !jigsaw
            && !killer
            && (4..=25).contains(&grid.side())
            && Grid::classic(grid.side()).is_ok_and(|classic| classic == grid);
        let to = match args.to {
            Some(to) if args.count > 1 && !to.holds_several() => return Err(format!("a {to} file holds one puzzle")),
            Some(to) => Some(to),
            None if args.run.json => Some(Target::Json),
            None if io::stdout().is_terminal() => None,
            None => Some(if fits_a_line { Target::Line } else { Target::Json }),
        };
        // A line is usually written with one symbol a cell.
        let letters = (to == Some(Target::Line) && (10..=35).contains(&grid.side()))
            .then(|| ('1'..='9').chain('A'..='Z').take(grid.side()).collect::<String>().parse().ok());
        let alphabet = args.alphabet.clone().or(letters.flatten());
        if let Some(alphabet) = &alphabet {
            Puzzle::empty(&grid).with_alphabet(alphabet.clone()).map_err(|error| error.to_string())?;
        }
        Ok(Plan { generator, to, alphabet })
    }

    /// The run ends at the first puzzle that cannot be made or written.
    fn report(&self, indices: Range<u64>) -> Report {
        let mut report = Report::default();
        for (index, made) in indices.clone().zip(self.generator.generate_batch(indices)) {
            let status = |miss: &Miss| if *miss == Miss::NoGrid { Status::Unsatisfiable } else { Status::Unknown };
            let made = made.map_err(|miss| (status(&miss), miss.to_string()));
            match made.and_then(|puzzle| self.text(index, puzzle).map_err(|message| (Status::Invalid, message))) {
                Ok(text) => {
                    report.text.extend([&text, "\n"]);
                    report.totals.add(Status::Generated);
                }
                Err((status, message)) => {
                    report.errors.push((report.text.len(), format!("puzzle {}: {message}", index + 1)));
                    report.totals.add(status);
                    return Report { is_last: true, ..report };
                }
            }
        }
        report
    }

    fn text(&self, index: u64, mut puzzle: Puzzle) -> Result<String, String> {
        if let Some(alphabet) = &self.alphabet {
            puzzle = puzzle.with_alphabet(alphabet.clone()).map_err(|error| error.to_string())?;
        }
        let Some(to) = self.to else {
            let mut text = String::from(if index > 0 { "\n" } else { "" });
            Cells::Digits(puzzle.givens()).write(&puzzle, Look::Drawn, &mut text);
            return Ok(format!("{text}\n{} clues", puzzle.givens().iter().filter(|&&given| given != 0).count()));
        };
        to.write(&puzzle).map_err(|error| error.to_string())
    }
}

fn grid(args: &Args) -> Result<Grid, String> {
    if let Some(input) = args.like() {
        let options = Options { rules: args.rules.clone(), ..Options::default() };
        let first = input.open().and_then(|bytes| Reader::new(bytes, options).next().transpose());
        let first = first.map_err(|error| locate(&input.name(), &error))?;
        return first
            .and_then(|entry| entry.puzzle.layout().grid().cloned())
            .ok_or(format!("{} holds no grid", input.name()));
    }
    let side = args.size.or(args.boxes.map(|shape| shape.rows * shape.columns)).unwrap_or(9);
    let lacks_boxes = args.jigsaw && args.boxes.is_none() && BoxShape::for_side(side).is_none();
    let rules: Vec<_> = args.rules.iter().copied().chain(lacks_boxes.then_some(Rule::Latin)).collect();
    Grid::new(side, args.boxes, &rules).map_err(|error| error.to_string())
}
