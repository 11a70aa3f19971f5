//! The built-in landscapes.

mod blueprints;
mod buildings;
mod first;
mod nature;
mod second;
mod sketch;
mod trees;

use super::{Structure, Template};

fn scattered(name: &str, frequency: f64, templates: Vec<Template>) -> Structure {
    Structure { name: name.into(), frequency, templates, ..Structure::default() }
}

fn plants(chances: &[(&str, f64)]) -> Vec<(String, f64)> {
    chances.iter().map(|&(name, chance)| (name.into(), chance)).collect()
}
