//! Hints and whole explanations, in the library and on one thread.

use std::fs::File;
use std::path::PathBuf;
use std::time::Instant;

use hallset::format::{Options, Reader};
use hallset::step::{Ending, Mode, Trace};
use hallset::{Explainer, Puzzle};

use crate::Result;

pub fn run(files: &[PathBuf]) -> Result<()> {
    println!(
        "| Set | Puzzles | Solved | Whole, mean ms | Whole, worst ms | First hint, worst ms | Hardest hint, worst ms |"
    );
    println!("|---|{}", "---:|".repeat(6));
    for file in files {
        let (mut wholes, mut solved, mut first, mut hardest) = (Vec::new(), 0, 0.0f64, 0.0f64);
        for entry in Reader::new(File::open(file)?, Options::default()) {
            let puzzle = entry?.puzzle;
            let (trace, time) = timed(&puzzle, Mode::Path)?;
            wholes.push(time);
            solved += usize::from(matches!(trace.ending, Ending::Solved(_)));
            first = first.max(timed(&puzzle, Mode::Next)?.1);
            for position in hard_positions(&trace)? {
                hardest = hardest.max(timed(&position, Mode::Next)?.1);
            }
        }
        let (mean, worst) =
            (wholes.iter().sum::<f64>() / wholes.len() as f64, wholes.iter().copied().fold(0.0, f64::max));
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        println!("| {name} | {} | {solved} | {mean:.1} | {worst:.0} | {first:.1} | {hardest:.1} |", wholes.len());
    }
    Ok(())
}

fn timed(puzzle: &Puzzle, mode: Mode) -> Result<(Trace, f64)> {
    let explainer = Explainer::new().mode(mode);
    let start = Instant::now();
    let trace = explainer.explain(puzzle)?;
    Ok((trace, start.elapsed().as_secs_f64() * 1e3))
}

/// The positions, as pencil marks, in which the trace takes a step of the advanced tier.
fn hard_positions(trace: &Trace) -> Result<Vec<Puzzle>> {
    let puzzle = &trace.puzzle;
    let mut marks: Vec<_> = (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect();
    let mut positions = Vec::new();
    for step in &trace.steps {
        if step.technique.tier() == hallset::step::Tier::Advanced {
            positions.push(puzzle.clone().with_marks(marks.clone())?);
        }
        step.placements.iter().for_each(|placement| marks[placement.cell] = [placement.digit].into());
        for elimination in &step.eliminations {
            marks[elimination.cell].remove(elimination.digit);
        }
    }
    Ok(positions)
}
