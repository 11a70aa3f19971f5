//! The checks that run real Godot.

mod coop;
mod game;
mod game_coop;
mod kill;
mod relay;
mod shipping;
mod stress;
mod watched;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use coop::dedicated_server;
pub use game::{exported_playthrough, game_cases, playthrough, safe_start, tour};
pub use game_coop::game_coop;
pub use kill::kill_while_saving;
pub use shipping::{first_day, inspector, windows_export};
pub use stress::stress;

use crate::godot::{Complaints, DATA_VARIABLE, Godot, Renderer, run_cleanly};
use crate::process;
use crate::project::{ADDON, Project};
use crate::tools::{Display, files_under};

const TESTS: &str = "godot-project/tests";

#[derive(Clone, Copy)]
pub enum PhysicsEngine {
    Jolt,
    GodotPhysics,
    JoltOnAThread,
    GodotPhysicsOnAThread,
}

impl PhysicsEngine {
    pub const ALL: [Self; 4] =
        [Self::Jolt, Self::GodotPhysics, Self::JoltOnAThread, Self::GodotPhysicsOnAThread];

    pub fn name(self) -> &'static str {
        ["jolt", "godot_physics", "threaded_jolt", "threaded_godot_physics"][self as usize]
    }

    /// `project.godot` chooses the engine by these feature tags.
    fn select(self, command: &mut Command) {
        let tags = ["jolt", "godot_physics", "physics_thread", "godot_physics,physics_thread"];
        command.env("GODOT_EDITOR_CUSTOM_FEATURES", tags[self as usize]);
    }
}

/// Makes `command` run one of the test scripts. Frames are not paced, and each has one physics step.
fn with_script(mut command: Command, script: &str) -> Command {
    command.args(["--fixed-fps", "60", "--script", &format!("res://{TESTS}/{script}"), "--"]);
    command
}

/// Runs the test runner on one folder of cases, and returns how many passed.
fn run_tests(
    mut command: Command,
    project: &Project,
    folder: &str,
    filter: &str,
    output: &str,
) -> Result<usize> {
    command = with_script(command, "runner.gd");
    command.arg(folder).arg(project.output_folder(output)?).arg(format!("filter={filter}"));
    let log = run_cleanly(command, Complaints::Allowed)?;
    let passed = log.lines().find_map(|line| line.strip_suffix(" passed, 0 failed")?.parse().ok());
    let passed = passed.with_context(|| format!("the tests never reported:\n{log}"))?;
    println!("{passed} passed, 0 failed");
    Ok(passed)
}

pub fn test_cases(
    project: &Project,
    godot: &Godot,
    engine: PhysicsEngine,
    filter: &str,
) -> Result<usize> {
    let mut command = godot.headless(&project.root);
    engine.select(&mut command);
    run_tests(command, project, "cases", filter, "test-files")
}

/// Runs the tests in `folder`, which leave their pictures in `target/<folder>/<renderer>`.
pub fn pictures(
    project: &Project,
    godot: &Godot,
    folder: &str,
    renderer: Renderer,
) -> Result<usize> {
    let display = Display::open()?;
    let mut command = godot.windowed(&project.root, &display, renderer);
    command.args(["--resolution", "960x540"]);
    run_tests(command, project, folder, "", &format!("{folder}/{}", renderer.name()))
}

/// Mobile can freeze on a block's own material, but only while Godot has no shaders cached.
pub fn uncached_shaders(project: &Project, godot: &Godot) -> Result<usize> {
    let (display, data) = (Display::open()?, tempfile::tempdir()?);
    let mut command = godot.windowed(&project.root, &display, Renderer::Mobile);
    command.env(DATA_VARIABLE, data.path()).args(["--resolution", "960x540"]);
    run_tests(command, project, "pictures", "slices.test_a_slice_looks", "pictures/uncached")
}

