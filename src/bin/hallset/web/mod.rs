//! The two pages, which are built into the binary.

use hallset::Puzzle;
use hallset::format::puzzle_json;
use hallset::render::scene;
use hallset::step::Trace;
use serde_json::{Value, json};

pub const APP: &str = include_str!("app.html");
pub const STYLE: &str = include_str!("page.css");
/// As in `shared.html`.
pub const SHARED_TITLE: &str = "An explanation by Hallset";

const STEPPER: [&str; 4] =
    [include_str!("dom.js"), include_str!("board.js"), include_str!("graph.js"), include_str!("stepper.js")];

/// One module, since a file that is shared can import nothing. Imports stand first, and names are unique.
fn script(own: &[&str]) -> String {
    let body = |module: &&str| module.rsplit_once(".js\";").map_or(*module, |(_, body)| body).to_owned();
    STEPPER.iter().chain(own).map(body).collect()
}

pub fn app_script() -> String {
    script(&[
        include_str!("api.js"),
        include_str!("editor.js"),
        include_str!("sources.js"),
        include_str!("saving.js"),
        include_str!("storage.js"),
        include_str!("contrast.js"),
        include_str!("app.js"),
    ])
}

pub fn board(puzzle: &Puzzle) -> Result<Value, String> {
    let mut board = scene::board(puzzle)?;
    board["puzzle"] = puzzle_json(puzzle);
    Ok(board)
}

/// The start of a page to share. Any number of [`explanation`]s may follow it.
pub fn shared_head() -> String {
    let script = script(&[include_str!("shared.js")]);
    let body = include_str!("shared.html").trim_end_matches("</html>\n");
    format!("{body}<style>\n{STYLE}</style>\n<script type=\"module\">\n{script}</script>\n")
}

pub fn explanation(trace: &Trace) -> Result<String, String> {
    let data = json!({"board": board(&trace.puzzle)?, "story": scene::story(trace)});
    // With no `<`, nothing in a name can end the element.
    Ok(format!(
        "<script type=\"application/json\" class=\"story\">{}</script>\n",
        data.to_string().replace('<', "\\u003c")
    ))
}
