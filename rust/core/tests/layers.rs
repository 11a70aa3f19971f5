//! Each folder of the crate imports only from the rows above it, by module path.

use std::fs;
use std::path::{Path, PathBuf};

const ROWS: [&[&str]; 10] = [
    &["base"],
    &["blocks"],
    &["volume"],
    &["source"],
    &["terrain"],
    &["save", "query", "light", "sim", "net"],
    &["mesh"],
    &["stream"],
    &["view"],
    &["world"],
];

fn row_of(folder: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&folder))
}

/// The paths in a file that lead out of its folder and not upward. `file` counts from `src`.
fn forbidden_paths(file: &Path, source: &str) -> Vec<String> {
    let folder = file.iter().next().unwrap().to_str().unwrap();
    let row = row_of(folder).unwrap_or_else(|| panic!("{} is in no layer", file.display()));
    // Tests may use the whole crate, and comments may link to it.
    let before_tests = ["#[cfg(test)]\nmod tests {", "#[test]"]
        .iter()
        .fold(source, |source, start| source.split(start).next().unwrap());
    let code = before_tests.lines().map(|line| line.split("//").next().unwrap());
    let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    let is_forbidden = |line: &&str| {
        let mut targets = line.split("crate::").skip(1).map(|path| {
            path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
        });
        line.contains(&"super::".repeat(depth))
            || targets.any(|target| target != folder && row_of(target).is_none_or(|its| its >= row))
    };
    code.filter(is_forbidden).map(|line| format!("{}: {}", file.display(), line.trim())).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_for_tests =
        |path: &PathBuf| ["tests", "testing"].iter().any(|name| path.file_stem().unwrap() == *name);
    let paths = paths.filter(|path| !is_for_tests(path));
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_folder_imports_from_its_own_row_or_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files: Vec<_> =
        sources(&root).into_iter().filter(|file| *file != root.join("lib.rs")).collect();
    let faults = files.iter().flat_map(|file| {
        forbidden_paths(file.strip_prefix(&root).unwrap(), &fs::read_to_string(file).unwrap())
    });
    assert_eq!(faults.collect::<Vec<_>>(), Vec::<String>::new());
    assert!(files.len() > 100);
}

#[test]
fn each_way_out_of_a_layer_is_noticed() {
    let faults = |file, line| forbidden_paths(Path::new(file), line).len();
    for line in [
        "use crate::view::View;",
        "use crate::query::Hit;",
        "use crate::Block;",
        "use crate::{base::Bytes, world::World};",
        "let world = crate::world::World::new();",
        "use super::super::view::View;",
    ] {
        assert_eq!(faults("light/field.rs", line), 1, "{line}");
    }
    assert_eq!(faults("light/mod.rs", "use super::view::View;"), 1);
    assert_eq!(faults("light/field.rs", "use super::Lighter;\nuse crate::base::Bytes;"), 0);
}
