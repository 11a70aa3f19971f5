//! Chooses where Godot comes from when the system has none.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Godot, release};
use crate::{process, tools};

const DEBIAN_FOLDER: &str = "godot-debian";

/// The editor in the cache, which is installed there if need be.
pub fn cached(root: &Path) -> Result<Godot> {
    let cache = tools::cache_folder()?;
    let from_release = || {
        Godot::at(release::install(
            release::DOWNLOADS,
            &release::Build::for_this_system()?,
            &cache,
        )?)
    };
    match tools::is_debian() {
        true => {
            prefer_debian(&cache, || Godot::at(unpack_from_debian(root, &cache)?), from_release)
        }
        false => from_release(),
    }
}

/// Debian may drop or rename its packages. Once the release has taken their place, no command waits for them again.
fn prefer_debian<T>(
    cache: &Path,
    from_debian: impl FnOnce() -> Result<T>,
    from_release: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if !debian_program(cache).exists() && release::folder(cache).exists() {
        return from_release();
    }
    from_debian().or_else(|cause| {
        eprintln!("Using the official release instead of Debian's Godot: {cause:#}");
        from_release()
    })
}

fn debian_program(cache: &Path) -> PathBuf {
    cache.join(DEBIAN_FOLDER).join("bin/godot")
}

fn unpack_from_debian(root: &Path, cache: &Path) -> Result<PathBuf> {
    let (folder, program) = (cache.join(DEBIAN_FOLDER), debian_program(cache));
    if !program.exists() {
        tools::install_packages(&["patchelf", "debian-archive-keyring"])?;
        eprintln!("Unpacking Debian's Godot into {}", folder.display());
        process::output(
            Command::new("bash").arg(root.join("scripts/shell/install-godot")).arg(folder),
        )?;
    }
    Ok(program)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use anyhow::Context;

    use super::*;

    #[test]
    fn the_release_takes_the_place_of_debians_godot_only_once_that_has_failed() {
        let cache = tempfile::tempdir().unwrap();
        let chosen = |debian: Option<&'static str>| {
            prefer_debian(cache.path(), || debian.context("no package"), || Ok("release")).unwrap()
        };
        assert_eq!([Some("debian"), None].map(chosen), ["debian", "release"]);

        fs::create_dir(release::folder(cache.path())).unwrap();
        assert_eq!(chosen(Some("debian")), "release");

        let program = debian_program(cache.path());
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        fs::write(program, "").unwrap();
        assert_eq!(chosen(Some("debian")), "debian");
    }
}
