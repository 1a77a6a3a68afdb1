//! The boundaries of `docs/architecture.md`: imports point down its table and form no cycle, and digits stay apart from indices.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// What must stay independent, so that each can vouch for the other.
const FORBIDDEN: &[(&str, &[&str])] =
    &[("check", &["propagate", "graph", "reference", "pattern"]), ("pattern", &["propagate", "graph", "reference"])];

type Segments = Vec<String>;

/// The paths that one file names.
#[derive(Default)]
struct Mentions {
    /// Those of its `use` declarations, each with the name that it binds.
    uses: Vec<(String, Segments)>,
    code: Vec<Segments>,
    /// Its code, with one space between tokens.
    text: String,
}

/// Words, `::` and other characters, without comments and unit tests.
fn tokens(text: &str) -> Vec<String> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n").replace("::", "∷");
    let chunks = code.chars().enumerate().chunk_by(|&(at, c)| (!c.is_alphanumeric() && c != '_').then_some(at));
    let tokens = chunks.into_iter().map(|(_, chunk)| chunk.map(|(_, c)| c).collect::<String>());
    tokens.filter(|token| !token.trim().is_empty()).collect()
}

/// Takes a path, or a tree of them in braces, from the head of `rest`.
fn paths(rest: &mut &[String], mut path: Segments) -> Vec<(String, Segments)> {
    let eat = |rest: &mut &[String], token: &str| {
        rest.first().is_some_and(|head| head == token) && rest.split_off_first().is_some()
    };
    if !path.is_empty() && eat(rest, "{") {
        let mut all = Vec::new();
        while !eat(rest, "}") {
            all.extend(paths(rest, path.clone()));
            eat(rest, ",");
        }
        return all;
    }
    path.extend(rest.split_off_first().filter(|&head| head != "self" || path.is_empty()).cloned());
    if eat(rest, "∷") {
        return paths(rest, path);
    }
    let name = if eat(rest, "as") { rest.split_off_first() } else { path.last() };
    vec![(name.unwrap().clone(), path)]
}

fn mentions(text: &str) -> Mentions {
    let (tokens, mut found) = (tokens(text), Mentions::default());
    found.text = tokens.join(" ");
    let mut rest = &tokens[..];
    while let [head, tail @ ..] = rest {
        match head.as_str() {
            "use" if tail[0] != "<" => {
                rest = tail;
                found.uses.extend(paths(&mut rest, Vec::new()));
            }
            "pub" if tail[0] == "(" => rest = &tail[tail.iter().position(|token| token == ")").unwrap()..],
            // A declaration, a field and a method are no use of the name.
            "mod" | "." => rest = tail.get(1..).unwrap_or_default(),
            _ => found.code.extend(paths(&mut rest, Vec::new()).into_iter().map(|(_, path)| path)),
        }
    }
    found
}

fn read(folder: &Path, module: &[String], files: &mut BTreeMap<Segments, Mentions>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = if stem == "mod" || stem == "lib" { module.to_vec() } else { [module, &[stem]].concat() };
        if path.is_dir() && own != ["bin"] {
            read(&path, &own, files);
        } else if path.extension().is_some_and(|end| end == "rs") {
            files.insert(own, mentions(&fs::read_to_string(path).unwrap()));
        }
    }
}

