//! `cargo dist`: the addon's zip and the exported games.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use crate::godot::{Complaints, Godot, Templates, run_cleanly};
use crate::project::{ADDON, Platform, Project};
use crate::tools::files_under;
use crate::{glibc, library_file, process, windows};

/// A preset of `export_presets.cfg`.
pub struct Preset {
    pub name: &'static str,
    pub platform: Platform,
    /// The name of Godot's stock template.
    pub template: &'static str,
    pub program: &'static str,
}

pub const LINUX: Preset = Preset {
    name: "Linux",
    platform: Platform::LINUX,
    template: "linux_release.x86_64",
    program: "voxel_world.x86_64",
};
pub const SERVER: Preset = Preset { name: "Co-op Server", program: "coop_server.x86_64", ..LINUX };
pub const WINDOWS: Preset = Preset {
    name: "Windows Desktop",
    platform: Platform::WINDOWS,
    template: "windows_release_x86_64.exe",
    program: "voxel_world.exe",
};

pub fn run(project: &Project) -> Result<()> {
    let godot = project.prepare()?;
    let folder = empty_dist(project)?;
    let mut notes = Vec::new();
    match windows::install_target(project) {
        Ok(()) => strip(&windows::build_library(project)?, windows::STRIP)?,
        Err(_) if cfg!(windows) => {}
        Err(cause) => notes.push(format!("No Windows library was built: {cause:#}.")),
    }
    if !cfg!(windows) {
        strip(&project.library(Platform::HERE), "strip")?;
    }
    if cfg!(target_os = "linux")
        && let Err(cause) = glibc::check_library(&project.library(Platform::HERE))
    {
        notes.push(format!("{cause:#}."));
    }
    println!("{}", write_zip(project, &folder)?.display());

    let templates = Templates::find(&godot)?;
    for preset in [LINUX, WINDOWS] {
        notes.extend(export(
            project,
            &godot,
            &templates,
            &preset,
            &folder.join(preset.platform.os),
        )?);
    }
    notes.iter().for_each(|note| println!("Note: {note}"));
    Ok(())
}

/// For libraries that were built on other systems and put into the addon.
pub fn zip_only(project: &Project) -> Result<()> {
    let has_any =
        shipped_files(&project.root.join(ADDON).join("bin")).is_ok_and(|files| !files.is_empty());
    ensure!(has_any, "{ADDON}/bin has no library; run `cargo addon` first");
    println!("{}", write_zip(project, &empty_dist(project)?)?.display());
    Ok(())
}

fn empty_dist(project: &Project) -> Result<PathBuf> {
    let folder = project.root.join("dist");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    // The presets export into these, and Godot makes no folders.
    for preset in [LINUX, WINDOWS] {
        fs::create_dir_all(folder.join(preset.platform.os))?;
    }
    fs::write(folder.join(".gdignore"), "")?;
    Ok(folder)
}

/// Exports as much of the game as it can, and says what is missing.
fn export(
    project: &Project,
    godot: &Godot,
    templates: &Templates,
    preset: &Preset,
    folder: &Path,
) -> Result<Option<String>> {
    let (library, program) = (project.library(preset.platform), folder.join(preset.program));
    let library_name = library.file_name().context("the library has no name")?;
    if !library.exists() {
        let (name, file) = (preset.name, library_name.display());
        return Ok(Some(format!(
            "The zip and the games lack {name}: there is no {file} in {ADDON}/bin."
        )));
    }
    if templates.has(preset.template) {
        run_cleanly(
            templates.export(godot, &project.root, preset.name, &program),
            Complaints::Forbidden,
        )?;
        println!("{}", program.display());
        return Ok(templates.caveat().map(String::from));
    }

    let (mut command, pack) = (godot.headless(&project.root), program.with_extension("pck"));
    command.args(["--export-pack", preset.name]).arg(&pack);
    run_cleanly(command, Complaints::Forbidden)?;
    fs::copy(&library, folder.join(library_name))?;
    println!("{}", pack.display());
    Ok(Some(format!(
        "{} is missing, because Godot's export template {} is not installed. Install the templates from the \
         editor (Editor > Manage Export Templates) and run this again, or copy that template to this name.",
        program.display(),
        preset.template
    )))
}

/// Line tables and symbols are most of a library's size.
fn strip(library: &Path, program: &str) -> Result<()> {
    let only = if cfg!(target_os = "macos") { "-x" } else { "-s" };
    library_file::replace(library, |fresh| {
        process::run(Command::new(program).args([only, "-o"]).arg(fresh).arg(library))
    })
}

/// The addon as the Asset Library wants it, with the libraries that it has now.
pub fn write_zip(project: &Project, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(concat!("voxel_world-", env!("CARGO_PKG_VERSION"), ".zip"));
    let mut zip = zip::ZipWriter::new(File::create(&path)?);
    for file in shipped_files(&project.root.join(ADDON))? {
        zip.start_file_from_path(file.strip_prefix(&project.root)?, SimpleFileOptions::default())?;
        zip.write_all(&fs::read(file)?)?;
    }
    zip.start_file(format!("{ADDON}/THIRD_PARTY.txt"), SimpleFileOptions::default())?;
    zip.write_all(third_party(project)?.as_bytes())?;
    zip.finish()?;
    Ok(path)
}

fn shipped_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = files_under(folder)?;
    files.retain(|file| !library_file::is_editors_copy(file));
    Ok(files)
}

fn third_party(project: &Project) -> Result<String> {
    let mut tree = project.cargo(&[
        "tree",
        "--locked",
        "-p",
        "voxel-godot",
        "--edges",
        "normal,no-proc-macro",
    ]);
    let tree = process::output(tree.args([
        "--prefix",
        "none",
        "--no-dedupe",
        "--format",
        "{p}, {l}, {r}",
    ]))?;
    let crates: BTreeSet<_> = tree.lines().filter(|line| !line.starts_with("voxel-")).collect();
    let heading = "The libraries in bin/ hold these Rust crates, unchanged. Each has its licence and its source.";
    Ok(crates.into_iter().fold(format!("{heading}\n\n"), |text, line| text + line + "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_editors_copies_of_a_library_do_not_ship() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a.dll", "~a.dll", "~a_0.pdb"].map(|name| folder.path().join(name));
        files.iter().for_each(|file| fs::write(file, "").unwrap());
        assert_eq!(shipped_files(folder.path()).unwrap(), files[..1]);
    }
}
