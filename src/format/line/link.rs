//! Addresses that carry a puzzle, perhaps after its name.

use itertools::Itertools;

use super::sudokuwiki;
use crate::format::entry::named;
use crate::format::json::fpuzzles;
use crate::format::text::{foreign, is_run, is_separator, quote, span};
use crate::format::{Options, Parsed, ReadError};
use crate::model::Puzzle;

/// The text can grow with the square of the link's length, so a longer one is refused unread.
const LONGEST: usize = 20_000;
/// The addresses of a line that are looked at.
const MOST_WORDS: usize = 256;
/// Sites whose addresses are puzzles, whether or not they can be read.
const SITES: [&str; 9] = [
    "f-puzzles",
    "sudokupad",
    "crackingthecryptic.com/sudoku",
    "sudokumaker",
    "penpa",
    "tinyurl",
    "bit.ly",
    "solo.html",
    "bd=",
];

pub(crate) fn is_address(word: &str) -> bool {
    word.contains("://") || word.contains("www.") || SITES.iter().any(|site| word.contains(site) && word.contains('/'))
}

/// A site's name, with no page that could hold a puzzle.
pub(crate) fn is_site(text: &str) -> bool {
    text.strip_prefix("www.").is_some_and(|site| site.chars().all(|c| c.is_alphanumeric() || ".-".contains(c)))
}

/// Whether the text has a link to a whole f-puzzles file.
pub(crate) fn is_packed(text: &str) -> bool {
    text.contains("N4I") && addresses(text).any(|address| packed(address).is_some())
}

/// Where lz-string data starts in an address. The JSON of f-puzzles starts with `{"`, which is `N4I`.
fn packed(address: &str) -> Option<usize> {
    let after = |tag: &str| address.find(tag).map(|at| at + tag.len());
    let tagged = ["fpuzzlesN4I", "fpuzN4I"].into_iter().find_map(after).map(|at| at - 3);
    let is_data = |&at: &usize| address[at..].starts_with("N4") || address.contains("f-puzzles");
    after("load=").or(after("Load=")).filter(is_data).or(tagged).or(address.starts_with("N4Ig").then_some(0))
}

/// The words of a line that stand for puzzles. In a sentence, a short address of some other site is only a source.
fn addresses(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || "\"<>()[],;".contains(c));
    words.filter(|word| word.contains('/') || word.starts_with("N4Ig")).take(MOST_WORDS).filter(move |word| {
        let has_page =
            || word.rsplit("://").next().and_then(|rest| rest.split_once('/')).is_some_and(|(_, page)| page.len() > 3);
        let has_data = || word.split(['/', '=', '&', '#', '?']).any(|part| part.len() >= 64);
        let (at, quotes) = (span(line, word), [' ', '"', '<', '>']);
        let is_end = |c: Option<char>| c.is_none_or(|c| c == '\t');
        let is_alone = || {
            is_end(line[..at.start].trim_end_matches(quotes).chars().next_back())
                && is_end(line[at.end..].trim_start_matches(quotes).chars().next())
        };
        let is_puzzle = || has_data() || is_alone() || (has_page() && SITES.iter().any(|site| word.contains(site)));
        packed(word).is_some() || (is_address(word) && is_puzzle())
    })
}

/// A puzzle of symbols may have the address of its source beside it. An f-puzzles link may have more rules, so it wins.
pub(crate) fn is_line(line: &str) -> bool {
    let is_cells = |word: &str| word.len() >= 16 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let has_cells = || line.split([' ', '\t', ',', ';', '"']).any(is_cells);
    is_packed(line) || (line.contains('/') && !has_cells() && addresses(line).next().is_some())
}

pub(crate) fn parse(line: &str, options: &Options) -> Parsed<Puzzle> {
    // Markdown may give the same address twice.
    let Ok(address) = addresses(line).take(8).dedup().exactly_one() else {
        return Err("the line has several links; give each a line of its own".into());
    };
    let start = span(line, address).start;
    let puzzle = match packed(address) {
        Some(at) => unpack(&line[start + at..], options),
        None if address.contains("sudokuwiki") => sudokuwiki::parse(address, options),
        None => Err(refusal(address).into()),
    }?;
    let before = line[..start].trim_end_matches('"').strip_suffix(['\t', ',', ';']);
    let name = before.or(line[start..].split('\t').nth(1)).map_or("", |name| name.trim_matches([' ', '\t', '"']));
    Ok(named(puzzle, if name.split(is_separator).any(is_run) { "" } else { name }))
}

fn refusal(address: &str) -> String {
    let game = address.split_once('#').and_then(|(_, game)| foreign::line(game));
    let is_sudokupad = address.contains("sudokupad") || address.contains("crackingthecryptic");
    match game {
        Some(name) => format!("the link holds {name}, which is not supported"),
        None if is_sudokupad && ["/scl", "/ctc", "/scf", "=scl", "=ctc"].iter().any(|tag| address.contains(tag)) => {
            "the link is in SudokuPad's own format, which only draws its rules; use the f-puzzles link".into()
        }
        None => format!(
            "the link {} holds no puzzle that Hallset can read, and it fetches nothing; paste the puzzle itself, \
             or a full f-puzzles or SudokuWiki link",
            quote(address.rsplit("://").next().unwrap_or(address))
        ),
    }
}

fn unpack(rest: &str, options: &Options) -> Parsed<Puzzle> {
    let data = rest.split(['&', '#', '?', '\t', ',', ';']).next().unwrap_or_default();
    if data.len() > LONGEST {
        return Err(format!("the link is longer than the limit of {LONGEST} characters; use its JSON").into());
    }
    // Forms and mail turn the pluses into spaces, and lz-string's alphabet for addresses has `-` for `/`.
    let data = percent_encoding::percent_decode_str(data).decode_utf8_lossy().replace(' ', "+").replace('-', "/");
    let text = lz_str::decompress_from_base64(&data).map(|units| String::from_utf16_lossy(&units));
    let text = text.filter(|text| text.trim_end().ends_with('}'));
    let text = text.ok_or("the f-puzzles link is cut short or damaged")?;
    fpuzzles::parse(&text, options).map_err(ReadError::unplaced)
}
