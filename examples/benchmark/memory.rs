//! Peak memory on a stream of puzzles.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";

pub fn run(hallset: &Path, puzzles: usize) -> Result<()> {
    let mut child = Command::new(hallset).arg("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    // The pipe is handed back still open, so that the process lives until it is measured.
    let writer = std::thread::spawn(move || {
        let mut input = BufWriter::with_capacity(1 << 16, input);
        (0..puzzles).try_for_each(|_| input.write_all(PUZZLE.as_bytes()))?;
        input.flush().map(|()| input)
    });
    let solved = BufReader::new(output).lines().take(puzzles).flatten().filter(|line| line.len() == 81).count();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(writer.join().map_err(|_| "the writer failed")??);
    child.wait()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak in /proc")?;
    let kibibytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
    println!("{solved} of {puzzles} puzzles solved in at most {:.1} MB", kibibytes * 1024.0 / 1e6);
    Ok(())
}
