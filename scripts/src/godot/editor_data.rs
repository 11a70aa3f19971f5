//! Where the editor keeps its data, by the rules of Godot's `EditorPaths`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The folder of an editor that has a `_sc_` or `._sc_` file beside it.
pub fn self_contained(executable: &Path) -> Option<PathBuf> {
    let folder = executable.parent()?;
    // A macOS bundle is read-only, so the data lies beside it. The marker may be in either place.
    let outer =
        if folder.ends_with("Contents/MacOS") { folder.ancestors().nth(3)? } else { folder };
    let has_marker =
        |folder: &Path| ["_sc_", "._sc_"].iter().any(|name| folder.join(name).is_file());
    (has_marker(folder) || has_marker(outer)).then(|| outer.join("editor_data"))
}

/// The folder that all other editors share. `variable` reads the environment.
pub fn of_user(os: &str, variable: impl Fn(&'static str) -> Option<OsString>) -> Option<PathBuf> {
    let path = |name| variable(name).map(PathBuf::from);
    Some(match os {
        "windows" => path("APPDATA")?.join("Godot"),
        "macos" => path("HOME")?.join("Library/Application Support/Godot"),
        _ => match path("XDG_DATA_HOME").filter(|data| data.has_root()) {
            Some(data) => data.join("godot"),
            None => path("HOME")?.join(".local/share/godot"),
        },
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_marker_beside_the_editor_or_its_bundle_makes_it_self_contained() {
        let bundled = "Godot.app/Contents/MacOS/Godot";
        for (executable, marker, data) in [
            ("bin/godot", "bin/_sc_", Some("bin/editor_data")),
            ("bin/godot.exe", "bin/._sc_", Some("bin/editor_data")),
            ("bin/godot", "_sc_", None),
            (bundled, "._sc_", Some("editor_data")),
            (bundled, "Godot.app/Contents/MacOS/_sc_", Some("editor_data")),
            (bundled, "Godot.app/_sc_", None),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let within = |path| folder.path().join(path);
            fs::create_dir_all(within(executable).parent().unwrap()).unwrap();
            fs::write(within(marker), "").unwrap();
            assert_eq!(self_contained(&within(executable)), data.map(within), "{marker}");
        }
    }

    #[test]
    fn each_system_has_its_own_folder_and_a_relative_xdg_path_is_ignored() {
        for (os, xdg, expected) in [
            ("windows", "/xdg", "/roaming/Godot"),
            ("macos", "/xdg", "/me/Library/Application Support/Godot"),
            ("linux", "/xdg", "/xdg/godot"),
            ("linux", "xdg", "/me/.local/share/godot"),
            ("linux", "", "/me/.local/share/godot"),
        ] {
            let variables = [("APPDATA", "/roaming"), ("HOME", "/me"), ("XDG_DATA_HOME", xdg)];
            let read =
                |name| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
            assert_eq!(of_user(os, read), Some(expected.into()));
        }
    }
}
