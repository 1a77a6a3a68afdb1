//! Each command through each interface that has it, on small grids and on large ones.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use hallset::compare::Comparer;
use hallset::format::{Target, parse_unit, puzzle_json, read_traces, trace_json};
use hallset::generate::{Generator, Minimizer, Request};
use hallset::{Grid, Limits, PermutationGraph, Puzzle, Scheme};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::paths::{micros, process};
use crate::samples::{Sample, Samples};
use crate::{Result, own_time, race};

/// A command with its flags, and whether Python and the page have it.
const COMMANDS: [(&str, &str, bool, bool); 11] = [
    ("solve", "", true, true),
    ("count", "", true, false),
    ("propagate", "", true, false),
    ("explain", "", true, true),
    ("check", "", true, false),
    ("compare", "--scheme singles --scheme matching", true, true),
    ("rate", "", true, true),
    ("generate", "", true, true),
    ("minimize", "--scheme matching", false, false),
    ("convert", "--to json", true, false),
    ("unit", "", true, false),
];
const RUNS: u16 = 3;

pub fn run(hallset: &Path, python_command: Option<&String>, samples: &Samples) -> Result<()> {
    println!("| µs for each | Side | Command | Library | Python | Page's server |\n|---|---:|---:|---:|---:|---:|");
    let server = Server::start(hallset)?;
    for (side, count) in [(9, 300), (25, 6)] {
        let request = Request { solved_by: Some("matching".parse()?), ..Request::default() };
        let puzzles = samples.make(Grid::classic(side)?, request, count as u64)?;
        for (name, flags, in_python, on_page) in COMMANDS {
            let sample = input(name, &puzzles)?;
            let (file, each) = (samples.save(&sample, count)?, |seconds: f64| micros(seconds / count as f64));
            let time = |job: &dyn Fn() -> Result<()>| race(1, RUNS, |_| job()).map(|times| each(times.seconds(0)));
            let command = time(&|| match name {
                "generate" => process(hallset, &format!("generate --seed 0 --size {side} --count {count}"), None),
                _ => process(hallset, &format!("{name} {flags}"), Some(&file)),
            })?;
            let library = time(&|| (0..).zip(&sample.texts).try_for_each(|(index, text)| library(name, text, index)))?;
            let by_python = python_command.filter(|_| in_python).map(|own| python(own, name, &file).map(each));
            let ask = |(seed, puzzle)| {
                let body = json!({"puzzle": puzzle_json(puzzle), "schemes": ["singles", "matching"]});
                server.ask(name, &if name == "generate" { json!({"size": side, "seed": seed}) } else { body })
            };
            let page = on_page.then(|| time(&|| puzzles.iter().enumerate().try_for_each(ask)));
            let [by_python, page] = [by_python.transpose()?, page.transpose()?].map(Option::unwrap_or_default);
            println!("| `{name}` | {side} | {command} | {library} | {by_python} | {page} |");
        }
    }
    Ok(())
}

/// What a command reads, one item on a line.
fn input(command: &str, puzzles: &[Puzzle]) -> Result<Sample> {
    let first_row = |puzzle: &Puzzle| -> Result<String> {
        let cells = "value".parse::<Scheme>()?.fixpoint(puzzle).candidates().ok_or("a puzzle has no solution")?;
        Ok(cells[..puzzle.layout().digits()].iter().map(|digits| format!("{{{}}}", digits.iter().join(","))).join(","))
    };
    let mut sample = Sample::of(command, puzzles, Target::Line)?;
    match command {
        "check" => {
            sample.texts = puzzles.iter().map(|own| json!(trace_json(&hallset::explain(own))).to_string()).collect()
        }
        "unit" => sample.texts = puzzles.iter().map(first_row).try_collect()?,
        _ => {}
    }
    Ok(sample)
}

/// Does a command's work on one text, by the calls that a program would make.
fn library(command: &str, text: &str, index: u64) -> Result<()> {
    let (puzzle, matching) = (|| hallset::parse(text), || "matching".parse::<Scheme>());
    match command {
        "solve" => drop(black_box(hallset::solve(&puzzle()?))),
        "count" => _ = black_box(hallset::count(&puzzle()?, None)),
        "propagate" => drop(black_box(matching()?.fixpoint(&puzzle()?))),
        "explain" => drop(black_box(hallset::explain(&puzzle()?))),
        "check" => drop(black_box(read_traces(text.as_bytes()).next().ok_or("no trace")??.check(&Limits::default()))),
        "compare" => drop(black_box(Comparer::new(vec!["singles".parse()?, matching()?]).measure(&puzzle()?)?)),
        "rate" => _ = black_box(hallset::rate(&puzzle()?)?),
        "generate" => {
            let grid = Grid::classic(puzzle()?.layout().digits())?;
            black_box(Generator::new(grid, Request::default())?.generate(index)?);
        }
        "minimize" => {
            drop(black_box(Minimizer { scheme: Some(matching()?), ..Minimizer::default() }.redundant(&puzzle()?)?))
        }
        "convert" => drop(black_box(Target::Json.write(&puzzle()?)?)),
        _ => drop(black_box(PermutationGraph::from_sets(parse_unit(text)?).prune())),
    }
    Ok(())
}

/// The seconds that a job of `paths.py` takes on the lines of a file.
pub fn python(command: &str, job: &str, file: &Path) -> Result<f64> {
    let mut words = command.split_whitespace();
    let mut python = Command::new(words.next().ok_or("there is no command for Python")?);
    let output =
        python.args(words).args(["-c", include_str!("paths.py"), job]).arg(file).stderr(Stdio::inherit()).output()?;
    Ok(own_time(&String::from_utf8_lossy(&output.stdout)).ok_or_else(|| format!("{command} failed at {job}"))?)
}

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(hallset: &Path) -> Result<Self> {
        let mut command = Command::new(hallset);
        let mut process =
            command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let line = BufReader::new(process.stdout.take().ok_or("no output")?).lines().next().ok_or("no address")??;
        Ok(Server { process, address: line.trim_start_matches("http://").trim_end_matches('/').into() })
    }

    fn ask(&self, action: &str, body: &Value) -> Result<()> {
        let (mut stream, body, mut reply) = (TcpStream::connect(&self.address)?, body.to_string(), String::new());
        let head = format!("Host: {}\r\nConnection: close\r\nContent-Length: {}", self.address, body.len());
        stream.write_all(format!("POST /api/{action} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())?;
        stream.read_to_string(&mut reply)?;
        if reply.starts_with("HTTP/1.1 200") { Ok(()) } else { Err(format!("{action}: {reply}").into()) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