/// Every test in `faulty` is wrong in a way that the runner must notice.
pub fn runner_catches_faults(project: &Project, godot: &Godot) -> Result<()> {
    let mut command = with_script(godot.headless(&project.root), "runner.gd");
    command.arg("faulty").arg(project.output_folder("test-files")?).arg("filter=");
    let run = process::capture(command, Duration::from_secs(120))?;
    let has_failed = run.status.is_some_and(|status| !status.success());
    ensure!(
        has_failed && run.log.contains("\n0 passed, 6 failed"),
        "a faulty test passed:\n{}",
        run.log
    );
    Ok(())
}

/// Checks must stay out of the folder that holds the developer's own saves.
pub fn user_folder(project: &Project, godot: &Godot) -> Result<()> {
    let command = with_script(godot.headless(&project.root), "programs/print_user_folder.gd");
    let log = run_cleanly(command, Complaints::Forbidden)?;
    let is_apart = log.lines().any(|line| Path::new(line).starts_with(&godot.check_data));
    ensure!(is_apart, "user:// is not in {}:\n{log}", godot.check_data.display());
    Ok(())
}

/// The project's settings make an untyped declaration an error, so loading a script checks it.
pub fn script_types(project: &Project, godot: &Godot) -> Result<()> {
    let mut command = with_script(godot.headless(&project.root), "programs/load_scripts.gd");
    for folder in ["addons", "godot-project", "scripts"] {
        let files = files_under(&project.root.join(folder))?;
        for script in
            files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "gd"))
        {
            command.arg(script.strip_prefix(&project.root)?);
        }
    }
    run_cleanly(command, Complaints::Forbidden).map(drop)
}

pub fn quit_while_busy(project: &Project, godot: &Godot, engine: PhysicsEngine) -> Result<()> {
    let folder = project.output_folder("test-files")?;
    // Each run checks what the one before it saved on its way out.
    for run in 0..4 {
        let mut command = with_script(godot.headless(&project.root), "programs/quit_while_busy.gd");
        engine.select(&mut command);
        command.arg(&folder).arg(run.to_string());
        let log = run_cleanly(command, Complaints::Forbidden)?;
        ensure!(
            log.contains("quitting with jobs pending"),
            "the run never got as far as quitting:\n{log}"
        );
    }
    Ok(())
}

/// Drops a level into an empty project, exports its pack, which holds imported resources and not their files, and loads the
/// level from that.
pub fn level_in_a_pack(project: &Project, godot: &Godot) -> Result<()> {
    let empty = empty_project(project)?;
    let level = project.root.join("godot-project/examples/level/village.vwr");
    fs::copy(level, empty.path().join("LEVEL.VWR"))?;
    godot.import(empty.path())?;
    let log = run_from_pack(project, godot, empty.path(), "load_packed_level.gd")?;
    ensure!(log.contains("the level is in the pack"), "the level did not load:\n{log}");
    Ok(())
}

/// The same for a schematic with a mapping of its own, and a model that is imported as a mesh.
pub fn imports_in_a_pack(project: &Project, godot: &Godot) -> Result<()> {
    let empty = empty_project(project)?;
    godot.import(empty.path())?;
    let mut write = godot.headless(empty.path());
    write.arg("--script").arg(project.root.join(TESTS).join("programs/write_imports.gd"));
    run_cleanly(write, Complaints::Forbidden)?;
    let mut import = godot.headless(empty.path());
    import.arg("--import");
    let log = run_cleanly(import, Complaints::Allowed)?;
    ensure!(
        log.contains("no rule for minecraft:anvil (1). "),
        "the import did not list the anvil:\n{log}"
    );
    let log = run_from_pack(project, godot, empty.path(), "load_packed_imports.gd")?;
    ensure!(log.contains("they are right"), "the imports are wrong:\n{log}");
    Ok(())
}

