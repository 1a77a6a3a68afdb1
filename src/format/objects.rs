//! Cuts an input into JSON objects, and places their errors.

use super::ReadError;
use super::source::Source;
use super::text::is_padding;

/// Appends the next object to `out` and returns its first line. `None` is the end, and
/// `Some(None)` a line with no object.
pub(super) fn read(source: &mut Source, out: &mut String) -> Option<Option<Result<usize, ReadError>>> {
    let mut line = String::new();
    let first = source.take(&mut line)?;
    let is_between = |c: char| c.is_whitespace() || "[],\u{feff}".contains(c);
    let object = line.trim_start_matches(is_between);
    if is_padding(object) || object.starts_with("```") {
        return Some(None);
    }
    if !object.starts_with('{') {
        return Some(Some(Err(ReadError::new("expected a JSON object, which starts with {").on(first))));
    }
    let (start, mut depth, mut number) = (out.len(), 0, first);
    loop {
        let (mut in_string, mut escaped) = (false, false);
        for (at, c) in line.char_indices() {
            out.push(if !in_string && (c.is_whitespace() || (depth == 0 && c != '{')) { ' ' } else { c });
            match c {
                _ if std::mem::take(&mut escaped) => {}
                '\\' => escaped = in_string,
                '"' => in_string = !in_string,
                '{' if !in_string => depth += 1,
                '}' if !in_string => depth -= 1,
                _ => {}
            }
            if depth == 0 && c == '}' {
                if !line[at + 1..].trim_start_matches(is_between).is_empty() {
                    source.put_back(number, line.split_off(at + 1));
                }
                return Some(Some(Ok(first)));
            }
        }
        line.clear();
        let Some(next) = source.take(&mut line) else { return Some(Some(Ok(first))) };
        // A broken object must not swallow the ones after it.
        if line.starts_with('{') {
            source.put_back(next, line);
            return Some(Some(Ok(first)));
        }
        if out.len() - start > source.limit() {
            out.truncate(start);
            while source.peek(0).is_some_and(|line| !line.raw.starts_with('{')) {
                source.skip(1);
            }
            return Some(Some(Err(source.too_long().on(first))));
        }
        if line.trim_start().starts_with('#') {
            line.clear();
        }
        out.extend(std::iter::repeat_n('\n', next - number));
        number = next;
    }
}

/// What serde says, without its place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).chars().take(300).collect()
}

/// The error in an object that began on `first_line`.
pub(super) fn placed(what: &str, first_line: usize, error: &serde_json::Error) -> ReadError {
    let line = first_line + error.line().saturating_sub(1);
    ReadError::new(format!("bad {what} JSON: {}", cause(error))).at(line, error.column().max(1))
}