/// The module that `path` leads to from `from`. What a folder above `from` re-exports is followed to its child.
fn resolve(files: &BTreeMap<Segments, Mentions>, from: &[String], path: &[String]) -> Segments {
    let mut at = from.to_vec();
    for segment in path {
        let child = [&at[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if files.contains_key(&child) && path.len() > 1 => at = child,
            _ => {
                let binding = files[&at].uses.iter().find(|(name, own)| name == segment && own[0] != *segment);
                let binding = binding.filter(|_| from.starts_with(&at));
                return binding.map_or(at.clone(), |(_, own)| resolve(files, &at, own));
            }
        }
    }
    at
}

/// Each module of the library with each that it imports. A `mod.rs` imports a child only if its own code uses it.
fn imports() -> BTreeSet<(Segments, Segments)> {
    let (mut files, mut imports) = (BTreeMap::new(), BTreeSet::new());
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    for (module, Mentions { uses, code, .. }) in files.iter().filter(|(module, _)| !module.is_empty()) {
        let declared = uses.iter().map(|(_, path)| resolve(&files, module, path)).filter(|to| !to.starts_with(module));
        let used = code.iter().map(|path| resolve(&files, module, path));
        imports.extend(declared.chain(used).filter(|to| to != module).map(|to| (module.clone(), to)));
    }
    imports
}

/// The imports among the files and sub-folders of `folder`.
fn within(imports: &BTreeSet<(Segments, Segments)>, folder: &[String]) -> BTreeSet<(String, String)> {
    let child = |module: &Segments| Some(module.strip_prefix(folder)?.first().map_or("mod.rs".into(), String::clone));
    imports.iter().filter_map(|(from, to)| child(from).zip(child(to))).filter(|(from, to)| from != to).collect()
}

fn cycles(edges: &BTreeSet<(String, String)>) -> Vec<Vec<&String>> {
    let names = edges.iter().flat_map(|(from, to)| [from, to]).unique().collect_vec();
    let node = |name| names.iter().position(|&other| other == name).unwrap() as u32;
    let graph = DiGraph::<(), ()>::from_edges(edges.iter().map(|(from, to)| (node(from), node(to))));
    let cycles = kosaraju_scc(&graph).into_iter().filter(|component| component.len() > 1);
    cycles.map(|component| component.into_iter().map(|node| names[node.index()]).collect()).collect()
}

#[test]
fn imports_point_down_the_layers() {
    let mut layers = BTreeMap::new();
    for cells in include_str!("../../docs/architecture.md").lines().map(|line| line.split(" | ").collect::<Vec<_>>()) {
        if let Ok(layer) = cells[0].trim_start_matches("| ").parse::<u8>() {
            layers.extend(cells[1].split(", ").map(|name| (name.trim_matches('`'), layer)));
        }
    }
    let mut edges = within(&imports(), &[]);
    edges.retain(|(from, to)| from != "testing" && to != "testing");
    assert!(edges.len() > 50);
    for (from, to) in &edges {
        let points_down = layers.get(&**from).zip(layers.get(&**to)).is_some_and(|(from, to)| to <= from);
        let is_forbidden = FORBIDDEN.iter().any(|(module, others)| module == from && others.contains(&&**to));
        assert!(points_down && !is_forbidden, "{from} imports {to}");
    }
    assert!(cycles(&edges).is_empty(), "{:?}", cycles(&edges));
}

#[test]
fn no_folder_has_a_cycle() {
    let imports = imports();
    let folders =
        imports.iter().flat_map(|(from, _)| (1..from.len()).map(|length| &from[..length])).unique().collect_vec();
    assert!(folders.len() > 20);
    let found = folders.iter().flat_map(|folder| {
        cycles(&within(&imports, folder)).iter().map(|cycle| format!("{}: {cycle:?}", folder.join("/"))).collect_vec()
    });
    assert_eq!(found.collect_vec(), [""; 0]);
}

#[test]
fn the_folders_of_format_import_only_from_those_below_them() {
    let folders = ["text", "json", "line", "document", "source", "grid", "read", "trace", "write"];
    let layer = |name: &str| folders.iter().position(|&folder| folder == name);
    for (from, to) in within(&imports(), &["format".into()]) {
        assert!(layer(&from).zip(layer(&to)).is_none_or(|(from, to)| to < from), "{from} imports {to}");
    }
}

/// Rust turns no integer into another type unasked. So if only one file asks, an index cannot pass for a digit elsewhere.
#[test]
fn only_one_file_converts_between_digits_and_indices() {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    let with = |patterns: &[&str]| {
        let has = |own: &Mentions| patterns.iter().any(|pattern| own.text.contains(pattern));
        files.iter().filter(|(_, own)| has(own)).map(|(module, _)| module.join("/")).collect_vec()
    };
    assert_eq!(with(&["as Digit", "Digit ∷ try_from", "Digit ∷ from (", "u16 ∷ try_from", "digit ) - 1"]), ["digit"]);
    // The kernel's lanes and a packed cell have 16 bits too.
    assert_eq!(
        with(&["as u16"]).into_iter().filter(|file| !file.starts_with("search/kernel")).collect_vec(),
        ["state"]
    );
}
