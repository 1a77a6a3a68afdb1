//! The progress bar, which shows only on a terminal and only once the work has proved long.

use std::io::IsTerminal;
use std::time::Duration;

use hallset::solve::Stats;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::inputs::Input;

const PATIENCE: Duration = Duration::from_millis(400);
/// The bar follows the bytes read, which run too far ahead of the work in a smaller input.
const SMALLEST_FOR_BAR: u64 = 1 << 20;

/// Shows how the puzzle in hand is going. The remark is the bar's `prefix`, since the totals are its message.
pub fn show(bar: &ProgressBar, stats: &Stats) {
    let walk = stats.walk.filter(|walk| walk.fewest_empty > 0);
    let walk = walk.map(|walk| format!("best walk {} cells short", walk.fewest_empty));
    let learning = stats.learning.map(|own| format!("{} conflicts, {} found", own.conflicts, own.solutions));
    bar.set_prefix(walk.into_iter().chain(learning).collect::<Vec<_>>().join(", "));
}

pub fn bar(inputs: &[Input]) -> ProgressBar {
    let size = |input: &Input| match input {
        Input::File(path) => path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()),
        _ => None,
    };
    let is_typed_in = inputs.iter().any(|input| matches!(input, Input::Standard)) && std::io::stdin().is_terminal();
    shown(inputs.iter().map(size).sum::<Option<u64>>().filter(|&bytes| bytes >= SMALLEST_FOR_BAR), !is_typed_in)
}

/// A bar for this many puzzles.
pub fn counter(puzzles: u64) -> ProgressBar {
    shown(Some(puzzles).filter(|&puzzles| puzzles > 1), true)
}

fn shown(length: Option<u64>, is_wanted: bool) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    if std::io::stderr().is_terminal() && is_wanted {
        let head = if length.is_some() { "{bar:40} {percent}%" } else { "{spinner} working," };
        let style = ProgressStyle::with_template(&[head, "{elapsed} {msg} {prefix}"].join(" "));
        bar.set_style(style.expect("the template is well formed"));
        let bar = bar.clone();
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE);
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
    }
    bar
}
