//! Files and lines that Hallset knows, so that it can refuse them by name.

/// How files start, with U+FFFD for each byte that is not UTF-8.
const SIGNATURES: [(&str, &str); 11] = [
    ("PK\u{3}\u{4}", "a workbook, a Word document or a zip archive; save it as CSV or text, or unpack it"),
    ("\u{fffd}\u{fffd}\u{11}", "an Excel workbook or a Word document; save it as CSV or text"),
    ("%PDF-", "a PDF; copy its digits into a text file"),
    ("{\\rtf", "rich text (RTF); save it as plain text"),
    ("\u{fffd}PNG", "a PNG picture; type its digits into a text file"),
    ("\u{fffd}\u{fffd}\u{fffd}", "a JPEG picture or other binary data; Hallset reads only text"),
    ("\u{fffd}NUMPY", "a NumPy binary file; save it with savetxt, or use the Python package"),
    ("BZh9", "a bzip2 archive; unpack it, or use gzip"),
    ("\u{fffd}7zXZ", "an xz archive; unpack it, or use gzip"),
    ("7z\u{fffd}", "a 7-Zip archive; unpack it, or use gzip"),
    ("(\u{fffd}/\u{fffd}", "a zstd archive; unpack it, or use gzip"),
];

/// Why an input that starts with this line is not text.
pub(crate) fn file(line: &str) -> Option<String> {
    // Words in an older encoding are not UTF-8 either.
    let is_binary = |start: &str| start.is_ascii() || start.len() < 9 || line.contains('\0');
    let known = SIGNATURES.iter().find(|(start, _)| line.starts_with(start) && is_binary(start)).map(|known| known.1);
    let other = line.contains('\0').then_some("binary data, or UTF-16 with no byte-order mark; save it as UTF-8");
    known.or(other).map(|what| format!("this is {what}"))
}

/// The name of a one-line format whose rules would be lost if its digits were read.
pub(crate) fn line(line: &str) -> Option<&'static str> {
    let mut words = line.split(|c: char| c.is_whitespace() || c == '"');
    let has_id = memchr::memchr2(b':', b'#', line.as_bytes()).is_some() && words.any(is_solo);
    let sumo_cue = line.contains("SumoCueV1").then_some("a SumoCue string");
    sumo_cue.or(has_id.then_some("a game ID from Simon Tatham's Solo"))
}

/// A size with its options, such as `3x3k` or `7j`, then runs of blanks as letters, or a seed.
fn is_solo(word: &str) -> bool {
    let Some((options, game)) = word.split_once([':', '#']) else { return false };
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == ',';
    options.starts_with(|c: char| c.is_ascii_digit())
        && options.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['x', 'j', 'k'])
        && options.chars().chain(game.chars()).all(is_plain)
        && game.len() >= 2
        && (word.contains('#') || game.contains(|c: char| c.is_ascii_lowercase() && c != 'x'))
}

/// Whether text with no space in it is some program's data, and so not a word.
pub(crate) fn is_code(chunk: &str) -> bool {
    let digits = |field: &str| field.bytes().filter(u8::is_ascii_digit).count();
    let is_dense = |field: &str| {
        field.is_ascii() && (field.len() >= 160 || (field.len() >= 48 && 5 * digits(field) >= field.len()))
    };
    let is_key = chunk.starts_with('"') && chunk.contains("\":");
    is_key || chunk.split([',', ';']).any(is_dense)
}

/// Whether a line sets an option, as `diagonal = true` and `rules: [windoku]` do. It may be a rule.
pub(crate) fn is_setting(line: &str) -> bool {
    let Some((name, value)) = line.split_once(['=', ':']) else { return false };
    let (name, value) = (name.trim(), value.trim());
    let is_names =
        value.starts_with('[') && value.ends_with(']') && !value.contains(char::is_numeric) && value.len() > 2;
    name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) && (is_names || value.eq_ignore_ascii_case("true"))
}
