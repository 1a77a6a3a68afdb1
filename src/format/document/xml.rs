//! XML documents: OpenSudoku collections, and XCSP3 instances.

use roxmltree::Document;

use super::{opensudoku, xcsp};
use crate::format::text::quote;
use crate::format::{Entry, Options, Parsed, ReadError};

/// What a title may be wrapped in.
const EMPHASIS: [&str; 11] = ["b", "i", "u", "p", "h1", "h2", "h3", "em", "strong", "div", "code"];

/// Whether a line opens a document. A short killer may start with `<` too, but is tagged first.
pub(crate) fn starts(line: &str) -> bool {
    let tag = line.trim_start().strip_prefix('<').and_then(|rest| rest.split([' ', '>']).next());
    tag.is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || "?!".contains(c)) && !EMPHASIS.contains(&tag))
}

pub(crate) fn parse(text: &str, options: &Options) -> Vec<Parsed<Entry>> {
    let document = match Document::parse(text) {
        Ok(document) => document,
        Err(error) => return vec![Err(malformed(text, &error))],
    };
    let root = document.root_element();
    match root.tag_name().name() {
        "instance" => vec![Entry::of(xcsp::parse(root, options), 1, false)],
        "opensudoku" | "opensudoku2" | "game" => opensudoku::games(root, options),
        name => vec![Err(xcsp::error(root, format!("{} is the root of neither OpenSudoku nor XCSP3", quote(name))))],
    }
}

fn malformed(text: &str, error: &roxmltree::Error) -> ReadError {
    let head = text.chars().take(20).collect::<String>().to_lowercase();
    if head.starts_with("<html") || head.starts_with("<!doctype html") {
        return ReadError::new("this is a web page; copy the puzzle's digits into a text file");
    }
    let (place, message) = (error.pos(), error.to_string());
    let cause: String = message.replace(&format!(" at {place}"), "").chars().take(200).collect();
    ReadError::new(format!("bad XML: {cause}")).at(place.row as usize, place.col as usize)
}
