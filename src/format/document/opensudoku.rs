//! OpenSudoku's collections and exports.

use itertools::Itertools;
use roxmltree::Node;

use crate::format::{Entry, Options, Parsed, ReadError, line};
use crate::model::Puzzle;

pub(crate) fn games(root: Node, options: &Options) -> Vec<Parsed<Entry>> {
    let (text, mut line, mut counted) = (root.document().input_text(), 1, 0);
    let game = |node: Node| {
        line += text[std::mem::replace(&mut counted, node.range().start)..node.range().start].matches('\n').count();
        let data = node.attribute("data").or(node.attribute("cells_data"));
        let puzzle = data.ok_or_else(|| ReadError::new("the game has no data")).and_then(|data| parse(data, options));
        Entry::of(puzzle.map_err(ReadError::unplaced), line, true)
    };
    root.descendants().filter(|node| node.has_tag_name("game")).map(game).collect()
}

/// After a version, each cell is its digit, some fields of notes, and 1 if the player may change it.
/// The player's digits are no part of the puzzle.
fn parse(data: &str, options: &Options) -> Parsed<Puzzle> {
    let Some(saved) = data.trim().strip_prefix("version:") else {
        let puzzle = line::parse(data, None, options)?;
        return match puzzle.givens().len() {
            81 => Ok(puzzle),
            cells => Err(format!("the game has {cells} cells, but needs 81").into()),
        };
    };
    let (version, cells) = saved.trim_start().split_once(char::is_whitespace).unwrap_or_default();
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err("the game is in a version of OpenSudoku's data other than 1 to 5".into()),
    };
    let fields = cells.split('|').map(str::trim).filter(|field| !field.is_empty()).take(82 * width).collect_vec();
    let given = |cell: &[&str]| match (cell[0].parse(), cell[width - 1]) {
        (Ok(digit), "0") => Some(digit),
        (Ok(_), "1") => Some(0),
        _ => None,
    };
    let givens: Option<Vec<_>> = fields.chunks_exact(width).map(given).collect();
    let givens = givens.filter(|_| fields.len() == 81 * width);
    let givens = givens.ok_or("the game's data is cut short or damaged; it must have 81 cells")?;
    if givens.iter().all(|&given| given == 0) && fields.iter().step_by(width).any(|&digit| digit != "0") {
        return Err("the game has digits, but none is marked as given".into());
    }
    Ok(Puzzle::new(&options.grid(9)?, givens)?)
}
