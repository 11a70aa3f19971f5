//! A user's first day: unpack the zip, build in the real editor, export, and play.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::TESTS;
use crate::dist::{self, Preset};
use crate::godot::{Complaints, Godot, Renderer, Templates, run_cleanly};
use crate::project::{ADDON, Platform, Project};
use crate::tools::{Display, files_under};
use crate::{process, windows};

const SETTINGS: &str = "config_version=5\n[application]\nconfig/name=\"First day\"\n\
    run/main_scene.template=\"res://addons/first_day/game.tscn\"\n\
    [rendering]\nrenderer/rendering_method=\"gl_compatibility\"\n\
    [editor]\nrun/main_run_args=\"--headless\"\n\
    [editor_plugins]\nenabled=PackedStringArray(\"res://addons/first_day/plugin.cfg\", \
    \"res://addons/first_day/tools.cfg\", \
    \"res://addons/first_day/start.cfg\", \
    \"res://addons/first_day/inspector.cfg\")\n";

struct FirstDay<'a> {
    godot: &'a Godot,
    display: Display,
    templates: Templates,
    /// Holds the project, its exports and the user's own folders.
    home: tempfile::TempDir,
    pictures: &'a Path,
}

/// Leaves its pictures in `target/pictures/first-day`.
pub fn first_day(project: &Project, godot: &Godot) -> Result<()> {
    let pictures = &project.output_folder("pictures/first-day")?;
    let day = FirstDay::unpack(project, godot, pictures)?;
    day.edit("build")?;
    day.edit("reopen")?;
    day.shape_land()?;
    run_cleanly(day.export()?, Complaints::Forbidden)?;
    day.play("dig")?;
    day.play("reload")?;
    day.export_without_a_texture()?;
    day.export_without_the_library(project)
}

/// The tutorial gives a game that plays, exported too. No change in the inspector is lost, nor any
/// edit in a game that the editor stops. Its pictures are left in `target/pictures/inspector`.
pub fn inspector(project: &Project, godot: &Godot) -> Result<()> {
    let pictures = &project.output_folder("pictures/inspector")?;
    let day = FirstDay::unpack(project, godot, pictures)?;
    day.edit("start")?;
    run_cleanly(day.export()?, Complaints::Forbidden)?;
    day.play("return")?;
    day.edit("change")?;
    day.edit("find")
}

impl<'a> FirstDay<'a> {
    fn unpack(project: &Project, godot: &'a Godot, pictures: &'a Path) -> Result<Self> {
        let (display, templates) =
            (Display::open_virtual("1600x1000")?, Templates::private(godot)?);
        let home = tempfile::tempdir()?;
        let folder = home.path().join("project");
        zip::ZipArchive::new(File::open(dist::write_zip(project, home.path())?)?)?
            .extract(&folder)?;
        fs::create_dir(folder.join("addons/first_day"))?;
        for file in files_under(&project.root.join(TESTS).join("first_day"))? {
            let name = file.file_name().context("a file has no name")?;
            if name != ".gdignore" {
                fs::copy(&file, folder.join("addons/first_day").join(name))?;
            }
        }
        fs::write(folder.join("project.godot"), SETTINGS)?;
        fs::copy(project.root.join("export_presets.cfg"), folder.join("export_presets.cfg"))?;
        Ok(Self { godot, display, templates, home, pictures })
    }

    fn edit(&self, visit: &str) -> Result<()> {
        let mut command = self.godot.windowed(
            &self.home.path().join("project"),
            &self.display,
            Renderer::Compatibility,
        );
        command.args(["--editor", "--single-window"]);
        self.expect_to_pass(command, visit)
    }

    /// In a scene of its own, which is no part of the game.
    fn shape_land(&self) -> Result<()> {
        let project = self.home.path().join("project");
        // Or the editor would open the last visit's scene.
        fs::remove_file(project.join(".godot/editor/editor_layout.cfg"))?;
        self.edit("shape")?;
        Ok(fs::remove_file(project.join("shaped.tscn"))?)
    }

    fn export(&self) -> Result<Command> {
        let (project, game) = (self.home.path().join("project"), self.home.path().join("game"));
        fs::create_dir_all(&game)?;
        Ok(self.templates.export(
            self.godot,
            &project,
            dist::LINUX.name,
            &game.join(dist::LINUX.program),
        ))
    }

    fn play(&self, visit: &str) -> Result<()> {
        let mut command = Command::new(self.home.path().join("game").join(dist::LINUX.program));
        command.args(["--audio-driver", "Dummy"]);
        self.display.attach(&mut command);
        self.expect_to_pass(command, visit)
    }

    fn expect_to_pass(&self, mut command: Command, visit: &str) -> Result<()> {
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.home.path().join(variable));
        }
        command.env("VISIT", visit).env("PICTURES", self.pictures);
        let log =
            run_cleanly(command, Complaints::Forbidden).with_context(|| format!("in {visit}"))?;
        ensure!(log.contains(&format!("{visit} passed")), "{visit} never finished:\n{log}");
        ensure!(!log.contains("register-docs"), "players are warned of the editor's help:\n{log}");
        Ok(())
    }

    /// Once with the texture filtered out of the export, and once with its file gone.
    fn export_without_a_texture(&self) -> Result<()> {
        let project = self.home.path().join("project");
        let presets = fs::read_to_string(project.join("export_presets.cfg"))?;
        for filter in ["exclude_filter=\"ruby.png, ", "exclude_filter=\""] {
            fs::write(
                project.join("export_presets.cfg"),
                presets.replace("exclude_filter=\"", filter),
            )?;
            fs::remove_dir_all(self.home.path().join("game"))?;
            let log = process::capture(self.export()?, Duration::from_secs(300))?.log;
            ensure!(
                log.contains("ruby.png, which is missing"),
                "the export did not name the texture:\n{log}"
            );
            self.play("miss")?;
            let _ = fs::remove_file(project.join("ruby.png"));
        }
        Ok(())
    }

    fn export_without_the_library(&self, checkout: &Project) -> Result<()> {
        let project = self.home.path().join("project");
        let library = checkout.library(Platform::WINDOWS);
        let _ = fs::remove_file(project.join(library.strip_prefix(&checkout.root)?));
        let mut command = self.godot.headless(&project);
        command
            .args(["--export-pack", dist::WINDOWS.name])
            .arg(self.home.path().join("game/windows.pck"));
        let run = process::capture(command, Duration::from_secs(300))?;
        let is_named =
            run.log.contains(&format!("{ADDON}/bin/voxel_world.windows.x86_64.dll is missing"));
        let has_failed = run.status.is_some_and(|status| status.code() == Some(1));
        ensure!(
            has_failed && is_named,
            "an export without its library passed ({:?}):\n{}",
            run.status,
            run.log
        );
        Ok(())
    }
}

/// Exports the game with the preset as it is, and an empty program in the place of Godot's
/// template. That shows the files that players get, not that they run.
pub fn windows_export(project: &Project, godot: &Godot) -> Result<()> {
    let Preset { name, template, program, .. } = dist::WINDOWS;
    windows::build_library(project)?;
    let (templates, folder) =
        (Templates::private(godot)?, project.output_folder("windows-export")?);
    windows::write_empty_program(&templates.path(template))?;
    run_cleanly(
        templates.export(godot, &project.root, name, &folder.join(program)),
        Complaints::Forbidden,
    )?;

    let expected = ["voxel_world.exe", "voxel_world.pck", "voxel_world.windows.x86_64.dll"];
    let files = files_under(&folder)?;
    ensure!(files == expected.map(|name| folder.join(name)), "the export holds {files:?}");
    Ok(())
}
