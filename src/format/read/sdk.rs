//! The sections of an `.sdk` file that record a game in progress.

use crate::format::source::{Class, LineSource};

const SECTIONS: [&str; 5] = ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"];
const MOST_LINES: usize = 256;

/// The lines under the heading at the head of `source` that are the player's work, and no puzzle.
pub(crate) fn saved_game(source: &mut LineSource) -> usize {
    let heading = source.peeked(0).text.trim();
    if !SECTIONS.iter().any(|name| heading.eq_ignore_ascii_case(name)) {
        return 0;
    }
    // A section is one puzzle's worth: one line, or rows up to the next heading or blank line.
    let class = |source: &mut LineSource, at: usize| source.peek(at).map(|line| line.class);
    match class(source, 1) {
        Some(Class::Puzzle(_)) => 1,
        _ => (1..MOST_LINES).take_while(|&at| matches!(class(source, at), Some(Class::Cells | Class::Rule))).count(),
    }
}
