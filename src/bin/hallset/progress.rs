//! The progress bar, which shows only on a terminal and only once the work has proved long.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::Duration;

use hallset::solve::Stats;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::inputs::Input;

const PATIENCE: Duration = Duration::from_millis(400);
/// The bar follows the bytes read, which run too far ahead of the work in a smaller input.
const SMALLEST_FOR_BAR: u64 = 1 << 20;

static REMARK: Mutex<String> = Mutex::new(String::new());

/// Shows how the puzzle in hand is going, beside the bar.
pub fn remark(text: String) {
    let _ = REMARK.lock().map(|mut remark| *remark = text);
}

pub fn show(stats: &Stats) {
    let walk = stats
        .walk
        .filter(|walk| walk.fewest_empty > 0)
        .map(|walk| format!("best walk {} cells short", walk.fewest_empty));
    let learning = stats.learning.map(|own| format!("{} conflicts, {} found", own.conflicts, own.solutions));
    remark(walk.into_iter().chain(learning).collect::<Vec<_>>().join(", "));
}

pub fn bar(inputs: &[Input]) -> ProgressBar {
    let bytes = inputs.iter().map(Input::size).sum::<Option<u64>>().filter(|&bytes| bytes >= SMALLEST_FOR_BAR);
    shown(bytes, !inputs.iter().any(Input::is_keyboard))
}

/// A bar for this many puzzles.
pub fn counter(puzzles: u64) -> ProgressBar {
    shown(Some(puzzles).filter(|&puzzles| puzzles > 1), true)
}

fn shown(length: Option<u64>, is_wanted: bool) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    if std::io::stderr().is_terminal() && is_wanted {
        let template = if length.is_some() {
            "{bar:40} {percent}% {elapsed} {msg} {remark}"
        } else {
            "{spinner} working, {elapsed} {msg} {remark}"
        };
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        bar.set_style(style.with_key("remark", |_: &ProgressState, out: &mut dyn Write| {
            let _ = REMARK.lock().map(|remark| out.write_str(&remark));
        }));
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
