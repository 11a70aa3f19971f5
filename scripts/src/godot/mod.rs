//! Finding and running Godot.

mod editor_data;
mod install;
mod log;
mod release;
mod templates;
mod version;

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub use log::{Complaints, first_fault};
pub use templates::Templates;
use version::Version;

use crate::process;
use crate::project::ADDON;
use crate::tools::{self, Display};

/// The environment variable that decides where `user://` is.
pub const DATA_VARIABLE: &str = if cfg!(windows) {
    "APPDATA"
} else if cfg!(target_os = "macos") {
    "HOME"
} else {
    "XDG_DATA_HOME"
};
/// Ends a run that hangs. With no shaders cached, Forward+'s pictures take 12 minutes on two cores.
const TIME_LIMIT: Duration = Duration::from_secs(1500);

#[derive(Clone, Copy)]
pub enum Renderer {
    ForwardPlus,
    Mobile,
    Compatibility,
}

impl Renderer {
    pub const ALL: [Self; 3] = [Self::ForwardPlus, Self::Mobile, Self::Compatibility];

    pub fn name(self) -> &'static str {
        ["forward_plus", "mobile", "gl_compatibility"][self as usize]
    }
}

pub struct Godot {
    program: PathBuf,
    version: Version,
    /// Checks keep their `user://` in here, away from the developer's own saves and settings.
    pub check_data: PathBuf,
}

impl Godot {
    /// `$GODOT`, or else one on PATH, or else one in the cache.
    pub fn find_or_install(root: &Path) -> Result<Self> {
        if let Some(program) = env::var_os("GODOT").filter(|program| !program.is_empty()) {
            return Self::at(program.into())
                .context("$GODOT must name the Godot editor, or be unset");
        }
        if let Some(godot) =
            ["godot", "godot4"].into_iter().find_map(|name| Self::at(name.into()).ok())
        {
            return Ok(godot);
        }
        install::cached(root).context("could not install Godot; set $GODOT to a copy of it")
    }

    fn at(program: PathBuf) -> Result<Self> {
        let version = Version::parse(&process::output(Command::new(&program).arg("--version"))?)
            .with_context(|| format!("{} cannot be used", program.display()))?;
        // Commands run from other folders.
        let program =
            if program.components().count() > 1 { std::path::absolute(program)? } else { program };
        Ok(Self { program, version, check_data: tools::cache_folder()?.join("check-data") })
    }

    /// The editor's own file. Only Godot knows it, since `program` may be a link or a launcher.
    fn executable(&self) -> Result<PathBuf> {
        let project = tempfile::tempdir()?;
        fs::write(project.path().join("project.godot"), "")?;
        fs::write(project.path().join("print_executable.gd"), include_str!("print_executable.gd"))?;
        let mut command = self.headless(project.path());
        let output = process::output(command.args(["--script", "print_executable.gd"]))?;
        let path = output.lines().find_map(|line| line.strip_prefix("executable: "));
        Ok(path.context("Godot did not say where it is")?.into())
    }

    /// With the user's own folders, so it is not for checks.
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.env("GODOT_SILENCE_ROOT_WARNING", "1").arg("--path").arg(project);
        command
    }

    /// Keeps Godot, or a game that it exported, out of the user's folders.
    pub fn isolate(&self, command: &mut Command) {
        command.env(DATA_VARIABLE, &self.check_data);
    }

    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        self.isolate(&mut command);
        command.args(["--headless", "--no-header"]);
        command
    }

    pub fn windowed(&self, project: &Path, display: &Display, renderer: Renderer) -> Command {
        let mut command = self.command(project);
        command.args([
            "--no-header",
            "--audio-driver",
            "Dummy",
            "--rendering-method",
            renderer.name(),
        ]);
        self.isolate(&mut command);
        display.attach(&mut command);
        command
    }

    pub fn import(&self, project: &Path) -> Result<()> {
        // A first headless import aborts unless it is told of the extension beforehand.
        let list = project.join(".godot/extension_list.cfg");
        if !list.exists() {
            fs::create_dir_all(project.join(".godot"))?;
            fs::write(list, format!("res://{ADDON}/voxel_world.gdextension\n"))?;
        }
        let mut command = self.headless(project);
        command.arg("--import");
        run_cleanly(command, Complaints::Forbidden)
            .map(drop)
            .context("Godot could not import the project")
    }
}

/// Runs Godot to its end and returns its log, which must be free of errors and leaks.
pub fn run_cleanly(command: Command, complaints: Complaints) -> Result<String> {
    let process::Captured { status, log } = process::capture(command, TIME_LIMIT)?;
    let cause = match (status, first_fault(&log, complaints)) {
        (None, _) => format!("Godot was still running after {} seconds", TIME_LIMIT.as_secs()),
        (Some(status), _) if !status.success() => format!("Godot failed ({status})"),
        (_, Some(fault)) => format!("Godot's log has a fault: {fault}"),
        _ => return Ok(log),
    };
    eprintln!("{log}");
    bail!(cause)
}
