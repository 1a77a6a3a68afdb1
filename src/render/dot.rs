//! A permutation graph for Graphviz.

use std::fmt::Display;

use petgraph::dot::{Config, Dot};
use petgraph::graph::{NodeIndex, UnGraph};

use super::picture::{ALARM, Edge, FAINT, INK, Picture};
use crate::graph::PermutationGraph;

/// The graph in the DOT language: the matching bold, removals dashed and red, components filled
/// by colour, and a violator outlined in red.
pub fn dot<C: Display, V: Display>(graph: &PermutationGraph<C, V>) -> String {
    let picture = Picture::of(graph);
    let marks: Vec<_> = picture.cells.iter().chain(&picture.values).collect();
    let mut drawn = UnGraph::new_undirected();
    // Graphviz reads entities in labels; petgraph escapes the quotes and backslashes.
    let nodes: Vec<_> = marks.iter().map(|mark| drawn.add_node(mark.label.replace('&', "&amp;"))).collect();
    for &(kind, cell, value) in &picture.edges {
        let style = match kind {
            Edge::Kept => format!("color = \"{FAINT}\" "),
            Edge::Removed => format!("color = \"{ALARM}\" style = dashed "),
            Edge::Matched => format!("color = \"{INK}\" penwidth = 3 "),
        };
        drawn.add_edge(nodes[cell], nodes[picture.cells.len() + value], style);
    }
    let node_style = |_, (node, _): (NodeIndex, _)| {
        let (mark, shape) = (marks[node.index()], if node.index() < picture.cells.len() { "box" } else { "ellipse" });
        let outline = if mark.violates { format!("color = \"{ALARM}\" penwidth = 3 ") } else { String::new() };
        format!("shape = {shape} style = filled fillcolor = \"{}\" {outline}", mark.fill())
    };
    let config = [Config::EdgeNoLabel, Config::GraphContentOnly];
    let body = Dot::with_attr_getters(&drawn, &config, &|_, edge| edge.weight().clone(), &node_style).to_string();
    format!("graph unit {{\n    ranksep = 1.5\n    splines = line\n{body}}}\n")
}