/// Exports an imported project, and runs a program that has only the pack and the addon.
fn run_from_pack(project: &Project, godot: &Godot, root: &Path, program: &str) -> Result<String> {
    let preset = "[preset.0]\nrunnable=false\nname=\"Pack\"\nplatform=\"Linux\"\nexport_filter=\"all_resources\"\n\
        include_filter=\"\"\nexclude_filter=\"\"\n[preset.0.options]\nbinary_format/embed_pack=false\n";
    fs::write(root.join("export_presets.cfg"), preset)?;
    let mut export = godot.headless(root);
    export.args(["--export-pack", "Pack", "game.pck"]);
    run_cleanly(export, Complaints::Forbidden)?;

    for path in fs::read_dir(root)? {
        let path = path?.path();
        if path.is_file() && !path.ends_with("game.pck") {
            fs::remove_file(path)?;
        }
    }
    fs::remove_dir_all(root.join(".godot"))?;
    let mut command = godot.headless(root);
    command
        .args(["--main-pack", "game.pck", "--script"])
        .arg(project.root.join(TESTS).join("programs").join(program));
    run_cleanly(command, Complaints::Forbidden)
}

/// A model with a reordered palette gets the artist's numbers, unless version 0.1.0 has imported it.
pub fn reordered_palette(project: &Project, godot: &Godot) -> Result<()> {
    let chunk = |id: &[u8], content: &[u8], children: &[u8]| {
        let sizes = [content, children].map(|part| (part.len() as u32).to_le_bytes());
        [id, sizes.as_flattened(), content, children].concat()
    };
    // One voxel, which is stored as 3 and shown as 1.
    let order: Vec<u8> = [3, 1, 2].into_iter().chain(4..=255).chain([0]).collect();
    let parts = [
        chunk(b"SIZE", [[1, 0, 0, 0]; 3].as_flattened(), &[]),
        chunk(b"XYZI", &[1, 0, 0, 0, 0, 0, 0, 3], &[]),
        chunk(b"IMAP", &order, &[]),
    ];
    let model = [&b"VOX \x96\0\0\0"[..], &chunk(b"MAIN", &[], &parts.concat())].concat();
    let released = "[remap]\nimporter=\"voxel_world.volume\"\n[params]\nblock_names={}\nframe=0\n";

    let empty = empty_project(project)?;
    fs::write(empty.path().join("old.vox.import"), released)?;
    for file in ["old.vox", "new.vox"] {
        fs::write(empty.path().join(file), &model)?;
    }
    // The second time is as in a fresh clone, with the settings that the first has written.
    for _ in 0..2 {
        godot.import(empty.path())?;
        let mut command = godot.headless(empty.path());
        command.arg("--script").arg(project.root.join(TESTS).join("programs/print_vox_types.gd"));
        let log = run_cleanly(command, Complaints::Forbidden)?;
        ensure!(log.contains("the types are [3, 1]"), "a model has the wrong numbers:\n{log}");
        fs::remove_dir_all(empty.path().join(".godot"))?;
    }
    Ok(())
}

/// A project that has only the addon.
fn empty_project(project: &Project) -> Result<tempfile::TempDir> {
    let empty = tempfile::tempdir()?;
    for file in files_under(&project.root.join(ADDON))? {
        let copy = empty.path().join(file.strip_prefix(&project.root)?);
        fs::create_dir_all(copy.parent().context("a file has no folder")?)?;
        fs::copy(file, copy)?;
    }
    fs::write(empty.path().join("project.godot"), "config_version=5\n")?;
    Ok(empty)
}

/// Copies the addon into an empty project, whose scene has a world, a camera and no script.
pub fn addon_alone(project: &Project, godot: &Godot) -> Result<()> {
    let empty = empty_project(project)?;
    let scene = "[gd_scene format=3]\n\n[node name=\"World\" type=\"VoxelWorld\"]\n\n\
        [node name=\"Camera\" type=\"Camera3D\" parent=\".\"]\n";
    fs::write(empty.path().join("main.tscn"), scene)?;
    godot.import(empty.path())?;

    let display = Display::open()?;
    let mut command = godot.windowed(empty.path(), &display, Renderer::Compatibility);
    command.arg("--script").arg(project.root.join(TESTS).join("programs/inspect_bare_scene.gd"));
    command.arg("--").arg(project.output_folder("pictures/addon-alone")?);
    let log = run_cleanly(command, Complaints::Forbidden)?;
    ensure!(
        log.contains("the ground is textured and solid"),
        "the scene was never inspected:\n{log}"
    );
    Ok(())
}
