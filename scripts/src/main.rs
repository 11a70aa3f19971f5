//! The commands behind `cargo play`, `cargo verify` and the other aliases.

mod dist;
mod engine_checks;
mod glibc;
mod godot;
mod library_file;
mod manual;
mod perf;
mod process;
mod project;
mod tools;
mod verify;
mod windows;

use std::process::ExitCode;

use anyhow::{Result, bail};

use project::Project;
use verify::Choice;

const COOP_EXAMPLE: &str = "res://godot-project/examples/coop/coop.tscn";
const USAGE: &str = "\
cargo play [GODOT OPTIONS]     builds and starts the game; with no display, tours it
cargo editor [GODOT OPTIONS]   builds and opens the editor
cargo serve [SERVER OPTIONS]   builds and hosts the co-op example, with no window
cargo addon                    builds the library into addons/voxel_world/bin/
cargo dist [--zip-only]        writes the addon's zip and the exported games to dist/
cargo reference                writes docs/reference.md from the classes' help
cargo verify [--all]           runs the quick checks, or with --all every check
cargo verify FILTER            runs the checks and tests whose names contain FILTER
cargo perf [FILTER]            runs the benchmarks whose names contain FILTER";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    let project = Project::locate()?;
    match arguments {
        [_, "--help" | "-h"] => println!("{USAGE}"),
        ["addon"] => println!("{}", project.build_library()?.display()),
        ["play", options @ ..] => play(&project, options)?,
        ["editor", options @ ..] => {
            if !tools::has_display() {
                bail!("the editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set");
            }
            process::run(project.prepare()?.command(&project.root).arg("--editor").args(options))?;
        }
        ["serve", options @ ..] => {
            let mut godot = project.prepare_to_play()?.command(&project.root);
            process::run(godot.args(["--headless", COOP_EXAMPLE, "--", "--serve"]).args(options))?;
        }
        ["dist"] => dist::run(&project)?,
        ["dist", "--zip-only"] => dist::zip_only(&project)?,
        ["reference"] => manual::write_reference(&project, &project.prepare()?)?,
        ["verify"] => verify::run(&project, Choice::Quick)?,
        ["verify", "--all"] => verify::run(&project, Choice::All)?,
        ["verify", filter] => verify::run(&project, Choice::Named(filter))?,
        ["perf"] => perf::run(&project, "")?,
        ["perf", filter] => perf::run(&project, filter)?,
        _ => bail!("unexpected arguments {arguments:?}\n{USAGE}"),
    }
    Ok(())
}

fn play(project: &Project, options: &[&str]) -> Result<()> {
    let godot = project.prepare_to_play()?;
    if tools::has_display() || options.contains(&"--headless") {
        return process::run(godot.command(&project.root).args(options));
    }
    println!("There is no display, so here is a scripted tour.");
    print!("{}", engine_checks::tour(project, &godot, options)?);
    Ok(())
}
