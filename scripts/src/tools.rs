//! Finds or installs the tools besides Godot.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::process::{self, Running};

const GDTOOLKIT_VERSION: &str = "4.5.0";
/// An X server, and drivers that draw without a graphics card.
const DISPLAY_PACKAGES: [&str; 9] = [
    "xvfb",
    "mesa-vulkan-drivers",
    "libvulkan1",
    "libgl1-mesa-dri",
    "libgl1",
    "libegl1",
    "libxcursor1",
    "libxinerama1",
    "libxi6",
];

/// Where downloaded tools are kept.
pub fn cache_folder() -> Result<PathBuf> {
    let from =
        |variable| env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    let home = || {
        env::home_dir().map(|home| {
            home.join(if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" })
        })
    };
    let base = from("XDG_CACHE_HOME").or_else(|| from("LOCALAPPDATA")).or_else(home);
    Ok(base
        .context("there is no home folder to keep tools in; set XDG_CACHE_HOME")?
        .join("voxel-world"))
}

pub fn is_debian() -> bool {
    std::fs::read_to_string("/etc/os-release")
        .is_ok_and(|text| text.lines().any(|line| line == "ID=debian"))
}

pub fn has_display() -> bool {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// On Debian, installs the packages that are missing, or says how to.
pub fn install_packages(packages: &[&str]) -> Result<()> {
    let is_installed = |package: &str| {
        let status = Command::new("dpkg-query")
            .args(["--show", "--showformat=${db:Status-Status}", package])
            .output();
        status.is_ok_and(|status| status.stdout.starts_with(b"installed"))
    };
    let missing: Vec<_> =
        packages.iter().copied().filter(|package| is_debian() && !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    if process::output(Command::new("id").arg("-u"))? != "0" {
        bail!("some packages are missing; run: sudo apt-get install {}", missing.join(" "));
    }
    eprintln!("Installing {}", missing.join(", "));
    process::run(Command::new("apt-get").args(["update", "-qq"]))?;
    let mut install = Command::new("apt-get");
    install.env("DEBIAN_FRONTEND", "noninteractive").args(["install", "-qq", "--yes"]);
    process::run(install.args(missing).stdout(Stdio::null()))
}

/// Makes sure that cargo has `subcommand`, which comes with rustup's `component`.
pub fn require_cargo_component(subcommand: &str, component: &str) -> Result<()> {
    if process::works(Command::new("cargo").args([subcommand, "--version"])) {
        return Ok(());
    }
    process::run(Command::new("rustup").args(["component", "add", component]))
        .with_context(|| format!("{component} is missing; install it with your Rust toolchain"))
}

/// The folder that holds `gdformat` and `gdlint`, in a Python environment of their own.
pub fn gdtoolkit() -> Result<PathBuf> {
    let environment = cache_folder()?.join(format!("gdtoolkit-{GDTOOLKIT_VERSION}"));
    let programs = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if process::works(Command::new(programs.join("gdlint")).arg("--version")) {
        return Ok(programs);
    }
    let find_python = || {
        let mut names = ["python3", "python", "py"].into_iter();
        names.find(|name| process::works(Command::new(name).args(["-c", "import venv, ensurepip"])))
    };
    if find_python().is_none() {
        install_packages(&["python3-venv"])?;
    }
    let python =
        find_python().context("the GDScript linter needs Python 3 with its venv module on PATH")?;
    eprintln!("Installing gdtoolkit {GDTOOLKIT_VERSION}");
    process::run(Command::new(python).args(["-m", "venv", "--clear"]).arg(&environment))?;
    let mut pip = Command::new(programs.join("python"));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    process::run(pip.arg(format!("gdtoolkit=={GDTOOLKIT_VERSION}")))?;
    Ok(programs)
}

/// Gets Xvfb and xdotool, with which tests give real input.
pub fn install_input_tools() -> Result<()> {
    install_packages(&["xdotool"])?;
    ensure!(
        process::works(Command::new("xdotool").arg("--version")),
        "xdotool is missing; install it"
    );
    Ok(())
}

/// The checker of GitHub workflows: one on PATH, or else conda-forge's.
pub fn actionlint() -> Result<PathBuf> {
    let environment = cache_folder()?.join("actionlint");
    let programs = ["actionlint".into(), environment.join("bin/actionlint")];
    if let Some(found) =
        programs.iter().find(|program| process::works(Command::new(program).arg("-version")))
    {
        return Ok(found.clone());
    }
    let mut install = Command::new("micromamba");
    install.args([
        "create",
        "--quiet",
        "--yes",
        "--channel",
        "conda-forge",
        "actionlint",
        "shellcheck",
        "--prefix",
    ]);
    process::run(install.arg(&environment)).context("actionlint is missing; put it on PATH")?;
    Ok(programs[1].clone())
}

/// A display for a program that must draw: the user's, or else a virtual one.
pub struct Display(Option<(Running, String)>);

impl Display {
    pub fn open() -> Result<Self> {
        if has_display() {
            return Ok(Self(None));
        }
        Self::open_virtual("2560x1440")
    }

    /// For tests that move the mouse, which must never be the user's.
    pub fn open_virtual(size: &str) -> Result<Self> {
        install_packages(&DISPLAY_PACKAGES)?;
        let mut xvfb = Command::new("Xvfb");
        // It picks a free number, and prints it once it is ready.
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{size}x24"),
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server =
            Running(server.context(
                "there is no display; install Xvfb and Mesa's OpenGL and Vulkan drivers",
            )?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb did not start");
        Ok(Self(Some((server, format!(":{}", number.trim())))))
    }

    pub fn attach(&self, command: &mut Command) {
        if let Some((_, name)) = &self.0 {
            command.env("DISPLAY", name).env_remove("WAYLAND_DISPLAY");
        }
    }
}

/// All the files under `folder`.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in
        folder.read_dir().with_context(|| format!("could not list {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_under(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}
