//! Building for Windows on Linux, and checking the result there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::Object;

use crate::project::{Platform, Project};
use crate::{process, tools};

const TARGET: &str = "x86_64-pc-windows-gnu";
pub const STRIP: &str = "x86_64-w64-mingw32-strip";
/// What every Windows 10 has, besides the API sets.
const SYSTEM_LIBRARIES: [&str; 9] = [
    "advapi32.dll",
    "bcrypt.dll",
    "bcryptprimitives.dll",
    "dbghelp.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];

/// Gets the linker and Rust's standard library for Windows.
pub fn install_target(project: &Project) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "only Linux builds for Windows with MinGW");
    tools::install_packages(&["gcc-mingw-w64-x86-64"])?;
    ensure!(
        process::works(Command::new(STRIP).arg("--version")),
        "MinGW-w64's gcc is missing; install it"
    );
    let folder = process::output(Command::new("rustc").args([
        "--print",
        "target-libdir",
        "--target",
        TARGET,
    ]))?;
    if Path::new(&folder).exists()
        || process::works(Command::new("rustup").args(["target", "add", TARGET]))
    {
        return Ok(());
    }
    eprintln!("Building Rust's standard library for Windows");
    process::run(
        Command::new("bash").arg(project.root.join("scripts/shell/install-windows-target")),
    )
    .with_context(|| format!("Rust lacks the target {TARGET}; add it with rustup"))
}

pub fn install_wine(project: &Project) -> Result<()> {
    install_target(project)?;
    tools::install_packages(&["wine", "wine64"])?;
    ensure!(process::works(Command::new("wine").arg("--version")), "Wine is missing; install it");
    Ok(())
}

/// Returns the library's place in the addon.
pub fn build_library(project: &Project) -> Result<PathBuf> {
    if Platform::HERE == Platform::WINDOWS {
        return project.build_library();
    }
    install_target(project)?;
    project.build_library_for(Platform::WINDOWS, &["--target", TARGET])
}

/// Godot must find the entry symbol, and players must need no runtime.
pub fn check_library(library: &Path) -> Result<()> {
    let bytes = fs::read(library)?;
    let file = object::read::pe::PeFile64::parse(bytes.as_slice())?;
    let has_entry = file.exports()?.iter().any(|export| export.name() == b"voxel_world_init");
    ensure!(has_entry, "{} does not export voxel_world_init", library.display());

    let imports = file.imports()?;
    ensure!(!imports.is_empty(), "the imports of {} could not be read", library.display());
    for import in imports {
        let name = String::from_utf8_lossy(import.library()).to_lowercase();
        ensure!(
            is_part_of_windows(&name),
            "{} needs {name}, which Windows lacks",
            library.display()
        );
    }
    Ok(())
}

/// A command that runs tests as a Windows program. `selection` has cargo's options, and a filter if any.
pub fn tests(project: &Project, selection: &[&str]) -> Result<Command> {
    let mut cargo = project.cargo(&["test", "--locked", "--quiet", "--target", TARGET]);
    cargo.args(selection);
    let runner = project.root.join("scripts/shell/run-windows-exe");
    // An array, since the variable would be split at any space in the path.
    cargo.arg("--config").arg(format!("target.{TARGET}.runner=['bash', {runner:?}]"));
    cargo.env("WINEPREFIX", tools::cache_folder()?.join("wine")).env("LC_ALL", "C.UTF-8");
    Ok(cargo)
}

/// Writes a program that does nothing. It has a resource section, for Godot to put the icon in.
pub fn write_empty_program(path: &Path) -> Result<()> {
    let [source, script, resources] = ["c", "rc", "o"].map(|ending| path.with_extension(ending));
    fs::write(&source, "int main(void) { return 0; }")?;
    fs::write(&script, "1 RCDATA { 0 }")?;
    process::run(Command::new("x86_64-w64-mingw32-windres").args([&script, &resources]))?;
    let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
    process::run(compiler.arg("-s").args([&source, &resources]).arg("-o").arg(path))
}

fn is_part_of_windows(library: &str) -> bool {
    SYSTEM_LIBRARIES.contains(&library) || library.starts_with("api-ms-win-")
}

#[cfg(test)]
mod tests {
    #[test]
    fn compiler_runtimes_are_not_part_of_windows() {
        for runtime in ["vcruntime140.dll", "libgcc_s_seh-1.dll", "libwinpthread-1.dll"] {
            assert!(!super::is_part_of_windows(runtime));
        }
    }
}
