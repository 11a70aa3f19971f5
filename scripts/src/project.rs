//! The checkout, and getting it ready for Godot.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::{library_file, process};

pub const ADDON: &str = "addons/voxel_world";

#[derive(Clone, Copy, PartialEq)]
pub struct Platform {
    pub os: &'static str,
    pub arch: &'static str,
}

impl Platform {
    pub const HERE: Self = Self { os: OS, arch: ARCH };
    pub const LINUX: Self = Self { os: "linux", arch: "x86_64" };
    pub const WINDOWS: Self = Self { os: "windows", arch: "x86_64" };

    fn library_name(self, stem: &str) -> String {
        match self.os {
            "windows" => format!("{stem}.dll"),
            "macos" => format!("lib{stem}.dylib"),
            _ => format!("lib{stem}.so"),
        }
    }
}

pub struct Project {
    pub root: PathBuf,
}

impl Project {
    pub fn locate() -> Result<Self> {
        let scripts = std::env::var_os("CARGO_MANIFEST_DIR")
            .context("run this through cargo, as `cargo play`")?;
        let root = Path::new(&scripts)
            .parent()
            .context("the scripts crate has no parent folder")?
            .to_owned();
        // Godot would scan all of cargo's output.
        fs::create_dir_all(root.join("target"))?;
        fs::write(root.join("target/.gdignore"), "")?;
        Ok(Self { root })
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root).args(arguments);
        // These describe the scripts crate. Build scripts that watch them would run again.
        for (name, _) in std::env::vars_os() {
            if ["CARGO_PKG_", "CARGO_MANIFEST_"]
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                cargo.env_remove(name);
            }
        }
        cargo
    }

    /// An empty folder for a command's output.
    pub fn output_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.root.join("target").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("could not clear {}", folder.display()))?;
        }
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// Builds the optimised library for this system, and returns its place in the addon.
    pub fn build_library(&self) -> Result<PathBuf> {
        self.build_library_for(Platform::HERE, &[])
    }

    /// `options` are cargo's, and select the platform.
    pub fn build_library_for(&self, platform: Platform, options: &[&str]) -> Result<PathBuf> {
        let mut build = self.cargo(&["build", "--release", "--package", "voxel-godot"]);
        let messages =
            process::output(build.arg("--message-format=json-render-diagnostics").args(options))?;
        let name = platform.library_name("voxel_world");
        let artifacts = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let built = artifacts
            .flat_map(|artifact| artifact["filenames"].as_array().cloned().unwrap_or_default())
            .find_map(|path| path.as_str().map(PathBuf::from).filter(|path| path.ends_with(&name)))
            .with_context(|| format!("cargo built no {name}"))?;

        let library = self.library(platform);
        if fs::read(&library).ok() != Some(fs::read(&built)?) {
            library_file::replace(&library, |fresh| Ok(fs::copy(&built, fresh).map(drop)?))?;
        }
        Ok(library)
    }

    /// Where the addon keeps a platform's library.
    pub fn library(&self, platform: Platform) -> PathBuf {
        let stem = format!("voxel_world.{}.{}", platform.os, platform.arch);
        self.root.join(ADDON).join("bin").join(platform.library_name(&stem))
    }

    /// Finds Godot, builds the library and imports the project's files.
    pub fn prepare(&self) -> Result<Godot> {
        ensure!(
            !self.is_locked_by_editor(),
            "the editor has this project open, and on Windows a second one cannot load the library; \
             close the editor, and run this again"
        );
        let godot = self.prepare_without_import()?;
        godot.import(&self.root)?;
        Ok(godot)
    }

    /// A game can run beside the editor, though an import cannot.
    pub fn prepare_to_play(&self) -> Result<Godot> {
        if !self.is_locked_by_editor() {
            return self.prepare();
        }
        eprintln!(
            "The editor is open, so the game uses the files as the editor last imported them."
        );
        self.prepare_without_import()
    }

    fn prepare_without_import(&self) -> Result<Godot> {
        let godot = Godot::find_or_install(&self.root)?;
        self.build_library()?;
        Ok(godot)
    }

    fn is_locked_by_editor(&self) -> bool {
        library_file::is_locked_by_editor(&self.library(Platform::HERE))
    }
}
