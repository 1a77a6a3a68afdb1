//! DOT and SVG.

use hallset::{PermutationGraph, render};

#[test]
fn the_svg_marks_each_edge_and_keeps_names_as_text() {
    let name = "</text><script>\"&\u{1b}";
    let graph = PermutationGraph::new([(name, vec![1, 2]), ("b", vec![1, 2]), ("c", vec![1, 2, 3])]);
    let svg = render::svg(&graph);
    let document = roxmltree::Document::parse(&svg).unwrap();
    // The legend has one line of each kind.
    let lines = |class| document.descendants().filter(|node| node.attribute("class") == Some(class)).count() - 1;
    assert_eq!([lines("matched"), lines("kept"), lines("removed")], [3, 2, 2]);
    assert!(document.descendants().any(|node| node.text() == Some("</text><script>\"&\\u{1b}")));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
}

#[test]
fn the_dot_marks_each_edge_and_keeps_names_as_text() {
    let graph = PermutationGraph::new([("a\" ] evil [\\", vec![1]), ("b", vec![1, 2])]);
    let dot = render::dot(&graph);
    assert_eq!([dot.matches(" -- ").count(), dot.matches("dashed").count()], [3, 1]);
    assert!(dot.contains(r#"label = "a\" ] evil [\\""#), "{dot}");
}
