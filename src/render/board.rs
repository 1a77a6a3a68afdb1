//! A puzzle as a picture to print.

use std::fmt::Write;

use itertools::{Itertools, iproduct};

use super::clues::ClueShapes;
use super::style::{CELL, MARGIN};
use super::walls::groups;
use super::{escape, printable};
use crate::digit;
use crate::model::{Clue, Digit, DigitSet, Grid, Place, Puzzle, Rule, UnitKind};

const CAPTION_LINE: usize = 22;
/// A caption's lines may have this many characters, however small the grid.
const NARROWEST: usize = 48;
/// A caption shows no more of a table.
const MOST_TUPLES: usize = 12;
/// A cage's outline lies this far inside its cells.
const INSET: isize = 5;
/// Scoped, since a notebook puts the picture into its own page.
const STYLE: &str = ".hallset text{font-family:sans-serif;text-anchor:middle;fill:#000}\
.hallset path{fill:none;stroke:#000;stroke-linecap:square}.hallset .thin{stroke:#999}.hallset .thick{stroke-width:3}\
.hallset .diagonal{stroke:#aaa;stroke-width:2}.hallset .cage{stroke-dasharray:4 3;stroke-linecap:butt}\
.hallset .shade{stroke:none;fill:#000;fill-opacity:.11}.hallset .start{text-anchor:start}\
.hallset .small{font-size:12px;text-anchor:start;paint-order:stroke;stroke:#fff;stroke-width:4}";

pub(super) fn corner((row, column): Place) -> (usize, usize) {
    (MARGIN + column * CELL, MARGIN + row * CELL)
}

/// The SVG of a puzzle on this grid.
pub(crate) fn board(puzzle: &Puzzle, grid: &Grid) -> String {
    let cell = |cell: usize| match puzzle.domain(cell) {
        domain if domain.len() == grid.side() && puzzle.givens()[cell] == 0 => Vec::new(),
        domain => digits(puzzle, domain, domain.len() == 1, corner(grid.place(cell))),
    };
    framed(puzzle, grid, (0..grid.cells()).flat_map(cell).collect(), &caption(puzzle, grid))
}

