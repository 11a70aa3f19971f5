//! The library's file while Godot is using it.
//!
//! Windows locks a DLL that is loaded. A game loads the library itself. The editor loads a copy with `~`
//! before its name, which an import, an export or a second editor then fails to write.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result};

const COPY_PREFIX: &str = "~";
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Has `write` make a new file to take the library's place. Writing into one that a running editor
/// has mapped would crash that editor.
pub fn replace(library: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let fresh = library.with_extension("new");
    fs::create_dir_all(library.parent().context("the library has no folder")?)?;
    let replaced = write(&fresh).and_then(|()| {
        fs::rename(&fresh, library).with_context(|| {
            format!("could not replace {}; close the game and the editor first", library.display())
        })
    });
    // A file that is left behind would go into the addon's zip.
    replaced.inspect_err(|_| drop(fs::remove_file(&fresh)))
}

/// A copy that was left by a crash is not locked, and Godot replaces it.
pub fn is_locked_by_editor(library: &Path) -> bool {
    let name = library.file_name().unwrap_or_default().display();
    let copy = library.with_file_name(format!("{COPY_PREFIX}{name}"));
    cfg!(windows)
        && File::options()
            .write(true)
            .open(copy)
            .is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}

/// Whether `file` is the editor's copy of a library, or of its debug symbols.
pub fn is_editors_copy(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(COPY_PREFIX))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::files_under;

    fn write_new(fresh: &Path) -> Result<()> {
        Ok(fs::write(fresh, "new")?)
    }

    #[test]
    fn a_replacement_that_fails_leaves_only_the_old_library() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("library.dll");
        fs::write(&library, "old").unwrap();
        replace(&library, |fresh| write_new(fresh).and(Err(anyhow::anyhow!("full")))).unwrap_err();
        assert_eq!(fs::read(&library).unwrap(), b"old");
        assert_eq!(files_under(folder.path()).unwrap(), [library]);
    }

    #[cfg(windows)]
    mod on_windows {
        use super::*;
        use crate::project::{Platform, Project};

        /// Loads a copy of this program from `path`, which locks it as it would a DLL.
        fn load(path: &Path) -> libloading::Library {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::copy(std::env::current_exe().unwrap(), path).unwrap();
            // SAFETY: Windows runs none of the code of a program that is loaded as a library.
            unsafe { libloading::Library::new(path) }.unwrap()
        }

        #[test]
        fn an_open_editor_stops_an_import_but_not_a_build() {
            let folder = tempfile::tempdir().unwrap();
            let project = Project { root: folder.path().into() };
            let library = project.library(Platform::HERE);
            assert!(!is_locked_by_editor(&library));

            let copy = format!("~voxel_world.windows.{}.dll", Platform::HERE.arch);
            let editor = load(&library.with_file_name(copy));
            let message = project.prepare().err().unwrap().to_string();
            assert!(message.contains("close the editor"), "{message}");
            replace(&library, write_new).unwrap();

            drop(editor);
            assert!(!is_locked_by_editor(&library));
        }

        #[test]
        fn a_running_game_is_named_when_it_stops_a_build() {
            let folder = tempfile::tempdir().unwrap();
            let library = folder.path().join("library.dll");
            let _game = load(&library);
            assert!(!is_locked_by_editor(&library));
            let message = replace(&library, write_new).unwrap_err().to_string();
            assert!(message.contains("close the game"), "{message}");
            assert_eq!(files_under(folder.path()).unwrap(), [library]);
        }
    }
}
