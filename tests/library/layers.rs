//! Imports point down the table of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|end| end == "rs") => fs::read_to_string(path).unwrap_or_default(),
        Err(_) => String::new(),
    }
}

#[test]
fn imports_point_down_the_layers() {
    let mut layers = BTreeMap::new();
    for cells in include_str!("../../docs/architecture.md").lines().map(|line| line.split(" | ").collect::<Vec<_>>()) {
        if let Ok(layer) = cells[0].trim_start_matches("| ").parse::<u8>() {
            layers.extend(cells[1].split(", ").map(|name| (name.trim_matches('`'), layer)));
        }
    }
    let (source, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), BTreeSet::new());
    for &module in layers.keys().filter(|&&module| module != "bin/hallset") {
        let code = code(&source.join(module)) + &code(&source.join(format!("{module}.rs")));
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        let paths = lines.flat_map(|line| line.split("crate::").skip(1));
        let paths =
            paths.flat_map(|path| path.strip_prefix('{').map_or(vec![path], |group| group.split(", ").collect()));
        let names = paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric()).next());
        imports.extend(names.filter(|&name| name != module && name != "testing").map(|name| (module, name.to_owned())));
    }
    assert!(imports.len() > 50);
    for (module, other) in &imports {
        let points_down = layers.get(&**other).is_some_and(|layer| *layer <= layers[module]);
        assert!(points_down && !imports.contains(&(other, module.to_string())), "{module} imports {other}");
    }
}

#[test]
fn the_folders_of_format_import_only_from_those_below_them() {
    let folders = ["text", "json", "line", "document", "source", "grid", "read", "trace", "write"];
    for (layer, folder) in folders.into_iter().enumerate() {
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/format").join(folder));
        let imports = code.split("use crate::format::").skip(1).filter_map(|rest| rest.split(';').next());
        let names: Vec<&str> = imports
            .flat_map(|path| {
                path.trim_start_matches('{').split([',', ':', '}']).take(if path.starts_with('{') {
                    usize::MAX
                } else {
                    1
                })
            })
            .map(str::trim)
            .collect();
        assert!(!names.is_empty(), "{folder}");
        assert_eq!(names.into_iter().find(|name| folders[layer + 1..].contains(name)), None, "{folder}");
    }
}
