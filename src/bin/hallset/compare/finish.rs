//! The end of a comparison: its files are saved, and its report is printed.

use std::io::{self, BufWriter, Write};
use std::sync::PoisonError;

use hallset::compare::differences;
use hallset::render::{printable, report};
use itertools::Itertools;
use serde_json::json;
use sha2::Digest;

use super::files::Files;
use super::json::{self, Lone};
use super::{Run, hex};
use crate::files::Ending;

pub fn finish(run: &Run, files: Files, ending: Ending) -> io::Result<()> {
    let found = run.found.lock().unwrap_or_else(PoisonError::into_inner);
    let (options, summary, provenance) = (&run.args.puzzles.run, &found.summary, provenance(run));
    files.save(summary, &provenance, ending)?;

    let (schemes, limits) = (&run.comparer.schemes, &run.comparer.limits);
    let lone = found.first.as_ref().filter(|_| summary.puzzles == 1).map(|(puzzle, measured)| Lone {
        puzzle,
        measured,
        differences: differences(schemes, puzzle, measured, limits),
    });
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        let mut fields = json!(summary);
        provenance.into_iter().for_each(|(name, value)| fields[name] = value.into());
        (fields["seed"], fields["invalid"]) = (options.seed().into(), found.invalid.into());
        json::write(fields, summary, lone, &mut out)?;
    } else {
        if let Some(Lone { puzzle, measured, differences }) = lone {
            let width = terminal_size::terminal_size_of(io::stdout()).map_or(200, |(width, _)| width.0.into());
            writeln!(out, "{}", report::side_by_side(puzzle, schemes, measured, &differences, width))?;
        }
        writeln!(out, "{}", report::text(summary))?;
        provenance.iter().try_for_each(|(name, value)| writeln!(out, "{name}: {}", printable(value)))?;
    }
    out.flush()
}

fn provenance(run: &Run) -> [(&'static str, String); 4] {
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
        ("seed", run.args.puzzles.run.seed().to_string()),
        ("input_sha256", hex(&hash)),
    ]
}
