//! The puzzles in a file or in pasted text.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::time::Instant;

use hallset::api::ReadOptions;
use hallset::format::{Entry, Reader, puzzle_json};
use hallset::render::scene::drawable;
use hallset::{Limits, ReadError};
use itertools::Itertools;
use serde_json::json;

use super::actions::{Reply, decode};
use crate::report::locate;

const MOST_ENTRIES: usize = 200;

/// `query` has the options, and in `name` what to call the input.
pub fn entries(bytes: &[u8], query: BTreeMap<String, String>, limits: &Limits) -> Reply {
    let typed = |(option, text): (&String, &String)| match option.as_str() {
        "rules" => (option.clone(), text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect()),
        "ignore_prose" => (option.clone(), json!(text == "true")),
        _ => (option.clone(), json!(text)),
    };
    let options = decode::<ReadOptions>(&query.iter().map(typed).collect())?.within(limits);
    let name = query.get("name").map_or("the input", String::as_str);
    let offer = |entry: Result<Entry, ReadError>| {
        let Entry { puzzle, line, .. } = entry?;
        drawable(&puzzle).map_err(|cause| ReadError::new(cause).on(line))?;
        Ok((puzzle.info().and_then(|info| info.name.clone()).unwrap_or(format!("line {line}")), puzzle_json(&puzzle)))
    };
    let offers = Reader::new(Limited { bytes, limits, start: Instant::now() }, options).map(offer);
    let mut entries = offers.zip(1..).map(|(offer, index)| match offer {
        Ok((name, puzzle)) => json!({"label": format!("{index}. {name}"), "puzzle": puzzle}),
        Err(error) => json!({"label": format!("{index}. cannot be read"), "error": locate(name, &error)}),
    });
    Ok(json!({"entries": entries.by_ref().take(MOST_ENTRIES).collect_vec(), "is_cut": entries.next().is_some()}))
}

/// A small compressed file can unpack for a long time.
struct Limited<'a> {
    bytes: &'a [u8],
    limits: &'a Limits,
    start: Instant,
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.limits.cancel.is_cancelled() || self.limits.time.is_some_and(|time| self.start.elapsed() > time) {
            return Err(io::Error::other("the time limit was reached"));
        }
        self.bytes.read(buffer)
    }
}
