//! The checkout, and getting it ready for Godot.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::godot::Godot;
use crate::process;

pub const ADDON: &str = "addons/voxel_world";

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

    /// Builds the optimised library, and returns its place in the addon.
    pub fn build_library(&self) -> Result<PathBuf> {
        let build = [
            "build",
            "--release",
            "--package",
            "voxel-godot",
            "--message-format=json-render-diagnostics",
        ];
        let messages = process::output(&mut self.cargo(&build))?;
        let name = format!("{DLL_PREFIX}voxel_world{DLL_SUFFIX}");
        let artifacts = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        let built = artifacts
            .flat_map(|artifact| artifact["filenames"].as_array().cloned().unwrap_or_default())
            .find_map(|path| path.as_str().map(PathBuf::from).filter(|path| path.ends_with(&name)))
            .with_context(|| format!("cargo built no {name}"))?;

        let folder = self.root.join(ADDON).join("bin");
        let library = folder.join(format!("{DLL_PREFIX}voxel_world.{OS}.{ARCH}{DLL_SUFFIX}"));
        if fs::read(&library).ok() != Some(fs::read(&built)?) {
            // Writing into a library that a running editor has mapped would crash that editor.
            let fresh = library.with_extension("new");
            fs::create_dir_all(&folder)?;
            fs::copy(&built, &fresh)?;
            fs::rename(&fresh, &library).with_context(|| {
                format!("could not replace {}; close Godot first", library.display())
            })?;
        }
        Ok(library)
    }

    /// Finds Godot, builds the library and imports the project's files.
    pub fn prepare(&self) -> Result<Godot> {
        let godot = Godot::find_or_install(&self.root)?;
        self.build_library()?;
        godot.import(&self.root)?;
        Ok(godot)
    }
}
