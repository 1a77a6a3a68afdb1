//! Hard puzzles one at a time, with a time limit and several seeds.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use hallset::Puzzle;
use hallset::format::{Options, Reader, Target};
use itertools::Itertools;

use crate::{Result, cactus, median, own_time};

/// A peer may take this long to build its model.
const BUILDING: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Args {
    /// NAME=COMMAND. {json}, {cnf} or {lloyd-amos} is the puzzle's file; {seed} and {seconds} are
    /// filled in too. The peer prints `answer: SECONDS`, and may print `ready` when its clock starts
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,
    /// What hallset runs. It may be given several times
    #[arg(long = "command", default_value = "solve --first")]
    commands: Vec<String>,
    /// The time limit
    #[arg(long, default_value_t = 30)]
    seconds: u64,
    /// Runs of each puzzle for hallset, and for each peer
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    peer_seeds: u64,
    /// A peer leaves a set once it has failed on this many puzzles more than hallset's worst seed
    #[arg(long, value_name = "N")]
    behind: Option<usize>,
    /// Draw a cactus plot of all the sets, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// A file, a folder, or FOLDER/*END for its files that end so
    #[arg(required = true)]
    sets: Vec<PathBuf>,
}

/// For each seed, the seconds for each puzzle tried; `None` past the limit.
pub type Runs = Vec<Vec<Option<f64>>>;

pub fn run(hallset: &Path, args: &Args) -> Result<()> {
    let peers: Vec<_> =
        args.peers.iter().map(|peer| peer.split_once('=').ok_or("a peer is NAME=COMMAND")).try_collect()?;
    let own = args.commands.iter().map(|command| if args.commands.len() == 1 { "hallset" } else { command });
    let names = own.chain(peers.iter().map(|(name, _)| *name)).collect_vec();
    let mut panels = Vec::new();
    println!("| Set | Solver | Solved | Tried | Median s | Total s |\n|---|---|---:|---:|---:|---:|");
    for set in &args.sets {
        let puzzles = read(set)?;
        let runs = contest(hallset, args, &peers, &puzzles)?;
        let title = set.to_string_lossy().into_owned();
        for (name, runs) in names.iter().zip(&runs).filter(|(_, runs)| !runs[0].is_empty()) {
            let solved = runs.iter().map(|seed| seed.iter().flatten().count()).join(", ");
            let all = runs.iter().flatten().map(|time| time.unwrap_or(args.seconds as f64)).collect_vec();
            let total = all.iter().sum::<f64>() / runs.len() as f64;
            println!("| {title} | {name} | {solved} | {} | {:.3} | {total:.2} |", runs[0].len(), median(all));
        }
        panels.push((title, runs));
        args.plot.iter().try_for_each(|file| cactus::draw(file, &names, &panels, args.seconds as f64))?;
    }
    Ok(())
}

fn read(set: &Path) -> Result<Vec<Puzzle>> {
    let end = set.file_name().and_then(|name| name.to_str()?.strip_prefix('*'));
    let files: Vec<PathBuf> = match end.and(set.parent()).unwrap_or(set).read_dir() {
        Ok(entries) => entries.map_ok(|entry| entry.path()).try_collect()?,
        Err(_) => vec![set.into()],
    };
    let mut puzzles = Vec::new();
    for file in files.iter().filter(|file| file.to_string_lossy().ends_with(end.unwrap_or(""))).sorted() {
        for entry in Reader::new(File::open(file)?, Options::default()) {
            puzzles.push(entry?.puzzle);
        }
    }
    Ok(puzzles)
}

/// The contenders take turns on each puzzle. A peer that fell behind gets its turns later if
/// hallset's own failures bring it back within reach.
fn contest(hallset: &Path, args: &Args, peers: &[(&str, &str)], puzzles: &[Puzzle]) -> Result<Vec<Runs>> {
    let mut ours: Vec<Runs> = vec![vec![Vec::new(); args.seeds as usize]; args.commands.len()];
    let mut theirs: Vec<Runs> = vec![vec![Vec::new(); args.peer_seeds as usize]; peers.len()];
    let failures = |times: &Vec<Option<f64>>| times.iter().filter(|time| time.is_none()).count();
    for (index, puzzle) in puzzles.iter().enumerate() {
        for (command, runs) in args.commands.iter().zip(&mut ours) {
            for (seed, times) in runs.iter_mut().enumerate() {
                times.push(time_hallset(hallset, command, puzzle, seed, args.seconds)?);
            }
        }
        let allowed = args.behind.map_or(usize::MAX, |behind| behind + ours[0].iter().map(failures).max().unwrap_or(0));
        for ((_, line), runs) in peers.iter().zip(&mut theirs) {
            for (seed, times) in runs.iter_mut().enumerate() {
                while times.len() <= index && failures(times) < allowed {
                    let Some(file) = file_for(line, &puzzles[times.len()])? else { break };
                    times.push(time_peer(line, file.path(), seed, args.seconds)?);
                }
            }
        }
    }
    Ok([ours, theirs].concat())
}

/// The puzzle in the format that a command names; `None` if that cannot hold it.
fn file_for(line: &str, puzzle: &Puzzle) -> Result<Option<tempfile::NamedTempFile>> {
    let target: Option<Target> = line.split(['{', '}']).skip(1).step_by(2).find_map(|name| name.parse().ok());
    let Ok(text) = target.ok_or("a peer's command names no format")?.write(puzzle) else { return Ok(None) };
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text + "\n")?;
    Ok(Some(file))
}

/// The whole process counts, with reading, verifying and printing.
fn time_hallset(hallset: &Path, task: &str, puzzle: &Puzzle, seed: usize, seconds: u64) -> Result<Option<f64>> {
    let file = file_for("{json}", puzzle)?.ok_or("JSON holds every puzzle")?;
    let mut command = Command::new(hallset);
    command
        .args(format!("{task} --threads 1 --seed {seed} --time-limit {seconds}").split_whitespace())
        .arg(file.path());
    let start = Instant::now();
    match command.stdout(Stdio::null()).status()?.code() {
        Some(0) => Ok(Some(start.elapsed().as_secs_f64())),
        Some(3) => Ok(None),
        _ => Err(format!("{command:?} failed").into()),
    }
}

/// A peer is believed on its own time.
fn time_peer(line: &str, file: &Path, seed: usize, seconds: u64) -> Result<Option<f64>> {
    let line = line.replace("{seed}", &seed.to_string()).replace("{seconds}", &seconds.to_string());
    let mut words = line.split_whitespace().map(|word| if word.starts_with('{') { file } else { Path::new(word) });
    let mut child =
        Command::new(words.next().ok_or("a peer has no command")?).args(words).stdout(Stdio::piped()).spawn()?;
    let (output, (sender, lines)) = (child.stdout.take().ok_or("no pipe")?, mpsc::channel());
    std::thread::spawn(move || {
        BufReader::new(output).lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line))
    });
    let (limit, start) = (Duration::from_secs(seconds), Instant::now());
    let (mut deadline, mut answer) = (start + limit + BUILDING, None);
    while let (None, Ok(line)) = (answer, lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))) {
        if line == "ready" {
            deadline = Instant::now() + limit;
        }
        answer = own_time(&line);
    }
    child.kill()?;
    child.wait()?;
    if answer.is_none() && start.elapsed() < limit {
        return Err(format!("{line} ended early with no answer").into());
    }
    Ok(answer.filter(|&time| time <= seconds as f64))
}
