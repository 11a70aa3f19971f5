//! Godot's export templates.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Godot, Version, editor_data};

const LINUX: &str = "linux_release.x86_64";

pub struct Templates {
    folder: PathBuf,
    /// Debian's Linux template, if it came with the editor and the editor can be made to use it.
    of_debian: Option<PathBuf>,
    /// Whether the editor reads only the templates beside it, and so no private ones.
    pub is_self_contained: bool,
    /// A data folder that takes the place of the user's, if the templates are not theirs.
    private: Option<tempfile::TempDir>,
}

impl Templates {
    /// The user's, or if they have none, the Linux one that came with Debian's editor.
    pub fn find(godot: &Godot) -> Result<Self> {
        let installed = Self::installed(&godot.executable()?, &godot.version)?;
        match installed.has(LINUX) || installed.of_debian.is_none() {
            true => Ok(installed),
            false => installed.into_private(&godot.version),
        }
    }

    /// A folder that can be added to, with a Linux template if there is one to be had.
    pub fn private(godot: &Godot) -> Result<Self> {
        Self::installed(&godot.executable()?, &godot.version)?.into_private(&godot.version)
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

    fn installed(executable: &Path, version: &Version) -> Result<Self> {
        let own_data = editor_data::self_contained(executable);
        let is_self_contained = own_data.is_some();
        let data = own_data
            .or_else(|| editor_data::of_user(env::consts::OS, env::var_os))
            .context("there is no home folder")?;
        let of_debian = Some(executable.with_file_name("godot-template-release"))
            .filter(|template| template.exists() && !is_self_contained);
        Ok(Self { folder: folder_in(&data, version), of_debian, is_self_contained, private: None })
    }

    fn into_private(self, version: &Version) -> Result<Self> {
        let data = tempfile::tempdir()?;
        let folder = folder_in(&data.path().join("godot"), version);
        fs::create_dir_all(&folder)?;
        let installed = self.has(LINUX).then(|| self.path(LINUX));
        if let Some(template) = installed.as_ref().or(self.of_debian.as_ref()) {
            fs::copy(template, folder.join(LINUX))?;
        }
        Ok(Self { folder, private: Some(data), ..self })
    }
}

fn folder_in(editor_data: &Path, version: &Version) -> PathBuf {
    editor_data.join("export_templates").join(&version.templates_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The templates of a .NET editor that has `files` beside it. Each file holds its own path.
    fn templates_among(files: &[&str]) -> Templates {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, file).unwrap();
        }
        let version = Version::parse("4.99.stable.mono.official.123456789").unwrap();
        let installed = Templates::installed(&folder.path().join("godot"), &version).unwrap();
        installed.into_private(&version).unwrap()
    }

    #[test]
    fn a_self_contained_dotnet_editor_has_its_own_templates() {
        let own = "editor_data/export_templates/4.99.stable.mono/linux_release.x86_64";
        let templates = templates_among(&["_sc_", own, &own.replace(".mono", "")]);
        assert_eq!(fs::read_to_string(templates.path(LINUX)).unwrap(), own);
    }

    #[test]
    fn debians_template_is_used_unless_the_editor_is_self_contained() {
        let templates = templates_among(&["godot-template-release"]);
        assert!(templates.has(LINUX));
        assert!(templates.folder.ends_with("godot/export_templates/4.99.stable.mono"));
        assert!(!templates_among(&["godot-template-release", "_sc_"]).has(LINUX));
    }
}