/// A document with the grid's lines, some further elements, and lines of text below.
pub(super) fn framed(puzzle: &Puzzle, grid: &Grid, elements: Vec<String>, caption: &[String]) -> String {
    let clues = ClueShapes::of(grid);
    let (right, bottom) = corner(grid.size());
    let [above, before, below, after] = clues.overhang;
    let caption = caption.iter().flat_map(|line| textwrap::wrap(line, (right / 8).max(NARROWEST))).collect_vec();
    let (bottom, longest) = (bottom + below, caption.iter().map(|line| line.chars().count()).max().unwrap_or(0));
    let width = before + (right + after + MARGIN).max(2 * MARGIN + 8 * longest);
    let (height, left, top) =
        (above + bottom + MARGIN + CAPTION_LINE * caption.len(), -(before as isize), -(above as isize));
    let origin = if above + before == 0 { String::new() } else { format!(r#"x="{left}" y="{top}" "#) };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="hallset" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}">"#
        ),
        format!(r##"<style>{STYLE}</style><rect {origin}width="{width}" height="{height}" fill="#fff"/>"##),
    ];
    parts.extend(clues.under.iter().map(ToString::to_string));
    let (paths, labels) = decor(puzzle, grid);
    parts.extend(paths.iter().map(|(class, path)| format!(r#"<path class="{class}" d="{path}"/>"#)));
    parts.extend(clues.over.iter().map(ToString::to_string));
    for (cell, label) in labels.iter().enumerate().filter(|(_, label)| !label.is_empty()) {
        let (x, y) = corner(grid.place(cell));
        parts.push(format!(r#"<text class="small" x="{}" y="{}">{label}</text>"#, x + 4, y + 15));
    }
    parts.extend(elements);
    for (line, y) in caption.iter().zip((bottom + CAPTION_LINE..).step_by(CAPTION_LINE)) {
        parts.push(format!(r#"<text class="start" font-size="14" x="{MARGIN}" y="{y}">{}</text>"#, escape(line)));
    }
    parts.join("\n") + "\n</svg>"
}

/// The lines and shades of the rules, each with its class, and the label in each cell's corner.
pub(super) fn decor(puzzle: &Puzzle, grid: &Grid) -> (Vec<(&'static str, String)>, Vec<String>) {
    let mut paths = walls(grid).to_vec();
    let mut labels = vec![Vec::new(); grid.cells()];
    let square = |(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
    for unit in puzzle.layout().units() {
        let places = unit.cells.iter().map(|&cell| grid.place(cell)).collect_vec();
        let shade = || places.iter().copied().map(corner).map(square).join("");
        match unit.kind {
            UnitKind::Window(_) => paths.push(("shade", shade())),
            UnitKind::Extra(index) => {
                paths.push(("shade", shade()));
                unit.cells.iter().for_each(|&cell| labels[cell].push(format!("#{}", index + 1)));
            }
            UnitKind::MainDiagonal | UnitKind::AntiDiagonal => {
                let (x, y) = corner(places.iter().copied().min().unwrap_or_default());
                let (length, is_main) = ((grid.side() * CELL) as isize, unit.kind == UnitKind::MainDiagonal);
                let (x, across) = if is_main { (x, length) } else { (x + CELL, -length) };
                paths.push(("diagonal", format!("M{x} {y}l{across} {length}")));
            }
            UnitKind::Cage { sum, .. } => {
                paths.push(("cage", outline(&places)));
                labels[unit.cells[0]].splice(0..0, sum.map(|sum| sum.to_string()));
            }
            _ => {}
        }
    }
    (paths, labels.iter().map(|labels| labels.join(" ")).collect())
}

/// The name, the rules that a picture cannot show, and what its clues mean.
pub(super) fn caption(puzzle: &Puzzle, grid: &Grid) -> Vec<String> {
    let info = puzzle.info().cloned().unwrap_or_default();
    let title = info.name.into_iter().chain(info.author.map(|author| format!("by {author}"))).join(" ");
    let rules = grid.rules().iter().map(|rule| match rule {
        Rule::Latin => "There are no boxes.",
        Rule::Diagonal => "Digits differ along each diagonal.",
        Rule::Windoku => "Digits differ within each shaded window.",
        Rule::DisjointGroups => "Digits differ at the same place in every box.",
        Rule::AntiKnight => "Digits a knight's move apart differ.",
        Rule::AntiKing => "Digits in cells that touch differ.",
        Rule::Nonconsecutive => "Digits side by side are not consecutive, unless a dot joins them.",
        Rule::AllRatios => "Digits side by side are not in a black dot's ratio, unless a dot joins them.",
        Rule::AllXv => "Digits side by side do not add up to 5 or 10, unless an X or a V joins them.",
    });
    let rules = rules.chain(grid.clues().iter().map(|clue| clue.definition().legend()).unique());
    let lines = [printable(&title)].into_iter().filter(|title| !title.is_empty()).chain(rules.map(String::from));
    let tuples = grid.clues().iter().enumerate().filter_map(|(index, clue)| {
        let Clue::Table(table) = clue else { return None };
        let rows = table.tuples.iter().take(MOST_TUPLES).map(|tuple| tuple.iter().join(" ")).join(", ");
        let more = if table.tuples.len() > MOST_TUPLES { ", and more" } else { "" };
        Some(format!("The rows of {} are {rows}{more}.", puzzle.layout().clue_name(index)))
    });
    lines.chain(tuples).collect()
}

fn walls(grid: &Grid) -> [(&'static str, String); 2] {
    let (groups, mut paths) = (groups(grid), [String::new(), String::new()]);
    let at = |place: Place| grid.cell_at(place).map(|cell| (&groups[cell].blocks, &groups[cell].subgrids));
    for (row, column) in iproduct!(0..=grid.size().0, 0..=grid.size().1) {
        let (own, (x, y)) = (at((row, column)), corner((row, column)));
        for (other, line) in [(at((row.wrapping_sub(1), column)), 'h'), (at((row, column.wrapping_sub(1))), 'v')] {
            if own.or(other).is_some() {
                write!(paths[usize::from(own != other)], "M{x} {y}{line}{CELL}").expect("a string takes any text");
            }
        }
    }
    let [thin, thick] = paths;
    [("thin", thin), ("thick", thick)]
}

/// Each side of a cell that has no cage mate beyond it, stretched to meet the next.
fn outline(places: &[Place]) -> String {
    let mut path = String::new();
    for (&place, (down, across)) in iproduct!(places, [(-1, 0), (1, 0), (0, -1), (0, 1)]) {
        let has = |down: isize, across: isize| {
            places.contains(&(place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(across)))
        };
        let (half, (x, y)) = (CELL as isize / 2, corner(place));
        for (command, way) in [('M', -1), ('L', 1)].into_iter().filter(|_| !has(down, across)) {
            let (along_down, along_across) = (way * across.abs(), way * down.abs());
            let reach = match (has(along_down, along_across), has(along_down + down, along_across + across)) {
                (false, _) => half - INSET,
                (true, false) => half,
                (true, true) => half + INSET,
            };
            let x = x as isize + half + across * (half - INSET) + along_across * reach;
            let y = y as isize + half + down * (half - INSET) + along_down * reach;
            write!(path, "{command}{x} {y}").expect("a string takes any text");
        }
    }
    path
}

/// The centre and the width of a digit's place in the cell at a corner.
pub(super) fn slot(puzzle: &Puzzle, digit: Digit, is_large: bool, (x, y): (usize, usize)) -> (f64, f64, f64) {
    let (per_row, slot) =
        if is_large { (1, 0) } else { ((puzzle.layout().digits() - 1).isqrt() + 1, digit::index(digit)) };
    let pitch = (CELL - 12) as f64 / per_row as f64;
    // A cage's sum needs room above the pencil marks.
    let drop = if is_large || puzzle.layout().primitives().of_cages().is_empty() { 0.0 } else { 10.0 };
    let height = pitch - drop / per_row as f64;
    let (column, row) = ((slot % per_row) as f64 + 0.5, (slot / per_row) as f64 + 0.5);
    ((x + 6) as f64 + pitch * column, (y + 6) as f64 + drop + height * row, height)
}

/// A large digit, small pencil marks, or a cross for none.
pub(super) fn digits(puzzle: &Puzzle, digits: DigitSet, is_large: bool, (x, y): (usize, usize)) -> Vec<String> {
    let text = |digit: Digit| {
        let (x, y, pitch) = slot(puzzle, digit, is_large, (x, y));
        let size = pitch * if is_large { 0.75 } else { 0.9 } / (0.6 * puzzle.alphabet().width() as f64).max(1.0);
        let (baseline, symbol) = (y + 0.36 * size, escape(&puzzle.alphabet().symbol(digit)));
        format!(r#"<text font-size="{size:.1}" x="{x:.1}" y="{baseline:.1}">{symbol}</text>"#)
    };
    match digits.len() {
        0 => vec![format!(r#"<path d="M{x} {y}l{CELL} {CELL}m0 -{CELL}l-{CELL} {CELL}"/>"#)],
        _ => digits.iter().map(text).collect(),
    }
}
