//! The parts of the manual that are made or checked by running Godot.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::godot::{Complaints, Godot, run_cleanly};
use crate::project::Project;

const REFERENCE: &str = "docs/reference.md";

pub fn write_reference(project: &Project, godot: &Godot) -> Result<()> {
    fs::copy(fresh_reference(project, godot)?, project.root.join(REFERENCE))?;
    println!("{REFERENCE}");
    Ok(())
}

pub fn check_reference(project: &Project, godot: &Godot) -> Result<()> {
    let is_current =
        fs::read(fresh_reference(project, godot)?)? == fs::read(project.root.join(REFERENCE))?;
    ensure!(is_current, "{REFERENCE} differs from the classes' help; run `cargo reference`");
    Ok(())
}

fn fresh_reference(project: &Project, godot: &Godot) -> Result<PathBuf> {
    let file = project.output_folder("reference")?.join("reference.md");
    let mut command = godot.headless(&project.root);
    command.args(["--script", "res://scripts/manual/write_reference.gd", "--"]).arg(&file);
    run_cleanly(command, Complaints::Forbidden)?;
    Ok(file)
}
