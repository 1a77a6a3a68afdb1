//! `hallset unit`.

use std::ffi::OsString;

use hallset::format::{Value, read_units, unit_json, unit_status};
use hallset::graph::HallKind;
use hallset::status::ExitStatus;
use hallset::{HallSet, PermutationGraph, ReadError, render};
use itertools::Itertools;

use crate::args::RunArgs;
use crate::batch;
use crate::report::{Audience, Report};

/// Prune one alldifferent constraint, and show its matching and Hall sets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset unit '{1,2},{1,2},{1,2,3}'
  hallset unit --json '{mon,tue},{mon,tue},{mon,tue,wed,thu}'
  hallset unit --svg '{1,2,3,5},{2,3},{2,3,4},{3,4},{4,5}' > unit.svg
  hallset unit < units.txt")]
pub struct UnitArgs {
    /// The cells' sets of values, a file with one unit a line, or - for standard input [default: -]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<OsString>,

    /// Print the graph for Graphviz
    #[arg(long, conflicts_with_all = ["json", "svg"])]
    dot: bool,

    /// Print the graph of a single unit as an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,

    #[command(flatten)]
    run: RunArgs,
}

type Graph = PermutationGraph<usize, Value>;

pub fn run(args: UnitArgs) -> Result<ExitStatus, String> {
    let audience = if args.dot || args.svg { Audience::Drawing } else { Audience::new(args.run.json) };
    batch::each_item((&args.inputs, &args.run, audience), read_units, |sets, index, _, report| {
        answer(&Graph::from_sets(sets), index, args.svg, report)
    })
}

fn answer(graph: &Graph, index: u64, svg: bool, report: &mut Report) {
    if svg && index > 1 {
        return report.invalid(index, &ReadError::new("--svg draws one unit; --dot draws several"));
    }
    let pruned = graph.prune();
    let status = unit_status(&pruned);
    report.totals.add(status);
    match (report.audience, &pruned) {
        (Audience::Drawing, _) => report.text = if svg { render::svg(graph) } else { render::dot(graph) },
        (Audience::Json, _) => report.json(index, status, unit_json(graph, &pruned)),
        (_, Err(violator)) => report.line(status, &words(graph, violator)),
        (Audience::Pipe, Ok(sets)) => report.text = format!("{}\n", braces(sets)),
        (Audience::Terminal, Ok(sets)) => {
            let mates = graph.matching().iter().flatten().map(|&value| &graph.values()[value]);
            let matching = mates.zip(1..).map(|(value, cell)| format!("{cell}→{value}")).join(" ");
            report.text = format!("{status}: {}\nmatching: {}\n", braces(sets), render::printable(&matching));
            for (set, removals) in graph.justifications() {
                let kind = if set.kind == HallKind::Chain { "chain" } else { "pile" };
                let by_cell = removals.iter().chunk_by(|&&(cell, _)| cell + 1);
                let mut losses = by_cell.into_iter().map(|(cell, lost)| {
                    format!("cell {cell} loses {}", lost.map(|&(_, value)| &graph.values()[value]).join(", "))
                });
                report.text +=
                    &format!("{kind}: {}, so {}\n", words(graph, &set), render::printable(&losses.join("; ")));
            }
        }
    }
}

fn words(graph: &Graph, set: &HallSet) -> String {
    render::hall_set(graph, set, |cell| format!("cell {cell}"))
}

fn braces(sets: &[Vec<Value>]) -> String {
    render::printable(&sets.iter().map(|set| format!("{{{}}}", set.iter().join(","))).join(","))
}
