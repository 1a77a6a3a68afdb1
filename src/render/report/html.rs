//! The page: tables and plots in one file, with no script.

use itertools::Itertools;

use super::{ReportTable, plots, tables};
use crate::compare::Summary;
use crate::render::{escape, printable};

/// The title of every [`page`].
pub const TITLE: &str = "Hallset comparison";

const STYLE: &str = "body{font:15px/1.45 system-ui,sans-serif;max-width:62rem;margin:2rem auto;padding:0 1rem;color:#222;background:#fff}\
table{border-collapse:collapse;display:block;overflow-x:auto}th,td{padding:.2rem .7rem;border-bottom:1px solid #ddd;text-align:left}\
.n{text-align:right;font-variant-numeric:tabular-nums}svg{max-width:100%;height:auto}dd{margin-left:7rem;overflow-wrap:anywhere;font-family:monospace}dt{float:left;width:7rem}";

/// The comparison as HTML. `provenance` is names and values that say how it was made.
pub fn page(summary: &Summary, provenance: &[(&str, String)]) -> String {
    let fact = |name: &str, value: &str| format!("<dt>{}</dt><dd>{}</dd>", escape(name), escape(&printable(value)));
    let facts = provenance.iter().map(|(name, value)| fact(name, value)).join("");
    let mut sections = tables(summary).iter().map(table).collect_vec();
    let figures = plots::all(summary).into_iter().map(|(title, svg)| format!("<h2>{title}</h2>\n{svg}"));
    let after_main_tables = if summary.schemes.iter().any(|scheme| scheme.totals.search.is_some()) { 2 } else { 1 };
    let at = after_main_tables.min(sections.len());
    sections.splice(at..at, figures);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <title>{TITLE}</title><style>{STYLE}</style></head>\n<body><h1>{} schemes on {} puzzles</h1>\n<dl>{facts}</dl>\n{}\n</body></html>\n",
        summary.schemes.len(),
        summary.puzzles,
        sections.join("\n")
    )
}

fn table(ReportTable { title, labels, rows }: &ReportTable) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |(column, text): (usize, &String)| {
            format!("<{tag}{}>{}</{tag}>", if column < *labels { "" } else { " class=\"n\"" }, escape(text))
        };
        format!("<tr>{}</tr>", row.iter().enumerate().map(cell).join(""))
    };
    format!("<h2>{title}</h2>\n<table>{}</table>", rows.iter().enumerate().map(row).join("\n"))
}
