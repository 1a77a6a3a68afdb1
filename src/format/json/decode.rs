//! Deserialises JSON, with errors in a user's words and not in Rust's.

use itertools::Itertools;
use serde::Deserialize;
use serde_path_to_error::Segment;

use crate::format::text::quote;
use crate::format::{Parsed, ReadError};

/// What serde calls things, and what people do. The longer of two that start alike stands first.
const TERMS: [(&str, &str); 17] = [
    ("unknown variant ", "there is no support for "),
    ("invalid type: ", "found "),
    ("invalid value: ", "found "),
    ("invalid length ", "found a list of "),
    ("EOF while parsing", "the text ends in the middle of"),
    ("found string", "found the text"),
    ("found integer", "found the number"),
    ("found floating point", "found the number"),
    ("found boolean ", "found "),
    ("found sequence", "found a list"),
    ("found map", "found an object"),
    ("expected a sequence", "expected a list"),
    ("expected an array of length", "expected a list of"),
    ("expected a map", "expected an object"),
    ("expected a boolean", "expected true or false"),
    ("expected a string", "expected text in quotes"),
    ("expected ident", "expected text in double quotes, a number, true, false or null"),
];

/// Reads `text`. An error has its place there, and names its field and `what` the text is.
pub(crate) fn decode<'a, T: Deserialize<'a>>(what: &str, text: &'a str) -> Parsed<T> {
    serde_json::from_str(text).map_err(|error| {
        // Following the path takes time, so it is left to a second reading.
        let followed = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text)).err();
        let keys = followed.iter().flat_map(|error| error.path());
        let keys = keys.filter_map(|part| if let Segment::Map { key } = part { Some(quote(key)) } else { None });
        let (keys, cause) = (keys.take(3).join(" → "), cause(&error));
        let is_in_field = !keys.is_empty() && error.is_data() && !cause.starts_with("unknown field");
        let field = if is_in_field { format!(" in {keys}") } else { String::new() };
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let column = line.char_indices().take_while(|&(at, _)| at < error.column()).count();
        ReadError::new(format!("bad {what} JSON{field}: {cause}")).at(error.line().max(1), column.max(1))
    })
}

/// What is wrong, without its place.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (found, expected) =
        message.rsplit_once(", expected ").map_or((message, None), |(found, kind)| (found, Some(kind)));
    let found: String = found.chars().take(120).collect();
    let message = expected.map_or(found.clone(), |kind| format!("{found}, expected {}", plain(kind)));
    TERMS.iter().fold(message, |message, (rust, plain)| message.replacen(rust, plain, 1))
}

fn plain(kind: &str) -> String {
    match kind {
        "f32" | "f64" => "a number".into(),
        "u8" | "u16" | "u32" => {
            format!("a whole number from 0 to {}", (1u64 << kind[1..].parse::<u32>().unwrap_or_default()) - 1)
        }
        "u64" | "usize" => "a whole number that is not negative".into(),
        "i32" | "i64" => "a whole number".into(),
        _ if kind.starts_with("a nonzero ") => "a whole number above 0".into(),
        "fewer elements in array" | "2 elements in sequence" => "a row and a column".into(),
        _ if kind.starts_with("struct ") => "an object".into(),
        _ if kind.starts_with("enum ") || kind.contains("identifier") => "a name in quotes".into(),
        _ => kind.replace("a tuple of size", "a list of"),
    }
}
