//! Every kind of input and every command on one thread, beside another build, so that a slow path shows.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::samples::{Sample, Samples};
use crate::{Result, Times, interfaces, race};

#[derive(clap::Args)]
pub struct Args {
    /// Another build of the command to compare with
    #[arg(long, value_name = "PROGRAM")]
    baseline: Option<PathBuf>,
    /// A command that starts a Python which has the package. A second one, with another build, is compared with it
    #[arg(long = "python", value_name = "COMMAND")]
    pythons: Vec<String>,
    /// Chooses the puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Commands besides `solve`, each with its number of minimal 9×9 puzzles.
const COMMANDS: [(&str, usize); 8] = [
    ("count", 50_000),
    ("propagate --scheme singles", 30_000),
    ("propagate --scheme matching", 30_000),
    ("compare --scheme singles --scheme matching", 10_000),
    ("explain", 500),
    ("rate", 3_000),
    ("minimize", 2_000),
    ("convert --to json", 20_000),
];
const GENERATED: [(&str, usize); 6] = [
    ("", 5_000),
    ("--tier hard", 100),
    ("--size 16", 32),
    ("--rules diagonal", 256),
    ("--jigsaw", 50),
    ("--killer", 100),
];

pub fn run(hallset: &Path, args: &Args, runs: u16) -> Result<()> {
    let samples = Samples { folder: tempfile::tempdir()?, seed: args.seed };
    let programs: Vec<&Path> = [hallset].into_iter().chain(args.baseline.as_deref()).collect();
    let row = |name: &str, count: usize, words: &dyn Fn(usize) -> Result<(String, Option<PathBuf>)>| -> Result<()> {
        let [one, all] = [1, count].map(|count| {
            let (words, file) = words(count)?;
            race(programs.len(), runs, |index| process(programs[index], &words, file.as_deref()))
        });
        print_row(name, count, Some(one?.seconds(0)), &all?);
        Ok(())
    };
    let on = |name: &str, command: &str, sample: &Sample, count: usize| {
        row(name, count, &|count| Ok((format!("{command} {}", sample.flags), Some(samples.save(sample, count)?))))
    };
    println!("| Work | Puzzles | One alone, ms | µs a puzzle | Baseline / hallset |\n|---|---:|---:|---:|---:|");
    let forms = samples.forms()?;
    for sample in forms.iter().chain(&samples.kinds()?) {
        on(&sample.name, "solve", sample, sample.texts.len())?;
    }
    for (command, count) in COMMANDS {
        on(&format!("`{command}`"), command, &forms[0], count)?;
    }
    for (flags, count) in GENERATED {
        let words = |count| Ok((format!("generate --seed {} --count {count} {flags}", args.seed), None));
        row(&format!("`{}`", format!("generate {flags}").trim_end()), count, &words)?;
    }
    for (name, job, count) in
        [("Python, a list of strings", "list", 30_000), ("Python, a call for each", "solve", 2_000)]
    {
        let file = samples.save(&forms[0], count)?;
        let rounds = |python: &String| (0..runs).map(|_| interfaces::python(python, job, &file)).collect();
        let times = Times(args.pythons.iter().map(rounds).collect::<Result<_>>()?);
        if !times.0.is_empty() {
            print_row(name, count, None, &times);
        }
    }
    println!();
    interfaces::run(hallset, args.pythons.first(), &samples)
}

fn print_row(name: &str, count: usize, one: Option<f64>, all: &Times) {
    let one = one.map_or(String::new(), |seconds| format!("{:.1}", seconds * 1e3));
    let ratio = if all.0.len() > 1 { format!("{:.1}", all.ratio(1, 0)) } else { String::new() };
    println!("| {name} | {count} | {one} | {} | {ratio} |", micros(all.seconds(0) / count as f64));
}

/// With two figures at least.
pub fn micros(seconds: f64) -> String {
    let micros = seconds * 1e6;
    format!("{micros:.*}", usize::from(micros < 10.0) + usize::from(micros < 1.0))
}

/// Runs a command on one thread. A puzzle with no solution is an answer like any other.
pub fn process(program: &Path, words: &str, file: Option<&Path>) -> Result<()> {
    let mut command = Command::new(program);
    command.args(words.split_whitespace()).args(["--threads", "1"]).args(file);
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    if matches!(status.code(), Some(0 | 1)) { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
}
