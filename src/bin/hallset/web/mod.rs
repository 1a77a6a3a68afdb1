//! The two pages, which are built into the binary.

use hallset::Puzzle;
use hallset::format::puzzle_json;
use hallset::render::scene;
use hallset::step::Trace;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

pub const APP: &str = include_str!("app.html");
pub const STYLE: &str = include_str!("page.css");
/// As in `shared.html`.
pub const SHARED_TITLE: &str = "An explanation by Hallset";

macro_rules! scripts {
    ($($name:literal),*) => {
        &[$(($name, include_str!($name))),*]
    };
}

/// The modules of both pages, each with its name.
pub const STEPPER_SCRIPTS: &[(&str, &str)] = scripts!("dom.js", "board.js", "graph.js", "stepper.js");
pub const APP_SCRIPTS: &[(&str, &str)] =
    scripts!("api.js", "app.js", "contrast.js", "editor.js", "saving.js", "sources.js", "storage.js");

/// What would end or change a `data:` URL, or the element that holds it.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

pub fn board(puzzle: &Puzzle) -> Result<Value, String> {
    let mut board = scene::board(puzzle)?;
    board["puzzle"] = puzzle_json(puzzle);
    Ok(board)
}

/// The start of a page to share. Any number of [`explanation`]s may follow it.
pub fn shared_head() -> String {
    // A `data:` URL is no base for a relative import, so the modules go by bare names there.
    let url =
        |text: &str| format!("data:text/javascript,{}", utf8_percent_encode(&text.replace("\"./", "\""), ESCAPED));
    let imports: Value =
        STEPPER_SCRIPTS.iter().chain(scripts!("shared.js")).map(|&(name, text)| (name, url(text))).collect();
    let (body, map) = (include_str!("shared.html").trim_end_matches("</html>\n"), json!({"imports": imports}));
    format!(
        "{body}<style>\n{STYLE}</style>\n<script type=\"importmap\">{map}</script>\n\
         <script type=\"module\">import \"shared.js\";</script>\n"
    )
}

pub fn explanation(trace: &Trace) -> Result<String, String> {
    let data = json!({"board": board(&trace.puzzle)?, "story": scene::story(trace)});
    // With no `<`, nothing in a name can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(format!("<script type=\"application/json\" class=\"story\">{data}</script>\n"))
}
