//! Godot's export templates.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Godot;

const LINUX: &str = "linux_release.x86_64";

pub struct Templates {
    folder: PathBuf,
    /// A data folder that takes the place of the user's, if the templates are not theirs.
    private: Option<tempfile::TempDir>,
}

impl Templates {
    /// The user's, or if they have none, the Linux one that came with Debian's editor.
    pub fn find(godot: &Godot) -> Result<Self> {
        let installed = Self::installed(godot)?;
        match installed.has(LINUX) || !Self::of_debian(godot).exists() {
            true => Ok(installed),
            false => Self::private(godot),
        }
    }

    /// A folder that can be added to, with a Linux template if there is one to be had.
    pub fn private(godot: &Godot) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let folder = data.path().join("godot/export_templates").join(&godot.release);
        fs::create_dir_all(&folder)?;
        let sources = [Self::installed(godot)?.path(LINUX), Self::of_debian(godot)];
        if let Some(template) = sources.iter().find(|template| template.exists()) {
            fs::copy(template, folder.join(LINUX))?;
        }
        Ok(Self { folder, private: Some(data) })
    }

    pub fn path(&self, template: &str) -> PathBuf {
        self.folder.join(template)
    }

    pub fn has(&self, template: &str) -> bool {
        self.path(template).exists()
    }

    pub fn caveat(&self) -> Option<&'static str> {
        self.private.as_ref().map(|_| {
            "The Linux game is made from Debian's template, and runs only on this computer. Install Godot's own \
             export templates to make one for others."
        })
    }

    pub fn export(&self, godot: &Godot, project: &Path, preset: &str, program: &Path) -> Command {
        let mut command = godot.command(project);
        command.args(["--headless", "--no-header", "--export-release", preset]).arg(program);
        command.envs(self.private.as_ref().map(|data| ("XDG_DATA_HOME", data.path())));
        command
    }

    fn installed(godot: &Godot) -> Result<Self> {
        let home = env::home_dir().context("there is no home folder")?;
        let from =
            |variable| env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        let data = match env::consts::OS {
            "windows" => from("APPDATA").unwrap_or(home).join("Godot"),
            "macos" => home.join("Library/Application Support/Godot"),
            _ => from("XDG_DATA_HOME").unwrap_or(home.join(".local/share")).join("godot"),
        };
        Ok(Self { folder: data.join("export_templates").join(&godot.release), private: None })
    }

    fn of_debian(godot: &Godot) -> PathBuf {
        let on_path = env::var_os("PATH").unwrap_or_default();
        let editor = env::split_paths(&on_path)
            .map(|folder| folder.join(&godot.program))
            .find(|path| path.exists());
        editor.unwrap_or_default().with_file_name("godot-template-release")
    }
}
