//! One puzzle at a time through `hallset::solve`, as a library's user calls it.

use std::fs::File;
use std::hint::black_box;
use std::path::Path;

use hallset::format::{Options, Reader};
use itertools::Itertools;

use crate::Result;

/// Answers as a peer does: a line for each puzzle, and then the seconds without reading or printing.
pub fn run(file: &Path) -> Result<()> {
    let entries: Vec<_> = Reader::new(File::open(file)?, Options::default()).try_collect()?;
    let start = std::time::Instant::now();
    let verdicts = entries.iter().map(|entry| black_box(hallset::solve(&entry.puzzle)).is_unique()).collect_vec();
    let seconds = start.elapsed().as_secs_f64();
    println!("{}\nanswer: {seconds}", verdicts.iter().map(|is_unique| format!("{is_unique:?}")).join("\n"));
    Ok(())
}
