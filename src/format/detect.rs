//! Decides, from the first lines of an input, how its puzzles are laid out.

use std::collections::HashSet;

use super::cells::Spacing;
use super::document::Kind;
use super::source::Source;
use super::table::Table;
use super::text::{BLANKS, is_padding, is_rule, is_title};
use super::{Format, Options, ReadError, dzn, line, list, research, samurai};
use crate::model::MAX_SIDE;

/// No usual alphabet has more symbols, so a longer run of them is a whole puzzle and not a row.
const LONGEST_ROW: usize = 36;

/// How an input is cut into puzzles. It holds for the whole input, so that a bad line in a
/// batch is one error and never the start of something else.
pub(super) enum Family {
    Lines,
    Table(Box<Table>),
    Json,
    Document(Kind),
    /// Puzzles that take several lines each, in any of the formats that do.
    Blocks,
}

/// Skips titles and headers, and names the family of what follows; `None` if nothing does.
pub(super) fn family(source: &mut Source, options: &Options) -> Result<Option<Family>, ReadError> {
    let mut after_title = false;
    while let Some(line) = source.peek_content() {
        let (number, text) = (line.number, line.text.clone());
        let text = text.trim_matches(' ');
        if line::is_tagged(text) && !text.starts_with(['{', '[']) {
            return Ok(Some(Family::Lines));
        }
        if let Some(kind) = document(source, text, options) {
            return Ok(Some(Family::Document(kind)));
        }
        if let Some(name) = foreign_format(text) {
            return Err(ReadError::new(format!("this looks like {name}, which is not supported")).on(number));
        }
        let opens_array = text == "[" && source.peek(1).is_some_and(|next| next.text.trim_start().starts_with('{'));
        if options.format == Some(Format::Json)
            || opens_array
            || text.trim_start_matches(['[', ' ', '\t']).starts_with('{')
        {
            return Ok(Some(Family::Json));
        }
        if let Some(table) = table(source, text, options) {
            source.skip(1);
            return Ok(Some(Family::Table(Box::new(table))));
        }
        let header = research::header(source).map(|(header, _)| header);
        let is_list = list::starts(source);
        let underlines =
            after_title && text.len() != 81 && text.chars().all(|c| c == '-') && are_lines(source, options);
        // A spreadsheet's empty row is part of a grid, unless words or whole puzzles follow it.
        let is_spacer = is_padding(text) && {
            let next = (1..8).find(|&at| source.peek(at).is_some_and(|line| !is_padding(&line.text)));
            next.is_some_and(|at| ends_grid(&source.peeked(at).text, options))
        };
        if header.is_none() && !is_list && (is_rule(text) || underlines || is_spacer || is_title(text, options)) {
            source.skip(1);
            after_title = true;
            continue;
        }
        let missing = |what: &str| Err(ReadError::new(format!("expected {what}")).on(number));
        return Ok(Some(match (options.format, header) {
            (Some(Format::Csv), _) => return missing("a header with a column named puzzle, quizzes or question"),
            (Some(Format::LloydAmos), None | Some(research::Header::Pls(_))) => {
                return missing("the box side, then a line 1");
            }
            (Some(Format::Pls), None | Some(research::Header::LloydAmos(_))) => {
                return missing("a line such as \"order 30\"");
            }
            _ if samurai::starts(source) => Family::Blocks,
            (Some(Format::Line), _) => Family::Lines,
            (Some(Format::Grid), _) | (_, Some(_)) => Family::Blocks,
            _ if !is_list && are_lines(source, options) => Family::Lines,
            _ => Family::Blocks,
        }));
    }
    Ok(None)
}

fn document(source: &mut Source, line: &str, options: &Options) -> Option<Kind> {
    match (options.format, line.as_bytes()) {
        (Some(Format::Xml), _) | (None, [b'<', b'?' | b'!', ..]) => Some(Kind::Xml),
        (None, [b'<', c, ..]) if c.is_ascii_alphabetic() && (line.len() != 81 || line.contains(' ')) => Some(Kind::Xml),
        (Some(Format::Dzn), _) => Some(Kind::Dzn),
        (None, _) => {
            let next = if line.ends_with('=') { source.peek(1).map(|next| &*next.text) } else { None };
            dzn::starts(line, next.unwrap_or_default()).then_some(Kind::Dzn)
        }
        _ => None,
    }
}

/// Formats whose rules or candidates would be lost if they were read as plain grids.
fn foreign_format(line: &str) -> Option<&'static str> {
    match line.as_bytes() {
        [b'P', b'K', 3, 4, ..] => Some("a zip archive or an Excel workbook"),
        _ if line.contains("[|") || line.contains("array2d") => Some("a MiniZinc model"),
        _ if line.contains('\0') => Some("binary data, or UTF-16 with no byte-order mark"),
        _ => None,
    }
}

/// The table that `header` opens. The word "Puzzle" above a grid is only a title.
fn table(source: &mut Source, header: &str, options: &Options) -> Option<Table> {
    let mut table = Table::new(header)?;
    let mut has_records =
        || (1..6).any(|at| source.peek(at).is_some_and(|line| !line.text.is_empty() && table.fits(&line.raw)));
    let is_table = match options.format {
        Some(format) => format == Format::Csv,
        None => header.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t', '|']) && has_records(),
    };
    is_table.then_some(table)
}

/// Whether the line can only be a whole puzzle, perhaps of the wrong length.
pub(super) fn is_one_line(text: &str, options: &Options) -> bool {
    let could_be_rule = is_rule(text) || (text.trim().len() != 81 && text.chars().all(|c| "-_*| ".contains(c)));
    if text.len() <= LONGEST_ROW || could_be_rule || options.format == Some(Format::Grid) {
        return false;
    }
    match line::cells(text) {
        _ if line::is_tagged(text) => true,
        (cells, Spacing::Compact) => cells.len() > LONGEST_ROW.max(options.alphabet.as_ref().map_or(0, |a| a.size())),
        (cells, Spacing::Separated) => cells.len() > MAX_SIDE && cells.len().isqrt().pow(2) == cells.len(),
    }
}

/// Whether the line cannot belong to the grid above it.
pub(super) fn ends_grid(text: &str, options: &Options) -> bool {
    is_title(text, options) || is_one_line(text, options)
}

/// Whether each line is a puzzle. Sixteen cells may be a 4×4 or a row of a 16×16; the number
/// of different symbols tells which.
fn are_lines(source: &mut Source, options: &Options) -> bool {
    if (0..4).any(|at| source.peek(at).is_some_and(|line| is_one_line(&line.text, options))) {
        return true;
    }
    let width = line::cells(&source.peeked(0).text).0.len();
    let side = width.isqrt();
    let mut symbols = HashSet::new();
    let mut lines = 0;
    for at in 0..2 * width.min(MAX_SIDE) {
        let Some(line) = source.peek(at).filter(|line| !is_padding(&line.text) || at == 0) else { continue };
        let cells = line::cells(&line.text).0.into_iter().flat_map(|cell| line.text[cell].split('/'));
        symbols.extend(
            cells.filter(|cell| !cell.is_empty() && !cell.starts_with(BLANKS) && *cell != "0").map(str::to_owned),
        );
        lines += 1;
    }
    let is_grid = symbols.len() > side + 2 || ((symbols.is_empty() || width < 16) && lines >= width);
    let is_square = side * side == width && side >= options.smallest_side();
    (is_square && !is_grid) || (lines == 1 && width >= 10)
}
