//! Grids, steps, reasons and permutation graphs as text, DOT and SVG.

mod board;
mod dot;
mod grid;
mod picture;
mod reason;
pub mod report;
#[doc(hidden)]
pub mod scene;
mod step;
mod step_picture;
mod sum;
mod svg;
mod through;
mod trace;
mod walls;

pub(crate) use board::board;
pub use dot::dot;
pub use grid::{Cells, Look};
pub use reason::{differences, hall_set};
pub use step_picture::step_svg;
pub use svg::svg;
pub use trace::{conclusion, illustrate, trace};

/// `text` as the content of an HTML or SVG element.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` with its control characters spelt out, so that it cannot steer a terminal or break
/// a line.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown
}

/// [`printable`] text for a CSV field. Spreadsheets run a cell that starts like a formula, unless an
/// apostrophe comes first.
pub fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
