//! Reads the buildings that are drawn as text in `blueprints/`.
//!
//! `key CHAR NAME [STATE]` gives a character a block, and `.` is air. `mark NAME x y z` names a cell,
//! and `depth N` says how many layers lie in the ground. Each `layer` is one height, from the
//! lowest up, with its rows from the front. `common.txt` has the keys that all share.

use rustc_hash::FxHashMap;

use super::Template;
use super::sketch::{BUILT_IN, Sketch};

/// The templates of the files with these names.
macro_rules! blueprints {
    ($($name:literal),+) => {
        vec![$($crate::source::landscape::defaults::blueprints::read(
            include_str!(concat!("blueprints/", $name, ".txt"))
        )),+]
    };
}
pub(super) use blueprints;

pub(super) fn read(text: &str) -> Template {
    let number = |word: &str| word.parse::<i32>().expect(BUILT_IN);
    let (mut keys, mut marks, mut depth) = (FxHashMap::default(), Vec::new(), 0);
    let mut layers: Vec<Vec<&str>> = Vec::new();
    let lines = include_str!("blueprints/common.txt").lines().chain(text.lines());
    for line in lines.filter(|line| !line.starts_with("//")) {
        match *line.split_whitespace().collect::<Vec<_>>() {
            ["key", key, name, ref state @ ..] => {
                keys.insert(
                    key.as_bytes()[0],
                    (name, state.first().map_or(0, |word| number(word))),
                );
            }
            ["mark", name, x, y, z] => marks.push((name, [x, y, z].map(number))),
            ["depth", layers] => depth = number(layers),
            ["layer"] => layers.push(Vec::new()),
            ref rows => layers.last_mut().into_iter().for_each(|layer| layer.extend(rows)),
        }
    }
    let size = [layers[0][0].len(), layers.len(), layers[0].len()];
    let mut sketch = Sketch::new(size.map(|side| side as i32));
    for (y, layer) in (0..).zip(layers) {
        for (z, row) in (0..).zip(layer) {
            for (x, key) in (0..).zip(row.bytes()).filter(|(_, key)| *key != b'.') {
                let (name, state) = keys[&key];
                sketch.fill_turned([x, y, z], [x, y, z], name, state as u8);
            }
        }
    }
    marks.into_iter().for_each(|(name, at)| sketch.mark(name, at));
    sketch.finish(depth)
}
