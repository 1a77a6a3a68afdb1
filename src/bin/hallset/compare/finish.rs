//! The end of a comparison: its files are saved, and its report is printed.

use std::io::{self, BufWriter, Write};
use std::sync::PoisonError;

use hallset::compare::{Comparer, differences};
use hallset::render::{printable, report};
use itertools::Itertools;
use serde_json::json;
use sha2::Digest;

use super::json::{self, SinglePuzzle};
use super::witnesses::Witnesses;
use super::{CompareArgs, Comparison, hex, rows};
use crate::files::{Completion, Destination, PendingFile, has_title, keep_apart};
use crate::inputs::Input;

/// The files that are written when the work is over.
pub struct Files {
    page: Option<PendingFile>,
    witnesses: Option<Witnesses>,
}

impl Files {
    /// Makes sure before the work that its results can be saved. Also returns where the rows go.
    pub fn prepare(
        args: &CompareArgs,
        comparer: &Comparer,
        inputs: &[Input],
    ) -> io::Result<(Self, Option<PendingFile>)> {
        // This makes a folder, which the other files may lie in.
        let witnesses = args.witnesses.as_ref().map(|folder| Witnesses::new(folder, &comparer.schemes)).transpose()?;
        let csv = args.csv.as_ref().map(|path| Destination::new(path, rows::are_in)).transpose()?;
        let page =
            args.html.as_ref().map(|path| Destination::new(path, |file| has_title(file, report::TITLE))).transpose()?;
        keep_apart(csv.iter().chain(&page).chain(witnesses.iter().flat_map(Witnesses::destinations)), inputs)?;
        let page = page.map(|page| page.start("")).transpose()?;
        Ok((Files { page, witnesses }, csv.map(|csv| csv.start(rows::HEADER)).transpose()?))
    }
}

pub fn finish(run: &Comparison, files: Files, ending: Completion) -> io::Result<()> {
    let found = run.found.lock().unwrap_or_else(PoisonError::into_inner);
    let (flags, summary, provenance) = (&run.args.puzzles.run, &found.summary, provenance(run));
    if let Some(mut page) = files.page {
        page.append(&report::page(summary, &provenance))?;
        page.save(ending)?;
    }
    files.witnesses.map_or(Ok(()), |witnesses| witnesses.save(summary, ending))?;

    let (schemes, limits) = (&run.comparer.schemes, &run.comparer.limits);
    let lone = found.first.as_ref().filter(|_| summary.puzzles == 1).map(|(puzzle, measured)| SinglePuzzle {
        puzzle,
        measured,
        differences: differences(schemes, puzzle, measured, limits),
    });
    let mut out = BufWriter::new(io::stdout().lock());
    if flags.json {
        let mut fields = json!(summary);
        provenance.into_iter().for_each(|(name, value)| fields[name] = value.into());
        (fields["seed"], fields["invalid"]) = (flags.options.seed().into(), found.invalid.into());
        json::write(fields, summary, lone, &mut out)?;
    } else {
        if let Some(SinglePuzzle { puzzle, measured, differences }) = lone {
            let width = terminal_size::terminal_size_of(io::stdout()).map_or(200, |(width, _)| width.0.into());
            writeln!(out, "{}", report::side_by_side(puzzle, schemes, measured, &differences, width))?;
        }
        writeln!(out, "{}", report::text(summary))?;
        provenance.iter().try_for_each(|(name, value)| writeln!(out, "{name}: {}", printable(value)))?;
    }
    out.flush()
}

fn provenance(run: &Comparison) -> [(&'static str, String); 4] {
    let hash = run.hash.lock().unwrap_or_else(PoisonError::into_inner).clone().finalize();
    let quoted = |word: String| {
        if word.contains(|c: char| !c.is_alphanumeric() && !"-+./:_,=".contains(c)) {
            format!("'{}'", word.replace('\'', "'\\''"))
        } else {
            word
        }
    };
    let words = std::env::args_os().skip(1).map(|word| quoted(word.to_string_lossy().into_owned()));
    [
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("command", ["hallset".to_owned()].into_iter().chain(words).join(" ")),
        ("seed", run.args.puzzles.run.options.seed().to_string()),
        ("input_sha256", hex(&hash)),
    ]
}
