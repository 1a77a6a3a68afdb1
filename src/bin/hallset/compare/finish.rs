//! The end of a comparison: its files are saved, and its report is printed.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use hallset::compare::differences;
use hallset::render::{printable, report};
use itertools::Itertools;
use serde_json::json;
use sha2::Digest;

use super::json::Detailed;
use super::witnesses::Witnesses;
use super::{Collected, Comparison, hex, rows};
use crate::files::{Destination, has_title, keep_apart};
use crate::inputs::Input;
use crate::output::Output;

/// Makes sure before the work that its results can be saved, and has `output` save and print them.
pub fn prepare(run: Arc<Comparison>, inputs: &[Input], output: Output) -> io::Result<Output> {
    let args = &run.args;
    // This makes a folder, which the other files may lie in.
    let witnesses = args.witnesses.as_ref().map(|folder| Witnesses::new(folder, &run.comparer.schemes)).transpose()?;
    let csv = args.csv.as_ref().map(|path| Destination::new(path, rows::are_in)).transpose()?;
    let page =
        args.html.as_ref().map(|path| Destination::new(path, |file| has_title(file, report::TITLE))).transpose()?;
    keep_apart(csv.iter().chain(&page).chain(witnesses.iter().flat_map(Witnesses::destinations)), inputs)?;
    let page = page.map(|page| page.start("")).transpose()?;
    let csv = csv.map(|csv| csv.start(rows::HEADER)).transpose()?;
    Ok(output.saving(csv).closing(move |ending, totals| {
        let found = run.found();
        let provenance = provenance(&run, &found);
        if let Some(mut page) = page {
            page.append(&report::page(&found.summary, &provenance))?;
            page.save(ending)?;
        }
        witnesses.map_or(Ok(()), |witnesses| witnesses.save(&found.summary, ending))?;
        print(&run, &found, totals.invalid(), &provenance)
    }))
}

fn print(run: &Comparison, found: &Collected, invalid: u64, provenance: &[(&str, String)]) -> io::Result<()> {
    let (flags, summary, schemes) = (&run.args.puzzles.run, &found.summary, &run.comparer.schemes);
    let lone = found.first.as_ref().filter(|_| summary.puzzles == 1);
    let lone =
        lone.map(|lone @ (puzzle, measured)| (lone, differences(schemes, puzzle, measured, &run.comparer.limits)));
    let mut out = BufWriter::new(io::stdout().lock());
    if flags.json {
        let mut fields = json!(summary);
        provenance.iter().for_each(|(name, value)| fields[name] = json!(value));
        (fields["seed"], fields["invalid"]) = (flags.options.seed().into(), invalid.into());
        match lone {
            None => serde_json::to_writer(&mut out, &fields)?,
            Some((lone, listed)) => serde_json::to_writer(&mut out, &Detailed::new(fields, summary, lone, &listed))?,
        }
        writeln!(out)?;
    } else {
        if let Some(((puzzle, measured), differences)) = lone {
            let width = terminal_size::terminal_size_of(io::stdout()).map_or(200, |(width, _)| width.0.into());
            writeln!(out, "{}", report::side_by_side(puzzle, schemes, measured, &differences, width))?;
        }
        writeln!(out, "{}", report::text(summary))?;
        provenance.iter().try_for_each(|(name, value)| writeln!(out, "{name}: {}", printable(value)))?;
    }
    out.flush()
}

fn provenance(run: &Comparison, found: &Collected) -> [(&'static str, String); 4] {
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-+./:_,=".contains(c));
    let quoted = |word: String| if is_plain(&word) { word } else { format!("'{}'", word.replace('\'', "'\\''")) };
    let words = std::env::args_os().skip(1).map(|word| quoted(word.to_string_lossy().into_owned()));
    [
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("command", ["hallset".to_owned()].into_iter().chain(words).join(" ")),
        ("seed", run.args.puzzles.run.options.seed().to_string()),
        ("input_sha256", hex(&found.hash.clone().finalize())),
    ]
}
