//! A comparison as text, and as a self-contained page.

#[cfg(feature = "plots")]
mod html;
#[cfg(feature = "plots")]
mod plots;
mod side_by_side;

#[cfg(feature = "plots")]
pub use html::{TITLE, page};
pub use side_by_side::side_by_side;

use itertools::Itertools;

use super::printable;
use crate::compare::{SearchTotals, Summary, Totals};
use crate::decimal::tenths;

/// A table whose first `labels` columns are words, and whose others are numbers.
struct ReportTable {
    title: &'static str,
    labels: usize,
    /// The header comes first.
    rows: Vec<Vec<String>>,
}

fn tables(summary: &Summary) -> Vec<ReportTable> {
    let mut tables = Vec::new();
    let mut table = |title, labels, header: &str, mut rows: Vec<Vec<String>>| {
        if !rows.is_empty() {
            rows.insert(0, header.split(',').map(String::from).collect());
            tables.push(ReportTable { title, labels, rows });
        }
    };
    let row = |labels: &[&str], numbers: &[u64], last: Option<String>| {
        labels.iter().map(|label| printable(label)).chain(numbers.iter().map(u64::to_string)).chain(last).collect_vec()
    };
    let micros = |seconds: f64| Some(tenths(seconds * 1e6 / summary.puzzles.max(1) as f64).to_string());
    let schemes = || summary.schemes.iter();

    let fixpoints = schemes().map(|scheme| {
        let Totals { solved, unsatisfiable, unknown, candidates_left, seconds, .. } = scheme.totals;
        row(&[&scheme.name], &[solved, unsatisfiable, unknown, candidates_left], micros(seconds))
    });
    table("Fixpoints", 1, "scheme,solved,unsatisfiable,hit a limit,candidates left,µs a puzzle", fixpoints.collect());

    let searches = schemes().filter_map(|scheme| {
        let SearchTotals { solved, limited, nodes, failures, calls, removals, seconds } = scheme.totals.search?;
        Some(row(&[&scheme.name], &[solved, limited, nodes, failures, calls, removals], micros(seconds)))
    });
    table("Search", 1, "scheme,solved,hit a limit,nodes,failures,calls,removals,µs a puzzle", searches.collect());

    let pairs = summary.pairs.iter();
    let pairs =
        pairs.map(|p| row(&[&p.a, &p.b], &[p.equal, p.a_stronger, p.b_stronger, p.incomparable, p.unknown], None));
    table("Pairs", 2, "a,b,equal,a stronger,b stronger,incomparable,hit a limit", pairs.collect());

    let rules = schemes().flat_map(|scheme| {
        scheme.cost.rules.iter().map(|(name, rule)| row(&[&scheme.name, name], &[rule.calls, rule.removals], None))
    });
    table("Rules", 2, "scheme,rule,calls,removals", rules.collect());

    let sizes = schemes().filter(|scheme| !scheme.cost.hall_sets.is_empty()).map(|scheme| {
        let counts = scheme.cost.hall_sets.iter().map(|(size, count)| format!("{size}: {count}")).join(", ");
        row(&[&scheme.name, &counts], &[], None)
    });
    table("Hall sets", 2, "scheme,size: count", sizes.collect());

    let sweep = summary.sweep.iter().flat_map(|point| {
        schemes().zip(&point.schemes).map(|(scheme, totals)| {
            let Totals { solved, candidates_left, unknown, search, .. } = *totals;
            let SearchTotals { nodes, limited, .. } = search.unwrap_or_default();
            let numbers = [point.givens.into(), point.puzzles, solved, candidates_left, nodes, unknown.max(limited)];
            row(&[&scheme.name], &numbers, None)
        })
    });
    table("Sweep", 1, "scheme,% given,puzzles,solved,candidates left,nodes,hit a limit", sweep.collect());
    tables
}

/// The summary as aligned tables, each line ending in a line break.
pub fn text(summary: &Summary) -> String {
    let mut out = format!("{} puzzle{}\n", summary.puzzles, if summary.puzzles == 1 { "" } else { "s" });
    for ReportTable { title, labels, rows } in tables(summary) {
        out += &format!("\n{title}\n");
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = (0..rows[0].len()).map(width).collect_vec();
        for row in &rows {
            let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
                // `format!` panics on a width above 65,535, which a scheme's name can have.
                let padding = " ".repeat(width - text.chars().count());
                if column < labels { format!("{text}{padding}") } else { padding + text }
            };
            out += &format!("  {}\n", row.iter().zip(&widths).enumerate().map(cell).join("  ").trim_end());
        }
    }
    out
}
