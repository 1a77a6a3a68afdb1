//! Whole processes, from start to exit.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hallset::format::{Options, Reader};
use itertools::Itertools;

use crate::{Result, Times, own_time, race};

pub fn peers(hallset: &Path, task: &str, peers: &[String], files: &[PathBuf], runs: u16) -> Result<()> {
    let peers: Vec<_> = peers.iter().map(|peer| peer.split_once('=').ok_or("a peer is NAME=COMMAND")).try_collect()?;
    let names = peers.iter().map(|(name, _)| format!(" {name} µs |")).join("");
    println!("| Set | Puzzles | hallset µs |{names} Best peer / hallset |");
    println!("|---|{}", "---:|".repeat(peers.len() + 3));
    let mut ratios = Vec::new();
    for file in files {
        let mut commands = vec![(ours(hallset, task, file, 1), false)];
        for (_, line) in &peers {
            let mut words = line.split_whitespace().map(|word| word.replace("{}", &file.to_string_lossy()));
            let mut command = Command::new(words.next().ok_or("a peer has no command")?);
            command.args(words);
            commands.push((command, !line.contains("{}")));
        }
        let (puzzles, times) = time(file, &mut commands, runs)?;
        let ratio = (1..commands.len()).map(|peer| times.ratio(peer, 0)).reduce(f64::min);
        let each = (0..commands.len())
            .map(|contender| format!("{:.2}", times.seconds(contender) * 1e6 / puzzles as f64))
            .join(" | ");
        println!(
            "| {} | {puzzles} | {each} | {} |",
            name(file),
            ratio.map_or(String::new(), |ratio| format!("{ratio:.2}"))
        );
        ratios.extend(ratio);
    }
    if !ratios.is_empty() {
        println!("\nGeometric mean: {:.2}", ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64));
    }
    Ok(())
}

/// Shared cores do not always run at full speed together, so the control is two separate
/// one-thread processes side by side: the most that two threads could gain just then.
pub fn threads(hallset: &Path, files: &[PathBuf], runs: u16) -> Result<()> {
    println!("| Set | One thread, ms | Two threads, ms | Gain | Gain of two processes |\n|---|---:|---:|---:|---:|");
    for file in files {
        let times = race(3, runs, |contender| {
            let start =
                |&threads| ours(hallset, "solve", file, threads).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            let children: Vec<_> = [&[1][..], &[2], &[1, 1]][contender].iter().map(start).try_collect()?;
            children
                .into_iter()
                .try_for_each(|mut child| Ok(child.wait()?.success().then_some(()).ok_or("hallset failed")?))
        })?;
        let [one, two] = [0, 1].map(|contender| times.seconds(contender) * 1e3);
        println!(
            "| {} | {one:.1} | {two:.1} | {:.2} | {:.2} |",
            name(file),
            times.ratio(0, 1),
            2.0 * times.ratio(0, 2)
        );
    }
    Ok(())
}

fn ours(hallset: &Path, task: &str, file: &Path, threads: usize) -> Command {
    let mut command = Command::new(hallset);
    command.args(task.split_whitespace()).args(["--threads", &threads.to_string()]).arg(file);
    command
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The number of puzzles, and each command's seconds. An untimed run first warms the caches and
/// checks that the command answers every puzzle. A command paired with `true` gets the file as its input.
/// One that ends by printing its own time is believed, and runs only that once.
fn time(file: &Path, commands: &mut [(Command, bool)], runs: u16) -> Result<(usize, Times)> {
    let puzzles = Reader::new(File::open(file)?, Options::default()).count();
    let input = |piped: bool| if piped { File::open(file).map(Stdio::from) } else { Ok(Stdio::null()) };
    let mut own_times = Vec::new();
    for (command, piped) in &mut *commands {
        let output = command.stdin(input(*piped)?).output().map_err(|error| format!("{command:?}: {error}"))?;
        let lines = output.stdout.iter().filter(|&&byte| byte == b'\n').count();
        if !output.status.success() || lines < puzzles {
            return Err(format!("{command:?} printed {lines} lines for {puzzles} puzzles ({})", output.status).into());
        }
        own_times.push(String::from_utf8_lossy(&output.stdout).lines().last().and_then(own_time));
    }
    let mut times = race(commands.len(), runs, |contender| {
        let (command, piped) = &mut commands[contender];
        if own_times[contender].is_some() {
            return Ok(());
        }
        let status = command.stdin(input(*piped)?).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
        if status.success() { Ok(()) } else { Err(format!("{command:?}: {status}").into()) }
    })?;
    times.0.iter_mut().zip(own_times).for_each(|(times, own)| own.into_iter().for_each(|own| times.fill(own)));
    Ok((puzzles, times))
}
